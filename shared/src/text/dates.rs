//! Dates as people and spreadsheets write them, and the ages that they give.

use jiff::Span;
use jiff::civil::Date;
use serde::Deserialize;

use super::{Message, OLDEST};

/// Which comes first in a date such as 03/04/2010.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, strum::EnumString, strum::Display)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum DateOrder {
    Dmy,
    Mdy,
}

/// In this computer's time zone.
#[cfg(not(target_family = "wasm"))]
pub fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

/// What a cell can mean with the day first, and with the month first. They are equal if it is not ambiguous.
fn readings(cell: &str, today: Date) -> [Option<Date>; 2] {
    let spaced = super::cells::plain_digits(cell).replace(['/', '.', '-', ',', '年', '月', '日'], " ");
    let is_weekday = |word: &&str| ["%a", "%A"].iter().any(|format| jiff::fmt::strtime::parse(format, word).is_ok());
    let words = spaced.split_whitespace().filter(|word| !is_weekday(word) && *word != "of");
    // Without a time of day, or an ordinal's ending.
    let words = words.take(3).map(|word| match word.find(|letter: char| !letter.is_ascii_digit()) {
        Some(end @ 1..) => &word[..end],
        _ if word.eq_ignore_ascii_case("sept") => "sep",
        _ => word,
    });
    let words: Vec<_> = words.collect();
    let text = words.join(" ");
    let first_of = |formats: &[&str]| formats.iter().find_map(|format| Date::strptime(format, &text).ok());
    let with_year = |order: &str| match words[2].len() {
        4 => Date::strptime(format!("{order} %Y"), &text).ok(),
        2 => {
            let date = Date::strptime(format!("{order} %y"), &text).ok()?;
            let in_century = |century: i16| date.with().year(century + date.year() % 100).build().ok();
            in_century(2000).filter(|date| *date <= today).or_else(|| in_century(1900))
        }
        _ => None,
    };
    let only = match words[..] {
        [digits] if digits.len() == 8 => first_of(&["%Y%m%d"]),
        // A spreadsheet's count of days, which shows when a cell has lost its format.
        [days] if days.len() == 5 => days
            .parse::<i32>()
            .ok()
            .and_then(|days| Date::constant(1899, 12, 30).checked_add(Span::new().days(days)).ok()),
        [year, _, _] if year.len() == 4 && year.parse::<u16>().is_ok() => {
            first_of(&["%Y %m %d", "%Y %b %d", "%Y %B %d"])
        }
        [_, _, _] => match ["%d %b", "%d %B", "%b %d", "%B %d"].into_iter().find_map(with_year) {
            None => return ["%d %m", "%m %d"].map(with_year),
            named => named,
        },
        _ => None,
    };
    [only; 2]
}

/// The order that a table's dates show, if some can be read only one way and none only the other.
pub(crate) fn order_shown<'a>(cells: impl Iterator<Item = &'a str>, today: Date) -> Option<DateOrder> {
    let mut shown = cells.filter_map(|cell| match readings(cell, today) {
        [Some(_), None] => Some(DateOrder::Dmy),
        [None, Some(_)] => Some(DateOrder::Mdy),
        _ => None,
    });
    shown.next().filter(|first| shown.all(|other| other == *first))
}

/// `None` for an empty cell.
pub fn date(cell: &str, today: Date, order: Option<DateOrder>) -> Result<Option<Date>, Message> {
    let fault = |key| Message::new(key).with("value", cell);
    if super::cells::is_blank(cell) {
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
    match date.filter(|date| date.year() >= 1900) {
        None => Err(fault("date-unreadable")),
        Some(date) if date > today => Err(fault("date-future")),
        date => Ok(date),
    }
}

/// In years, whole on each birthday.
pub(crate) fn age_on(born: Date, day: Date) -> Result<f32, Message> {
    let years = born.until(day).and_then(|span| span.total((jiff::Unit::Year, born))).ok().map(|years| years as f32);
    let impossible = || Message::new("date-before-birth").with("taken", day).with("born", born);
    years.filter(|years| (0.0..=OLDEST).contains(years)).ok_or_else(impossible)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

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
            "%-d %B %Y",
            "%B %-dth, %Y",
            "%A, %b %-d, %Y",
        ];
        let ordered =
            [("%d/%m/%Y", DateOrder::Dmy), ("%-d.%-m.%y", DateOrder::Dmy), ("%-m/%-d/%Y 1:00 PM", DateOrder::Mdy)];
        for _ in 0..300 {
            let day = TODAY.checked_sub(Span::new().days(rng.random_range(0..25_000))).unwrap();
            for (format, order) in plain
                .map(|format| (format, None))
                .into_iter()
                .chain(ordered.map(|(format, order)| (format, Some(order))))
            {
                let cell = day.strftime(format).to_string();
                assert_eq!(date(&cell, TODAY, order), Ok(Some(day)), "{cell}");
                assert!(
                    date(&cell, TODAY, None)
                        .map_or_else(|fault| fault.key() == "date-ambiguous", |read| read == Some(day)),
                    "{cell}"
                );
            }
        }
        assert_eq!(date("40179", TODAY, None), Ok(Some(Date::constant(2010, 1, 1))));
    }

    #[test]
    fn a_doubtful_date_is_refused_with_its_cause() {
        let causes = [
            ("03/04/2010", "ambiguous"),
            ("2010-02-30", "unreadable"),
            ("2010", "unreadable"),
            ("2030-01-01", "future"),
            ("é é é", "unreadable"),
        ];
        for (cell, cause) in causes {
            assert_eq!(date(cell, TODAY, None).unwrap_err().key(), format!("date-{cause}"));
        }
        assert_eq!(order_shown(["03/04/2010", "25/04/2010"].into_iter(), TODAY), Some(DateOrder::Dmy));
        assert_eq!(order_shown(["04/25/2010", "25/04/2010"].into_iter(), TODAY), None);
    }

    #[test]
    fn an_age_is_whole_on_the_birthday() {
        assert_eq!(age_on(Date::constant(2009, 1, 2), TODAY), Ok(18.0));
        assert!(
            age_on(Date::constant(2009, 1, 3), TODAY).unwrap() < 18.0
                && age_on(TODAY, Date::constant(2026, 1, 1)).is_err()
        );
    }
}
