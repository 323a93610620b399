### The caseworkers’ page. Model-translated from English.

cases-title = stillyou: buscar en una galería de casos
cases-heading = ¿Qué casos debe revisar primero?
cases-lede = Compare a una persona joven que ha sido encontrada con fotos antiguas de menores desaparecidos, teniendo en cuenta los años transcurridos. Sus casos nunca se suben.
cases-link-family = Para familias: envejecer una foto

principle-lead-heading = Una pista no es una identificación
principle-lead-text = La búsqueda solo ordena los casos. Personas sin relación pueden parecerse. Confirme con documentos, entrevistas o ADN antes de avisar a una familia.
principle-miss-heading = Se le escapan muchas coincidencias reales
principle-miss-text = Tras muchos años, y sobre todo con la foto de un bebé, el caso correcto a menudo no da una pista fuerte. Nunca cierre un caso por una búsqueda.
principle-file-heading = Su galería es un solo archivo
principle-file-text = Esta página no guarda ningún caso, salvo que usted le pida un borrador protegido del trabajo sin guardar. Guarde la galería en un archivo protegido con una frase de contraseña y ábralo aquí la próxima vez. El comando stillyou lee el mismo archivo.

gallery-open = Abrir una galería
gallery-new = Crear una galería
gallery-about = Una galería reúne sus casos y sus rostros en un archivo que usted conserva.
gallery-untitled = Galería nueva
gallery-count =
    { $count ->
        [one] { $count } caso.
       *[other] { $count } casos.
    }
gallery-unsaved = Aún sin guardar.
gallery-typed = Lo que escribió aún no está en la galería.
gallery-sent = Se envió a sus descargas como { $file }. Compruebe que está allí: hasta entonces, cuenta como sin guardar.
gallery-arrived = Está en mis descargas
gallery-saved = Guardada como { $file }.
gallery-save = Guardar galería
gallery-close = Cerrar galería
gallery-close-question = Esta galería tiene cambios sin guardar. ¿Cerrarla y perderlos?
gallery-close-yes = Cerrar sin guardar
gallery-twice-question = { $file }, o una galería con ese nombre, está abierta en otra pestaña. Los cambios hechos en una pestaña faltarán en la otra, así que continúe allí si puede.
gallery-twice-yes = Abrirla también aquí
gallery-opening = Abriendo la galería…
gallery-unreadable = No se pudo leer ese archivo. Cópielo a este dispositivo y elíjalo de nuevo.

recovery-offer = Mantenga esta página abierta. Al reintentar, se recuperará la galería con sus cambios sin guardar.
recovery-working = Recuperando su trabajo…
recovery-partial =
    { $count ->
        [one] No se pudo recuperar { $count } cambio porque su archivo se movió o cambió. Añada ese caso de nuevo.
       *[other] No se pudieron recuperar { $count } cambios porque sus archivos se movieron o cambiaron. Añada esos casos de nuevo.
    }
recovery-fell-back = El chip gráfico se detuvo, así que la página usa ahora el procesador. Si eso interrumpió algo, hágalo de nuevo.

dialog-working = Trabajando…
passphrase-label = Frase de contraseña
passphrase-again = La misma frase otra vez
passphrase-differs = Las dos frases no coinciden. Escríbalas de nuevo.
unlock-heading = Esta galería está protegida
unlock-button = Desbloquear
saving-heading = Guardar la galería
saving-same = Protegerla con la misma frase de antes
saving-new = Protegerla con una frase nueva
saving-none = No protegerla
saving-replace = Reemplazar { $file }
saving-lost = Si pierde la frase de contraseña, pierde la galería. Nadie puede recuperarla. Use varias palabras sin relación y guárdelas en un lugar seguro.
saving-exposed = Cualquiera que obtenga este archivo podrá ver los rostros, nombres y notas de los menores.
saving-button = Guardar el archivo
saving-file = galeria
saving-failed = No se pudo escribir { $file }, así que su trabajo no está guardado. Reintente o guárdelo en otro archivo.
saving-changed = { $file } cambió en otro lugar desde que lo abrió, así que no se reemplazó. Desmarque «Reemplazar» y guarde con otro nombre. Después combine las dos galerías.

draft-off = Si esta página se cierra, se pierde el trabajo sin guardar.
draft-ready = El trabajo sin guardar se conservará en un borrador protegido.
draft-kept = Hay un borrador protegido de su trabajo sin guardar en este dispositivo.
draft-failed = No se pudo actualizar el borrador. Guarde pronto la galería.
draft-start = Conservar un borrador protegido
draft-stop = No conservar borrador
draft-heading = ¿Conservar un borrador en este dispositivo?
draft-about = Un teléfono puede cerrar esta página sin avisar. Un borrador le permite continuar: este navegador almacena la galería y lo que está escribiendo, protegidos con una frase de contraseña. Se borra cuando guarda o descarta el trabajo.
draft-same = Tendrá la frase de contraseña de la galería.
draft-warning = Un navegador puede borrar un borrador, sobre todo en una ventana privada. Guarde igualmente la galería en un archivo.
draft-agree = Conservar un borrador
draft-found = Trabajo sin guardar del { $time }
draft-resume = Continuar
draft-delete = Borrar
draft-delete-question = ¿Borrar este borrador y perder el trabajo que contiene?
draft-delete-yes = Borrar el borrador
draft-gone = Este borrador ya no está aquí. Quizá lo retomó otra pestaña.
draft-undeletable = No se pudo borrar el borrador. Borre los datos de este sitio en los ajustes del navegador.

view-search = Buscar
view-people = Personas
view-list = Casos
view-add = Añadir casos

import-heading = Desde una hoja de cálculo
import-advice = Use una hoja de Excel, OpenDocument o CSV con una fila por caso o por foto, y elíjala junto con las fotos. Añadir una hoja de nuevo no duplica nada.
import-columns = Cada fila necesita un caso, y cada foto su nombre de archivo y la edad en ella o ambas fechas. Las demás columnas se guardan. Se interpretan estas:
import-folder = Elegir una carpeta
import-files = Elegir archivos
import-drop = o suéltelos en cualquier parte de esta página
import-sheet = Hoja
import-gathered =
    { $count ->
        [one] Se eligió { $count } archivo más.
       *[other] Se eligieron { $count } archivos más.
    }
import-needs-sheet =
    { $count ->
        [one] { $count } archivo elegido. Ahora elija la hoja que lo enumera.
       *[other] { $count } archivos elegidos. Ahora elija la hoja que los enumera.
    }
import-button = Añadir los casos de la hoja
import-forget = Quitar estos archivos
import-progress = Fila { $done } de { $total }
import-stop = Detener
import-outcome =
    { $cases ->
        [one] { $cases } caso nuevo.
       *[other] { $cases } casos nuevos.
    } { $photos ->
        [one] { $photos } foto añadida a un caso existente.
       *[other] { $photos } fotos añadidas a casos existentes.
    } { $known ->
        [one] { $known } foto ya estaba en la galería.
       *[other] { $known } fotos ya estaban en la galería.
    } { $unusable ->
        [one] { $unusable } fila no se pudo usar.
       *[other] { $unusable } filas no se pudieron usar.
    }
import-unfinished =
    { $count ->
        [one] Queda { $count } fila sin procesar.
       *[other] Quedan { $count } filas sin procesar.
    } Añada la hoja de nuevo para continuar.
import-known-photoless = Filas sin foto cuyo caso ya estaba: { $rows }.
import-more-remarks = Otras observaciones, no mostradas: { $remarks }.
import-date-order = Algunas fechas pueden leerse de dos maneras. En esta hoja, ¿qué significa 03/04?
import-day-first = Primero el día: 3 de abril
import-month-first = Primero el mes: 4 de marzo
import-missing-photo = La foto { $photo } no está entre los archivos que eligió.
import-ambiguous-photo = No está claro qué archivo es { $photo }, porque varias fotos tienen ese nombre. Elija la carpeta que contiene la hoja y todas sus fotos.
import-stopped-here = El trabajo se detuvo en esta fila. Si vuelve a detenerse aquí, quite la fila.
columns-summary = Columnas interpretadas: { $understood } de { $all }
columns-needed = Puede indicar abajo qué contiene cada columna.
columns-further = { $field } ({ $photo })
unusable-heading = Filas que no se pudieron usar
unusable-line = Fila
unusable-case = Caso
unusable-cause = Causa
unusable-fix = Corregir
unusable-more = Mostrar más filas
fixer-heading = Corregir la fila { $line }
fixer-photo = Elegir la foto de esta fila
fixer-advice = Sin foto, el caso se añade sin ninguna. La hoja no se modifica.
fixer-button = Añadir esta fila
fixer-done = La fila { $line } ya está en el caso { $case }.

merge-heading = Desde otra galería
merge-advice = Incorpore los casos de la galería de otra oficina. Su archivo no cambia.
merge-button = Elegir una galería para combinar
merge-outcome =
    { $added ->
        [one] { $added } caso añadido.
       *[other] { $added } casos añadidos.
    } { $joined ->
        [one] { $joined } caso estaba en ambas galerías.
       *[other] { $joined } casos estaban en ambas galerías.
    }

form-heading = Foto por foto
form-advice = Indique la edad en la foto, o ambas fechas. Para añadir una foto a un caso existente, use su número de caso.
form-relative = Indique la edad del propio familiar. Añada solo familiares de sangre. Su foto ayuda en la búsqueda y nunca se muestra como la del menor.
form-photo = Elegir una foto
form-button = Añadir a la galería
form-working = Añadiendo la foto…
form-added-case = Se añadió el caso { $case }.
form-added-photo = La foto se añadió al caso { $case }.
form-added-nothing = El caso { $case } ya tiene esta foto.
form-added-photoless = El caso { $case } está en la galería. No se añadió ninguna foto, y un caso solo se busca cuando tiene una.
field-case = Número de caso
field-name = Nombre
field-age = Edad en la foto
field-born = Fecha de nacimiento
field-taken = Fecha de la foto
field-relation = De quién es la foto
relation-child = El menor
relation-mother = Madre
relation-father = Padre
relation-sister = Hermana
relation-brother = Hermano
field-dates-hint = Escriba las fechas como año-mes-día, o solo la parte que se conozca.
field-sex = Sexo
field-notes = Notas
field-photo = Foto
field-face = Qué rostro
error-several-faces = Hay más de un rostro en la foto. Indique cuál en una columna «face»: 1 es el más grande.
field-first-name = Nombre de pila
field-middle-name = Segundo nombre
field-surname = Apellido
field-second-surname = Segundo apellido
field-status = Estado: abierto o localizado
field-found = Localizado: sí, no o una fecha
field-consent = Consentimiento para publicar
field-missing-since = Fecha de desaparición
field-missing-from = Lugar de desaparición
field-marks = Señas particulares
field-hair = Color del cabello
field-eyes = Color de los ojos
field-height = Estatura al desaparecer, con su unidad
field-call = A quién llamar
field-last-estimate = Última estimación
field-keep = Guardar como texto
field-ignore = Omitir
consent-unsaid = Sin registrar
consent-given = Sí
consent-withheld = No: sin cartel
consent-unclear = Dudoso: sin cartel

chosen-remove = Quitar
chosen-problem = { $file }: { $cause }
chosen-needs-photo = Elija primero una foto.
chosen-needs-face = Hay más de un rostro en { $file }. Elija primero uno.

list-filter = Buscar por número de caso, nombre o notas
list-group = Mostrar
group-all = Todos los casos
group-open = Casos abiertos
group-due = Necesitan nueva estimación
group-photoless = Sin foto
list-shown = { $first } a { $last } de { $count }
list-none = Ningún caso coincide.
list-empty = Aún no hay casos.
list-previous = Anterior
list-next = Siguiente
list-photos =
    { $count ->
        [one] { $count } foto.
       *[other] { $count } fotos.
    }
list-age-today = Edad actual: { $age }.
list-no-photo = Aún sin foto.
list-due = Estimación pendiente.
list-barred = Sin cartel
list-found = Cerrado: encontrado
chosen-case = Elegir el caso { $case }
chosen-none = No hay casos marcados.
chosen-count = Casos marcados: { $cases }.
chosen-all = Marcar todos los que coinciden
chosen-clear = Desmarcar todos
posters-open = Carteles
posters-heading = Carteles de los casos marcados
posters-about = Cada caso recibe un PDF para imprimir y una imagen para enviar, con sus propios datos. No se hacen para menores localizados ni para casos con consentimiento denegado o dudoso.
posters-paper = Papel
posters-letter = Carta
posters-shape = Imagen para enviar
posters-message = Para mensajería
posters-square = Cuadrada, para publicar
posters-tall = Alta, para una historia
posters-call = A quién llamar, si el caso no lo indica
posters-age = Edad que dibujar, si no se conoce la actual
posters-button = Hacer los carteles
posters-progress = Caso { $done } de { $total }
posters-outcome = Carteles hechos: { $made } de { $all }.
posters-advice = Están en sus descargas, sin cifrar. Hable con la policía antes de compartirlos.
posters-file = carteles
export-open = Exportar
export-heading = Exportar los casos marcados
export-about = Obtendrá un archivo ZIP con una hoja de todos los datos y los retratos. Una vez descomprimido, se puede añadir a cualquier galería.
export-exposed = No está cifrado. Quien lo obtenga podrá ver los rostros, los nombres y las notas de los menores.
export-button = Descargar sin cifrar
export-outcome = Casos exportados a sus descargas, sin cifrar: { $cases }.
export-file = casos-{ $date }
share-open = Para otra entidad
share-heading = Una galería para otra entidad
share-about = Contiene solo los casos marcados y se protege con su propia frase de contraseña. Más adelante podrá combinarla de nuevo con la suya.
share-notes = Incluir las notas, las columnas guardadas y las decisiones sobre personas encontradas
share-button = Guardar el archivo para la entidad
share-outcome = Casos en el archivo protegido de sus descargas: { $cases }. Envíe la frase de contraseña por otra vía que el archivo.
share-file = entidad-{ $date }

editor-heading = Caso { $case }
editor-drop-photo = Quitar esta foto
editor-relative = No es el menor: { $relation }
editor-no-photo = Este caso aún no tiene foto, así que no se busca. Añada una con su número de caso.
editor-poster = Para los carteles
editor-kept = Guardado de la hoja
editor-status = La hoja indicaba el estado «{ $status }». No habrá cartel hasta que indique si el menor sigue desaparecido o fue localizado.
editor-missing = El menor sigue desaparecido
editor-found = Cerrado como encontrado: excluir este caso de las búsquedas
editor-button = Aplicar cambios
editor-discard-question = Sus cambios en el caso { $case } no se han aplicado. ¿Descartarlos?
editor-discard-yes = Descartar los cambios
editor-remove = Eliminar caso
editor-remove-question = ¿Eliminar el caso { $case } y todas sus fotos? Los archivos de galería que guardó antes aún lo contienen: guarde de nuevo y bórrelos.
editor-remove-yes = Eliminar definitivamente

search-heading = La persona encontrada
search-advice = Use fotos nítidas que miren a la cámara. Puede usar varias, si todas son de la misma persona.
search-photos = Elegir sus fotos
search-next = Elegir las fotos de la siguiente persona
search-more = Añadir una foto de esta persona
search-age = Su edad
search-age-to = Si duda, hasta la edad
search-name = Nombre o número
search-top = Casos que mostrar
search-button = Buscar en la galería
search-working = Buscando…
update-working = Actualizando las fotos de esta galería: { $done } de { $total }
update-done = Se actualizaron las fotos de esta galería. Guárdela para que solo haga falta una vez.

results-heading = Casos que revisar primero
results-person = Para { $person }.
results-kept = Para { $person }, que está guardada en esta galería.
results-keep = Guardar a esta persona para cotejar casos nuevos
results-searched =
    { $searched ->
        [one] Se buscó en { $searched } caso.
       *[other] Se buscó en { $searched } casos.
    } { $closed ->
        [one] Se excluyó { $closed } por estar cerrado como encontrado.
       *[other] Se excluyeron { $closed } por estar cerrados como encontrados.
    }
results-html = Informe para imprimir
results-csv = CSV
results-json = JSON
results-unprotected = Estas descargas no tienen contraseña. Guárdelas como un expediente.
results-file = busqueda-{ $date }
results-exporting = Preparando la descarga…
sex-unsaid = Sin indicar
sex-female = Femenino
sex-male = Masculino

candidate-old = Foto antigua
candidate-unclear = Sin estimación: el rostro no se ve bien.
candidate-found = Persona encontrada
candidate-ages = Edad de { $from } a { $to }
candidate-open = Abrir caso
candidate-review = Revisar

people-heading = Cotejar a muchas personas a la vez
people-advice = Elija una carpeta con una foto, o una carpeta, por persona. Para sus nombres y edades, ponga en ella una hoja con estas columnas:
people-folder = Elegir su carpeta
people-files = Elegir sus archivos
people-chosen = Archivos elegidos: { $count }.
people-age = Si no consta la edad: desde
people-age-to = Hasta
people-button = Cotejarlas
people-progress = Persona { $done } de { $total }
people-row = Fila { $line }
people-several-sheets = Hay varias hojas entre estos archivos. Elíjalos de nuevo, solo con la hoja de las personas.
people-ageless = Personas sin edad, a las que se dio un margen amplio según su rostro: { $count }. Con la edad se encuentra más.
people-stopped = El trabajo se detuvo aquí. Personas sin cotejar: { $count }.
people-checked = Las personas recién cotejadas
people-kept = Personas guardadas en esta galería
people-kept-advice = Cada caso nuevo se coteja con ellas.
people-keep = Guardarlas a todas para cotejar casos nuevos
people-keeping = Guardándolas…
people-is-kept = Guardada
people-poor = Su rostro está borroso o es muy pequeño.
people-open = Ver otros casos
people-more = Mostrar más personas
people-forget = Olvidar a esta persona
people-forget-question = ¿Quitar a { $person } y sus fotos de esta galería? Las decisiones sobre esa persona quedan en los casos.
people-see-leads = Ver a las personas

review-working = Alineando las fotos…
review-zoom = Ampliar
review-pairs = La persona encontrada junto a cada foto antigua. Al ampliar, arrástrelas o use las flechas.
review-advice = Compare un rasgo cada vez. Las orejas, los lunares y las cicatrices son lo que más dura; la nariz, la mandíbula y la forma de la cara son lo que más cambia al crecer. Una foto puede estar invertida. El parecido nunca identifica a nadie: confirme por otros medios, como el ADN.
review-similar = Parecido
review-different = Distinto
review-unseen = No se sabe
review-decision = Decisión
review-ruled-out = Descartado
review-follow-up = Dar seguimiento
review-confirmed = Confirmado por otros medios
review-why = Por qué, o por qué medio
review-by = Su nombre
review-second = Segunda persona, si ya coincide
review-kept = Una decisión surte efecto cuando coinciden dos personas. Guarda a esta persona, con sus fotos, en la galería.
review-button = Registrar la decisión
review-print = Página para imprimir, sin cifrar
review-file = review-{ $date }
review-discard-question = Se rellenó una revisión, pero no se registró la decisión. ¿Descartarla?
