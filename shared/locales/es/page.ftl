### The page that ages a photo, and what both pages share. Model-translated from English.

private = Las fotos no salen de este dispositivo
notices = Licencias y créditos
stalled = La página no ha terminado de cargarse.
retry = Reintentar
dialog-cancel = Cancelar
languages = Idioma
translated = Traducido por un modelo informático. Puede tener errores.
clear = Borrar todo
studio = Las imágenes y sus ajustes
strip = Estimaciones por computadora a otras edades

link-cases = Para profesionales: buscar en una galería de casos

police-first = Si un niño o una niña ha desaparecido, llame primero a la policía.
police-rest = Si cree haberle visto, avise a la policía. Nunca se enfrente a nadie por su cuenta.

age-title = stillyou: ¿cómo podría verse hoy?
age-heading = ¿Cómo podría verse hoy?
age-lede = Elija la foto de un niño o una niña y vea una estimación de su rostro a una edad posterior. Es gratis, y la foto nunca se sube a internet.
age-value = Edad: { $age }

photo-choose = Elegir una foto
photo-another = Empezar de nuevo con otro niño o niña
photo-drop = o suéltela o péguela en cualquier parte de esta página
photo-advice = Lo mejor es una foto nítida y de frente. Sirve la foto de una copia antigua en papel. Si tiene varias del mismo niño o niña, elíjalas todas.
photo-waiting = Su foto se abrirá en cuanto la página esté lista.
photo-searching = Buscando el rostro…
photo-studying = Preparando el retrato…
photo-camera = Usar la cámara
photo-example = Probar un ejemplo
photo-example-credit = Este ejemplo es una imagen compuesta: el promedio de los rostros de muchas niñas, y no una niña real. Con fotos reales el resultado es menos limpio.

photos-add = Añadir otra foto de este niño o niña
photos-why = Vale la pena buscar una foto más reciente. Un rostro cambia sobre todo en sus primeros años: cuanto más reciente sea la foto, menos hay que adivinar.
photos-number = Foto { $number }
photos-flawed = No se ve con claridad
photos-remove = Quitar
photos-remove-number = Quitar la foto { $number }
photos-searching = Examinando la foto { $number } de { $count }…
photos-failed = No se añadió { $file }. { $cause }
photos-too-many = El máximo de fotos por niño o niña es { $limit }, así que no se añadieron { $file } ni las siguientes. Quite una de las más antiguas para hacer sitio.

start-here = Partir de esta foto
start-best = Hecha solo con la foto { $number }: la más reciente de las más claras.
start-undecided = Esta es la foto { $number }. Indique la edad en cada foto y la página partirá de la mejor.
start-yours = Hecha solo con la foto { $number }, la que usted eligió.
start-reset = Dejar que la página elija la foto

whose-question = ¿Es el mismo niño o niña?
whose-same = Sí, añadir a sus fotos
whose-keep = Sí, conservar lo que escribí

faces-question = Hay más de un rostro en esta foto. ¿Cuál quiere usar?
faces-option = Rostro { $number }

from-label = ¿Qué edad tiene en esta foto?
from-invalid = Escriba la edad en años, de { $min } a { $max }. Para seis meses, escriba 0,5.
from-hint = Escríbala o indique las dos fechas.
from-doubt =
    ¿Es correcta esa edad? Para la computadora, este rostro aparenta { $age ->
        [one] alrededor de { $age } año
       *[other] unos { $age } años
    }. Se equivoca a menudo: si no tiene dudas, deje su respuesta.

to-label = Mostrar a la edad de

original-caption = Foto original

estimate-caption = Estimación por computadora
estimate-needs-age = Escriba su edad o las fechas para ver la estimación.
estimate-working = Un momento…

save-button = Guardar las dos imágenes
save-working = Un momento…
save-file = estimacion-a-los-{ $age }.png

loading-progress = Preparando: { $loaded } de { $total } MB
loading-starting = Preparando…

device-cpu = Funciona con el procesador de este dispositivo (WebAssembly).
device-gpu = Funciona con el chip gráfico de este dispositivo (WebGPU).
device-fell-back = El chip gráfico se detuvo, así que la página usa ahora el procesador. Si estaba guardando algo, guárdelo de nuevo.

advice-guess-heading = Es solo una estimación
advice-guess-text = Ninguna computadora sabe cómo crecerá un niño. El pelo, el peso y la salud pueden cambiar mucho un rostro. Los estudios no han demostrado que una imagen envejecida ayude a reconocer a alguien mejor que la foto antigua, y puede confundir. Muestre siempre las dos juntas.
advice-share-heading = Antes de compartirla
advice-share-text = Hable con la policía o con una organización de menores desaparecidos. Dé el teléfono de ellos en vez del suyo. No revele una de las señas particulares, para poder distinguir una llamada real de una estafa.
advice-private-heading = Nada sale de este dispositivo
advice-private-text = Todo el trabajo se hace aquí, en su navegador. No hay cuenta ni rastreo. No se conserva nada de su foto, salvo lo que usted guarde.

error-damaged-image = El archivo de esa foto está dañado. Cópielo de nuevo o vuelva a guardarlo como JPEG.
error-device = El chip gráfico dejó de funcionar. Reintente y la página usará el procesador.
error-unreadable-file = No se pudo abrir ese archivo. Copie la foto a este dispositivo y elíjala de nuevo.
error-download-failed = Una parte de esta página no se descargó. Compruebe su conexión y reintente.
error-damaged-model = Una parte de esta página llegó dañada. Reintente. Si sigue ocurriendo, avise a quien administra este sitio.
error-old-browser = Este navegador no puede ejecutar la página. Actualícelo o use una versión reciente de Chrome, Firefox o Safari.
error-crashed = El trabajo se detuvo de forma inesperada, quizá por falta de memoria. Cierre otras pestañas y reintente.
error-panicked = El trabajo se detuvo de forma inesperada. Reintente.
error-heif-image = Este navegador no puede abrir fotos HEIC ni AVIF. Consiga primero un JPEG. En un iPhone, abra esta página en Safari y elija allí la foto. En Android, abra la foto y haga una captura de pantalla. En un Mac, use Archivo > Exportar en Vista Previa. En Windows, use Guardar como en Fotos.
error-no-example = El ejemplo no se descargó. Compruebe su conexión y púlselo de nuevo.

file-undecodable = No se pudo leer ese archivo: está dañado o es de un tipo poco común. Guárdelo de nuevo: una foto como JPEG, una hoja como CSV.

offline-ready = Lista para funcionar sin conexión.
offline-for-a-week = Lista para funcionar sin conexión, hasta que pase una semana sin visitarla. Para conservarla más tiempo, añada esta página a la pantalla de inicio o al Dock.
offline-remove = Eliminar la copia sin conexión
offline-removed = Se eliminó la copia sin conexión. Volverá si abre de nuevo esta página.

tips-heading = Otra foto podría dar una estimación mejor

mark-offer = Marcar yo el rostro
mark-instead = Marcar otro rostro
mark-again = Cambiar las marcas
mark-heading = Marque los ojos y la boca
mark-help = La foto se acerca a medida que toca, y puede deslizarla. Con teclado, vaya a un aro con Tab y use las flechas.
mark-first-eye = Un ojo
mark-second-eye = El otro ojo
mark-mouth = El centro de la boca
mark-next = Toque ahora: { $part }
mark-check = Arrastre los aros que no estén en su sitio y pulse «Usar este rostro».
mark-place = { $x } % desde la izquierda, { $y } % desde arriba
mark-zoom = Ampliar
mark-undo = Deshacer
mark-clear = Borrar las marcas
mark-done = Usar este rostro

born-label = Fecha de nacimiento

taken-label = Fecha de la foto

today-age = Edad hoy: { $age }.
today-beyond = Edad hoy: { $age }. La edad más cercana que se puede dibujar es { $target }.

sex-label = ¿Es niña o niño?
sex-girl = Niña
sex-boy = Niño
sex-unsure = No lo sé
sex-why = El rostro crece de forma distinta en niñas y niños. Sin respuesta, se dibuja uno intermedio.

view-label = Vista
view-sides = Lado a lado
view-wipe = Antes y después
view-wipe-amount = Cuánto se ve de la original

framing-label = Encuadre
framing-head = Toda la cabeza
framing-face = Solo el rostro

poster-open = Hacer un cartel
poster-heading = Un cartel para imprimir o enviar
poster-name = Nombre
poster-age-now = Edad actual (obligatorio)
poster-age-dated = Según las fechas de arriba.
poster-since = Fecha de la desaparición
poster-from = Lugar de la desaparición
poster-hair = Color del cabello
poster-eyes = Color de los ojos
poster-height = Estatura al desaparecer, con su unidad
poster-marks = Señas particulares
poster-marks-hint = Como una cicatriz o un lunar. No revele una de ellas, para poder distinguir una llamada real de una estafa.
poster-call = A quién llamar (obligatorio)
poster-call-hint = Dé el nombre y el teléfono de la policía o de una organización de menores desaparecidos, en vez del suyo.
poster-case = Número de caso
poster-language = Idioma del cartel
poster-office = Para la policía o una organización
poster-agency = Emitido por
poster-website = Página web del código QR
poster-website-hint = Si no hay ninguna, el código marca el número, siempre que haya uno solo.
poster-logo = Logotipo
poster-impression = Retrato actual hecho por un artista
poster-impression-hint = Sustituye a la estimación y se indica que es obra de un artista.
picture-choose = Elegir una imagen
poster-preview = Ver el cartel
poster-previewed = El cartel
poster-a4 = Guardar PDF (A4)
poster-letter = Guardar PDF (carta)
poster-picture = Guardar imagen para mensajes
poster-square = Guardar imagen cuadrada para publicar
poster-tall = Guardar imagen alta para una historia
poster-file = cartel
poster-bad-date = Indique una fecha completa que no sea futura, o déjela en blanco.

limits-heading = Qué puede decirle esto y qué no
limits-picture = La imagen
limits-search = La búsqueda para profesionales
limits-can = Cambia la forma del rostro y de la cabeza, y el sombreado de la piel, según la diferencia media entre las dos edades. Nadie crece exactamente como el promedio.
limits-keeps = Conserva el color de ojos, el color de piel, el pelo, la expresión, las señas y los dientes de la foto. Por eso quedan los dientes de leche, y el pelo y la ropa siguen siendo infantiles. No añade barba, maquillaje ni gafas.
limits-cannot = No puede saber su peso ni su peinado de hoy, ni si ha tenido enfermedades o lesiones.
limits-age = En promedio, las imágenes aparentan unos 7 años de diferencia con la edad pedida. Las de más de 30 suelen parecer demasiado jóvenes.
limits-help = La imagen aparenta más edad, pero los programas de comparación de rostros no la encuentran más parecida a la persona real que la foto antigua. Los estudios tampoco han demostrado que ayude a las personas. Por eso la original siempre aparece a su lado.
limits-first = Entre 82 niños, con una foto de infancia de al menos diez años de antigüedad, puso primero al niño correcto unas 29 veces de cada 100. Con tres fotos de cada niño, unas 65 de cada 100. Así que conserve todas las fotos que tenga.
limits-baby = Cuando la foto antigua era de un bebé menor de 3 años, acertó cerca de 1 de cada 4 veces.
limits-lead = Da pistas que hay que comprobar, nunca pruebas. No encontrar nada no descarta a nadie.
limits-source = Medido con FG-NET, una colección de investigación de 82 personas, en su mayoría de ascendencia europea. Puede funcionar peor con otros niños.
