//! Dates as people and spreadsheets write them.

use std::sync::LazyLock;

use jiff::Span;
use jiff::civil::Date;
use serde::Deserialize;

use super::cells::{HEDGES, runs};
use super::{Message, Period, Words, is_blank, plain_digits, plain_words};

/// Which comes first in a date such as 03/04/2010.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, strum::EnumString, strum::Display)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum DateOrder {
    Dmy,
    Mdy,
}

/// A spreadsheet keeps a date as its count of days from this one.
const DAY_ZERO: Date = Date::constant(1899, 12, 30);
const EARLIEST_YEAR: i16 = 1900;

/// Each list is whole years of names, from January.
static MONTHS: [Words; 2] = [Words::new("date-months"), Words::new("words-other-months")];
static FILLERS: Words = Words::new("words-in-date");

/// In this computer's time zone.
#[cfg(not(target_family = "wasm"))]
pub fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

#[derive(Clone, Copy)]
enum Part<'a> {
    Digits(&'a str),
    Month(i8),
    Other,
}

/// From its name in any language, or from a start of it that no other month has.
fn month_named(name: &str) -> Option<i8> {
    static NAMES: LazyLock<Vec<(&String, i8)>> =
        LazyLock::new(|| MONTHS.iter().flat_map(|names| names.all().iter().zip((1..=12).cycle())).collect());
    let is_meant = |known: &str| known == name || name.chars().count() >= 3 && known.starts_with(name);
    let mut months = NAMES.iter().filter(|(known, _)| is_meant(known)).map(|(_, month)| *month);
    months.next().filter(|first| months.all(|other| other == *first))
}

/// The first three, since a time of day may follow.
fn parts(text: &str) -> Vec<Part<'_>> {
    let is_weekday = |word: &str| ["%a", "%A"].iter().any(|format| jiff::fmt::strtime::parse(format, word).is_ok());
    let part = |run| {
        if str::starts_with(run, |letter: char| letter.is_ascii_digit()) {
            return Some(Part::Digits(run));
        }
        let name: String =
            plain_words(run).filter(|word| !(FILLERS.has(word) || HEDGES.has(word) || is_weekday(word))).collect();
        (!name.is_empty()).then(|| month_named(&name).map_or(Part::Other, Part::Month))
    };
    runs(text, |letter| letter.is_ascii_digit()).filter_map(part).take(3).collect()
}

/// What a cell can mean with the day first, and with the month first. They are equal if it is not ambiguous.
fn readings(cell: &str, today: Date) -> [Option<Period>; 2] {
    use Part::{Digits, Month};
    let text = plain_digits(cell);
    let number = |part| match part {
        Digits(digits) if digits.len() <= 2 => digits.parse().ok(),
        Month(month) => Some(month),
        _ => None,
    };
    let day_of = |year: &str, month, day| {
        let in_century =
            |century: i16| Date::new(century + year.parse::<i16>().ok()?, number(month)?, number(day)?).ok();
        match year.len() {
            4 => in_century(0),
            2 => in_century(2000).filter(|date| *date <= today).or_else(|| in_century(1900)),
            _ => None,
        }
    };
    let (day, first) = (|year, month, day| day_of(year, month, day).map(Period::from), Digits("1"));
    let only = match parts(&text)[..] {
        [Digits(digits), ..] if digits.len() == 8 => day(&digits[..4], Digits(&digits[4..6]), Digits(&digits[6..])),
        // A cell that has lost its format shows its count of days, with the time as a fraction.
        [Digits(days)] | [Digits(days), Digits(_)] if days.len() == 5 => days
            .parse::<i32>()
            .ok()
            .and_then(|days| DAY_ZERO.checked_add(Span::new().days(days)).ok())
            .map(Period::from),
        [Digits(year)] | [Digits(year), Digits("0" | "00")] if year.len() == 4 => {
            day_of(year, first, first).map(Period::year_of)
        }
        [Digits(year), month] | [month, Digits(year)] if year.len() == 4 => {
            day_of(year, month, first).map(Period::month_of)
        }
        // As spreadsheets show a month. "June 14" may be a day with no year.
        [month @ Month(_), Digits(year)] if text.contains(['-', '/', '\'']) => {
            day_of(year, month, first).map(Period::month_of)
        }
        [Digits(year), month, date @ Digits(_)] if year.len() == 4 => day(year, month, date),
        [date @ Digits(_), month @ Month(_), Digits(year)] | [month @ Month(_), date @ Digits(_), Digits(year)] => {
            day(year, month, date)
        }
        [a @ Digits(_), b @ Digits(_), Digits(year)] => return [day(year, b, a), day(year, a, b)],
        _ => None,
    };
    [only; 2]
}

/// The order that a table's dates show, and the first that shows it, if some can be read only one way and none only
/// the other.
pub(crate) fn order_shown<'a>(cells: impl Iterator<Item = &'a str>, today: Date) -> Option<(DateOrder, &'a str)> {
    let mut shown = cells.filter_map(|cell| match readings(cell, today) {
        [Some(_), None] => Some((DateOrder::Dmy, cell)),
        [None, Some(_)] => Some((DateOrder::Mdy, cell)),
        _ => None,
    });
    shown.next().filter(|first| shown.all(|other| other.0 == first.0))
}

/// Whether a spreadsheet has taken a year, such as 2010, for a count of days.
fn was_a_year(date: Period, today: Date) -> bool {
    let [earliest, latest] = [EARLIEST_YEAR, today.year()].map(|days| DAY_ZERO.saturating_add(Span::new().days(days)));
    (Period::from(earliest)..=latest.into()).contains(&date)
}

/// `None` for an empty cell.
pub fn date(cell: &str, today: Date, order: Option<DateOrder>) -> Result<Option<Period>, Message> {
    let fault = |key| Message::new(key).quoting("value", cell);
    if is_blank(cell) {
        return Ok(None);
    }
    let date = match (readings(cell, today), order) {
        ([Some(day_first), Some(month_first)], None) if day_first != month_first => {
            return Err(fault("date-ambiguous"));
        }
        ([day_first, month_first], None) => day_first.or(month_first),
        ([day_first, _], Some(DateOrder::Dmy)) => day_first,
        ([_, month_first], Some(DateOrder::Mdy)) => month_first,
    };
    match date {
        None => Err(fault("date-unreadable")),
        Some(date) if date.year() < EARLIEST_YEAR => Err(fault("date-too-early").with("year", EARLIEST_YEAR)),
        Some(date) if Period::from(today).is_before(date) => Err(fault("date-future")),
        Some(date) if was_a_year(date, today) => Err(fault("date-was-year")),
        date => Ok(date),
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::text::Language;

    const TODAY: Date = Date::constant(2027, 1, 2);

    #[test]
    fn every_spelling_gives_the_same_day() {
        let mut rng = rand::rngs::StdRng::seed_from_u64(1);
        let plain = [
            "%F",
            "%Y/%m/%d",
            "%Y.%-m.%-d",
            "%Y%m%d",
            "%F 00:00:00",
            "%FT10:30:00Z",
            "%d-%b-%y",
            "%d%b%Y",
            "%-d %B %Y",
            "%B %-dth, %Y",
            "%A, %b %-d, %Y",
            "%Y年%-m月%-d日",
        ];
        let ordered =
            [("%d/%m/%Y", DateOrder::Dmy), ("%-d.%-m.%y", DateOrder::Dmy), ("%-m/%-d/%Y 1:00 PM", DateOrder::Mdy)];
        for _ in 0..300 {
            let day = TODAY.checked_sub(Span::new().days(rng.random_range(0..25_000))).unwrap();
            let spelled = |format| day.strftime(format).to_string();
            let cells =
                plain.map(spelled).into_iter().chain(Language::all().map(|language| Period::from(day).words(language)));
            for (cell, order) in
                cells.map(|cell| (cell, None)).chain(ordered.map(|(format, order)| (spelled(format), Some(order))))
            {
                assert_eq!(date(&cell, TODAY, order), Ok(Some(day.into())), "{cell}");
                assert!(
                    date(&cell, TODAY, None)
                        .map_or_else(|fault| fault.key() == "date-ambiguous", |read| read == Some(day.into())),
                    "{cell}"
                );
            }
        }
    }

    #[test]
    fn a_date_is_as_exact_as_it_was_written() {
        for (expected, cells) in [
            ("2010-01-01", &["40179", "40179.0", "40179,75"][..]),
            (
                "2010-04-25",
                &["25\u{200F}/04\u{200F}/2010", "٢٥ نيسان ٢٠١٠", "২৫/০৪/২০১০", "25-abr.-10", "25th of Apr 2010"],
            ),
            ("2010-03", &["March 2010", "Mar-10", "03/2010", "2010-03", "marzo de 2010", "मार्च २०१०", "آذار 2010"]),
            ("2010-11", &["تشرين الثاني 2010"]),
            ("2010", &["2010", "2010.0", "c. 2010", "~2010", "2010?", "aprox. 2010", "حوالي ٢٠١٠"]),
            ("2027", &["2027"]),
        ] {
            for cell in cells {
                assert_eq!(date(cell, TODAY, None), Ok(expected.parse().ok()), "{cell}");
            }
        }
    }

    #[test]
    fn a_doubtful_date_is_refused_with_its_cause() {
        for (cause, cells) in [
            ("ambiguous", &["03/04/2010"][..]),
            ("unreadable", &["2010-02-30", "14-Jun", "June 14", "2009-2010", "before 2010", "é é é", "5"]),
            ("too-early", &["0210", "0210-06-16", "1899-12-31"]),
            ("future", &["2030-01-01", "2027-02"]),
            ("was-year", &["1905-07-02", "2 July 1905"]),
        ] {
            for cell in cells {
                assert_eq!(date(cell, TODAY, None).unwrap_err().key(), format!("date-{cause}"), "{cell}");
            }
        }
        assert_eq!(order_shown(["03/04/2010", "25/04/2010"].into_iter(), TODAY), Some((DateOrder::Dmy, "25/04/2010")));
        assert_eq!(order_shown(["04/25/2010", "25/04/2010"].into_iter(), TODAY), None);
    }
}
