//! What each column of a sheet of cases holds: as its heading shows, or as the user says.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::LazyLock;

use super::Column;
use crate::text::{Message, Words, plain, plain_digits};

/// An export puts it before a kept column's heading that would otherwise be understood.
pub(super) const KEPT: &str = "kept: ";
const MOST_PHOTO_COLUMNS: usize = 99;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Case,
    Photo,
    Age,
    Taken,
    Face,
    Relation,
    Name,
    FirstName,
    MiddleName,
    Surname,
    SecondSurname,
    Sex,
    Born,
    Notes,
    Status,
    Found,
    Consent,
    MissingSince,
    MissingFrom,
    Marks,
    Height,
    Hair,
    Eyes,
    Call,
    Estimated,
    /// As text, with the case.
    Keep,
    Ignore,
}

/// Each with its name in the docs, and the list of its other headings.
const UNDERSTOOD: [(Field, &str, &str); 25] = [
    (Field::Case, "case", "column-case"),
    (Field::Photo, "photo", "column-photo"),
    (Field::Age, "age", "column-age"),
    (Field::Taken, "taken", "column-taken"),
    (Field::Face, "face", "column-face"),
    (Field::Relation, "relation", "column-relation"),
    (Field::Name, "name", "column-name"),
    (Field::FirstName, "first name", "column-first-name"),
    (Field::MiddleName, "middle name", "column-middle-name"),
    (Field::Surname, "surname", "column-surname"),
    (Field::SecondSurname, "second surname", "column-second-surname"),
    (Field::Sex, "sex", "column-sex"),
    (Field::Born, "born", "column-born"),
    (Field::Notes, "notes", "column-notes"),
    (Field::Status, "status", "column-status"),
    (Field::Found, "found", "column-found"),
    (Field::Consent, "consent", "column-consent"),
    (Field::MissingSince, "missing since", "column-missing-since"),
    (Field::MissingFrom, "missing from", "column-missing-from"),
    (Field::Marks, "marks", "column-marks"),
    (Field::Height, "height", "column-height"),
    (Field::Hair, "hair", "column-hair"),
    (Field::Eyes, "eyes", "column-eyes"),
    (Field::Call, "call", "column-call"),
    (Field::Estimated, "last estimate", "column-estimated"),
];

static COLUMNS: LazyLock<[Column; UNDERSTOOD.len()]> =
    LazyLock::new(|| UNDERSTOOD.map(|(_, name, id)| Column::translated(name, &Words::new(id))));

impl Field {
    pub fn all() -> impl Iterator<Item = Self> {
        UNDERSTOOD.into_iter().map(|(field, ..)| field).chain([Self::Keep, Self::Ignore])
    }

    pub fn name(self) -> &'static str {
        let known = UNDERSTOOD.iter().find(|(field, ..)| *field == self);
        known.map_or(if self == Self::Keep { "keep" } else { "ignore" }, |(_, name, _)| name)
    }

    /// A row may have it once for each of its photos.
    pub fn is_of_a_photo(self) -> bool {
        matches!(self, Self::Photo | Self::Age | Self::Taken | Self::Face | Self::Relation)
    }

    pub fn is_understood(self) -> bool {
        !matches!(self, Self::Keep | Self::Ignore)
    }

    pub(super) fn of(self, photo: usize) -> Role {
        Role { field: self, photo }
    }
}

/// It displays and parses as `missing since` or `age 2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Role {
    pub field: Field,
    /// Which of a row's photos it is about, from 1.
    pub photo: usize,
}

impl Display for Role {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.field.name())?;
        if self.photo > 1 { write!(out, " {}", self.photo) } else { Ok(()) }
    }
}

impl FromStr for Role {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let named = Field::all().find(|field| plain(field.name()) == plain(text)).map(|field| field.of(1));
        named.or_else(|| numbered(text)).ok_or_else(|| {
            let names: Vec<_> = Field::all().map(Field::name).collect();
            Message::new("table-no-field").quoting("value", text).with("names", names.join(", "))
        })
    }
}

/// From a heading such as "Photo 2" or "Age in photo 2".
fn numbered(heading: &str) -> Option<Role> {
    let (digits, words): (String, String) = plain(&plain_digits(heading)).chars().partition(char::is_ascii_digit);
    let photo = digits.parse().ok().filter(|photo| (1..=MOST_PHOTO_COLUMNS).contains(photo))?;
    field_headed(words).filter(|field| field.is_of_a_photo()).map(|field| field.of(photo))
}

fn field_headed(plain_heading: String) -> Option<Field> {
    let heading = [plain_heading];
    Field::all().zip(&*COLUMNS).find(|(_, column)| !column.places(&heading).is_empty()).map(|(field, _)| field)
}

/// Whether a column with this heading might be read as anything but a kept column of that name.
pub(super) fn has_a_meaning(heading: &str) -> bool {
    heading.starts_with(KEPT) || field_headed(plain(heading)).is_some() || numbered(heading).is_some()
}

/// What the user says that a column holds. It parses as `Heading=field`.
#[derive(Clone, Debug, PartialEq)]
pub struct Mapping {
    pub heading: String,
    pub role: Role,
}

impl FromStr for Mapping {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let (heading, role) = text.rsplit_once('=').unwrap_or((text, ""));
        Ok(Self { heading: heading.trim().to_owned(), role: role.parse()? })
    }
}

/// By which the header is found.
pub(super) fn sought(mappings: &[Mapping]) -> [Column; UNDERSTOOD.len()] {
    std::array::from_fn(|place| {
        let (field, column) = (UNDERSTOOD[place].0, COLUMNS[place].clone());
        let mapped = mappings.iter().filter(|mapping| mapping.role.field == field);
        let column = column.also(mapped.map(|mapping| mapping.heading.as_str()));
        match field {
            Field::Case => column.required(),
            Field::Photo => column.also(["photo 1", "foto 1"]).required(),
            _ => column,
        }
    })
}

pub struct Layout {
    /// In the sheet's order. No two have the same heading.
    pub columns: Vec<Mapping>,
    /// Why the rows can't be read until the user says more.
    pub problem: Option<Message>,
}

/// An empty heading becomes its column's number, and a repeated one gets that number after it.
fn distinct(headings: &[String]) -> Vec<String> {
    let mut seen = HashSet::new();
    let named = |(heading, number): (&String, usize)| {
        let mut name = heading.clone();
        while name.is_empty() || !seen.insert(name.clone()) {
            name = format!("{name} #{number}").trim_start().to_owned();
        }
        name
    };
    headings.iter().zip(1..).map(named).collect()
}

impl Layout {
    pub(super) fn of(written: &[String], mappings: &[Mapping]) -> Self {
        let (headings, mut problem) = (distinct(written), None);
        let mut roles: Vec<Option<Role>> = vec![None; headings.len()];
        for Mapping { heading, role } in mappings {
            let alike = || headings.iter().position(|other| plain(other) == plain(heading));
            match headings.iter().position(|other| other == heading).or_else(alike) {
                None => problem = Some(Message::new("table-missing-column").quoting("name", heading)),
                Some(_) if role.field.is_understood() && roles.contains(&Some(*role)) => {
                    problem = Some(Message::new("table-doubled-field").with("name", role));
                }
                Some(place) => roles[place] = Some(*role),
            }
        }
        let said = roles.clone();
        let open = |(heading, role): (&String, &Option<Role>)| role.map_or_else(|| plain(heading), |_| String::new());
        let unsaid: Vec<_> = written.iter().zip(&said).map(open).collect();
        let numbers: Vec<_> = unsaid.iter().map(|heading| numbered(heading)).collect();
        // Beside "Photo", "Photo 1" is the second.
        let has_bare_photo = !COLUMNS[1].places(&unsaid).is_empty();
        let shift = usize::from(has_bare_photo && numbers.contains(&Some(Field::Photo.of(1))));
        for (place, role) in numbers.into_iter().enumerate() {
            let role = role.map(|role| role.field.of(role.photo + shift));
            roles[place] = roles[place].or(role.filter(|role| !roles.contains(&Some(*role))));
        }
        for (field, column) in Field::all().zip(&*COLUMNS) {
            let places = column.places(&unsaid);
            if let Some(first) = places.first().filter(|_| !roles.contains(&Some(field.of(1)))) {
                roles[*first] = Some(field.of(1));
                let doubled = Message::new("table-doubled-column").with("name", field.name());
                problem = problem.or((places.len() > 1).then_some(doubled));
            }
        }
        let has_its_photo = |role: &Role| role.photo == 1 || roles.contains(&Some(Field::Photo.of(role.photo)));
        let column = |(place, heading): (usize, String)| Mapping {
            heading,
            role: said[place].or(roles[place].filter(has_its_photo)).unwrap_or(Field::Keep.of(1)),
        };
        let layout = Self { columns: headings.into_iter().enumerate().map(column).collect(), problem: None };
        Self { problem: problem.or_else(|| layout.lack()), ..layout }
    }

    fn lack(&self) -> Option<Message> {
        let has = |field: Field, photo| self.place(field.of(photo)).is_some();
        let has_age = |photo: &usize| has(Field::Age, *photo) || has(Field::Born, 1) && has(Field::Taken, *photo);
        let photos = self.photos();
        match self.place(Field::Case.of(1)) {
            None => Some(Message::new("table-missing-column").with("name", Field::Case.name())),
            Some(_) => (!photos.is_empty() && !photos.iter().any(has_age)).then(|| Message::new("table-no-age")),
        }
    }

    /// What a user may choose from, with room for one more photo than there is.
    pub fn possible_roles(&self) -> impl Iterator<Item = Role> {
        let photos = self.columns.iter().map(|column| column.role.photo).max().unwrap_or(1) + 1;
        let of_photo = |photo| Field::all().filter(|field| field.is_of_a_photo()).map(move |field| field.of(photo));
        Field::all().map(|field| field.of(1)).chain((2..=photos.min(MOST_PHOTO_COLUMNS)).flat_map(of_photo))
    }

    pub(super) fn place(&self, role: Role) -> Option<usize> {
        self.columns.iter().position(|column| column.role == role)
    }

    /// The numbers of the photos that a row can have.
    pub(super) fn photos(&self) -> Vec<usize> {
        let roles = self.columns.iter().map(|column| column.role);
        let mut photos: Vec<_> = roles.filter(|role| role.field == Field::Photo).map(|role| role.photo).collect();
        photos.sort_unstable();
        photos
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn roles(headings: &str, mappings: &[&str]) -> String {
        let headings: Vec<_> = headings.split(',').map(String::from).collect();
        let mappings: Vec<_> = mappings.iter().map(|mapping| mapping.parse().unwrap()).collect();
        let Layout { columns, problem } = Layout::of(&headings, &mappings);
        let roles: Vec<_> = columns.iter().map(|column| column.role.to_string()).collect();
        problem.map_or(roles.join(","), |problem| problem.key().to_owned())
    }

    #[test]
    fn a_heading_or_the_user_gives_each_column_one_role() {
        for (headings, mappings, expected) in [
            ("ID,Photo 1,Age in photo 1,Photo 2,Photo 2 date,Age", &[][..], "case,photo,age,photo 2,taken 2,keep"),
            ("caso,foto,edad,Foto 2,Edad foto 2,Edad 3", &[], "case,photo,age,photo 2,age 2,keep"),
            ("رقم الحالة,الصورة,العمر,الصورة ٢,العمر ٢", &[], "case,photo,age,photo 2,age 2"),
            ("case,photo,age,photo 1,age 1,Photo 2019", &[], "case,photo,age,photo 2,age 2,keep"),
            (
                "Nr,ID,Pic,Then,Status",
                &["nr=case", "Pic=photo", "Then=Age", "Status=ignore"],
                "case,keep,photo,age,ignore",
            ),
            ("case,photo,age,photo,age", &[], "table-doubled-column"),
            ("case,photo,age,photo,age", &["photo #4=photo 2", "age #5=age 2"], "case,photo,age,photo 2,age 2"),
            ("case,a,b", &["a=name", "b=name"], "table-doubled-field"),
            ("case,a", &["b=name"], "table-missing-column"),
            ("case,photo,born", &[], "table-no-age"),
            ("case,name,", &[], "case,name,keep"),
        ] {
            assert_eq!(roles(headings, mappings), expected);
        }
    }
}
