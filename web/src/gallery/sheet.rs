//! A sheet of cases, whose rows wait for their photos.

use serde::{Deserialize, Serialize};
use stillyou::Error;
use stillyou::cases::{
    CaseRow, CaseSheet, ChosenPhoto, Entry, Fields, Mapping, find_chosen_photos, photo_path, read_mapped_cases,
};
use stillyou::text::{DateOrder, excerpt};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::locale::{Words, today, words};
use crate::thrown::Result;

#[wasm_bindgen]
pub struct Sheet(CaseSheet);

/// What the user says of a sheet.
#[derive(Deserialize, Tsify)]
pub struct SheetReading {
    #[tsify(optional)]
    order: Option<DateOrder>,
    /// Each as `Heading=field`.
    columns: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct SheetPreview {
    /// What the file left open, and how it was taken.
    assumed: Vec<Words>,
    problem: Option<Words>,
    columns: Vec<SheetColumn>,
    /// What a column can be said to hold.
    roles: Vec<RoleView>,
}

#[derive(Serialize, Tsify)]
struct SheetColumn {
    heading: String,
    role: String,
}

#[derive(Serialize, Tsify)]
struct RoleView {
    role: String,
    field: &'static str,
    photo: usize,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SheetRow {
    line: usize,
    case: String,
    photo: String,
    file: RowFile,
    /// Why the row can't be used.
    cause: Option<Words>,
    ambiguous_date: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum RowFile {
    /// The row names no photo.
    None,
    Missing,
    Ambiguous,
    /// Its path among the chosen files.
    Found(String),
}

#[wasm_bindgen]
impl Sheet {
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8], reading: Ts<SheetReading>) -> Result<Sheet> {
        let SheetReading { order, columns } = reading.to_rust()?;
        let mappings: Vec<Mapping> =
            columns.iter().map(|column| column.parse()).collect::<std::result::Result<_, _>>()?;
        Ok(Self(read_mapped_cases(file, today(), order, &mappings)?))
    }

    pub fn preview(&self) -> Result<Ts<SheetPreview>> {
        let CaseSheet { assumed, layout, .. } = &self.0;
        let column =
            |Mapping { heading, role }: &Mapping| SheetColumn { heading: heading.clone(), role: role.to_string() };
        let roles = layout.possible_roles().map(|role| RoleView {
            role: role.to_string(),
            field: role.field.name(),
            photo: role.photo,
        });
        let preview = SheetPreview {
            assumed: assumed.iter().map(words).collect(),
            problem: layout.problem.as_ref().map(words),
            columns: layout.columns.iter().map(column).collect(),
            roles: roles.collect(),
        };
        Ok(preview.into_ts()?)
    }

    /// For a form in which the row can be mended.
    pub fn fields(&self, row: usize) -> Result<Ts<Fields>> {
        Ok(self.row(row)?.standalone_fields(today()).into_ts()?)
    }

    /// `chosen` are the paths of the files that the user chose, and `own_path` is the sheet's among them.
    pub fn rows(&self, chosen: Vec<String>, own_path: &str) -> Result<Vec<Ts<SheetRow>>> {
        self.0.layout.problem.clone().map_or(Ok(()), Err)?;
        // A row that can't be used still has its claim, so that its photo goes to no other.
        let photos: Vec<_> = self.0.rows.iter().map(|row| photo_path(&row.fields.photo).unwrap_or_default()).collect();
        let [wanted, paths] = [&photos, &chosen].map(|paths| paths.iter().map(String::as_str).collect::<Vec<_>>());
        let files = find_chosen_photos(&wanted, &paths, own_path);
        let views = self.0.rows.iter().zip(photos).zip(files).map(|((row, photo), file)| SheetRow {
            line: row.line,
            case: excerpt(&row.fields.case),
            photo: excerpt(&photo),
            file: match file {
                _ if row.entry.as_ref().map_or(photo.is_empty(), |entry| !entry.has_photo()) => RowFile::None,
                ChosenPhoto::Found(place) => RowFile::Found(chosen[place].clone()),
                ChosenPhoto::Missing => RowFile::Missing,
                ChosenPhoto::Ambiguous => RowFile::Ambiguous,
            },
            cause: row.entry.as_ref().err().map(words),
            ambiguous_date: row.has_ambiguous_date(today()),
        });
        views.map(|view| Ok(view.into_ts()?)).collect()
    }
}

impl Sheet {
    fn row(&self, row: usize) -> Result<&CaseRow> {
        Ok(self.0.rows.get(row).ok_or_else(|| Error::Storage("the sheet has changed since it was read".into()))?)
    }

    pub(super) fn entry(&self, row: usize) -> Result<Entry> {
        Ok(self.row(row)?.entry.clone()?)
    }
}
