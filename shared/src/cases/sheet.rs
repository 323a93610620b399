//! A sheet of cases: a row for each photo.

use jiff::civil::Date;
use serde::Deserialize;

use super::{Column, Details, Table, photo_path};
use crate::text::{DateOrder, Message, Result, cleaned, date, is_blank, order_shown, photo_age, sex};

pub const PHOTO_NAMES: &[&str] = &["photo", "photo file", "image", "picture", "file", "file name", "path", "foto"];
const LONGEST_TEXT: usize = 20_000;

/// One photo of one case.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub details: Details,
    /// Relative to the sheet.
    pub photo: String,
    pub age: f32,
    pub taken: Option<Date>,
    /// Which face, from 1, if the photo has several.
    pub face: Option<usize>,
}

/// A row, or a form, as it was written. The last four are for posters.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct Fields {
    pub case: String,
    pub photo: String,
    pub age: String,
    pub born: String,
    pub taken: String,
    pub name: String,
    pub sex: String,
    pub notes: String,
    pub face: String,
    pub missing_since: String,
    pub missing_from: String,
    pub marks: String,
    pub call: String,
}

pub struct CaseRow {
    pub line: usize,
    pub case: String,
    pub entry: std::result::Result<Entry, Message>,
    pub fields: Fields,
    /// The order of day and month in this sheet, if it is known.
    pub order: Option<DateOrder>,
}

const COLUMNS: [Column; 13] = [
    Column::required(&["case", "case id", "case number", "case no", "case ref", "id", "caso"]),
    Column::required(PHOTO_NAMES),
    Column::optional(&["age", "age in photo", "age at photo", "photo age", "age years", "edad"]),
    Column::optional(&["born", "date of birth", "birth date", "dob", "birthday"]),
    Column::optional(&["taken", "date taken", "photo date", "date of photo", "photo taken"]),
    Column::optional(&["name", "full name", "child", "nombre"]),
    Column::optional(&["sex", "gender", "sexo"]),
    Column::optional(&["notes", "note", "comments", "remarks", "notas"]),
    Column::optional(&["face"]),
    Column::optional(&["missing since"]),
    Column::optional(&["missing from"]),
    Column::optional(&["marks"]),
    Column::optional(&["call"]),
];

/// Without `order`, the sheet's own dates may show it.
pub fn read_cases(file: &[u8], today: Date, order: Option<DateOrder>) -> Result<Vec<CaseRow>> {
    let table = Table::open(file, &COLUMNS)?;
    if !(table.has("age") || table.has("born") && table.has("taken")) {
        return Err(Message::new("table-no-age").into());
    }
    let rows = table.map(|row| {
        let [case, photo, age, born, taken, name, sex, notes, face, missing_since, missing_from, marks, call] =
            row.cells;
        (
            row.line,
            row.fault,
            Fields { case, photo, age, born, taken, name, sex, notes, face, missing_since, missing_from, marks, call },
        )
    });
    let rows: Vec<_> = rows.collect();
    let dates = rows.iter().flat_map(|(_, _, row)| [&row.born, &row.taken, &row.missing_since]).map(String::as_str);
    let order = order.or_else(|| order_shown(dates, today));
    let row = |(line, fault, fields): (usize, Option<Message>, Fields)| CaseRow {
        line,
        case: fields.case.clone(),
        entry: fault.map_or_else(|| fields.entry(today, order), Err),
        fields,
        order,
    };
    Ok(rows.into_iter().map(row).collect())
}

pub(super) fn text(cell: &str) -> std::result::Result<String, Message> {
    match cell.chars().count() <= LONGEST_TEXT {
        true => Ok(cleaned(cell)),
        false => Err(Message::new("row-too-long").with("limit", LONGEST_TEXT)),
    }
}

pub(super) fn case_number(cell: &str) -> std::result::Result<String, Message> {
    Some(text(cell)?).filter(|case| !case.is_empty()).ok_or(Message::new("row-no-case"))
}

impl Fields {
    pub fn entry(&self, today: Date, order: Option<DateOrder>) -> std::result::Result<Entry, Message> {
        let (case, photo) = (case_number(&self.case)?, photo_path(&text(&self.photo)?)?);
        let (born, taken) = (date(&self.born, today, order)?, date(&self.taken, today, order)?);
        let number = self.face.trim().parse::<f32>().ok().filter(|number| *number >= 1.0 && number.fract() == 0.0);
        if number.is_none() && !is_blank(&self.face) {
            return Err(Message::new("row-face").with("value", &self.face));
        }
        let details = Details { case, name: text(&self.name)?, sex: sex(&self.sex)?, notes: text(&self.notes)?, born };
        Ok(Entry {
            details,
            photo,
            age: photo_age(&self.age, born, taken)?,
            taken,
            face: number.map(|number| number as usize),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::years;

    #[test]
    fn each_row_gives_an_age_or_a_cause() {
        let sheet = "Case No.;Photo;Age;Date of birth;Taken\nA;a.jpg;;03/04/2010;25/04/2015\nB;b.jpg;4;;\nC;c.jpg;9;01/01/2010;01/01/2012\n\
                     D;d.jpg;;01/01/2010;01/01/2009\n;e.jpg;3;;\nF;f.jpg;;01/01/2010;\n";
        let rows = read_cases(sheet.as_bytes(), Date::constant(2027, 1, 2), None).unwrap();
        let read: Vec<_> =
            rows.iter().map(|row| row.entry.as_ref().map(|entry| years(entry.age)).map_err(Message::key)).collect();
        assert_eq!(
            read,
            [
                Ok(5.1),
                Ok(4.0),
                Err("row-age-conflict"),
                Err("date-before-birth"),
                Err("row-no-case"),
                Err("row-no-age")
            ]
        );
        assert_eq!(rows[0].entry.as_ref().unwrap().details.born, Some(Date::constant(2010, 4, 3)));
    }
}
