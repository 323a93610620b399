### The caseworkers’ page.

cases-title = stillyou: search a gallery of cases
cases-heading = Which cases should you look at first?
cases-lede = Compare a young person who has been found with old photos of missing children, allowing for the years between. Your cases are never uploaded.
cases-link-family = For families: age a photo

principle-lead-heading = A lead is not an identification
principle-lead-text = The search only puts cases in order. Strangers can look alike. Confirm with documents, interviews or DNA before you tell a family.
principle-miss-heading = It misses many true matches
principle-miss-text = Across many years, and above all from a baby’s photo, the right case often gets no strong lead. Never close a case because of a search.
principle-file-heading = Your gallery is one file
principle-file-text = This page keeps no case, unless you ask it for a locked draft of unsaved work. Save the gallery as a file, locked with a passphrase, and open it here next time. The stillyou command reads the same file.

gallery-open = Open a gallery
gallery-new = Start a new gallery
gallery-about = A gallery holds your cases and their faces, in a file that you keep.
gallery-untitled = New gallery
gallery-count =
    { $count ->
        [one] { $count } case.
       *[other] { $count } cases.
    }
gallery-unsaved = Not saved yet.
gallery-typed = What you typed is not in the gallery yet.
gallery-sent = Sent to your downloads as { $file }. Check that it is there: until then, it counts as not saved.
gallery-arrived = It is in my downloads
gallery-saved = Saved as { $file }.
gallery-save = Save gallery
gallery-close = Close gallery
gallery-close-question = This gallery has changes that are not saved. Close it, and lose them?
gallery-close-yes = Close without saving
gallery-twice-question = { $file }, or a gallery of that name, is open in another tab. Changes made in one tab will be missing from the other, so carry on there if you can.
gallery-twice-yes = Open it here too
gallery-opening = Opening the gallery…
gallery-unreadable = That file could not be read. Copy it to this device, then choose it again.

recovery-offer = Keep this page open. When you try again, it will bring back the gallery with your unsaved changes.
recovery-working = Bringing back your work…
recovery-partial =
    { $count ->
        [one] { $count } change could not be brought back, because its file has moved or changed. Add that case again.
       *[other] { $count } changes could not be brought back, because their files have moved or changed. Add those cases again.
    }
recovery-fell-back = The graphics chip stopped, so the page now uses the processor. If that interrupted something, do it again.

dialog-working = Working…
passphrase-label = Passphrase
passphrase-again = The same passphrase again
passphrase-differs = The two passphrases differ. Type them again.
unlock-heading = This gallery is locked
unlock-button = Unlock
saving-heading = Save the gallery
saving-same = Lock it with the same passphrase as before
saving-new = Lock it with a new passphrase
saving-none = Do not lock it
saving-replace = Replace { $file }
saving-lost = If you lose the passphrase, you lose the gallery. Nobody can recover it. Use several unrelated words, and keep them somewhere safe.
saving-exposed = Anyone who gets this file will be able to see the children’s faces, names and notes.
saving-button = Save the file
saving-file = gallery
saving-failed = { $file } could not be written, so your work is not saved. Try again, or save it as another file.
saving-changed = { $file } has been changed elsewhere since you opened it, so it was not replaced. Untick “Replace” and save under another name. Then merge the two galleries.

draft-off = If this page closes, unsaved work is lost.
draft-ready = Unsaved work will be kept in a locked draft.
draft-kept = A locked draft of your unsaved work is on this device.
draft-failed = The draft could not be brought up to date. Save the gallery soon.
draft-start = Keep a locked draft
draft-stop = Keep no draft
draft-heading = Keep a draft on this device?
draft-about = A phone may close this page without warning. A draft lets you carry on: this browser stores the gallery and what you are typing, locked with a passphrase. It is deleted when you save or discard the work.
draft-same = It will have the gallery’s passphrase.
draft-warning = A browser may erase a draft, above all in a private window. Still save the gallery as a file.
draft-agree = Keep a draft
draft-found = Unsaved work from { $time }
draft-resume = Carry on
draft-delete = Delete
draft-delete-question = Delete this draft, and lose the work in it?
draft-delete-yes = Delete the draft
draft-gone = This draft is no longer here. Another tab may have taken it up.
draft-undeletable = The draft could not be deleted. Clear this site’s data in the browser’s settings.

view-search = Search
view-people = People
view-list = Cases
view-add = Add cases

import-heading = From a spreadsheet
import-advice = Use an Excel, OpenDocument or CSV sheet with a row for each case or each photo, and choose it together with the photos. Adding a sheet again duplicates nothing.
import-columns = Each row needs a case, and each photo its file name and either the age in it or both dates. Other columns are kept. These are understood:
import-folder = Choose a folder
import-files = Choose files
import-drop = or drop them anywhere on this page
import-sheet = Sheet
import-gathered =
    { $count ->
        [one] { $count } other file chosen.
       *[other] { $count } other files chosen.
    }
import-needs-sheet =
    { $count ->
        [one] { $count } file chosen. Now choose the sheet that lists it.
       *[other] { $count } files chosen. Now choose the sheet that lists them.
    }
import-button = Add the sheet’s cases
import-forget = Clear these files
import-progress = Row { $done } of { $total }
import-stop = Stop
import-outcome =
    { $cases ->
        [one] { $cases } new case.
       *[other] { $cases } new cases.
    } { $photos ->
        [one] { $photos } photo added to an existing case.
       *[other] { $photos } photos added to existing cases.
    } { $known ->
        [one] { $known } photo was already in the gallery.
       *[other] { $known } photos were already in the gallery.
    } { $unusable ->
        [one] { $unusable } row could not be used.
       *[other] { $unusable } rows could not be used.
    }
import-unfinished =
    { $count ->
        [one] { $count } row was not reached.
       *[other] { $count } rows were not reached.
    } Add the sheet again to carry on.
import-known-photoless = Rows without a photo whose case was there already: { $rows }.
import-more-remarks = Further remarks, not shown: { $remarks }.
import-date-order = Some dates can be read in two ways. In this sheet, what does 03/04 mean?
import-day-first = Day first: 3 April
import-month-first = Month first: 4 March
import-missing-photo = The photo { $photo } is not among the files that you chose.
import-ambiguous-photo = It is not clear which file { $photo } is, because several photos have that name. Choose the folder that holds the sheet and all its photos.
import-stopped-here = The work stopped at this row. If it stops here again, take the row out.
columns-summary = Columns understood: { $understood } of { $all }
columns-needed = You can say below what each column holds.
columns-further = { $field } ({ $photo })
unusable-heading = Rows that could not be used
unusable-line = Row
unusable-case = Case
unusable-cause = Cause
unusable-fix = Fix
unusable-more = Show more rows
fixer-heading = Fix row { $line }
fixer-photo = Choose this row’s photo
fixer-advice = Without a photo, the case goes in with none. The sheet itself is not changed.
fixer-button = Add this row
fixer-done = Row { $line } is now in case { $case }.

merge-heading = From another gallery
merge-advice = Bring in the cases of another office’s gallery. Their file stays as it is.
merge-button = Choose a gallery to merge
merge-outcome =
    { $added ->
        [one] { $added } case added.
       *[other] { $added } cases added.
    } { $joined ->
        [one] { $joined } case was in both galleries.
       *[other] { $joined } cases were in both galleries.
    }

form-heading = One photo at a time
form-advice = Give the age in the photo, or both dates. To add a photo to a case that is already here, use its case number.
form-relative = Give the relative’s own age. Add only relatives by birth. Their photo helps a search, and is never shown as the child.
form-photo = Choose a photo
form-button = Add to the gallery
form-working = Adding the photo…
form-added-case = Case { $case } was added.
form-added-photo = The photo was added to case { $case }.
form-added-nothing = Case { $case } already has this photo.
form-added-photoless = Case { $case } is in the gallery. No photo was added, and a case is searched only once it has one.
field-case = Case number
field-name = Name
field-age = Age in the photo
field-born = Date of birth
field-taken = Date of the photo
field-relation = Whose photo it is
relation-child = The child
relation-mother = Mother
relation-father = Father
relation-sister = Sister
relation-brother = Brother
field-dates-hint = Write a date as year-month-day, or as much of that as is known.
field-sex = Sex
field-notes = Notes
field-photo = Photo
field-face = Which face
error-several-faces = There is more than one face in the photo. Say which in a column named “face”: 1 is the largest.
field-first-name = First name
field-middle-name = Middle name
field-surname = Surname
field-second-surname = Second surname
field-status = Status: open or found
field-found = Found: yes, no or a date
field-consent = Consent to publish
field-missing-since = Missing since
field-missing-from = Missing from
field-marks = Identifying marks
field-hair = Hair colour
field-eyes = Eye colour
field-height = Height when last seen, with its unit
field-call = Whom to call
field-last-estimate = Last estimate made
field-keep = Keep as text
field-ignore = Leave out
consent-unsaid = Not recorded
consent-given = Yes
consent-withheld = No: no poster
consent-unclear = Unclear: no poster

chosen-remove = Remove
chosen-problem = { $file }: { $cause }
chosen-needs-photo = Choose a photo first.
chosen-needs-face = There is more than one face in { $file }. Choose one of them first.

list-filter = Find by case number, name or notes
list-group = Show
group-all = All cases
group-open = Open cases
group-due = Due a new estimate
group-photoless = Without a photo
list-shown = { $first } to { $last } of { $count }
list-none = No case fits.
list-empty = There are no cases yet.
list-previous = Previous
list-next = Next
list-photos =
    { $count ->
        [one] { $count } photo.
       *[other] { $count } photos.
    }
list-age-today = Age today: { $age }.
list-no-photo = No photo yet.
list-due = Estimate due.
list-barred = No poster
list-found = Closed as found
chosen-case = Choose case { $case }
chosen-none = No case is ticked.
chosen-count = Cases ticked: { $cases }.
chosen-all = Tick all that fit
chosen-clear = Tick none
posters-open = Posters
posters-heading = Posters of the ticked cases
posters-about = Each case gets a PDF to print and a picture to send, from its own facts. A found child gets none, nor does a case whose consent is withheld or unclear.
posters-paper = Paper
posters-letter = US Letter
posters-shape = Picture to send
posters-message = For messaging
posters-square = Square, for a post
posters-tall = Tall, for a story
posters-call = Whom to call, where a case does not say
posters-age = Age to draw, where the age today is not known
posters-button = Make the posters
posters-progress = Case { $done } of { $total }
posters-outcome = Posters made: { $made } of { $all }.
posters-advice = They are in your downloads, not encrypted. Talk to the police before you share them.
posters-file = posters
export-open = Export
export-heading = Export the ticked cases
export-about = You get a ZIP file with a spreadsheet of every fact, and the portraits. Once unpacked, it can be added to any gallery.
export-exposed = It is not encrypted. Anyone who gets it will be able to see the children’s faces, names and notes.
export-button = Download, not encrypted
export-outcome = Cases exported to your downloads, not encrypted: { $cases }.
export-file = cases-{ $date }
share-open = For a partner
share-heading = A gallery for a partner
share-about = It holds only the ticked cases, and is locked with a passphrase of its own. You can merge it back later.
share-notes = Include notes, kept columns and decisions on found people
share-button = Save the partner’s file
share-outcome = Cases in the locked file in your downloads: { $cases }. Send the passphrase by another way than the file.
share-file = partner-{ $date }

editor-heading = Case { $case }
editor-drop-photo = Remove this photo
editor-relative = Not the child: { $relation }
editor-no-photo = This case has no photo yet, so it is not searched. Add one under its case number.
editor-poster = For posters
editor-kept = Kept from the sheet
editor-status = The sheet gave the status “{ $status }”. There is no poster until you say whether the child is missing or found.
editor-missing = The child is still missing
editor-found = Closed as found: leave this case out of searches
editor-button = Apply changes
editor-discard-question = Your changes to case { $case } have not been applied. Discard them?
editor-discard-yes = Discard the changes
editor-remove = Remove case
editor-remove-question = Remove case { $case } and all its photos? Gallery files that you saved earlier still hold it, so save again and delete those.
editor-remove-yes = Remove for good

search-heading = The person who was found
search-advice = Use sharp photos that face the camera. You can use several, if they all show the same person.
search-photos = Choose their photos
search-next = Choose the next person’s photos
search-more = Add a photo of this person
search-age = Their age
search-age-to = If unsure, up to age
search-name = Name or number
search-top = Cases to show
search-button = Search the gallery
search-working = Searching…
update-working = Bringing this gallery’s photos up to date: { $done } of { $total }
update-done = This gallery’s photos were brought up to date. Save it, so that this is done only once.

results-heading = Cases to look at first
results-person = For { $person }.
results-kept = For { $person }, who is kept in this gallery.
results-keep = Keep this person, to check new cases
results-searched =
    { $searched ->
        [one] { $searched } case searched.
       *[other] { $searched } cases searched.
    } { $closed ->
        [one] { $closed } was left out because it is closed as found.
       *[other] { $closed } were left out because they are closed as found.
    }
results-html = Printable report
results-csv = CSV
results-json = JSON
results-unprotected = These downloads have no passphrase. Keep them as you would a case file.
results-file = search-{ $date }
results-exporting = Preparing the download…
sex-unsaid = Not given
sex-female = Female
sex-male = Male

candidate-old = Old photo
candidate-unclear = No estimate: the face is not clear enough.
candidate-found = Person found
candidate-ages = Age { $from } to { $to }
candidate-open = Open case
candidate-review = Review

people-heading = Check many people at once
people-advice = Choose a folder with a photo, or a folder, for each person. For their names and ages, put a sheet in it with these columns:
people-folder = Choose their folder
people-files = Choose their files
people-chosen = Files chosen: { $count }.
people-age = With no age given: from
people-age-to = Up to
people-button = Check them
people-progress = Person { $done } of { $total }
people-row = Row { $line }
people-several-sheets = There are several sheets among these files. Choose the files again, with only the sheet of people.
people-ageless = People with no age, who got a wide range from their face: { $count }. An age finds more.
people-stopped = The work stopped here. People not checked: { $count }.
people-checked = The people just checked
people-kept = People kept in this gallery
people-kept-advice = Each new case is checked against them.
people-keep = Keep them all, to check new cases
people-keeping = Keeping them…
people-is-kept = Kept
people-poor = Their face is blurred or very small.
people-open = See other cases
people-more = Show more people
people-forget = Forget this person
people-forget-question = Remove { $person } and their photos from this gallery? Decisions about them stay in the cases.
people-see-leads = See the people

review-working = Lining up the photos…
review-zoom = Zoom
review-pairs = The found person beside each old photo. When zoomed, drag them or use the arrow keys.
review-advice = Compare one feature at a time. Ears, moles and scars last best; the nose, the jaw and the shape of the face change most as a child grows. A print may be mirrored. Likeness never identifies anyone: confirm by other means, such as DNA.
review-similar = Similar
review-different = Different
review-unseen = Can't tell
review-decision = Decision
review-ruled-out = Ruled out
review-follow-up = Follow up
review-confirmed = Confirmed by other means
review-why = Why, or by what means
review-by = Your name
review-second = Second reviewer, if one agrees now
review-kept = A decision takes effect once two reviewers agree. It keeps this person, with their photos, in the gallery.
review-button = Record the decision
review-print = Printable page, not encrypted
review-file = review-{ $date }
review-discard-question = A review has been filled in, but no decision is recorded. Discard it?
