### Traducido por un modelo; ningún hablante nativo lo ha revisado.

language-name = Español
language-direction = ltr
language-decimal-mark = ,

caption-original = Foto a la edad de { $age }
caption-composite = Imagen compuesta, edad { $age }: no es real
caption-estimate = Estimación por computadora a la edad de { $age }
caption-impression = Retrato hecho por un artista

column-case = caso, número de caso, n.º de caso, n.º caso, núm. de caso, expediente, número de expediente, n.º de expediente, n.º expediente, folio
column-photo = foto, fotografía, imagen, archivo, fichero
column-age = edad en la foto, edad, edad foto, edad en foto
column-sex = sexo, género
column-born = fecha de nacimiento, fecha nacimiento, f. nacimiento, fecha de nac., nacimiento, año de nacimiento
column-taken = fecha de la foto, fecha de foto, fecha foto, fecha de la fotografía, año de la foto
column-notes = notas, observaciones, comentarios
column-face = rostro, cara
column-person = persona, residente, número, nombre, nombre completo
column-relation = relación, parentesco, foto de, persona en la foto
column-missing-since = fecha de desaparición, desaparecido desde, desaparecida desde, desaparición, fecha desaparición
column-missing-from = lugar de desaparición, desaparecido en, desaparecida en, lugar desaparición
column-marks = señas, señas particulares, señas de identidad, marcas
column-height = estatura, estatura (cm), estatura (m), altura, altura (cm), altura (m)
column-hair = cabello, pelo, color de cabello, color del cabello, color de pelo, color del pelo
column-eyes = ojos, color de ojos, color de los ojos
column-call = llamar a, llamar al, a quién llamar, teléfono de la policía
column-status = estado, estado del caso, estatus, situación
column-found = localizado, localizada, encontrado, encontrada, fecha de localización
column-consent = consentimiento para publicar, autorización para publicar, permiso para publicar, consentimiento de publicación, autorización de difusión, consentimiento, autorización, publicar
column-estimated = última estimación, última progresión de edad
column-first-name = nombre de pila, primer nombre
column-name = nombre, nombre completo, nombre y apellidos, apellidos y nombre, nombres
column-middle-name = segundo nombre
column-surname = apellidos, apellido, primer apellido, apellido paterno, apellido 1
column-second-surname = segundo apellido, apellido materno, apellido 2

words-blank = desconocido, desconocida, se desconoce, sin datos, sin dato, no consta, s/d, n/d
words-no-name = desconocido, desconocida, sin, nombre, apellido, identificar, identificado, identificada, de, del, la, el, menor, niño, niña, bebé, recién, nacido, nacida, anónimo, anónima, fulano, fulana, tal
words-male = hombre, masculino, masc, varón, niño, chico
words-female = mujer, femenino, femenina, fem, hembra, niña, chica
words-neither = otro, otra
words-open = abierto, abierta, activo, activa, vigente, desaparecido, desaparecida, no localizado, no localizada, no encontrado, no encontrada, en búsqueda, sin resolver
words-found = encontrado, encontrada, localizado, localizada, localizado con vida, localizada con vida, hallado, hallada, recuperado, recuperada, reunificado, reunificada, cerrado, cerrada, resuelto, resuelta
words-yes = sí, s, verdadero
words-no = falso
words-consented = otorgado, concedido, autorizado, autorizada, autoriza, firmado
words-withheld = denegado, denegada, retirado, revocado, no autorizado, no autorizada, no autoriza, no publicar
words-total = totales, suma, total general
words-child = menor, el menor, la menor, el o la menor, niño, niña, desaparecido, desaparecida
words-parent = madre, padre, mamá, papá, progenitor, progenitora
words-sibling = hermana, hermano, gemela, gemelo
words-hedge = aprox, aproximadamente, unos, hacia, alrededor, cerca
words-years = año, años
words-months = mes, meses
words-weeks = semana, semanas
words-days = día, días
words-to = a, o
words-in-age = de, edad
words-in-date = de, del, º
words-other-months = enero, febrero, marzo, abril, mayo, junio, julio, agosto, setiembre, octubre, noviembre, diciembre

table-too-large = El libro descomprimido supera el límite de { $limit } MB. Guarde la hoja como CSV.
table-unreadable-workbook = No se puede leer este libro. Puede estar dañado o tener contraseña. Guárdelo de nuevo como .xlsx o CSV, sin contraseña.
table-empty = La tabla está vacía.
table-missing-column = La tabla no tiene una columna llamada «{ $name }».
table-doubled-column = Hay dos columnas llamadas «{ $name }». Cambie el nombre de una.
table-doubled-field = Se indicó que dos columnas contienen «{ $name }». Elija una.
table-no-field = «{ $value }» no es un campo. Escriba Encabezado=campo, con uno de estos: { $names }.
table-no-age = La tabla necesita una columna «age», o las columnas «born» y «taken».

assumed-sheet = Solo se leyó la hoja «{ $name }». Para añadir otra, guárdela en un archivo aparte.
assumed-encoding = El archivo no indica su codificación, así que se supuso { $encoding }. Si «{ $value }» no es correcto, guárdelo como CSV UTF-8 o como libro.
assumed-unread = Estas columnas no se leyeron: { $names }.
assumed-kept = Estas columnas no se interpretaron: { $names }. Se guardan con cada caso, como texto.
assumed-total = La fila { $line } se omitió por ser un total.
assumed-no-photo = Casos para los que la hoja no indica foto, y que no se buscan hasta que tengan una: { $cases }.
assumed-date-order = «{ $value }» se leyó como { $date }, con el día y el mes en el orden de «{ $proof }».
assumed-mujer = El sexo «M» se leyó como mujer, porque la columna está en español y no tiene ninguna «F».

row-open-quote = Unas comillas no se cierran, así que las líneas siguientes se leyeron como parte de esta fila.
row-extra-cells = La fila tiene más celdas que el encabezado. Ponga entre comillas el texto que contenga el separador.
row-no-case = Falta el número de caso.
row-rounded-case = Una hoja de cálculo redondeó el número «{ $value }», así que otros pueden tenerlo también. Dé a la columna formato de texto y escriba de nuevo el número completo.
row-no-photo = Falta la foto.
row-no-child = La fila no tiene foto ni dice nada de un menor, así que puede ser una nota al pie. Si es un caso, indique un nombre o un estado.
row-no-age = Falta la edad. Indíquela, o indique la fecha de nacimiento y la de la foto.
row-no-own-age = La foto «{ $file }» no tiene edad propia. Dele una columna para su edad, como «edad 2», o su fecha y la fecha de nacimiento.
row-age = La edad «{ $value }» no es un número de años entre 0 y 100.
row-age-range = La edad «{ $value }» es demasiado incierta. Indique una edad, o un intervalo de hasta { $limit } años con la edad menor primero.
row-sex = El sexo «{ $value }» no es hombre ni mujer, ni está vacío.
row-sex-ambiguous = El sexo «{ $value }» puede significar hombre o mujer, y las demás filas no lo aclaran. Escriba la palabra completa.
row-face = El rostro «{ $value }» no es un número a partir de 1.
row-consent = El consentimiento «{ $value }» no es sí, no ni está vacío.
row-relation = El parentesco «{ $value }» no es madre, padre, hermana ni hermano. Si la foto es del menor, deje vacío el parentesco o cambie el nombre de esa columna.
row-relative-age = La foto de un familiar necesita la edad del familiar en ella, no fechas ni la edad del menor. Si la foto es del menor, deje vacío el parentesco o cambie el nombre de esa columna.
row-age-conflict = La edad es { $age }, pero las fechas dan { $dated }.
row-too-long = Un texto supera el límite de { $limit } caracteres.

date-unreadable = «{ $value }» no es una fecha posible. Escríbala como año-mes-día, por ejemplo 2009-03-25, o la parte que se conozca.
date-ambiguous = La fecha «{ $value }» es ambigua: puede ir primero el día o el mes. Escríbala como año-mes-día, o indique cuál va primero.
date-future = La fecha «{ $value }» está en el futuro.
date-too-early = La fecha «{ $value }» es anterior a { $year }. Revise el año.
date-was-year = La fecha «{ $value }» es lo que una hoja de cálculo hace con un año escrito en una celda de fecha. Dé a la celda formato de texto y escriba el año de nuevo.
date-too-old = Con la fecha { $value }, esta persona tendría hoy más de { $limit } años. Revise el año.
date-before-birth = La fecha de la foto, { $taken }, es imposible para alguien nacido el { $born }.
date-missing-before-birth = El menor no pudo desaparecer en { $value }, antes de nacer.
age-not-reached = La edad en una foto es { $age }, pero según las fechas este menor tiene hoy { $today }. Revise las fechas y que la foto sea del menor.
age-photos-apart = Un mismo menor no pudo tener { $age } en { $taken } y { $other-age } en { $other-taken }. Revise las fechas y que ambas fotos sean del menor.

gallery-no-case = No existe el caso «{ $case }».
gallery-case-exists = Ya existe el caso «{ $case }».
gallery-conflict = El caso «{ $case }» ya tiene «{ $kept }», no «{ $given }». Corrija el caso, o dé a este menor otro número de caso.
gallery-other-age = El caso «{ $case }» ya tiene esta foto, con edad { $age }. Corrija el caso para cambiarla.
gallery-closed = El caso «{ $case }» está cerrado como encontrado, así que no se busca. Reábralo si el menor está desaparecido.
gallery-now-closed = El caso «{ $case }» queda cerrado como localizado, según la hoja.
gallery-now-withheld = El caso «{ $case }» queda sin consentimiento para publicar, según la hoja.
gallery-kept = El caso «{ $case }» conserva «{ $kept }» y no tomó «{ $given }». Corrija el caso para cambiarlo.
gallery-unclear-status = El estado «{ $value }» del caso «{ $case }» no es abierto ni localizado. El caso se busca, pero no tendrá cartel hasta que indique cuál es.
gallery-unclear-consent = El consentimiento «{ $value }» del caso «{ $case }» no es sí ni no. El caso no tendrá cartel hasta que indique cuál es.
gallery-unclear-date = En el caso «{ $case }», «{ $value }» no es una fecha clara, así que se guarda como texto.
gallery-relative-alone = El caso «{ $case }» no tiene foto del menor, y la de un familiar la necesita. Si esta foto es del menor, deje vacío el parentesco o cambie el nombre de esa columna.
gallery-child-or-relative = En el caso «{ $case }», este rostro sería a la vez del menor y de un familiar. Quite el que esté mal.
gallery-shared-photo = El caso «{ $case }» tiene la misma foto que el caso «{ $other }». Compruebe si son el mismo menor o si uno tiene la foto equivocada.
gallery-poor-face = En el caso «{ $case }», el rostro de «{ $file }» está borroso o es muy pequeño, así que cuenta menos. Añada una foto más nítida si la hay.
gallery-which-photo = Indique qué foto, de 1 a { $count }.
gallery-last-photo = Es la única foto del caso. Elimine el caso en su lugar.
gallery-many-photos = El caso «{ $case }» ya tiene el máximo de fotos, { $limit }. Compruebe que cada menor tenga su propio número.
gallery-full = Aquí una galería admite como máximo { $limit } casos.
gallery-small-only = La galería alcanzó su límite de { $limit } MB de retratos grandes. Las demás fotos se buscan igual, pero se imprimen con menos nitidez.
gallery-none-chosen = Elija al menos un caso.
gallery-empty-passphrase = La frase de contraseña está vacía.

merge-renamed = El caso «{ $case }» puede ser otro menor distinto del suyo con ese número, así que se añadió como «{ $new }».
merge-closed = El caso «{ $case }» se cerró como encontrado en la otra galería, y ahora está cerrado aquí.
merge-reopened = El caso «{ $case }» se reabrió en la otra galería, y ahora está abierto aquí.
merge-corrected = En el caso «{ $case }», «{ $old }» es ahora «{ $new }», como en la otra galería.
merge-age-corrected = En el caso «{ $case }», la foto con edad { $old } tiene ahora la fecha y la edad de la otra galería, { $new }.
merge-not-ruled-out = En el caso «{ $case }», una persona encontrada ya no está descartada, como en la otra galería.
merge-found-there = La otra galería cerró el caso «{ $case }» como encontrado. Aquí sigue abierto.
merge-open-there = La otra galería tiene abierto el caso «{ $case }». Aquí sigue cerrado.
merge-differs = La otra galería da «{ $given }» al caso «{ $case }», donde la suya tiene «{ $kept }». Se conservó lo suyo.
merge-other-age = La otra galería da la edad { $age } a una foto del caso «{ $case }». Se conservó la suya.
merge-ages-disagree = Con lo que añadió la otra galería, las edades y fechas del caso «{ $case }» ya no concuerdan. Revíselas.
merge-dropped-there = La otra galería quitó la foto «{ $file }» del caso «{ $case }». Aquí sigue estando.
merge-child-or-relative = Las galerías no coinciden en si «{ $file }», del caso «{ $case }», muestra al menor o a un familiar. Se mantuvo lo suyo.
merge-removed-there = La otra galería eliminó el caso «{ $case }». Aquí sigue estando.
merge-removed-here = El caso «{ $case }» de la otra galería se eliminó aquí, así que se omitió. Para recuperarlo, añada una de sus fotos con ese número y combine de nuevo.
merge-decisions = El caso «{ $case }» tiene nuevas decisiones de la otra galería.
merge-people = Personas encontradas incorporadas de la otra galería: { $count }.

search-ages = Indique una edad de 0 a 100, o un intervalo con la edad menor primero.
search-no-photo = Aporte al menos una foto de la persona encontrada.
search-several-people = Estas fotos no parecen de una misma persona. Busque a cada persona por separado. Si es una sola persona, busque con una foto cada vez.
search-poor-face = El rostro de la persona encontrada está borroso o es muy pequeño, así que es fácil pasar por alto una coincidencia real. Si puede, tome una foto más nítida y cercana.
search-without-photo = Casos abiertos aún sin foto, que no se buscaron: { $count }.

people-none-listed = Ahí no figura la foto de nadie.
people-too-many = Figuran más de { $limit } personas. Búsquelas por partes.
people-conflict = Una fila anterior da a «{ $person }» otra edad u otro sexo. Si son dos personas, dé a cada una su propio nombre.
people-tally = Personas buscadas: { $people }. Con pista: { $leads }. Hasta uno de cada diez desconocidos recibe una pista por azar, así que haga revisar cada una. La falta de pista no excluye a nadie.
people-new-lead = Nueva pista: el caso «{ $case }» para la persona encontrada «{ $person }». Hágala revisar.
people-nobody = La galería no guarda a nadie llamado «{ $person }». Busque y guarde antes a esa persona.
people-no-name = Para guardar a una persona hace falta un nombre o un número.
people-full = Una galería guarda como máximo { $limit } personas encontradas. Olvide antes algunas.

decision-incomplete = Una decisión necesita el nombre de quien revisa y un motivo.
decision-same-reviewer = La segunda revisión debe hacerla otra persona.
decision-both-ways = Un rasgo no puede ser a la vez parecido y distinto.
decision-ruled-out = { $date }: { $by } descartó a «{ $person }». Motivo: { $why }
decision-follow-up = { $date }: { $by } pidió dar seguimiento a «{ $person }». Motivo: { $why }
decision-confirmed = { $date }: { $by } confirmó a «{ $person }» por otros medios. Cómo: { $why }
decision-similar = Parecidos: { $features }
decision-different = Distintos: { $features }

feature-ears = Orejas
feature-marks = Lunares y marcas de nacimiento
feature-scars = Cicatrices
feature-eyes = Ojos
feature-eyebrows = Cejas
feature-nose = Nariz
feature-mouth = Boca
feature-chin = Mentón y mandíbula
feature-outline = Forma de la cara
feature-hairline = Frente y línea del pelo

review-title = Una persona encontrada junto a un caso
review-zoom = Mirar
review-whole = Cabeza entera
review-left-ear = Oreja a la izquierda
review-right-ear = Oreja a la derecha
review-advice = Compare un rasgo cada vez. Las orejas, los lunares y las cicatrices son lo que más dura; la nariz, la mandíbula y la forma de la cara son lo que más cambia al crecer. Una foto puede estar invertida. El parecido nunca identifica a nadie: confirme por otros medios, como el ADN.
review-similar = Parecido
review-different = Distinto
review-unseen = No se sabe

verdict-lead = Hay una pista que debe comprobar una persona capacitada. Una pista no es una identificación: confírmela por otros medios, como el ADN.
verdict-no-lead = No hay una pista fuerte. Es una respuesta normal y no descarta a nadie: la mayoría de las coincidencias reales tras muchos años también la reciben. Revise igualmente los primeros casos.
verdict-empty = La galería no tiene casos abiertos.

strength-rare = Un desconocido puntuaría tan alto en menos de 1 de cada 100 búsquedas en una galería de este tamaño.
strength-sometimes = Un desconocido puntuaría tan alto en cerca de 1 de cada { $count } búsquedas en una galería de este tamaño.
strength-common = Desconocidos que puntuarían tan alto en una galería de este tamaño: cerca de { $count }.
strength-unknown = Se desconoce la fuerza: con este comparador, la galería necesita diez casos abiertos para saberla.
evidence-photos =
    { $count ->
        [one] Valorado con una foto del menor.
       *[other] Valorado con { $count } fotos del menor juntas.
    }
evidence-relative = La foto de un familiar lo subió, como lo haría con cualquiera de esa familia.
evidence-age = La edad actual encaja.
evidence-sex = El sexo encaja.

mark-lead = Pista
mark-ruled-out = Descartado
mark-follow-up = Para seguimiento
mark-confirmed = Confirmado por otros medios
mark-needs-second = Falta una segunda revisión
mark-shared-photo = Misma foto que el caso { $case }
mark-age = Hoy tendría unos { $age } años, lo que no encaja
mark-older = Ya tenía { $age } años en la foto, lo que no encaja
mark-sex = El sexo no encaja
mark-poor-face = La foto antigua está borrosa o es muy pequeña

report-title = Casos por revisar
report-searched = Búsqueda del { $date }. Casos abiertos: { $count }.
report-private = Este informe contiene rostros y nombres de menores. Compártalo solo con quienes trabajan en el caso.
report-found = La persona encontrada
report-case = Caso
report-gallery = Galería:
report-person = Persona encontrada:
report-ages = Edad: { $ages }.
report-born = Nacimiento: { $date }.
report-no-birth = Sin fecha de nacimiento.
report-female = Sexo: femenino.
report-male = Sexo: masculino.
report-no-sex = Sexo no indicado.
report-reviewer = Revisión
report-second-reviewer = Segunda revisión
report-name = Nombre
report-date = Fecha
report-signature = Firma

advice-small = El rostro es muy pequeño en esta foto. Si puede, use una más cercana o escanee la copia con más resolución.
advice-blurred = El rostro está borroso. Si puede, use una foto más nítida o fotografíe de nuevo la copia con buena luz.
advice-turned = El rostro está girado hacia un lado. Funciona mejor una foto que mire a la cámara.
advice-covered = Los ojos o la boca parecen tapados. Funciona mejor una foto que muestre todo el rostro.

face-marks = Esos puntos no forman un rostro. Marque el centro de cada ojo y luego el centro de la boca.

date-months = enero,febrero,marzo,abril,mayo,junio,julio,agosto,septiembre,octubre,noviembre,diciembre
date-written = { $day } de { $month } de { $year }
date-month-written = { $month } de { $year }

poster-title = PERSONA DESAPARECIDA
poster-female = Mujer
poster-male = Hombre
poster-months = { $count ->
    [one] { $count } mes
   *[other] { $count } meses
}
poster-call = Si sabe algo, llame por favor
poster-scan-call = Escanee y llame
poster-scan-page = Más información
poster-caution = La segunda imagen es una estimación por computadora hecha el { $date }, no una foto. La persona puede verse muy distinta. No se enfrente a nadie.
poster-caution-impression = La segunda imagen es obra de un artista, no una foto. La persona puede verse muy distinta. No se enfrente a nadie.
poster-caution-photo = El cabello y la ropa pueden haber cambiado. No se enfrente a nadie.
poster-no-call = Un cartel necesita un número al que llamar. Ponga el de la policía o el de una organización, no el de la familia.
poster-too-long = «{ $field }» tiene más de { $limit } caracteres y no cabe en un cartel.
poster-bad-website = «{ $value }» no es una dirección web como example.org/missing.
poster-no-age = No se conoce la edad actual. Indíquela, o indique la fecha de nacimiento.
poster-other-age = La estimación es a la edad de { $age }, pero la edad actual es { $now }.
poster-found = El caso «{ $case }» no tiene imagen ni cartel: ya fue localizado.
poster-withheld = El caso «{ $case }» no tiene cartel: no hay consentimiento para publicar.
poster-unclear-consent = El caso «{ $case }» no tiene cartel hasta que su consentimiento para publicar sea sí o no.
poster-unclear-status = El caso «{ $case }» no tiene cartel mientras su estado sea «{ $value }». Indique si sigue abierto.
poster-no-photo = El caso «{ $case }» aún no tiene foto, así que no tiene imagen.
label-name = Nombre
label-age-now = Edad actual
label-sex = Sexo
label-hair = Cabello
label-eyes = Ojos
label-height = Estatura al desaparecer
label-marks = Señas particulares
label-since = Fecha de desaparición
label-from = Desapareció en
label-case = Caso
label-call = A quién llamar
label-agency = Organismo
label-website = Sitio web

not-an-image = No es una foto que se pueda leer. Use un archivo JPEG, PNG, WebP, TIFF, GIF, BMP o PDF.
heif-image = Es una foto HEIC o AVIF. Guárdela primero como JPEG.
scrambled-canvas = La protección de este navegador contra las huellas digitales desfigura el texto de las imágenes, así que no se guardó nada. Use otro navegador o desactive esa protección para este sitio.
cut-off-image = El archivo de la foto está incompleto. Cópielo o descárguelo de nuevo.
damaged-image = El archivo de la foto está dañado. Cópielo de nuevo o guárdelo como JPEG.
unsupported-image = La forma en que está guardada esta foto no es compatible. Ábrala en otro programa y guárdela como JPEG, o vuelva a escanearla como JPEG.
pdf-without-photo = No se pudo extraer ninguna foto de este PDF. Abra la página que tiene la foto y guárdela como JPEG, o haga una captura de pantalla.
too-many-pages = Este archivo tiene demasiadas páginas o imágenes. Guarde la página que tiene la foto en un archivo aparte.
oversized-image = La foto mide { $width } × { $height } píxeles y supera el límite de { $limit } megapíxeles. Recórtela o redúzcala.
no-face = No se encontró ningún rostro. Use una foto más nítida que mire a la cámara.
unclear-face = No se pudieron situar con certeza los ojos y la boca. Use una foto más clara.
several-faces = Hay { $count } rostros. Elija uno en una columna «face»: 1 es el más grande.
no-such-face = No hay un rostro { $number }. Elija uno de 1 a { $count }.
impossible-age = La edad en la foto debe ser de 0 a 100, no { $age }.
age-out-of-range = Este modelo dibuja edades de { $youngest } a { $oldest }, no { $age }. Elija una edad en ese intervalo.
missing-model = Falta un modelo: { $cause }.
damaged-model = El archivo del modelo está dañado ({ $cause }). Descárguelo o cópielo de nuevo.
unsupported-model = No se puede ejecutar el modelo: { $cause }.
wrong-matcher = El archivo ({ $what }) corresponde al comparador { $made-for }, pero se usa { $in-use }. Use los dos que van juntos.
newer-format = El archivo se creó con una versión más reciente de stillyou (formato { $format }). Actualice stillyou para abrirlo.
not-a-gallery = Esto no es una galería de stillyou.
needs-passphrase = La galería está cifrada y necesita su frase de contraseña.
wrong-passphrase = Frase de contraseña incorrecta. La galería no se puede abrir sin la correcta.
cut-off-gallery = El archivo de la galería está incompleto o dañado al final. Cópielo de nuevo o use una copia de seguridad.
damaged-gallery = El archivo de la galería está dañado. Cópielo de nuevo o use una copia de seguridad.
storage = No se pudo leer o escribir el archivo ({ $cause }).
device = La GPU falló ({ $cause }). Inténtelo de nuevo con la CPU.
encoding = No se pudo codificar la imagen ({ $cause }).
no-font = Ninguna fuente de este equipo tiene la letra { $letter }. Instale una, como Noto, o use la página.
in-file = { $name }: { $cause }
