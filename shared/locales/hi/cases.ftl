### The caseworkers’ page. Model-translated from English.

cases-title = stillyou: केसों की गैलरी में खोजें
cases-heading = पहले कौन-से केस देखें?
cases-lede = मिले हुए किसी युवा की तुलना लापता बच्चों की पुरानी फ़ोटो से करें, बीच के सालों को ध्यान में रखकर। आपके केस कभी अपलोड नहीं होते।
cases-link-family = परिवारों के लिए: फ़ोटो की उम्र बढ़ाएँ

principle-lead-heading = सुराग पहचान नहीं है
principle-lead-text = खोज केवल केसों को क्रम में लगाती है। अजनबी भी एक जैसे दिख सकते हैं। परिवार को बताने से पहले दस्तावेज़, बातचीत या DNA से पुष्टि करें।
principle-miss-heading = कई सही मिलान छूट जाते हैं
principle-miss-text = कई साल बाद, ख़ासकर शिशु की फ़ोटो से, सही केस को अक्सर मज़बूत सुराग नहीं मिलता। खोज के आधार पर कभी केस बंद न करें।
principle-file-heading = आपकी गैलरी एक फ़ाइल है
principle-file-text = यह पेज कोई केस नहीं रखता, जब तक आप बिना सहेजे काम का लॉक किया हुआ ड्राफ़्ट रखने को न कहें। गैलरी को पासफ़्रेज़ से लॉक की हुई फ़ाइल में सहेजें और अगली बार यहाँ खोलें। stillyou कमांड भी यही फ़ाइल पढ़ती है।

gallery-open = गैलरी खोलें
gallery-new = नई गैलरी शुरू करें
gallery-about = गैलरी में आपके केस और उनके चेहरे रहते हैं, एक फ़ाइल में जो आपके पास रहती है।
gallery-untitled = नई गैलरी
gallery-count =
    { $count ->
        [one] { $count } केस है।
       *[other] { $count } केस हैं।
    }
gallery-unsaved = अभी सहेजा नहीं गया।
gallery-typed = आपका लिखा हुआ अभी गैलरी में नहीं है।
gallery-sent = { $file } नाम से आपके डाउनलोड में भेजा गया। देख लें कि वह वहाँ है: तब तक इसे बिना सहेजा माना जाएगा।
gallery-arrived = यह मेरे डाउनलोड में है
gallery-saved = { $file } नाम से सहेजा गया।
gallery-save = गैलरी सहेजें
gallery-close = गैलरी बंद करें
gallery-close-question = इस गैलरी के बदलाव सहेजे नहीं गए हैं। बंद करके उन्हें खो दें?
gallery-close-yes = बिना सहेजे बंद करें
gallery-twice-question = { $file }, या इसी नाम की कोई गैलरी, दूसरे टैब में खुली है। एक टैब के बदलाव दूसरे में नहीं होंगे, इसलिए हो सके तो वहीं काम जारी रखें।
gallery-twice-yes = यहाँ भी खोलें
gallery-opening = गैलरी खुल रही है…
gallery-unreadable = वह फ़ाइल पढ़ी नहीं जा सकी। उसे इस डिवाइस पर कॉपी करके फिर चुनें।

recovery-offer = यह पेज खुला रखें। फिर से कोशिश करने पर गैलरी आपके बिना सहेजे बदलावों के साथ लौट आएगी।
recovery-working = आपका काम वापस लाया जा रहा है…
recovery-partial =
    { $count ->
        [one] { $count } बदलाव वापस नहीं आ सका, क्योंकि उसकी फ़ाइल हट या बदल गई है। वह केस फिर से जोड़ें।
       *[other] { $count } बदलाव वापस नहीं आ सके, क्योंकि उनकी फ़ाइलें हट या बदल गई हैं। वे केस फिर से जोड़ें।
    }
recovery-fell-back = ग्राफ़िक्स चिप रुक गई, इसलिए पेज अब प्रोसेसर इस्तेमाल कर रहा है। अगर इससे कोई काम बीच में रुका हो, तो उसे फिर से करें।

dialog-working = काम चल रहा है…
passphrase-label = पासफ़्रेज़
passphrase-again = वही पासफ़्रेज़ फिर से
passphrase-differs = दोनों पासफ़्रेज़ अलग हैं। फिर से लिखें।
unlock-heading = यह गैलरी लॉक है
unlock-button = अनलॉक करें
saving-heading = गैलरी सहेजें
saving-same = पहले वाले पासफ़्रेज़ से लॉक करें
saving-new = नए पासफ़्रेज़ से लॉक करें
saving-none = लॉक न करें
saving-replace = { $file } की जगह सहेजें
saving-lost = पासफ़्रेज़ खोया तो गैलरी भी खो जाएगी। इसे कोई वापस नहीं ला सकता। कई असंबंधित शब्द चुनें और उन्हें सुरक्षित जगह रखें।
saving-exposed = जिसे भी यह फ़ाइल मिलेगी, वह बच्चों के चेहरे, नाम और टिप्पणियाँ देख सकेगा।
saving-button = फ़ाइल सहेजें
saving-file = gallery
saving-failed = { $file } में लिखा नहीं जा सका, इसलिए आपका काम सहेजा नहीं गया। फिर कोशिश करें, या दूसरी फ़ाइल में सहेजें।
saving-changed = आपके खोलने के बाद { $file } कहीं और बदली गई है, इसलिए उसकी जगह नहीं सहेजा गया। “की जगह सहेजें” से निशान हटाएँ और दूसरे नाम से सहेजें। फिर दोनों गैलरी मिला लें।

draft-off = यह पेज बंद हुआ तो बिना सहेजा काम खो जाएगा।
draft-ready = बिना सहेजा काम लॉक किए हुए ड्राफ़्ट में रखा जाएगा।
draft-kept = आपके बिना सहेजे काम का लॉक किया हुआ ड्राफ़्ट इस डिवाइस पर है।
draft-failed = ड्राफ़्ट अपडेट नहीं हो सका। गैलरी जल्दी सहेज लें।
draft-start = लॉक किया हुआ ड्राफ़्ट रखें
draft-stop = ड्राफ़्ट न रखें
draft-heading = इस डिवाइस पर ड्राफ़्ट रखें?
draft-about = फ़ोन इस पेज को बिना बताए बंद कर सकता है। ड्राफ़्ट से आप काम जारी रख सकते हैं: यह ब्राउज़र गैलरी और आपका लिखा हुआ पासफ़्रेज़ से लॉक करके रखता है। काम सहेजने या छोड़ देने पर ड्राफ़्ट मिट जाता है।
draft-same = इसका पासफ़्रेज़ वही होगा जो गैलरी का है।
draft-warning = ब्राउज़र ड्राफ़्ट मिटा सकता है, ख़ासकर निजी विंडो में। गैलरी को फ़ाइल में ज़रूर सहेजें।
draft-agree = ड्राफ़्ट रखें
draft-found = { $time } का बिना सहेजा काम
draft-resume = जारी रखें
draft-delete = मिटाएँ
draft-delete-question = यह ड्राफ़्ट मिटाकर इसका काम खो दें?
draft-delete-yes = ड्राफ़्ट मिटाएँ
draft-gone = यह ड्राफ़्ट अब यहाँ नहीं है। शायद किसी दूसरे टैब में खुल चुका है।
draft-undeletable = ड्राफ़्ट मिटाया नहीं जा सका। ब्राउज़र की सेटिंग में इस साइट का डेटा मिटाएँ।

view-search = खोजें
view-people = लोग
view-list = केस
view-add = केस जोड़ें

import-heading = स्प्रेडशीट से
import-advice = Excel, OpenDocument या CSV शीट लें जिसमें हर केस या हर फ़ोटो की एक पंक्ति हो, और उसे फ़ोटो के साथ चुनें। शीट दोबारा जोड़ने से कुछ भी दोहराया नहीं जाता।
import-columns = हर पंक्ति में केस चाहिए, और हर फ़ोटो के लिए फ़ाइल का नाम और उसमें उम्र या दोनों तारीख़ें। बाकी कॉलम रखे जाते हैं। ये समझे जाते हैं:
import-folder = फ़ोल्डर चुनें
import-files = फ़ाइलें चुनें
import-drop = या उन्हें इस पेज पर कहीं भी छोड़ें
import-sheet = शीट
import-gathered =
    { $count ->
        [one] { $count } अन्य फ़ाइल चुनी गई।
       *[other] { $count } अन्य फ़ाइलें चुनी गईं।
    }
import-needs-sheet =
    { $count ->
        [one] { $count } फ़ाइल चुनी गई। अब वह शीट चुनें जिसमें इसका नाम है।
       *[other] { $count } फ़ाइलें चुनी गईं। अब वह शीट चुनें जिसमें इनकी सूची है।
    }
import-button = शीट के केस जोड़ें
import-forget = ये फ़ाइलें हटाएँ
import-progress = { $total } में से पंक्ति { $done }
import-stop = रोकें
import-outcome =
    { $cases ->
        [one] { $cases } नया केस।
       *[other] { $cases } नए केस।
    } { $photos ->
        [one] मौजूदा केस में { $photos } फ़ोटो जुड़ी।
       *[other] मौजूदा केसों में { $photos } फ़ोटो जुड़ीं।
    } { $known ->
        [one] { $known } फ़ोटो पहले से गैलरी में थी।
       *[other] { $known } फ़ोटो पहले से गैलरी में थीं।
    } { $unusable ->
        [one] { $unusable } पंक्ति इस्तेमाल नहीं हो सकी।
       *[other] { $unusable } पंक्तियाँ इस्तेमाल नहीं हो सकीं।
    }
import-unfinished =
    { $count ->
        [one] { $count } पंक्ति बाक़ी है।
       *[other] { $count } पंक्तियाँ बाक़ी हैं।
    } जारी रखने के लिए शीट फिर से जोड़ें।
import-known-photoless = बिना फ़ोटो की पंक्तियाँ जिनका केस पहले से था: { $rows }।
import-more-remarks = और टिप्पणियाँ, जो दिखाई नहीं गईं: { $remarks }।
import-date-order = कुछ तारीख़ें दो तरह से पढ़ी जा सकती हैं। इस शीट में 03/04 का क्या मतलब है?
import-day-first = पहले दिन: 3 अप्रैल
import-month-first = पहले महीना: 4 मार्च
import-missing-photo = फ़ोटो { $photo } आपकी चुनी फ़ाइलों में नहीं है।
import-ambiguous-photo = साफ़ नहीं है कि { $photo } कौन-सी फ़ाइल है, क्योंकि कई फ़ोटो का यही नाम है। वह फ़ोल्डर चुनें जिसमें शीट और सारी फ़ोटो हैं।
import-stopped-here = काम इस पंक्ति पर रुक गया। फिर यहीं रुके तो यह पंक्ति हटा दें।
columns-summary = समझे गए कॉलम: { $all } में से { $understood }
columns-needed = आप नीचे बता सकते हैं कि हर कॉलम में क्या है।
columns-further = { $field } ({ $photo })
unusable-heading = इस्तेमाल न हो सकीं पंक्तियाँ
unusable-line = पंक्ति
unusable-case = केस
unusable-cause = कारण
unusable-fix = सुधारें
unusable-more = और पंक्तियाँ दिखाएँ
fixer-heading = पंक्ति { $line } सुधारें
fixer-photo = इस पंक्ति की फ़ोटो चुनें
fixer-advice = फ़ोटो न हो तो केस बिना फ़ोटो के जुड़ता है। शीट में कोई बदलाव नहीं होता।
fixer-button = यह पंक्ति जोड़ें
fixer-done = पंक्ति { $line } अब केस { $case } में है।

merge-heading = दूसरी गैलरी से
merge-advice = किसी दूसरे दफ़्तर की गैलरी के केस ले आएँ। उनकी फ़ाइल वैसी ही रहती है।
merge-button = मिलाने के लिए गैलरी चुनें
merge-outcome =
    { $added ->
        [one] { $added } केस जुड़ा।
       *[other] { $added } केस जुड़े।
    } { $joined ->
        [one] { $joined } केस दोनों गैलरी में था।
       *[other] { $joined } केस दोनों गैलरी में थे।
    }

form-heading = एक बार में एक फ़ोटो
form-advice = फ़ोटो में उम्र दें, या दोनों तारीख़ें। मौजूदा केस में फ़ोटो जोड़ने के लिए उसी का केस नंबर लिखें।
form-relative = रिश्तेदार की अपनी उम्र दें। केवल सगे रिश्तेदार जोड़ें। उनकी फ़ोटो खोज में मदद करती है, और बच्चे की फ़ोटो के रूप में कभी नहीं दिखाई जाती।
form-photo = फ़ोटो चुनें
form-button = गैलरी में जोड़ें
form-working = फ़ोटो जुड़ रही है…
form-added-case = केस { $case } जोड़ा गया।
form-added-photo = फ़ोटो केस { $case } में जोड़ी गई।
form-added-nothing = केस { $case } में यह फ़ोटो पहले से है।
form-added-photoless = केस { $case } गैलरी में है। कोई फ़ोटो नहीं जोड़ी गई, और केस तभी खोजा जाता है जब उसमें फ़ोटो हो।
field-case = केस नंबर
field-name = नाम
field-age = फ़ोटो में उम्र
field-born = जन्म की तारीख़
field-taken = फ़ोटो की तारीख़
field-relation = फ़ोटो किसकी है
relation-child = बच्चा
relation-mother = माँ
relation-father = पिता
relation-sister = बहन
relation-brother = भाई
field-dates-hint = तारीख़ साल-महीना-दिन के क्रम में लिखें, या उसका जितना हिस्सा पता हो।
field-sex = लिंग
field-notes = टिप्पणियाँ
field-photo = फ़ोटो
field-face = कौन-सा चेहरा
error-several-faces = फ़ोटो में एक से ज़्यादा चेहरे हैं। “face” कॉलम में एक चुनें: 1 सबसे बड़ा है।
field-first-name = पहला नाम
field-middle-name = मध्य नाम
field-surname = उपनाम
field-second-surname = दूसरा उपनाम
field-status = स्थिति: खुला या मिल गया
field-found = मिल गया: हाँ, नहीं या तारीख़
field-consent = प्रकाशन की सहमति
field-missing-since = कब से लापता
field-missing-from = कहाँ से लापता
field-marks = पहचान के निशान
field-hair = बालों का रंग
field-eyes = आँखों का रंग
field-height = लापता होते समय कद, इकाई के साथ
field-call = किसे कॉल करें
field-last-estimate = पिछला अनुमान
field-keep = लिखे हुए रूप में रखें
field-ignore = छोड़ दें
consent-unsaid = दर्ज नहीं
consent-given = हाँ
consent-withheld = नहीं: पोस्टर नहीं
consent-unclear = अस्पष्ट: पोस्टर नहीं

chosen-remove = हटाएँ
chosen-problem = { $file }: { $cause }
chosen-needs-photo = पहले फ़ोटो चुनें।
chosen-needs-face = { $file } में एक से ज़्यादा चेहरे हैं। पहले एक चुनें।

list-filter = केस नंबर, नाम या टिप्पणी से ढूँढें
list-group = दिखाएँ
group-all = सभी केस
group-open = खुले केस
group-due = नया अनुमान बाकी
group-photoless = बिना फ़ोटो
list-shown = { $count } में से { $first } से { $last }
list-none = कोई केस मेल नहीं खाता।
list-empty = अभी कोई केस नहीं है।
list-previous = पिछला
list-next = अगला
list-photos =
    { $count ->
        [one] { $count } फ़ोटो है।
       *[other] { $count } फ़ोटो हैं।
    }
list-age-today = आज की उम्र: { $age }।
list-no-photo = अभी फ़ोटो नहीं।
list-due = अनुमान बाकी।
list-barred = पोस्टर नहीं
list-found = मिल जाने पर बंद
chosen-case = केस { $case } चुनें
chosen-none = कोई केस चुना नहीं गया।
chosen-count = चुने गए केस: { $cases }।
chosen-all = मेल खाने वाले सभी चुनें
chosen-clear = चुनाव हटाएँ
posters-open = पोस्टर
posters-heading = चुने गए केस के पोस्टर
posters-about = हर केस की अपनी जानकारी से छापने के लिए PDF और भेजने के लिए तस्वीर बनती है। मिल चुके बच्चे का पोस्टर नहीं बनता, न उस केस का जिसकी सहमति नहीं है या अस्पष्ट है।
posters-paper = काग़ज़
posters-letter = US Letter
posters-shape = भेजने की तस्वीर
posters-message = मैसेज के लिए
posters-square = चौकोर, पोस्ट के लिए
posters-tall = लंबी, स्टोरी के लिए
posters-call = किसे कॉल करें, जहाँ केस में न लिखा हो
posters-age = किस उम्र का अनुमान बने, जहाँ आज की उम्र पता न हो
posters-button = पोस्टर बनाएँ
posters-progress = { $total } में से केस { $done }
posters-outcome = बने पोस्टर: { $all } में से { $made }।
posters-advice = ये आपके डाउनलोड में हैं और एन्क्रिप्टेड नहीं हैं। साझा करने से पहले पुलिस से बात करें।
posters-file = posters
export-open = निर्यात
export-heading = चुने गए केस निर्यात करें
export-about = आपको एक ZIP फ़ाइल मिलेगी जिसमें सारी जानकारी की शीट और तस्वीरें होंगी। खोलने के बाद इसे किसी भी गैलरी में जोड़ा जा सकता है।
export-exposed = यह एन्क्रिप्टेड नहीं है। जिसे भी यह मिलेगी, वह बच्चों के चेहरे, नाम और नोट देख सकेगा।
export-button = बिना एन्क्रिप्शन डाउनलोड करें
export-outcome = आपके डाउनलोड में बिना एन्क्रिप्शन निर्यात हुए केस: { $cases }।
export-file = cases-{ $date }
share-open = साझेदार के लिए
share-heading = साझेदार के लिए गैलरी
share-about = इसमें केवल चुने गए केस होते हैं, और यह अपने अलग पासफ़्रेज़ से लॉक होती है। बाद में आप इसे वापस मिला सकते हैं।
share-notes = नोट, रखे गए कॉलम और मिले लोगों पर फ़ैसले भी शामिल करें
share-button = साझेदार की फ़ाइल सहेजें
share-outcome = आपके डाउनलोड की लॉक फ़ाइल में केस: { $cases }। पासफ़्रेज़ को फ़ाइल से अलग रास्ते से भेजें।
share-file = partner-{ $date }

editor-heading = केस { $case }
editor-drop-photo = यह फ़ोटो हटाएँ
editor-relative = बच्चा नहीं: { $relation }
editor-no-photo = इस केस में अभी फ़ोटो नहीं है, इसलिए इसे खोजा नहीं जाता। इसके केस नंबर से फ़ोटो जोड़ें।
editor-poster = पोस्टर के लिए
editor-kept = शीट से रखा गया
editor-status = शीट में स्थिति “{ $status }” लिखी थी। जब तक आप न बताएँ कि बच्चा लापता है या मिल गया, पोस्टर नहीं बनेगा।
editor-missing = बच्चा अब भी लापता है
editor-found = मिल जाने पर बंद: इस केस को खोज से बाहर रखें
editor-button = बदलाव लागू करें
editor-discard-question = केस { $case } में आपके बदलाव लागू नहीं हुए हैं। उन्हें छोड़ दें?
editor-discard-yes = बदलाव छोड़ दें
editor-remove = केस हटाएँ
editor-remove-question = केस { $case } और उसकी सारी फ़ोटो हटाएँ? पहले सहेजी गई गैलरी फ़ाइलों में यह अब भी है, इसलिए फिर से सहेजें और पुरानी फ़ाइलें मिटा दें।
editor-remove-yes = हमेशा के लिए हटाएँ

search-heading = मिला हुआ व्यक्ति
search-advice = कैमरे की ओर देखती साफ़ फ़ोटो लें। कई फ़ोटो भी चलेंगी, अगर सब एक ही व्यक्ति की हों।
search-photos = उनकी फ़ोटो चुनें
search-next = अगले व्यक्ति की फ़ोटो चुनें
search-more = इसी व्यक्ति की और फ़ोटो जोड़ें
search-age = उनकी उम्र
search-age-to = पक्का न हो तो अधिकतम उम्र
search-name = नाम या नंबर
search-top = कितने केस दिखाएँ
search-button = गैलरी में खोजें
search-working = खोज जारी है…
update-working = इस गैलरी की फ़ोटो अपडेट हो रही हैं: { $total } में से { $done }
update-done = इस गैलरी की फ़ोटो अपडेट हो गई हैं। इसे सहेज लें, ताकि यह दोबारा न करना पड़े।

results-heading = पहले देखने लायक केस
results-person = { $person } के लिए।
results-kept = { $person } के लिए, जो इस गैलरी में रखे गए हैं।
results-keep = नए केसों से मिलाने के लिए इन्हें रखें
results-searched =
    { $searched ->
        [one] { $searched } केस खोजा गया।
       *[other] { $searched } केस खोजे गए।
    } { $closed ->
        [one] मिल जाने पर बंद होने से { $closed } छोड़ा गया।
       *[other] मिल जाने पर बंद होने से { $closed } छोड़े गए।
    }
results-html = प्रिंट करने लायक रिपोर्ट
results-csv = CSV
results-json = JSON
results-unprotected = इन डाउनलोड पर पासफ़्रेज़ नहीं है। इन्हें केस फ़ाइल की तरह सँभालें।
results-file = search-{ $date }
results-exporting = डाउनलोड तैयार हो रहा है…
sex-unsaid = नहीं बताया
sex-female = महिला
sex-male = पुरुष

candidate-old = पुरानी फ़ोटो
candidate-unclear = अनुमान नहीं: चेहरा काफ़ी साफ़ नहीं है।
candidate-found = मिला हुआ व्यक्ति
candidate-ages = उम्र { $from } से { $to }
candidate-open = केस खोलें
candidate-review = समीक्षा करें

people-heading = एक साथ कई लोगों को मिलाएँ
people-advice = ऐसा फ़ोल्डर चुनें जिसमें हर व्यक्ति की एक फ़ोटो या एक फ़ोल्डर हो। नाम और उम्र के लिए उसमें इन कॉलमों वाली शीट रखें:
people-folder = उनका फ़ोल्डर चुनें
people-files = उनकी फ़ाइलें चुनें
people-chosen = चुनी गई फ़ाइलें: { $count }।
people-age = उम्र न दी हो तो: इससे
people-age-to = इस तक
people-button = इन्हें मिलाएँ
people-progress = { $total } में से व्यक्ति { $done }
people-row = पंक्ति { $line }
people-several-sheets = इन फ़ाइलों में कई शीट हैं। फ़ाइलें फिर से चुनें, केवल लोगों वाली शीट के साथ।
people-ageless = बिना उम्र वाले लोग, जिनकी उम्र का मोटा अंदाज़ा चेहरे से लगाया गया: { $count }। उम्र देने से ज़्यादा मेल मिलते हैं।
people-stopped = काम यहाँ रुक गया। जो लोग नहीं मिलाए गए: { $count }।
people-checked = अभी मिलाए गए लोग
people-kept = इस गैलरी में रखे गए लोग
people-kept-advice = हर नया केस इनसे मिलाया जाता है।
people-keep = नए केसों से मिलाने के लिए सबको रखें
people-keeping = रखे जा रहे हैं…
people-is-kept = रखा गया
people-poor = इनका चेहरा धुंधला या बहुत छोटा है।
people-open = दूसरे केस देखें
people-more = और लोग दिखाएँ
people-forget = इस व्यक्ति को हटाएँ
people-forget-question = { $person } और उनकी फ़ोटो को इस गैलरी से हटाएँ? उनके बारे में हुए फ़ैसले केसों में रहेंगे।
people-see-leads = लोगों को देखें

review-working = फ़ोटो एक सीध में की जा रही हैं…
review-zoom = ज़ूम
review-pairs = हर पुरानी फ़ोटो के बगल में मिला हुआ व्यक्ति। ज़ूम करने पर खींचें या तीर वाली कुंजियाँ दबाएँ।
review-advice = एक बार में एक विशेषता मिलाएँ। कान, तिल और चोट के निशान सबसे ज़्यादा टिकते हैं; नाक, जबड़ा और चेहरे का आकार बढ़ने के साथ सबसे ज़्यादा बदलते हैं। फ़ोटो उलटी छपी हो सकती है। समानता से किसी की पहचान नहीं होती: डीएनए जैसे दूसरे तरीक़ों से पुष्टि करें।
review-similar = मिलता-जुलता
review-different = अलग
review-unseen = कह नहीं सकते
review-decision = फ़ैसला
review-ruled-out = ख़ारिज
review-follow-up = आगे जाँच करें
review-confirmed = दूसरे तरीक़े से पुष्टि हुई
review-why = क्यों, या किस तरीक़े से
review-by = आपका नाम
review-second = दूसरा समीक्षक, अगर अभी सहमत हो
review-kept = फ़ैसला तब लागू होता है जब दो समीक्षक सहमत हों। इससे यह व्यक्ति, अपनी फ़ोटो के साथ, गैलरी में रखा जाता है।
review-button = फ़ैसला दर्ज करें
review-print = छापने लायक पेज, बिना एन्क्रिप्शन
review-file = review-{ $date }
review-discard-question = समीक्षा भरी गई है, पर फ़ैसला दर्ज नहीं हुआ। इसे छोड़ दें?
