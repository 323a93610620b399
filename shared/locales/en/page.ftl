### The page that ages a photo, and what both pages share.

private = Photos stay on this device
notices = Licences and credits
stalled = The page has not finished loading.
retry = Try again
dialog-cancel = Cancel
languages = Language
translated = Translated by a computer model. It may have mistakes.
clear = Clear everything
studio = The pictures and their settings
strip = Computer estimates at other ages

link-cases = For caseworkers: search a gallery of cases

police-first = If a child is missing, call the police first.
police-rest = If you think you have seen them, tell the police. Never confront anyone yourself.

age-title = stillyou: how might they look today?
age-heading = How might they look today?
age-lede = Choose a photo of a child, and see an estimate of their face at a later age. It is free, and the photo is never uploaded.
age-value = Age { $age }

photo-choose = Choose a photo
photo-another = Start again with another child
photo-drop = or drop or paste one anywhere on this page
photo-advice = A sharp photo, facing the camera, works best. A picture of an old print is fine. If you have several of the child, choose them all.
photo-waiting = Your photo will open as soon as the page is ready.
photo-searching = Looking for the face…
photo-studying = Preparing the portrait…
photo-camera = Use the camera
photo-example = Try an example
photo-example-credit = This example is a composite: the average of many children’s faces, and no real child. Real photos come out less cleanly.

photos-add = Add another photo of this child
photos-why = A later photo is worth finding. A face changes most in its first years, so the later the photo, the less has to be guessed.
photos-number = Photo { $number }
photos-flawed = Not a clear view
photos-remove = Remove
photos-remove-number = Remove photo { $number }
photos-searching = Looking at photo { $number } of { $count }…
photos-failed = { $file } was left out. { $cause }
photos-too-many = The most photos of one child is { $limit }, so { $file } and any after it were left out. Remove an early one to make room.

start-here = Start from this photo
start-best = Made from photo { $number } alone: the latest of the clearest.
start-undecided = This is photo { $number }. Give the age in each photo, and the page will start from the best.
start-yours = Made from photo { $number } alone, as you chose.
start-reset = Let the page choose the photo

whose-question = Is this the same child?
whose-same = Yes, add to this child’s photos
whose-keep = Yes, keep what I typed

faces-question = There is more than one face in this photo. Which one do you want?
faces-option = Face { $number }

from-label = How old are they in this photo?
from-invalid = Type the age in years, from { $min } to { $max }. For six months, type 0.5.
from-hint = Type it, or give both dates.
from-doubt = Is that age right? To the computer, this face looks about { $age }. It is often wrong, so keep your answer if you are sure.

to-label = Show them at age

original-caption = Original photo

estimate-caption = Computer estimate
estimate-needs-age = Type their age or the dates to see the estimate.
estimate-working = Working on it…

save-button = Save both pictures
save-working = One moment…
save-file = estimate-at-age-{ $age }.png

loading-progress = Getting ready: { $loaded } of { $total } MB
loading-starting = Getting ready…

device-cpu = Running on this device’s processor (WebAssembly).
device-gpu = Running on this device’s graphics chip (WebGPU).
device-fell-back = The graphics chip stopped, so the page now uses the processor. If you were saving something, save it again.

advice-guess-heading = It is only an estimate
advice-guess-text = No computer knows how a child will grow. Hair, weight and health can change a face a great deal. Studies have not shown that an aged picture helps people recognise someone better than the old photo, and it can mislead. Always show the two together.
advice-share-heading = Before you share it
advice-share-text = Talk to the police or a missing children’s organisation. Give their phone number rather than your own. Keep one identifying mark to yourself, so that you can tell a real call from a scam.
advice-private-heading = Nothing leaves this device
advice-private-text = All the work is done here, in your browser. There is no account and no tracking. Nothing about your photo is kept unless you save it.

error-damaged-image = That photo’s file is damaged. Copy it again, or save it again as a JPEG.
error-device = The graphics chip stopped working. Try again, and the page will use the processor instead.
error-unreadable-file = That file could not be opened. Copy the photo to this device, then choose it again.
error-download-failed = Part of this page did not download. Check your connection and try again.
error-damaged-model = Part of this page arrived damaged. Try again. If it keeps happening, tell whoever runs this site.
error-old-browser = This browser cannot run the page. Update it, or use a recent Chrome, Firefox or Safari.
error-crashed = The work stopped unexpectedly, perhaps for lack of memory. Close other tabs, then try again.
error-panicked = The work stopped unexpectedly. Try again.
error-heif-image = This browser cannot open HEIC or AVIF photos. Get a JPEG first. On an iPhone, open this page in Safari and choose the photo there. On Android, open the photo and take a screenshot. On a Mac, use File > Export in Preview. On Windows, use Save as in Photos.
error-no-example = The example did not download. Check your connection, and press it again.

file-undecodable = That file could not be read: it is damaged, or of an unusual kind. Save it again, a photo as a JPEG or a sheet as CSV.

offline-ready = Ready to work offline.
offline-for-a-week = Ready to work offline, until you have stayed away for a week. To keep it longer, add this page to your Home Screen or Dock.
offline-remove = Remove the offline copy
offline-removed = The offline copy is removed. It comes back if you open this page again.

tips-heading = Another photo may give a better estimate

mark-offer = Mark the face myself
mark-instead = Mark a different face
mark-again = Change the marks
mark-heading = Mark the eyes and the mouth
mark-help = The photo comes closer as you tap, and you can slide it. With a keyboard, move to a ring with Tab and use the arrow keys.
mark-first-eye = One eye
mark-second-eye = The other eye
mark-mouth = The middle of the mouth
mark-next = Tap next: { $part }
mark-check = Drag any ring that is off, then press “Use this face”.
mark-place = { $x }% from the left, { $y }% from the top
mark-zoom = Zoom
mark-undo = Undo
mark-clear = Clear the marks
mark-done = Use this face

born-label = Date of birth

taken-label = Date of the photo

today-age = Age today: { $age }.
today-beyond = Age today: { $age }. The nearest age that can be drawn is { $target }.

sex-label = Is the child a girl or a boy?
sex-girl = Girl
sex-boy = Boy
sex-unsure = Not sure
sex-why = Girls’ and boys’ faces grow differently. Without an answer, the face is drawn in between.

view-label = View
view-sides = Side by side
view-wipe = Before and after
view-wipe-amount = How much of the original shows

framing-label = Framing
framing-head = Whole head
framing-face = Face only

poster-open = Make a poster
poster-heading = A poster to print or send
poster-name = Name
poster-age-now = Age now (required)
poster-age-dated = From the dates above.
poster-since = Missing since
poster-from = Missing from
poster-hair = Hair colour
poster-eyes = Eye colour
poster-height = Height when last seen, with its unit
poster-marks = Identifying marks
poster-marks-hint = Such as a scar or a birthmark. Keep one to yourself, so that you can tell a real call from a scam.
poster-call = Whom to call (required)
poster-call-hint = Give the name and number of the police or a missing children’s organisation, rather than your own.
poster-case = Case number
poster-language = Language of the poster
poster-office = For the police or an organisation
poster-agency = Issued by
poster-website = Web page for the QR code
poster-website-hint = Without one, the code dials the number, if there is just one.
poster-logo = Logo
poster-impression = An artist’s picture of them now
poster-impression-hint = It takes the estimate’s place, and is captioned as an artist’s.
picture-choose = Choose a picture
poster-preview = Preview the poster
poster-previewed = The poster
poster-a4 = Save PDF (A4)
poster-letter = Save PDF (US Letter)
poster-picture = Save picture for messaging
poster-square = Save square picture for a post
poster-tall = Save tall picture for a story
poster-file = poster
poster-bad-date = Give a whole date that is not in the future, or leave it empty.

limits-heading = What this can and can’t tell you
limits-picture = The picture
limits-search = The caseworkers’ search
limits-can = It changes the shape of the face and head, and the shading of the skin, by the average difference between the two ages. No child grows just like the average.
limits-keeps = It keeps the photo’s own eye colour, skin colour, hair, expression, marks and teeth. So milk teeth stay, and the hair and clothes stay a child’s. It adds no beard, make-up or glasses.
limits-cannot = It cannot know their weight or hairstyle today, or any illness or injury.
limits-age = On average, the pictures look about 7 years off the age that was asked for. Those past 30 often look too young.
limits-help = The picture looks older, but face-matching programs do not find it more like the real person than the old photo. Studies have not shown that it helps people either. So the original always stands beside it.
limits-first = Among 82 children, with a childhood photo at least ten years old, it put the right child first about 29 times in 100. With three photos of each child, about 65 times in 100. So keep every photo you have.
limits-baby = When the old photo was of a baby under 3, it was right about 1 time in 4.
limits-lead = It gives leads to check, never proof. Finding nothing rules nobody out.
limits-source = Measured on FG-NET, a research collection of 82 people, mostly of European descent. It may do worse for other children.
