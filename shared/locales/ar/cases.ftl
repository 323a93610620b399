### The caseworkers’ page. Model-translated from English.

cases-title = stillyou: البحث في معرض الحالات
cases-heading = أي الحالات تراجع أولًا؟
cases-lede = قارن شابًا عُثر عليه بصور قديمة لأطفال مفقودين، مع مراعاة السنوات الفاصلة. لا تُرفع حالاتك أبدًا.
cases-link-family = للأسر: تقدير الوجه في سن أكبر

principle-lead-heading = الخيط ليس إثباتًا للهوية
principle-lead-text = البحث يرتّب الحالات فقط، وقد يتشابه الغرباء. تأكد بالوثائق أو المقابلات أو الحمض النووي قبل إبلاغ أي أسرة.
principle-miss-heading = تفوته تطابقات حقيقية كثيرة
principle-miss-text = بعد سنوات طويلة، وخاصة من صورة رضيع، كثيرًا ما لا تنال الحالة الصحيحة خيطًا قويًا. لا تغلق حالة بسبب بحث أبدًا.
principle-file-heading = معرضك ملف واحد
principle-file-text = لا تحتفظ هذه الصفحة بأي حالة، إلا إن طلبت منها مسودة مقفلة للعمل غير المحفوظ. احفظ المعرض في ملف مقفل بعبارة مرور وافتحه هنا في المرة القادمة. يقرأ أمر stillyou الملف نفسه.

gallery-open = فتح معرض
gallery-new = بدء معرض جديد
gallery-about = يضم المعرض حالاتك ووجوه أصحابها في ملف تحتفظ به أنت.
gallery-untitled = معرض جديد
gallery-count =
    { $count ->
        [zero] لا توجد حالات.
        [one] حالة واحدة.
        [two] حالتان.
        [few] { $count } حالات.
        [many] { $count } حالة.
       *[other] { $count } حالة.
    }
gallery-unsaved = لم يُحفظ بعد.
gallery-typed = ما كتبته ليس في المعرض بعد.
gallery-sent = أُرسل إلى التنزيلات باسم { $file }. تأكد من وجوده، فهو يُعدّ غير محفوظ حتى ذلك الحين.
gallery-arrived = إنه في التنزيلات
gallery-saved = حُفظ باسم { $file }.
gallery-save = حفظ المعرض
gallery-close = إغلاق المعرض
gallery-close-question = في هذا المعرض تغييرات غير محفوظة. هل تغلقه وتفقدها؟
gallery-close-yes = إغلاق دون حفظ
gallery-twice-question = المعرض { $file }، أو معرض بالاسم نفسه، مفتوح في علامة تبويب أخرى. التغييرات في إحداهما لن تظهر في الأخرى، فتابع عملك هناك إن أمكن.
gallery-twice-yes = افتحه هنا أيضًا
gallery-opening = جارٍ فتح المعرض…
gallery-unreadable = تعذّرت قراءة الملف. انسخه إلى هذا الجهاز ثم اختره من جديد.

recovery-offer = أبقِ الصفحة مفتوحة. عند إعادة المحاولة يعود المعرض بتغييراتك غير المحفوظة.
recovery-working = جارٍ استعادة عملك…
recovery-partial =
    { $count ->
        [zero] لم يُفقد أي تغيير.
        [one] تعذّرت استعادة تغيير واحد لأن ملفه نُقل أو تغيّر. أضف تلك الحالة من جديد.
        [two] تعذّرت استعادة تغييرين لأن ملفيهما نُقلا أو تغيّرا. أضف هاتين الحالتين من جديد.
        [few] تعذّرت استعادة { $count } تغييرات لأن ملفاتها نُقلت أو تغيّرت. أضف تلك الحالات من جديد.
        [many] تعذّرت استعادة { $count } تغييرًا لأن ملفاتها نُقلت أو تغيّرت. أضف تلك الحالات من جديد.
       *[other] تعذّرت استعادة { $count } تغيير لأن ملفاتها نُقلت أو تغيّرت. أضف تلك الحالات من جديد.
    }
recovery-fell-back = توقفت شريحة الرسوميات، فصارت الصفحة تستخدم المعالج. إن قطع ذلك عملًا ما فأعده.

dialog-working = جارٍ العمل…
passphrase-label = عبارة المرور
passphrase-again = عبارة المرور نفسها مرة أخرى
passphrase-differs = العبارتان مختلفتان. اكتبهما من جديد.
unlock-heading = هذا المعرض مقفل
unlock-button = فتح القفل
saving-heading = حفظ المعرض
saving-same = اقفله بعبارة المرور السابقة
saving-new = اقفله بعبارة مرور جديدة
saving-none = لا تقفله
saving-replace = استبدل { $file }
saving-lost = إن فقدت عبارة المرور فقدت المعرض، ولا يستطيع أحد استعادته. استخدم عدة كلمات غير مترابطة واحفظها في مكان آمن.
saving-exposed = كل من يحصل على هذا الملف سيرى وجوه الأطفال وأسماءهم والملاحظات.
saving-button = حفظ الملف
saving-file = gallery
saving-failed = تعذّرت الكتابة في { $file }، فلم يُحفظ عملك. حاول مرة أخرى أو احفظه في ملف آخر.
saving-changed = تغيّر { $file } في مكان آخر بعد أن فتحته، فلم يُستبدل. ألغِ تحديد «استبدل» واحفظ باسم آخر، ثم ادمج المعرضين.

draft-off = إن أُغلقت هذه الصفحة ضاع العمل غير المحفوظ.
draft-ready = سيُحتفظ بالعمل غير المحفوظ في مسودة مقفلة.
draft-kept = على هذا الجهاز مسودة مقفلة لعملك غير المحفوظ.
draft-failed = تعذّر تحديث المسودة. احفظ المعرض قريبًا.
draft-start = احتفظ بمسودة مقفلة
draft-stop = لا تحتفظ بمسودة
draft-heading = هل تحتفظ بمسودة على هذا الجهاز؟
draft-about = قد يغلق الهاتف هذه الصفحة دون تنبيه. تتيح لك المسودة المتابعة: يخزّن هذا المتصفح المعرض وما تكتبه مقفلَين بعبارة مرور. وتُحذف المسودة حين تحفظ العمل أو تتخلى عنه.
draft-same = ستُقفل بعبارة مرور المعرض.
draft-warning = قد يمحو المتصفح المسودة، وخاصة في نافذة خاصة. فاحفظ المعرض في ملف أيضًا.
draft-agree = احتفظ بمسودة
draft-found = عمل غير محفوظ بتاريخ { $time }
draft-resume = تابع العمل
draft-delete = حذف
draft-delete-question = هل تحذف هذه المسودة وتفقد ما فيها من عمل؟
draft-delete-yes = احذف المسودة
draft-gone = لم تعد هذه المسودة هنا. ربما فُتحت في علامة تبويب أخرى.
draft-undeletable = تعذّر حذف المسودة. امسح بيانات هذا الموقع من إعدادات المتصفح.

view-search = بحث
view-people = الأشخاص
view-list = الحالات
view-add = إضافة حالات

import-heading = من جدول بيانات
import-advice = استخدم جدول Excel أو OpenDocument أو CSV فيه صف لكل حالة أو لكل صورة، واختره مع الصور. إضافة الجدول مرة أخرى لا تكرر شيئًا.
import-columns = يحتاج كل صف إلى حالة، وكل صورة إلى اسم ملفها والعمر فيها أو التاريخين معًا. تُحفظ الأعمدة الأخرى. وهذه هي الأعمدة المفهومة:
import-folder = اختر مجلدًا
import-files = اختر ملفات
import-drop = أو أفلتها في أي مكان من الصفحة
import-sheet = الجدول
import-gathered =
    { $count ->
        [zero] لم يُختر أي ملف آخر.
        [one] اختير ملف واحد آخر.
        [two] اختير ملفان آخران.
        [few] اختيرت { $count } ملفات أخرى.
        [many] اختير { $count } ملفًا آخر.
       *[other] اختير { $count } ملف آخر.
    }
import-needs-sheet =
    { $count ->
        [zero] لم يُختر أي ملف. اختر الآن الجدول.
        [one] اختير ملف واحد. اختر الآن الجدول الذي يسرده.
        [two] اختير ملفان. اختر الآن الجدول الذي يسردهما.
        [few] اختيرت { $count } ملفات. اختر الآن الجدول الذي يسردها.
        [many] اختير { $count } ملفًا. اختر الآن الجدول الذي يسردها.
       *[other] اختير { $count } ملف. اختر الآن الجدول الذي يسردها.
    }
import-button = أضف حالات الجدول
import-forget = امسح هذه الملفات
import-progress = الصف { $done } من { $total }
import-stop = إيقاف
import-outcome =
    { $cases ->
        [zero] لا حالات جديدة.
        [one] حالة جديدة واحدة.
        [two] حالتان جديدتان.
        [few] { $cases } حالات جديدة.
        [many] { $cases } حالة جديدة.
       *[other] { $cases } حالة جديدة.
    } { $photos ->
        [zero] لم تُضف صور إلى الحالات الموجودة.
        [one] أُضيفت صورة واحدة إلى الحالات الموجودة.
        [two] أُضيفت صورتان إلى الحالات الموجودة.
        [few] أُضيفت { $photos } صور إلى الحالات الموجودة.
        [many] أُضيفت { $photos } صورة إلى الحالات الموجودة.
       *[other] أُضيفت { $photos } صورة إلى الحالات الموجودة.
    } { $known ->
        [zero] لم تكن أي صورة في المعرض من قبل.
        [one] كانت في المعرض صورة واحدة من قبل.
        [two] كانت في المعرض صورتان من قبل.
        [few] كانت في المعرض { $known } صور من قبل.
        [many] كانت في المعرض { $known } صورة من قبل.
       *[other] كانت في المعرض { $known } صورة من قبل.
    } { $unusable ->
        [zero] لم يتعذّر استخدام أي صف.
        [one] تعذّر استخدام صف واحد.
        [two] تعذّر استخدام صفين.
        [few] تعذّر استخدام { $unusable } صفوف.
        [many] تعذّر استخدام { $unusable } صفًا.
       *[other] تعذّر استخدام { $unusable } صف.
    }
import-unfinished =
    { $count ->
        [zero] لم يبقَ أي صف.
        [one] لم تتم معالجة صف واحد.
        [two] لم تتم معالجة صفين.
        [few] لم تتم معالجة { $count } صفوف.
        [many] لم تتم معالجة { $count } صفًا.
       *[other] لم تتم معالجة { $count } صف.
    } أضف الجدول من جديد للمتابعة.
import-known-photoless = صفوف بلا صورة كانت حالتها موجودة: { $rows }.
import-more-remarks = ملاحظات أخرى غير معروضة: { $remarks }.
import-date-order = يمكن قراءة بعض التواريخ بطريقتين. ماذا يعني 03/04 في هذا الجدول؟
import-day-first = اليوم أولًا: 3 أبريل
import-month-first = الشهر أولًا: 4 مارس
import-missing-photo = الصورة { $photo } ليست بين الملفات التي اخترتها.
import-ambiguous-photo = ليس واضحًا أي ملف هو { $photo }، لأن عدة صور تحمل هذا الاسم. اختر المجلد الذي يضم الجدول وكل صوره.
import-stopped-here = توقف العمل عند هذا الصف. إن توقف هنا مجددًا فاحذف الصف.
columns-summary = الأعمدة المفهومة: { $understood } من { $all }
columns-needed = يمكنك أن تحدد أدناه ما في كل عمود.
columns-further = { $field } ({ $photo })
unusable-heading = صفوف تعذّر استخدامها
unusable-line = الصف
unusable-case = الحالة
unusable-cause = السبب
unusable-fix = تصحيح
unusable-more = عرض صفوف أخرى
fixer-heading = تصحيح الصف { $line }
fixer-photo = اختيار صورة هذا الصف
fixer-advice = إن لم تكن هناك صورة، تُضاف الحالة بلا صورة. ولا يتغير الجدول نفسه.
fixer-button = إضافة هذا الصف
fixer-done = صار الصف { $line } في الحالة { $case }.

merge-heading = من معرض آخر
merge-advice = أدخل حالات معرض مكتب آخر. يبقى ملفهم كما هو.
merge-button = اختر معرضًا لدمجه
merge-outcome =
    { $added ->
        [zero] لم تُضف أي حالة.
        [one] أُضيفت حالة واحدة.
        [two] أُضيفت حالتان.
        [few] أُضيفت { $added } حالات.
        [many] أُضيفت { $added } حالة.
       *[other] أُضيفت { $added } حالة.
    } { $joined ->
        [zero] لا حالات مشتركة بين المعرضين.
        [one] وُجدت حالة واحدة في المعرضين.
        [two] وُجدت حالتان في المعرضين.
        [few] وُجدت { $joined } حالات في المعرضين.
        [many] وُجدت { $joined } حالة في المعرضين.
       *[other] وُجدت { $joined } حالة في المعرضين.
    }

form-heading = صورة واحدة كل مرة
form-advice = اذكر العمر في الصورة أو التاريخين. لإضافة صورة إلى حالة موجودة استخدم رقمها.
form-relative = اذكر عمر القريب نفسه. أضف أقارب الدم فقط. صورته تساعد في البحث، ولا تُعرض أبدًا على أنها صورة الطفل.
form-photo = اختر صورة
form-button = أضف إلى المعرض
form-working = جارٍ إضافة الصورة…
form-added-case = أُضيفت الحالة { $case }.
form-added-photo = أُضيفت الصورة إلى الحالة { $case }.
form-added-nothing = هذه الصورة موجودة في الحالة { $case }.
form-added-photoless = الحالة { $case } في المعرض. لم تُضف صورة، ولا يشمل البحث حالة حتى تكون لها صورة.
field-case = رقم الحالة
field-name = الاسم
field-age = العمر في الصورة
field-born = تاريخ الميلاد
field-taken = تاريخ الصورة
field-relation = صاحب الصورة
relation-child = الطفل
relation-mother = الأم
relation-father = الأب
relation-sister = الأخت
relation-brother = الأخ
field-dates-hint = اكتب التاريخ بترتيب السنة-الشهر-اليوم، أو ما تعرفه منه.
field-sex = الجنس
field-notes = ملاحظات
field-photo = الصورة
field-face = أي وجه
error-several-faces = في الصورة أكثر من وجه. اختر واحدًا في عمود «face»: الرقم 1 هو الأكبر.
field-first-name = الاسم الأول
field-middle-name = الاسم الأوسط
field-surname = اسم العائلة
field-second-surname = اللقب الثاني
field-status = الوضع: مفتوحة أو تم العثور
field-found = تم العثور: نعم أو لا أو تاريخ
field-consent = الموافقة على النشر
field-missing-since = تاريخ الفقد
field-missing-from = مكان الفقد
field-marks = علامات مميزة
field-hair = لون الشعر
field-eyes = لون العينين
field-height = الطول عند الاختفاء، مع الوحدة
field-call = بمن يُتصل
field-last-estimate = آخر تقدير
field-keep = يُحفظ نصًّا
field-ignore = يُترك
consent-unsaid = غير مسجلة
consent-given = نعم
consent-withheld = لا: بلا ملصق
consent-unclear = غير واضحة: بلا ملصق

chosen-remove = إزالة
chosen-problem = { $file }: { $cause }
chosen-needs-photo = اختر صورة أولًا.
chosen-needs-face = في { $file } أكثر من وجه. اختر واحدًا أولًا.

list-filter = ابحث برقم الحالة أو الاسم أو الملاحظات
list-group = عرض
group-all = كل الحالات
group-open = الحالات المفتوحة
group-due = تحتاج إلى تقدير جديد
group-photoless = بلا صورة
list-shown = { $first } إلى { $last } من { $count }
list-none = لا توجد حالة مطابقة.
list-empty = لا توجد حالات بعد.
list-previous = السابق
list-next = التالي
list-photos =
    { $count ->
        [zero] لا توجد صور.
        [one] صورة واحدة.
        [two] صورتان.
        [few] { $count } صور.
        [many] { $count } صورة.
       *[other] { $count } صورة.
    }
list-age-today = العمر اليوم: { $age }.
list-no-photo = لا صورة بعد.
list-due = حان موعد التقدير.
list-barred = بلا ملصق
list-found = أُغلقت بعد العثور عليه
chosen-case = اختيار الحالة { $case }
chosen-none = لم تُحدَّد أي حالة.
chosen-count = الحالات المحددة: { $cases }.
chosen-all = تحديد كل المطابقة
chosen-clear = إلغاء التحديد
posters-open = ملصقات
posters-heading = ملصقات الحالات المحددة
posters-about = يُصنع لكل حالة ملف PDF للطباعة وصورة للإرسال من بياناتها. ولا يُصنع ملصق لطفل عُثر عليه، ولا لحالة موافقتها مرفوضة أو غير واضحة.
posters-paper = الورق
posters-letter = US Letter
posters-shape = الصورة المُعدّة للإرسال
posters-message = للمراسلة
posters-square = مربعة، لمنشور
posters-tall = طويلة، لقصة
posters-call = بمن يُتصل، إن لم تذكر الحالة ذلك
posters-age = العمر المطلوب رسمه، إن كان العمر اليوم مجهولًا
posters-button = صنع الملصقات
posters-progress = الحالة { $done } من { $total }
posters-outcome = الملصقات المصنوعة: { $made } من { $all }.
posters-advice = تجدها في التنزيلات، وهي غير مشفّرة. تحدّث إلى الشرطة قبل نشرها.
posters-file = posters
export-open = تصدير
export-heading = تصدير الحالات المحددة
export-about = تحصل على ملف ZIP فيه جدول بكل البيانات، ومعه الصور. وبعد فكّه يمكن إضافته إلى أي معرض.
export-exposed = الملف غير مشفّر. كل من يحصل عليه يستطيع رؤية وجوه الأطفال وأسمائهم والملاحظات.
export-button = تنزيل بلا تشفير
export-outcome = الحالات المصدَّرة إلى التنزيلات بلا تشفير: { $cases }.
export-file = cases-{ $date }
share-open = لجهة شريكة
share-heading = معرض لجهة شريكة
share-about = يضم الحالات المحددة فقط، ويُقفل بعبارة مرور خاصة به. ويمكنك دمجه في معرضك لاحقًا.
share-notes = تضمين الملاحظات والأعمدة المحفوظة والقرارات بشأن من عُثر عليهم
share-button = حفظ ملف الجهة الشريكة
share-outcome = الحالات في الملف المقفل في التنزيلات: { $cases }. أرسل عبارة المرور بطريق غير طريق الملف.
share-file = partner-{ $date }

editor-heading = الحالة { $case }
editor-drop-photo = أزل هذه الصورة
editor-relative = ليست صورة الطفل: { $relation }
editor-no-photo = ليس لهذه الحالة صورة بعد، فلا يشملها البحث. أضف صورة برقم الحالة.
editor-poster = للملصقات
editor-kept = محفوظ من الجدول
editor-status = ذكر الجدول الوضع «{ $status }». لا ملصق حتى تحدد إن كان الطفل مفقودًا أو عُثر عليه.
editor-missing = ما زال الطفل مفقودًا
editor-found = أُغلقت بعد العثور عليه: استبعد هذه الحالة من البحث
editor-button = طبّق التغييرات
editor-discard-question = لم تُطبَّق تغييراتك على الحالة { $case }. هل تتخلى عنها؟
editor-discard-yes = تخلَّ عن التغييرات
editor-remove = حذف الحالة
editor-remove-question = هل تحذف الحالة { $case } وكل صورها؟ ملفات المعرض التي حفظتها سابقًا ما زالت تحويها، فاحفظ من جديد واحذف تلك الملفات.
editor-remove-yes = حذف نهائي

search-heading = الشخص الذي عُثر عليه
search-advice = استخدم صورًا واضحة تواجه الكاميرا. يمكنك استخدام عدة صور إن كانت كلها للشخص نفسه.
search-photos = اختر صوره
search-next = اختر صور الشخص التالي
search-more = أضف صورة لهذا الشخص
search-age = عمره
search-age-to = إن لم تكن متأكدًا، حتى سن
search-name = الاسم أو الرقم
search-top = عدد الحالات المعروضة
search-button = ابحث في المعرض
search-working = جارٍ البحث…
update-working = يجري تحديث صور هذا المعرض: { $done } من { $total }
update-done = حُدّثت صور هذا المعرض. احفظه حتى لا يتكرر ذلك.

results-heading = حالات تُراجع أولًا
results-person = من أجل { $person }.
results-kept = من أجل { $person }، المحفوظ في هذا المعرض.
results-keep = احتفظ به لمطابقة الحالات الجديدة
results-searched =
    { $searched ->
        [zero] لم يشمل البحث أي حالة.
        [one] شمل البحث حالة واحدة.
        [two] شمل البحث حالتين.
        [few] شمل البحث { $searched } حالات.
        [many] شمل البحث { $searched } حالة.
       *[other] شمل البحث { $searched } حالة.
    } { $closed ->
        [zero] لم تُستبعد أي حالة.
        [one] استُبعدت حالة واحدة لأنها أُغلقت بعد العثور على صاحبها.
        [two] استُبعدت حالتان لأنهما أُغلقتا بعد العثور على صاحبيهما.
        [few] استُبعدت { $closed } حالات لأنها أُغلقت بعد العثور على أصحابها.
        [many] استُبعدت { $closed } حالة لأنها أُغلقت بعد العثور على أصحابها.
       *[other] استُبعدت { $closed } حالة لأنها أُغلقت بعد العثور على أصحابها.
    }
results-html = تقرير للطباعة
results-csv = CSV
results-json = JSON
results-unprotected = هذه التنزيلات بلا عبارة مرور. احفظها كما تحفظ ملف قضية.
results-file = search-{ $date }
results-exporting = جارٍ تحضير التنزيل…
sex-unsaid = غير محدد
sex-female = أنثى
sex-male = ذكر

candidate-old = الصورة القديمة
candidate-unclear = لا تقدير: الوجه غير واضح بما يكفي.
candidate-found = الشخص الذي عُثر عليه
candidate-ages = العمر من { $from } إلى { $to }
candidate-open = فتح الحالة
candidate-review = مراجعة

people-heading = طابِق أشخاصًا كثيرين دفعة واحدة
people-advice = اختر مجلدًا فيه صورة، أو مجلد، لكل شخص. ولأسمائهم وأعمارهم، ضع فيه جدولًا بهذه الأعمدة:
people-folder = اختر مجلدهم
people-files = اختر ملفاتهم
people-chosen = الملفات المختارة: { $count }.
people-age = إن لم يُذكر العمر: من
people-age-to = إلى
people-button = طابِقهم
people-progress = الشخص { $done } من { $total }
people-row = الصف { $line }
people-several-sheets = بين هذه الملفات أكثر من جدول. اختر الملفات من جديد، مع جدول الأشخاص وحده.
people-ageless = أشخاص بلا عمر، قُدّر لهم مدى واسع من وجوههم: { $count }. ذكر العمر يحسّن النتائج.
people-stopped = توقف العمل هنا. من لم يُطابَقوا: { $count }.
people-checked = من طُوبقوا الآن
people-kept = الأشخاص المحفوظون في هذا المعرض
people-kept-advice = تُطابَق معهم كل حالة جديدة.
people-keep = احتفظ بهم جميعًا لمطابقة الحالات الجديدة
people-keeping = جارٍ الاحتفاظ بهم…
people-is-kept = محفوظ
people-poor = وجهه مشوّش أو صغير جدًا.
people-open = اعرض حالات أخرى
people-more = اعرض المزيد
people-forget = أزل هذا الشخص
people-forget-question = هل تزيل { $person } وصوره من هذا المعرض؟ تبقى القرارات الخاصة به في الحالات.
people-see-leads = اعرض الأشخاص

review-working = جارٍ محاذاة الصور…
review-zoom = التكبير
review-pairs = الشخص الذي عُثر عليه بجانب كل صورة قديمة. عند التكبير اسحبها أو استخدم مفاتيح الأسهم.
review-advice = قارن سمة واحدة كل مرة. الأذنان والشامات والندوب أثبت السمات، والأنف والفك وشكل الوجه أكثرها تغيّرًا مع النمو. قد تكون الصورة معكوسة. الشبه لا يحدد هوية أحد: تأكد بوسيلة أخرى، كالحمض النووي.
review-similar = متشابه
review-different = مختلف
review-unseen = لا يمكن الحكم
review-decision = القرار
review-ruled-out = مستبعد
review-follow-up = متابعة
review-confirmed = مؤكَّد بوسيلة أخرى
review-why = السبب أو الوسيلة
review-by = اسمك
review-second = المراجع الثاني، إن وافق الآن
review-kept = يسري القرار متى اتفق مراجعان. وبه يُحفظ هذا الشخص، مع صوره، في المعرض.
review-button = سجّل القرار
review-print = صفحة للطباعة، غير مشفّرة
review-file = review-{ $date }
review-discard-question = مُلئت مراجعة ولم يُسجَّل قرار. هل تتجاهلها؟
