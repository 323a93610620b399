//! Finds a table's header, whatever stands above it and whatever separates its cells, and reads the rows.

use std::borrow::Cow;
use std::io::Cursor;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use csv::{ReaderBuilder, StringRecord};
use unicode_normalization::UnicodeNormalization;

use crate::text::{Message, Result, cleaned};

/// How far down the header may be.
const TITLE_ROWS: usize = 50;

pub struct Column {
    /// The documented name, then others that people give the column. Case, spaces and punctuation don't count.
    pub names: &'static [&'static str],
    pub required: bool,
}

impl Column {
    pub const fn required(names: &'static [&'static str]) -> Self {
        Self { names, required: true }
    }

    pub const fn optional(names: &'static [&'static str]) -> Self {
        Self { names, required: false }
    }

    /// The places of the best name that the header has.
    fn places(&self, header: &[String]) -> Vec<usize> {
        let places = |name: &&str| (0..header.len()).filter(|place| header[*place] == plain(name)).collect::<Vec<_>>();
        self.names.iter().map(places).find(|places| !places.is_empty()).unwrap_or_default()
    }
}

/// The rows under a header, each with the `N` cells that were asked for.
pub struct Table<const N: usize> {
    reader: csv::Reader<Cursor<String>>,
    header: Vec<String>,
    names: [&'static str; N],
    places: [Option<usize>; N],
    /// The last row's line, and the byte at which it starts.
    counted: (usize, usize),
}

pub struct Row<const N: usize> {
    /// The line of the file on which the row starts.
    pub line: usize,
    /// Trimmed; empty where the table lacks the column.
    pub cells: [String; N],
    /// Why the cells can't be trusted, if they can't.
    pub fault: Option<Message>,
}

fn plain(name: &str) -> String {
    name.nfkd().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn reader<T: AsRef<[u8]>>(text: T, separator: u8) -> csv::Reader<Cursor<T>> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(Cursor::new(text))
}

fn text_of(file: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(file, true);
    detector.guess(None, Utf8Detection::Allow).decode(file).0
}

impl<const N: usize> Table<N> {
    pub fn open(file: &[u8], columns: &[Column; N]) -> Result<Self> {
        if file.starts_with(b"PK\x03\x04") || file.starts_with(b"\xD0\xCF\x11\xE0") {
            return Err(Message::new("table-workbook").into());
        }
        let text = text_of(file).replace("\r\n", "\n").replace('\r', "\n");
        let candidates = b",;\t|".iter().flat_map(|separator| {
            let records = reader(&text, *separator).into_records().take(TITLE_ROWS).flatten();
            records.enumerate().map(|(above, record)| (*separator, above, record.iter().map(plain).collect::<Vec<_>>()))
        });
        let known = |header: &[String]| columns.iter().filter(|column| !column.places(header).is_empty()).count();
        let best = candidates.min_by_key(|(_, above, header)| (N - known(header), *above));
        let (separator, above, mut header) = best.ok_or(Message::new("table-empty"))?;
        let mut places = [None; N];
        for (column, place) in columns.iter().zip(&mut places) {
            let name = column.names[0];
            match column.places(&header)[..] {
                [] if column.required => return Err(Message::new("table-missing-column").with("name", name).into()),
                [] => {}
                [only] => *place = Some(only),
                _ => return Err(Message::new("table-doubled-column").with("name", name).into()),
            }
        }
        header.truncate(header.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1));
        let mut reader = reader(text, separator);
        reader.records().nth(above);
        Ok(Self { reader, header, names: columns.each_ref().map(|column| column.names[0]), places, counted: (1, 0) })
    }

    /// By the column's documented name.
    pub fn has(&self, name: &str) -> bool {
        self.names.iter().zip(self.places).any(|(known, place)| *known == name && place.is_some())
    }
}

impl<const N: usize> Iterator for Table<N> {
    type Item = Row<N>;

    fn next(&mut self) -> Option<Row<N>> {
        let mut record = StringRecord::new();
        loop {
            let start = self.reader.position().byte() as usize;
            if !self.reader.read_record(&mut record).expect("text in memory can be read") {
                return None;
            }
            let text = self.reader.get_ref().get_ref().as_bytes();
            let raw = &text[start..self.reader.position().byte() as usize];
            let start = start + raw.iter().take_while(|byte| **byte == b'\n').count();
            let count = |bytes: &[u8], wanted: u8| bytes.iter().filter(|byte| **byte == wanted).count();
            self.counted = (self.counted.0 + count(&text[self.counted.1..start], b'\n'), start);

            let cells: Vec<_> = record.iter().map(cleaned).collect();
            let repeats_header =
                cells.len() >= self.header.len() && cells.iter().zip(&self.header).all(|(a, b)| plain(a) == *b);
            if repeats_header || cells.iter().all(String::is_empty) {
                continue;
            }
            let fault = if count(raw, b'"') % 2 == 1 && count(raw.trim_ascii(), b'\n') > 0 {
                Some("row-open-quote")
            } else if cells.iter().skip(self.header.len()).any(|cell| !cell.is_empty()) {
                Some("row-extra-cells")
            } else {
                None
            };
            let cells = self.places.map(|place| place.and_then(|place| cells.get(place).cloned()).unwrap_or_default());
            return Some(Row { line: self.counted.0, cells, fault: fault.map(Message::new) });
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    const COLUMNS: [Column; 3] =
        [Column::required(&["photo"]), Column::required(&["age"]), Column::optional(&["name"])];

    fn rows(file: &[u8]) -> Vec<Row<3>> {
        Table::open(file, &COLUMNS).unwrap().collect()
    }

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let mut rng = rand::rngs::StdRng::seed_from_u64(1);
        let expected = [["a.jpg", "5", "Zoë Müller, née García"], ["b;c.jpg", "12", "José \"Pepe\" Muñoz"]];
        for _ in 0..200 {
            let mut writer = csv::WriterBuilder::new();
            let end = [csv::Terminator::CRLF, csv::Terminator::Any(b'\n'), csv::Terminator::Any(b'\r')];
            writer.delimiter(*b",;\t|".choose(&mut rng).unwrap()).terminator(*end.choose(&mut rng).unwrap());
            let mut writer = writer.flexible(true).from_writer(Vec::new());
            if rng.random() {
                writer.write_record(["Photo list, by age", "", ""]).unwrap();
            }
            writer
                .write_record(if rng.random() { ["photo", "age", "name"] } else { [" Photo", "AGE ", "Name:"] })
                .unwrap();
            for row in expected {
                writer.write_record(row).unwrap();
                writer.write_record(vec![""; rng.random_range(2..5)]).unwrap();
            }
            let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            let file: Vec<u8> = match rng.random_range(0..4) {
                0 => text.into(),
                1 => format!("\u{FEFF}{}", text.nfd()).into(),
                2 => encoding_rs::WINDOWS_1252.encode(&text).0.into(),
                _ => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            };
            assert_eq!(rows(&file).into_iter().map(|row| row.cells).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn rows_know_their_line_and_their_faults() {
        let rows = rows(b"title\n\nphoto,age,name\n\na,1,\"two\nlines\"\nb,2,Smith, Jo\nc,3,\"open\nd,4,x\n");
        let seen: Vec<_> = rows.iter().map(|row| (row.line, row.fault.is_some())).collect();
        assert_eq!(seen, [(5, false), (7, true), (8, true)]);
    }

    #[test]
    fn a_missing_or_doubled_column_is_named() {
        for (file, cause) in
            [("photo,name\n", "no column named “age”"), ("photo,age,Age\n", "Two columns"), ("", "empty")]
        {
            assert!(Table::open(file.as_bytes(), &COLUMNS).err().unwrap().to_string().contains(cause));
        }
    }
}
