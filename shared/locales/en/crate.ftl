### English is the source of the other languages.

language-name = English
language-direction = ltr
language-decimal-mark = .

caption-original = Photo at age { $age }
caption-composite = Composite at age { $age }, no real child
caption-estimate = Computer estimate at age { $age }
caption-impression = Artist’s impression

## What is understood in a sheet, in every language at once. These are lists, not translations. Letter case, accents and punctuation don't count.

column-case = case id, case number, case no, case ref, case reference, case code, id, reference, ref, file no, file number
column-photo = photo file, image, picture, file, file name, path, photograph, photo file name, photo path, image file, image path
column-age = age in photo, age at photo, photo age, age years, age in years, age in the photo
column-sex = gender
column-born = date of birth, birth date, dob, birthday, year of birth, birth year
column-taken = date taken, photo date, date of photo, photo taken, photo year, year of photo, date photo, photo taken on, date photo taken
column-notes = note, comments, remarks, comment
column-face = face number
column-person = person id, resident, resident no, id, number, no, name, full name
column-relation = relationship, photo of, whose photo, person in photo
column-missing-since = date missing, missing date, date of disappearance, went missing, last seen on, date last seen, last seen date
column-missing-from = place of disappearance, last seen at, place last seen, last seen location, place missing
column-marks = distinguishing marks, identifying marks, distinguishing features, identifying features, scars and marks
column-height = height (cm), height (m), height (ft), height (in), height when last seen, height when missing
column-hair = hair colour, hair color, colour of hair, color of hair
column-eyes = eye colour, eye color, colour of eyes, color of eyes
column-call = number to call, whom to call, who to call, hotline, police contact, police phone
column-status = case status, current status
column-found = located, date found, found on, found date, date located
column-consent = consent to publish, publication consent, consent for publication, consent to publicity, publicity consent, poster consent, media consent, permission to publish, ok to publish, may publish, publish, family consent, consent given, permission
column-estimated = date of last estimate, last age progression
column-first-name = given name, given names, first names, forename, forenames
column-name = full name, child, child name, child's name, name of child
column-middle-name = middle names
column-surname = last name, family name
column-second-surname = second last name

words-blank = n/a, null, none, nan, unknown, not known, unk, tbc, tbd
words-no-name = unknown, unk, unidentified, unnamed, nameless, anonymous, anon, no, not, name, surname, known, given, withheld, missing, child, baby, infant, minor, boy, girl, male, female, case, doe, nn, xx, xxx, fnu, lnu, tbc, tbd
words-male = male, m, boy, man
words-female = female, f, girl, woman
words-neither = x, u, other
words-open = open, missing, still missing, active, ongoing, unresolved, unsolved, not found, not located, not traced, untraced, reopened
words-found = found, found safe, found alive, located, recovered, reunited, traced, returned, returned home, closed, resolved, solved, closed as found, closed found
words-yes = yes, y, true
words-no = no, n, false
words-consented = given, granted, signed, agreed, consented, consent given, ok
words-withheld = withheld, refused, declined, denied, withdrawn, not given, no consent, none, do not publish
words-total = total, totals, subtotal, grand total, total cases, sum, count
words-child = child, the child, self, missing child, missing person, own
words-parent = mother, father, parent, mum, mom, dad, birth mother, birth father, biological mother, biological father
words-sibling = sister, brother, sibling, twin, twin sister, twin brother
words-hedge = about, approx, approximately, around, circa, c, ca, est, estimated, roughly
words-years = y, yo, yr, yrs, year, years, ans
words-months = mo, mos, mth, mths, month, months, mois
words-weeks = wk, wks, week, weeks
words-days = day, days
words-to = to, or
words-in-age = old, age, aged, and, of
words-in-date = of, the, st, nd, rd, th, 年, 月, 日
# Twelve more names, from January.
words-other-months = janvier, février, mars, avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre

##

table-too-large = The workbook unpacks to more than the limit of { $limit } MB. Save the sheet as CSV.
table-unreadable-workbook = This workbook can't be read. It may be damaged or have a password. Save it again as .xlsx or CSV, without a password.
table-empty = The table is empty.
table-missing-column = The table has no column named “{ $name }”.
table-doubled-column = Two columns are named “{ $name }”. Rename one.
table-doubled-field = Two columns are said to hold “{ $name }”. Choose one.
table-no-field = “{ $value }” is not a field. Write Heading=field, with one of: { $names }.
table-no-age = The table needs a column named “age”, or columns named “born” and “taken”.

assumed-sheet = Only the sheet “{ $name }” was read. To add another, save it as a file of its own.
assumed-encoding = The file does not say how its letters are encoded, so { $encoding } was assumed. If “{ $value }” is not right, save it as CSV UTF-8 or as a workbook.
assumed-unread = These columns were not read: { $names }.
assumed-kept = These columns were not read: { $names }. They are kept with each case, as text.
assumed-total = Row { $line } was passed over, as a total.
assumed-no-photo = Cases for which the sheet names no photo, and which are not searched until they have one: { $cases }.
assumed-date-order = “{ $value }” was read as { $date }, with the day and month in the order of “{ $proof }”.
assumed-mujer = The sex “M” was read as female (mujer), since the column is in Spanish and has no “F”.

row-open-quote = A quotation mark is never closed, so the lines below it were read as part of this row.
row-extra-cells = The row has more cells than the header. Put quotation marks around text that holds the separator.
row-no-case = The case number is missing.
row-rounded-case = The number “{ $value }” was rounded by a spreadsheet, so others may have it too. Format the column as text, and enter the whole number again.
row-no-photo = The photo is missing.
row-no-child = The row has no photo and says nothing of a child, so it may be a footnote. If it is a case, give a name or a status.
row-no-age = The age is missing. Give it, or both the date of birth and the date of the photo.
row-no-own-age = The photo “{ $file }” has no age of its own. Give it a column for its age, such as “age 2”, or its date and the date of birth.
row-age = The age “{ $value }” is not a number of years from 0 to 100.
row-age-range = The age “{ $value }” is too unsure. Give one age, or a range of up to { $limit } years with the lower age first.
row-sex = The sex “{ $value }” is not male, female or empty.
row-sex-ambiguous = The sex “{ $value }” may mean either in Spanish, and the other rows don't show which. Write the word in full.
row-face = The face “{ $value }” is not a number from 1 up.
row-consent = The consent “{ $value }” is not yes, no or empty.
row-relation = The relation “{ $value }” is not mother, father, sister or brother. If the photo is the child’s, leave the relation empty, or rename that column.
row-relative-age = A relative’s photo needs the relative’s own age in it, not dates or the child’s age. If the photo is the child’s, leave the relation empty, or rename that column.
row-age-conflict = The age is { $age }, but the dates make it { $dated }.
row-too-long = A text is longer than the limit of { $limit } characters.

date-unreadable = “{ $value }” is not a possible date. Write it as year-month-day, such as 2009-03-25, or as much of that as is known.
date-ambiguous = The date “{ $value }” is ambiguous: the day or the month may come first. Write it as year-month-day, or say which comes first.
date-future = The date “{ $value }” is in the future.
date-too-early = The date “{ $value }” is before { $year }. Check its year.
date-was-year = The date “{ $value }” is what a spreadsheet makes of a year typed into a date cell. Format the cell as text, and enter the year again.
date-too-old = The date { $value } would make this person over { $limit } today. Check its year.
date-before-birth = The photo’s date, { $taken }, is impossible for someone born on { $born }.
date-missing-before-birth = The child can't have gone missing in { $value }, before they were born.
age-not-reached = The age in a photo is { $age }, but by the dates this child is { $today } today. Check the dates, and that the photo is of the child.
age-photos-apart = One child can't have been { $age } in { $taken } and { $other-age } in { $other-taken }. Check the dates, and that both photos are of the child.

gallery-no-case = There is no case “{ $case }”.
gallery-case-exists = There is already a case “{ $case }”.
gallery-conflict = Case “{ $case }” already has “{ $kept }”, not “{ $given }”. Correct the case, or give this child another case number.
gallery-other-age = Case “{ $case }” already has this photo, at age { $age }. Correct the case to change it.
gallery-closed = Case “{ $case }” is closed as found, so it is not searched. Reopen it if the child is missing.
gallery-now-closed = Case “{ $case }” is now closed as found, as the sheet says.
gallery-now-withheld = Case “{ $case }” now withholds consent to publish, as the sheet says.
gallery-kept = Case “{ $case }” keeps “{ $kept }”, and did not take “{ $given }”. Correct the case to change it.
gallery-unclear-status = The status “{ $value }” of case “{ $case }” is neither open nor found. The case is searched, but gets no poster until you say which.
gallery-unclear-consent = The consent “{ $value }” of case “{ $case }” is neither yes nor no. The case gets no poster until you say which.
gallery-unclear-date = In case “{ $case }”, “{ $value }” is not one clear date, so it is kept as text.
gallery-relative-alone = Case “{ $case }” has no photo of the child, which a relative’s photo needs. If this photo is the child’s, leave the relation empty, or rename that column.
gallery-child-or-relative = In case “{ $case }”, this face would be both the child’s and a relative’s. Take out the one that is wrong.
gallery-shared-photo = Case “{ $case }” has the same photo as case “{ $other }”. Check whether they are one child, or one has the wrong photo.
gallery-poor-face = In case “{ $case }”, the face in “{ $file }” is blurred or very small, so it counts for less. Add a sharper photo if there is one.
gallery-which-photo = Say which photo, from 1 to { $count }.
gallery-last-photo = This is the case’s only photo. Remove the case instead.
gallery-many-photos = Case “{ $case }” has the most photos that a case may have, { $limit }. Check that each child has a number of their own.
gallery-full = A gallery holds at most { $limit } cases here.
gallery-small-only = The gallery has its limit of { $limit } MB of large portraits. Further photos are searched as well, but print less sharply.
gallery-none-chosen = Choose at least one case.
gallery-empty-passphrase = The passphrase is empty.

merge-renamed = Case “{ $case }” may be another child than yours of that number, so it was added as “{ $new }”.
merge-closed = Case “{ $case }” was closed as found in the other gallery, and is now closed here.
merge-reopened = Case “{ $case }” was reopened in the other gallery, and is now open here.
merge-corrected = In case “{ $case }”, “{ $old }” is now “{ $new }”, as in the other gallery.
merge-age-corrected = In case “{ $case }”, the photo at age { $old } now has the other gallery's date and age, { $new }.
merge-not-ruled-out = In case “{ $case }”, a found person is no longer ruled out, as in the other gallery.
merge-found-there = The other gallery has closed case “{ $case }” as found. It is still open here.
merge-open-there = The other gallery has case “{ $case }” open. It is still closed here.
merge-differs = The other gallery gives case “{ $case }” “{ $given }”, where yours has “{ $kept }”. Yours was kept.
merge-other-age = The other gallery gives a photo of case “{ $case }” the age { $age }. Yours was kept.
merge-ages-disagree = With what the other gallery added, the ages and dates of case “{ $case }” no longer agree. Check them.
merge-dropped-there = The other gallery has taken the photo “{ $file }” out of case “{ $case }”. It is still here.
merge-child-or-relative = The galleries disagree on whether “{ $file }” in case “{ $case }” shows the child or a relative. Yours was kept.
merge-removed-there = The other gallery has removed case “{ $case }”. It is still here.
merge-removed-here = The other gallery's case “{ $case }” was removed here, so it was left out. To have it back, add one of its photos under that number, and merge again.
merge-decisions = Case “{ $case }” has new decisions from the other gallery.
merge-people = Found people taken in from the other gallery: { $count }.

search-ages = Give an age from 0 to 100, or a range with the lower age first.
search-no-photo = Give at least one photo of the found person.
search-several-people = These photos don't look like one person. Search for each person on their own. If it is one person, search with one photo at a time.
search-poor-face = The found person’s face is blurred or very small, so a true match is easily missed. Take a sharper, closer photo if you can.
search-without-photo = Open cases that have no photo yet, and were not searched: { $count }.

people-none-listed = No photo of anyone is listed there.
people-too-many = More than { $limit } people are listed. Search for them in parts.
people-conflict = An earlier row gives “{ $person }” another age or sex. If these are two people, give each a name of their own.
people-tally = People searched: { $people }. With a lead: { $leads }. Up to one stranger in ten gets a lead by chance, so have each one reviewed. Having no lead excludes nobody.
people-new-lead = New lead: case “{ $case }” for the found person “{ $person }”. Have it reviewed.
people-nobody = The gallery keeps nobody named “{ $person }”. Search for them and keep them first.
people-no-name = A person needs a name or a number to be kept.
people-full = A gallery keeps at most { $limit } found people. Forget some first.

decision-incomplete = A decision needs the reviewer’s name and a reason.
decision-same-reviewer = The second reviewer must be another person.
decision-both-ways = A feature can't be both similar and different.
decision-ruled-out = { $date }: { $by } ruled out “{ $person }”. Why: { $why }
decision-follow-up = { $date }: { $by } asked to follow up “{ $person }”. Why: { $why }
decision-confirmed = { $date }: { $by } confirmed “{ $person }” by other means. How: { $why }
decision-similar = Similar: { $features }
decision-different = Different: { $features }

feature-ears = Ears
feature-marks = Moles and birthmarks
feature-scars = Scars
feature-eyes = Eyes
feature-eyebrows = Eyebrows
feature-nose = Nose
feature-mouth = Mouth
feature-chin = Chin and jaw
feature-outline = Shape of the face
feature-hairline = Forehead and hairline

review-title = A found person beside one case
review-zoom = Look at
review-whole = Whole head
review-left-ear = Ear on the left
review-right-ear = Ear on the right
review-advice = Compare one feature at a time. Ears, moles and scars last best; the nose, the jaw and the shape of the face change most as a child grows. A print may be mirrored. Likeness never identifies anyone: confirm by other means, such as DNA.
review-similar = Similar
review-different = Different
review-unseen = Can't tell

verdict-lead = There is a lead for a trained person to check. A lead is not an identification: confirm it by other means, such as DNA.
verdict-no-lead = No strong lead. That is a normal answer, and it excludes nobody: most true matches across many years get it too. Look at the first cases anyway.
verdict-empty = The gallery has no open case to search.

strength-rare = A stranger would score as high in fewer than 1 in 100 searches of a gallery this size.
strength-sometimes = A stranger would score as high in about 1 in { $count } searches of a gallery this size.
strength-common = Strangers in a gallery this size who would score as high: about { $count }.
strength-unknown = The strength is unknown: with this matcher, a gallery needs ten open cases to tell it.
evidence-photos =
    { $count ->
        [one] Judged on one photo of the child.
       *[other] Judged on { $count } photos of the child together.
    }
evidence-relative = A relative’s photo raised it, as it would for anyone of that family.
evidence-age = The age today fits.
evidence-sex = The sex fits.

mark-lead = Lead
mark-ruled-out = Ruled out
mark-follow-up = To follow up
mark-confirmed = Confirmed by other means
mark-needs-second = Needs a second reviewer
mark-shared-photo = Same photo as case { $case }
mark-age = Would be about { $age } today, which does not fit
mark-older = Was already { $age } in the photo, which does not fit
mark-sex = The sex does not fit
mark-poor-face = The old photo is blurred or very small

report-title = Cases to check
report-searched = Searched on { $date }. Open cases: { $count }.
report-private = This report holds children’s faces and names. Share it only with those who work on the case.
report-found = The found person
report-case = Case
report-gallery = Gallery:
report-person = Found person:
report-ages = Age: { $ages }.
report-born = Born: { $date }.
report-no-birth = Date of birth not given.
report-female = Sex: female.
report-male = Sex: male.
report-no-sex = Sex not given.
report-reviewer = Reviewer
report-second-reviewer = Second reviewer
report-name = Name
report-date = Date
report-signature = Signature

advice-small = The face is very small in this photo. If you can, use a closer one, or scan the print at a higher resolution.
advice-blurred = The face is blurred. If you can, use a sharper photo, or photograph the print again in good light.
advice-turned = The face is turned to one side. A photo that looks at the camera works better.
advice-covered = The eyes or the mouth seem to be covered. A photo that shows the whole face works better.

face-marks = Those points do not make a face. Mark the middle of each eye, then the middle of the mouth.

date-months = January,February,March,April,May,June,July,August,September,October,November,December
date-written = { $day } { $month } { $year }
date-month-written = { $month } { $year }

poster-title = MISSING
poster-female = Female
poster-male = Male
poster-months = { $count ->
    [one] { $count } month
   *[other] { $count } months
}
poster-call = If you know anything, please call
poster-scan-call = Scan to call
poster-scan-page = Scan for more
poster-caution = The second picture is a computer estimate made on { $date }, not a photo. The person may look quite different. Do not confront anyone.
poster-caution-impression = The second picture is an artist’s impression, not a photo. The person may look quite different. Do not confront anyone.
poster-caution-photo = Hair and clothes may have changed. Do not confront anyone.
poster-no-call = A poster needs a number to call. Give the police’s or an organisation’s, not the family’s.
poster-too-long = “{ $field }” has more than { $limit } characters, which a poster can’t hold.
poster-bad-website = “{ $value }” is not a web address such as example.org/missing.
poster-no-age = The age today is not known. Give it, or a date of birth.
poster-other-age = The estimate is at age { $age }, but the age now is { $now }.
poster-found = Case “{ $case }” gets no picture or poster: the child has been found.
poster-withheld = Case “{ $case }” gets no poster: consent to publish is withheld.
poster-unclear-consent = Case “{ $case }” gets no poster until its consent to publish is yes or no.
poster-unclear-status = Case “{ $case }” gets no poster while its status is “{ $value }”. Say whether it is open.
poster-no-photo = Case “{ $case }” has no photo yet, so it gets no picture.
label-name = Name
label-age-now = Age now
label-sex = Sex
label-hair = Hair
label-eyes = Eyes
label-height = Height when last seen
label-marks = Marks
label-since = Missing since
label-from = Missing from
label-case = Case
label-call = Whom to call
label-agency = Agency
label-website = Website

not-an-image = This is not a photo that can be read. Use a JPEG, PNG, WebP, TIFF, GIF, BMP or PDF file.
heif-image = This is a HEIC or AVIF photo. Save it as a JPEG first: on an iPhone, copy it in Photos and paste it into a folder in Files; on a Mac, use File > Export in Preview; on Windows, use Save as in Photos; on Linux, run heif-convert.
scrambled-canvas = This browser’s protection against fingerprinting scrambles the words on a picture, so nothing was saved. Use another browser, or turn that protection off for this site.
cut-off-image = The photo's file is cut off. Copy or download it again.
damaged-image = The photo's file is damaged. Copy it again, or save it again as a JPEG.
unsupported-image = The way this photo is stored is not supported. Open it in another program and save it as a JPEG, or scan it again as a JPEG.
pdf-without-photo = No photo could be taken from this PDF. Open the page that has the photo and save it as a JPEG, or take a screenshot of it.
too-many-pages = This file has too many pages or pictures to search. Save the page that has the photo as a file of its own.
oversized-image = The photo is { $width } × { $height } pixels, over the limit of { $limit } megapixels. Crop it or scale it down.
no-face = No face was found. Use a sharper photo in which the face looks at the camera.
unclear-face = The eyes and the mouth could not be placed with certainty. Use a clearer photo.
several-faces = There are { $count } faces. Choose one, from 1 (the largest) to { $count }, with --face or in a column named face.
no-such-face = There is no face { $number }. Choose one from 1 to { $count }.
impossible-age = The age in the photo must be from 0 to 100, not { $age }.
age-out-of-range = These weights can draw ages from { $youngest } to { $oldest }, not { $age }. Choose an age in that range.
missing-model = A model is missing: { $cause }.
damaged-model = The model file is damaged ({ $cause }). Download or copy it again.
unsupported-model = The model can't be run: { $cause }.
wrong-matcher = The { $what } belongs to the matcher { $made-for }, but the matcher in use is { $in-use }. Use the two that belong together.
newer-format = The file was made by a newer version of stillyou (format { $format }). Update stillyou to open it.
not-a-gallery = This is not a stillyou gallery.
needs-passphrase = The gallery is encrypted, and needs its passphrase.
wrong-passphrase = Wrong passphrase. The gallery can't be opened without the right one.
cut-off-gallery = The gallery's file is cut off, or damaged at its end. Copy it again, or use a backup.
damaged-gallery = The gallery's file is damaged. Copy it again, or use a backup.
storage = The file could not be read or written ({ $cause }).
device = The GPU failed ({ $cause }). Try again on the CPU.
encoding = The picture could not be encoded ({ $cause }).
no-font = No font on this computer has the letter { $letter }. Install one, such as Noto, or use the page.
in-file = { $name }: { $cause }
