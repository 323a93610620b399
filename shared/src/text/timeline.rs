//! The ages and dates of one child, and the one check that they can all be true.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{DateOrder, Message, OLDEST, Period, age, date, is_blank, years};

/// How far a written age may be from what the dates give. Ages are often rounded or guessed.
const AGE_SLACK: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhotoAge {
    pub age: f32,
    pub taken: Option<Period>,
}

#[derive(Clone, Debug, Default)]
pub struct Timeline {
    pub born: Option<Period>,
    pub photos: Vec<PhotoAge>,
    pub missing_since: Option<Period>,
}

/// The youngest and the oldest that someone can have been in a photo.
fn dated_ages(born: Period, taken: Period) -> Result<[f32; 2], Message> {
    match born.years_until(taken) {
        [youngest, oldest] if oldest >= 0.0 && youngest <= OLDEST => Ok([youngest.max(0.0), oldest.min(OLDEST)]),
        _ => Err(Message::new("date-before-birth").with("taken", taken).with("born", born)),
    }
}

impl PhotoAge {
    /// From the dates as far as they tell it. A written age must agree with them.
    pub(crate) fn read(written: &str, born: Option<Period>, taken: Option<Period>) -> Result<Self, Message> {
        let age = match born.zip(taken) {
            Some((born, taken)) if is_blank(written) => dated_ages(born, taken).map(|[low, high]| low.midpoint(high)),
            _ => age(written),
        };
        let photo = Self { age: age?, taken };
        photo.check(born)?;
        photo.dated_from(born)
    }

    /// With the nearest age that the dates allow.
    pub(crate) fn dated_from(self, born: Option<Period>) -> Result<Self, Message> {
        let Some((born, taken)) = born.zip(self.taken) else { return Ok(self) };
        let [youngest, oldest] = dated_ages(born, taken)?;
        Ok(Self { age: self.age.clamp(youngest, oldest), ..self })
    }

    fn check(self, born: Option<Period>) -> Result<(), Message> {
        let dated = self.dated_from(born)?.age;
        if (self.age - dated).abs() <= AGE_SLACK {
            return Ok(());
        }
        Err(Message::new("row-age-conflict").with("age", years(self.age)).with("dated", years(dated)))
    }
}

/// A date on which the age is known: the birth, or else a photo's.
#[derive(Clone, Copy)]
struct Anchor {
    on: Period,
    age: f32,
    slack: f32,
}

impl Anchor {
    /// The youngest and the oldest that they can be then.
    fn ages_at(self, then: Period) -> [f32; 2] {
        let [fewest, most] = self.on.years_until(then);
        [self.age + fewest - self.slack, self.age + most + self.slack]
    }
}

impl Timeline {
    /// From what is given of each of a child's photos. It is checked.
    pub fn written(photos: &[WrittenAges], today: Date, order: Option<DateOrder>) -> Result<Self, Message> {
        let mut all = Self::default();
        for written in photos {
            let told = written.timeline(today, order)?;
            all.born = told.born;
            all.photos.extend(told.photos);
        }
        all.check(today).map(|()| all)
    }

    /// The latest photo's comes last.
    fn anchors(&self) -> Vec<Anchor> {
        if let Some(born) = self.born {
            return vec![Anchor { on: born, age: 0.0, slack: 0.0 }];
        }
        let anchor = |photo: &PhotoAge| Some(Anchor { on: photo.taken?, age: photo.age, slack: AGE_SLACK });
        let mut anchors: Vec<_> = self.photos.iter().filter_map(anchor).collect();
        anchors.sort_by(|a, b| a.on.cmp(&b.on).then(a.age.total_cmp(&b.age)));
        anchors
    }

    /// From the date of birth, or else from the latest dated photo.
    pub fn age_on(&self, day: Date) -> Option<f32> {
        let [youngest, oldest] = Anchor { slack: 0.0, ..*self.anchors().last()? }.ages_at(day.into());
        Some(youngest.max(0.0).midpoint(oldest)).filter(|age| (0.0..=OLDEST).contains(age))
    }

    pub fn check(&self, today: Date) -> Result<(), Message> {
        self.check_since(&Self::default(), today)
    }

    /// Refuses only what is newly wrong, so that a case with an old fault can still be closed or mended.
    pub(crate) fn check_since(&self, before: &Self, today: Date) -> Result<(), Message> {
        let old = before.faults(today);
        self.faults(today).into_iter().find(|fault| !old.contains(fault)).map_or(Ok(()), Err)
    }

    fn faults(&self, today: Date) -> Vec<Message> {
        let mut faults: Vec<_> = self.photos.iter().filter_map(|photo| photo.check(self.born).err()).collect();
        let now: Vec<_> = self.anchors().into_iter().map(|anchor| (anchor, anchor.ages_at(today.into()))).collect();
        let youngest = now.iter().max_by(|a, b| a.1[0].total_cmp(&b.1[0]));
        let oldest = now.iter().min_by(|a, b| a.1[1].total_cmp(&b.1[1]));
        let Some((&(early, [youngest, _]), &(late, [_, oldest]))) = youngest.zip(oldest) else { return faults };

        if youngest > oldest {
            let first = Message::new("age-photos-apart").with("age", years(early.age)).with("taken", early.on);
            faults.push(first.with("other-age", years(late.age)).with("other-taken", late.on));
        }
        // Two dates that bear each other out may be an old case. One alone is a slip of the century.
        let is_borne_out = self.born.is_some() && self.photos.iter().any(|photo| photo.taken.is_some());
        if youngest > OLDEST && !is_borne_out {
            faults.push(Message::new("date-too-old").with("value", early.on).with("limit", OLDEST));
        }
        let unreached = self.photos.iter().filter(|photo| photo.taken.is_none() && photo.age > oldest + AGE_SLACK);
        faults.extend(unreached.map(|photo| {
            Message::new("age-not-reached").with("age", years(photo.age)).with("today", (oldest - late.slack).floor())
        }));
        let unborn = self.missing_since.filter(|since| late.ages_at(*since)[1] < 0.0);
        faults.extend(unborn.map(|since| Message::new("date-missing-before-birth").with("value", since)));
        faults
    }
}

/// What a user gives of one photo. Any of it may be empty.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct WrittenAges {
    /// In the photo.
    pub age: String,
    pub born: String,
    pub taken: String,
}

/// In years. Each is `None` if what was written does not tell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Ages {
    pub in_photo: Option<f32>,
    pub today: Option<f32>,
}

impl WrittenAges {
    /// Checked. It has the photo if its age is told.
    pub fn timeline(&self, today: Date, order: Option<DateOrder>) -> Result<Timeline, Message> {
        let (born, taken) = (date(&self.born, today, order)?, date(&self.taken, today, order)?);
        let is_told = !is_blank(&self.age) || born.and(taken).is_some();
        let photo = is_told.then(|| PhotoAge::read(&self.age, born, taken)).transpose()?;
        let timeline = Timeline { born, photos: Vec::from_iter(photo), missing_since: None };
        timeline.check(today).map(|()| timeline)
    }

    pub fn read(&self, today: Date, order: Option<DateOrder>) -> Result<Ages, Message> {
        let timeline = self.timeline(today, order)?;
        Ok(Ages { in_photo: timeline.photos.first().map(|photo| photo.age), today: timeline.age_on(today) })
    }
}

#[cfg(test)]
mod tests {
    use jiff::Span;
    use rand::seq::SliceRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    const TODAY: Date = Date::constant(2027, 1, 2);

    #[test]
    fn any_two_of_an_age_and_two_dates_tell_what_they_can() {
        for (written, expected) in [
            (["", "", ""], Ok([None, None])),
            (["5", "", ""], Ok([Some(5.0), None])),
            (["", "2009-01-02", ""], Ok([None, Some(18.0)])),
            (["", "2009-01-02", "2013-01-02"], Ok([Some(4.0), Some(18.0)])),
            (["5", "", "2017-01-02"], Ok([Some(5.0), Some(15.0)])),
            (["", "2010", "2015"], Ok([Some(5.0), Some(16.5)])),
            (["4.5", "2010", "2015"], Ok([Some(4.5), Some(16.5)])),
            (["5", "2009-04-03", "Jun-14"], Ok([Some(5.2), Some(17.8)])),
            (["", "1906-12-09", "1984-02-25"], Ok([Some(77.2), None])),
            (["9", "2009-01-02", "2013-01-02"], Err("row-age-conflict")),
            (["", "2009-01-02", "2008-01-02"], Err("date-before-birth")),
            (["33", "2008-05-01", ""], Err("age-not-reached")),
            (["12", "2020-01-01", ""], Err("age-not-reached")),
            (["5", "1910-07-02", ""], Err("date-too-old")),
            (["5", "", "1915"], Err("date-too-old")),
        ] {
            let [age, born, taken] = written.map(String::from);
            let read = WrittenAges { age, born, taken }.read(TODAY, None);
            let read = read.map(|ages| [ages.in_photo, ages.today].map(|age| age.map(years)));
            assert_eq!(read.map_err(|cause| cause.key()), expected, "{written:?}");
        }
    }

    #[test]
    fn a_true_life_passes_however_roughly_it_is_told_and_a_parents_photo_never_does() {
        let mut rng = rand::rngs::StdRng::seed_from_u64(1);
        for _ in 0..500 {
            let lived = rng.random_range(30..7000);
            let born = TODAY - Span::new().days(lived);
            let mut told =
                |day: Date| [day.into(), Period::month_of(day), Period::year_of(day)][rng.random_range(0..3)];
            let [earlier, later, missing] = [7, 3, 2].map(|share| born + Span::new().days(lived / share));
            let age_on = |day: Date| Period::from(born).years_until(day.into())[0];
            let photos = [earlier, later].map(|day| PhotoAge { age: age_on(day).floor(), taken: Some(told(day)) });
            let mut life =
                Timeline { born: Some(told(born)), photos: photos.into(), missing_since: Some(told(missing)) };
            life.born = life.born.filter(|_| rng.random());
            life.photos.push(PhotoAge { age: age_on(TODAY).round(), taken: None });
            assert_eq!(life.check(TODAY), Ok(()), "{life:?}");
            let age = life.age_on(TODAY).unwrap();
            life.photos.shuffle(&mut rng);
            assert!(life.age_on(TODAY) == Some(age) && (age - age_on(TODAY)).abs() < 1.6, "{life:?}");

            let unborn = Timeline { missing_since: Some((born - Span::new().years(3)).into()), ..life.clone() };
            assert_eq!(unborn.check(TODAY).unwrap_err().key(), "date-missing-before-birth");
            life.photos.push(PhotoAge { age: 33.0, taken: rng.random::<bool>().then_some(later.into()) });
            assert!(life.check(TODAY).is_err(), "{life:?}");
        }
    }
}
