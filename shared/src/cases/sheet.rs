//! A sheet of cases: a row for each photo, or for each case with its photos side by side.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::civil::Date;

use super::export::{is_from_an_export, unguarded};
use super::layout::{KEPT, sought};
use super::table::naming;
use super::{Consent, Entry, Field, Fields, Layout, Mapping, Role, Table, names, number, status};
use crate::text::{DateOrder, Initials, Message, Result, Words, date, fold_case, is_blank, order_shown, plain_digits};

static TOTALS: Words = Words::new("words-total");

pub struct CaseSheet {
    /// One for each photo, and for each row that has none. Relatives come last, since they need their child's case.
    pub rows: Vec<CaseRow>,
    /// What the file left open, and how it was taken.
    pub assumed: Vec<Message>,
    pub layout: Layout,
}

pub struct CaseRow {
    /// Its number in a spreadsheet.
    pub line: usize,
    pub entry: std::result::Result<Entry, Message>,
    pub fields: Fields,
    /// The order of day and month in this sheet, if it is known.
    pub order: Option<DateOrder>,
}

impl CaseRow {
    pub(super) fn is_a_relatives(&self) -> bool {
        self.entry.as_ref().is_ok_and(|entry| entry.relation.is_some())
    }

    /// Whether it waits to be told if the day or the month comes first.
    pub fn has_ambiguous_date(&self, today: Date) -> bool {
        self.order.is_none() && dates(&self.fields).any(|cell| is_ambiguous(cell, today))
    }

    /// For a form, which does not know the sheet's order of day and month.
    pub fn standalone_fields(&self, today: Date) -> Fields {
        let mut fields = self.fields.clone();
        for cell in [&mut fields.born, &mut fields.taken, &mut fields.missing_since, &mut fields.estimated] {
            if let Ok(Some(read)) = date(cell, today, self.order) {
                *cell = read.to_string();
            }
        }
        if self.entry.as_ref().is_err_and(|cause| cause.key() == "row-sex-ambiguous") {
            fields.sex.clear();
        }
        fields
    }
}

fn dates(fields: &Fields) -> impl Iterator<Item = &str> {
    [&fields.born, &fields.taken, &fields.missing_since, &fields.estimated].into_iter().map(String::as_str)
}

fn is_ambiguous(cell: &str, today: Date) -> bool {
    date(cell, today, None).is_err_and(|fault| fault.key() == "date-ambiguous")
}

/// Words in the case's column, and nothing of a child beside them.
fn is_a_footnote(row: &Fields) -> bool {
    let facts = [&row.photo, &row.name, &row.sex, &row.born, &row.status, &row.consent, &row.missing_since, &row.notes];
    let is_words = !row.case.contains(char::is_numeric) || row.case.split_whitespace().count() > 2;
    is_words && !is_blank(&row.case) && facts.iter().all(|cell| is_blank(cell))
}

/// A row before the rest of the sheet has shown how to read it.
struct Written {
    line: usize,
    fault: Option<Message>,
    fields: Fields,
}

/// Cuts rows up by a layout.
struct Cutter<'a> {
    layout: &'a Layout,
    places: HashMap<Role, usize>,
    photos: Vec<usize>,
    today: Date,
}

impl<'a> Cutter<'a> {
    fn new(layout: &'a Layout, today: Date) -> Self {
        let places = layout.columns.iter().map(|column| column.role).zip(0..).collect();
        Self { layout, places, photos: layout.photos(), today }
    }

    /// One for each of the row's photos, with only that photo's own age and date.
    fn fields(&self, cells: &[String]) -> Vec<Fields> {
        let of = |field: Field, photo| {
            self.places.get(&field.of(photo)).and_then(|place| cells.get(*place)).map_or("", String::as_str)
        };
        let cell = |field| of(field, 1).to_owned();
        let kept = self.layout.columns.iter().zip(cells);
        let kept = kept.filter(|(column, cell)| column.role.field == Field::Keep && !cell.is_empty());
        let heading = |column: &Mapping| column.heading.strip_prefix(KEPT).unwrap_or(&column.heading).to_owned();
        let mut columns: BTreeMap<_, _> = kept.map(|(column, cell)| (heading(column), cell.clone())).collect();
        let rest = [Field::MiddleName, Field::Surname, Field::SecondSurname].map(|field| of(field, 1));
        let status = self.status(of(Field::Status, 1), of(Field::Found, 1), &mut columns);
        let shared = Fields {
            case: cell(Field::Case),
            name: names::joined(of(Field::FirstName, 1), of(Field::Name, 1), rest),
            sex: cell(Field::Sex),
            born: cell(Field::Born),
            notes: cell(Field::Notes),
            missing_since: cell(Field::MissingSince),
            missing_from: cell(Field::MissingFrom),
            marks: cell(Field::Marks),
            height: self.with_unit(Field::Height, of(Field::Height, 1)),
            hair: cell(Field::Hair),
            eyes: cell(Field::Eyes),
            call: cell(Field::Call),
            consent: cell(Field::Consent),
            estimated: cell(Field::Estimated),
            status,
            columns,
            ..Default::default()
        };
        let with_photo = |number: usize| {
            let [photo, age, taken, face, relation] =
                [Field::Photo, Field::Age, Field::Taken, Field::Face, Field::Relation]
                    .map(|field| of(field, number).to_owned());
            Fields { photo, age, taken, face, relation, ..shared.clone() }
        };
        let filled = self.photos.iter().copied().filter(|photo| !is_blank(of(Field::Photo, *photo)));
        let rows: Vec<_> = filled.map(with_photo).collect();
        if rows.is_empty() { vec![with_photo(1)] } else { rows }
    }

    /// A bare number takes the unit that its heading has in brackets.
    fn with_unit(&self, field: Field, cell: &str) -> String {
        let heading = self.places.get(&field.of(1)).map_or("", |place| &self.layout.columns[*place].heading);
        let heading = fold_case(&plain_digits(heading));
        let unit = heading.strip_suffix([')', ']']).and_then(|rest| rest.rsplit_once(['(', '['])).map(|(_, unit)| unit);
        let digits = plain_digits(cell).replace([',', '٫'], ".");
        match (digits.parse::<f64>(), unit) {
            // 1.12E+02 and 112.0 are a spreadsheet's doing. Others stay as typed: 5.10 feet is not 5.1.
            (Ok(number), Some(unit)) if number >= 10.0 && number.fract() == 0.0 => format!("{number} {unit}"),
            (Ok(number), Some(unit)) if number.is_finite() => format!("{cell} {unit}"),
            _ => cell.to_owned(),
        }
    }

    /// From both columns that can tell it. Where they disagree, it is both their words, which is unclear.
    fn status(&self, status: &str, found: &str, kept: &mut BTreeMap<String, String>) -> String {
        let is_a_date = date(found, self.today, None).is_ok_and(|day| day.is_some()) || is_ambiguous(found, self.today);
        if is_a_date {
            kept.insert(Field::Found.name().to_owned(), found.to_owned());
        }
        let other = status::status_from_found(found, is_a_date);
        match [status, other].map(status::is_found) {
            [Ok(None), _] => other.to_owned(),
            [first, second] if second == Ok(None) || first == second => status.to_owned(),
            _ => format!("{status} / {other}"),
        }
    }
}

/// Without `order`, the sheet's own dates may show it.
pub fn read_cases(file: &[u8], today: Date, order: Option<DateOrder>) -> Result<CaseSheet> {
    read_mapped_cases(file, today, order, &[])?.usable()
}

impl CaseSheet {
    /// Refuses a sheet whose layout has a problem.
    pub fn usable(self) -> Result<Self> {
        self.layout.problem.clone().map_or(Ok(self), |problem| Err(problem.into()))
    }
}

/// With what the user says of some columns. It has no rows while its layout has a problem.
pub fn read_mapped_cases(
    file: &[u8],
    today: Date,
    order: Option<DateOrder>,
    mappings: &[Mapping],
) -> Result<CaseSheet> {
    let (mut table, _) = Table::nearest(file, &sought(mappings))?;
    let is_export = is_from_an_export(&table.headings());
    let as_meant =
        |cells: Vec<String>| if is_export { cells.iter().map(|cell| unguarded(cell)).collect() } else { cells };
    let layout = Layout::of(&as_meant(table.headings()), mappings);
    if layout.problem.is_some() {
        return Ok(CaseSheet { rows: Vec::new(), assumed: Vec::new(), layout });
    }
    let (cutter, mut rows) = (Cutter::new(&layout, today), Vec::new());
    while let Some((row, cells)) = table.next_whole() {
        let written = |fields| Written { line: row.line, fault: row.fault.clone(), fields };
        rows.extend(cutter.fields(&as_meant(cells)).into_iter().map(written));
    }
    let is_total = |row: &mut Written| !is_export && is_blank(&row.fields.photo) && TOTALS.has(&row.fields.case);
    let totals: Vec<_> = rows.extract_if(.., is_total).collect();
    if !is_export {
        drop_zero_fractions(&mut rows);
    }
    let fields = || rows.iter().map(|row| &row.fields);
    let shown = order.is_none().then(|| order_shown(fields().flat_map(dates), today)).flatten();
    let sex_heading = layout.place(Field::Sex.of(1)).map_or("", |place| &layout.columns[place].heading);
    let initials = Initials::of(sex_heading, fields().map(|row| row.sex.as_str()));

    let dated = shown.and_then(|(order, proof)| {
        let cell = fields().flat_map(dates).find(|cell| is_ambiguous(cell, today))?;
        let read = date(cell, today, Some(order)).ok()??;
        Some(Message::new("assumed-date-order").quoting("value", cell).with("date", read).quoting("proof", proof))
    });
    let others = fields().flat_map(|row| [&row.case, &row.photo, &row.missing_from, &row.marks, &row.call, &row.notes]);
    let texts = fields().map(|row| &row.name).chain(others).chain(fields().flat_map(|row| row.columns.values()));
    let mut assumed = table.assumed_of_file(texts);
    assumed.extend(totals.iter().map(|total| Message::new("assumed-total").with("line", total.line)));
    let is_unread = |column: &&Mapping| column.role.field == Field::Keep && !mappings.contains(column);
    let filled: HashSet<_> = fields().flat_map(|row| row.columns.keys()).collect();
    let unread = layout.columns.iter().filter(is_unread).map(|column| &column.heading);
    let unread = unread.filter(|heading| !heading.starts_with('#') || filled.contains(heading));
    assumed.extend(naming("assumed-kept", unread.map(String::as_str)));
    assumed.extend(dated.into_iter().chain(initials.assumed(fields().map(|row| &row.sex))));

    let order = order.or(shown.map(|(order, _)| order));
    let row = |Written { line, fault, mut fields }| {
        let spelled = initials.spelled(&fields.sex).map(|sex| fields.sex = sex);
        let fault = fault.or_else(|| is_a_footnote(&fields).then(|| Message::new("row-no-child")));
        let entry = fault.map_or(spelled, Err).and_then(|()| fields.entry(today, order));
        let entry = entry.map_err(|cause| match cause.key() {
            "row-no-age" if cutter.photos.len() > 1 => Message::new("row-no-own-age").quoting("file", &fields.photo),
            _ => cause,
        });
        CaseRow { line, entry, fields, order }
    };
    let mut rows: Vec<_> = rows.into_iter().map(row).collect();
    rows.sort_by_key(CaseRow::is_a_relatives);
    spread_bars(&mut rows);
    assumed.extend(without_photo(&rows));
    Ok(CaseSheet { rows, assumed, layout })
}

/// What bars a poster holds for all of a case's rows, since the row that says it may fail for another reason.
fn spread_bars(rows: &mut [CaseRow]) {
    let (mut statuses, mut consents) = (HashMap::new(), HashMap::new());
    for CaseRow { fields, .. } in rows.iter().filter(|row| !row.is_a_relatives()) {
        if !matches!(status::is_found(&fields.status), Ok(None | Some(false))) {
            statuses.insert(number::key(&fields.case), fields.status.clone());
        }
        match Consent::read(&fields.consent) {
            Some(Consent::Withheld) => drop(consents.insert(number::key(&fields.case), Consent::Withheld)),
            Some(Consent::Unclear) => drop(consents.entry(number::key(&fields.case)).or_insert(Consent::Unclear)),
            _ => {}
        }
    }
    for CaseRow { entry, fields, .. } in rows.iter_mut().filter(|row| !row.is_a_relatives()) {
        let case = number::key(&fields.case);
        let consent = consents.get(&case).copied();
        // A row that failed may yet be mended by itself.
        if let Some(consent) = consent.filter(|_| consent != Consent::read(&fields.consent)) {
            fields.consent = consent.to_string();
        }
        let Ok(entry) = entry else { continue };
        let details = &mut entry.details;
        details.consent = consent.or(details.consent);
        if let Some(status) = statuses.get(&case).filter(|_| entry.found != Some(true)) {
            (entry.found, details.unclear_status) = (None, status.clone());
        }
    }
}

fn without_photo(rows: &[CaseRow]) -> Option<Message> {
    let cases = |has_photo: bool| -> HashSet<_> {
        let usable = rows.iter().filter(|row| has_photo || row.entry.is_ok());
        usable.filter(|row| is_blank(&row.fields.photo) != has_photo).map(|row| number::key(&row.fields.case)).collect()
    };
    let count = cases(false).difference(&cases(true)).count();
    (count > 0).then(|| Message::new("assumed-no-photo").with("cases", count))
}

/// Only if every number has one, since an office may have 2020.0 beside 2020.1.
fn drop_zero_fractions(rows: &mut [Written]) {
    if rows.iter().all(|row| row.fields.case.is_empty() || number::whole_part(&row.fields.case).is_some()) {
        for Written { fields, .. } in rows {
            fields.case.truncate(number::whole_part(&fields.case).map_or(0, str::len));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::tests::TODAY;
    use crate::text::years;

    /// Each row as its facts or its cause, then what was assumed.
    fn read(sheet: impl AsRef<[u8]>) -> Vec<String> {
        let CaseSheet { rows, assumed, .. } = read_cases(sheet.as_ref(), TODAY, None).unwrap();
        let facts = |Entry { details, age, taken, .. }: Entry| {
            let [born, taken] = [details.born, taken].map(|date| date.map(String::from));
            let known = [Some(details.case), Some(details.name), details.sex.map(|sex| sex.to_string()), born, taken];
            let known: Vec<_> = known.into_iter().flatten().filter(|fact| !fact.is_empty()).collect();
            format!("{} at {}", known.join(" "), years(age))
        };
        let rows = rows.into_iter().map(|row| row.entry.map_or_else(|cause| cause.key().to_owned(), facts));
        rows.chain(assumed.iter().map(ToString::to_string)).collect()
    }

    #[test]
    fn a_bare_height_takes_its_headings_unit() {
        for (heading, cell, height) in [
            ("HEIGHT (CM)", "112.0", "112 cm"),
            ("Height（cm）", "1.12E+02", "112 cm"),
            ("Estatura [m]", "1,10", "1,10 m"),
            ("Height (cm)", "3 ft 8", "3 ft 8"),
            ("Height (cm)", "#DIV/0!", ""),
            ("Height", "112", "112"),
        ] {
            let rows =
                read_cases(format!("case;name;{heading}\nA;Ana Ruiz;{cell}").as_bytes(), TODAY, None).unwrap().rows;
            assert_eq!(rows[0].entry.as_ref().unwrap().details.height, height);
        }
    }

    #[test]
    fn each_row_gives_an_age_or_a_cause() {
        let sheet = "Case No.;Photo;Age;Date of birth;Taken;Missing since\nA;a.jpg;;03/04/2010;25/04/2015\nB;b.jpg;4;;;last summer\n\
                     C;c.jpg;9;01/01/2010;01/01/2012\nD;d.jpg;;01/01/2010;01/01/2009\n;e.jpg;3;;\nF;f.jpg;;01/01/2010;\n\
                     G;g.jpg;33;2008\nH;h.jpg;5;2010;;2009\nI;i.jpg;5;1905-07-02\n2.01504E+11;j.jpg;5";
        let expected = [
            "A 2010-04-03 2015-04-25 at 5.1",
            "B at 4",
            "row-age-conflict",
            "date-before-birth",
            "row-no-case",
            "row-no-age",
            "age-not-reached",
            "date-missing-before-birth",
            "date-was-year",
            "row-rounded-case",
            "“03/04/2010” was read as 2010-04-03, with the day and month in the order of “25/04/2015”.",
        ];
        assert_eq!(read(sheet), expected);
    }

    #[test]
    fn a_sheet_reads_the_same_in_each_language() {
        let sheets = [
            "Case,First name,Last name,Gender,DOB,Photo,Age\n1,Ana,Ruiz,F,25/04/2010,a,5\n2,Luis,Vega,M,13/01/2011,b,5",
            "Caso;Nombre;Apellidos;Sexo;Fecha de nacimiento;Foto;Edad\n1;Ana;Ruiz;M;25/04/2010;a;5\n2;Luis;Vega;H;13/01/2011;b;5",
            "केस संख्या,नाम,उपनाम,लिंग,जन्म तिथि,फ़ोटो,उम्र\n1,Ana,Ruiz,महिला,२५ अप्रैल २०१०,a,५ साल\n2,Luis,Vega,पुरुष,13/01/2011,b,५",
            "رقم الحالة,الاسم,اسم العائلة,الجنس,تاريخ الميلاد,الصورة,العمر\n1,Ana,Ruiz,أنثى,٢٥/٠٤/٢٠١٠,a,٥\n2,Luis,Vega,ذكر,13/01/2011,b,٥ سنوات",
        ];
        for sheet in sheets {
            let rows = read(sheet);
            assert_eq!(rows[..2], ["1 Ana Ruiz female 2010-04-25 at 5", "2 Luis Vega male 2011-01-13 at 5"]);
            assert_eq!(rows.get(2).map(|assumed| assumed.contains("mujer")), sheet.starts_with("Caso").then_some(true));
        }
        assert_eq!(read("caso,foto,edad,sexo\n1,a,5,M"), ["row-sex-ambiguous"]);
    }

    #[test]
    fn rough_dates_and_a_spreadsheets_leftovers_are_read() {
        let sheet = "case,photo,age,born,taken\nA,a,5,2010,\nB,b,5,2009-04-03,Jun-14\nC,c,٧٫٥,25\u{200F}/04\u{200F}/2010,\n\
                     =\"0042\",d,,40179.0,42005.5\nE,e,approx 7,March 2010,\nF,f,4-5,,";
        let expected = [
            "A 2010 at 5",
            "B 2009-04-03 2014-06 at 5.2",
            "C 2010-04-25 at 7.5",
            "0042 2010-01-01 2015-01-01 at 5",
            "E 2010-03 at 7",
            "F at 4.5",
        ];
        assert_eq!(read(sheet), expected);
        assert_eq!(read("case,photo,age\n17.0,a,5\n18.0,b,5"), ["17 at 5", "18 at 5"]);
        assert_eq!(read("case,photo,age\n17.0,a,5\n17.1,b,5"), ["17.0 at 5", "17.1 at 5"]);
    }

    #[test]
    fn a_guessed_encoding_and_unread_columns_are_named() {
        let rows = read(b"case,photo,age,name,Ward\nA,a,5,Ni\x96a P\x8Erez,4\n");
        assert!(rows[1].contains("windows-125") && rows[1].contains("“Ni–a PŽrez”"), "{rows:?}");
        assert!(rows[2].contains("not read: Ward.") && rows.len() == 3);
    }

    #[test]
    fn each_photo_of_a_row_has_only_its_own_age() {
        let sheet =
            "case,born,Photo 1,Age 1,Photo 2,Date of photo 2,Photo 3\nA,2010-01-01,a,3,b,2016-01-01,c\nB,,,,b\nC,2010";
        let rows = read(sheet);
        assert_eq!(
            rows[..4],
            ["A 2010-01-01 at 3", "A 2010-01-01 2016-01-01 at 6", "row-no-own-age", "row-no-own-age"]
        );
        assert!(rows[4].starts_with('C') && rows[5].ends_with(": 1."), "{rows:?}");
    }

    #[test]
    fn a_total_or_a_footnote_is_no_case() {
        let rows = read("case,photo,age\nA,a,5\nTotal:,,5\nPrinted on 3 May 2020");
        assert_eq!(rows, ["A at 5", "row-no-child", "Row 3 was passed over, as a total."]);
    }

    #[test]
    fn no_row_lets_a_poster_through_that_another_bars() {
        let sheet = "case,photo,age,status,Date found,consent\nA,a,5,open,,yes\nA,b,bad,open,,no\nB,a,5\nB,b,bad,found\n\
                     C,a,5,,3 May 2020\nD,a,5,open,yes\nE,a,5,open,N/A,yes\nF,a,5,,,ask\nF,b,5,,,yes";
        let rows = read_cases(sheet.as_bytes(), TODAY, None).unwrap().rows;
        let cases = crate::cases::gather(&rows, TODAY).cases;
        let bars = cases.iter().map(|case| case.details.poster_bar(case.found).map_or("", |bar| bar.key()));
        let unclear = "poster-unclear-status";
        assert_eq!(
            bars.collect::<Vec<_>>(),
            ["poster-withheld", unclear, "poster-found", unclear, "", "poster-unclear-consent"]
        );
    }

    #[test]
    fn a_huge_cell_is_not_echoed() {
        let cell = "x".repeat(5_000_000);
        let sheet = format!("case,photo,age,born,sex\nA,a,{cell}\nB,b,5,{cell}\nC,c,5,,{cell}\n{cell},d,5");
        let rows = read_cases(sheet.as_bytes(), TODAY, None).unwrap().rows;
        assert!(rows.len() == 4 && rows.into_iter().all(|row| row.entry.unwrap_err().to_string().len() < 300));
    }
}
