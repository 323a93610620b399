//! One child's photos and facts, as the options give them.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use stillyou::Sex;
use stillyou::text::{DateOrder, Timeline, WrittenAges, today};

use super::child::{Child, ChildPhoto};

#[derive(Args, Default, PartialEq)]
pub struct Described {
    /// The age in the photo. With several photos, give it once for each, in their order
    #[arg(long, value_name = "AGE", allow_negative_numbers = true)]
    from: Vec<String>,
    /// The date of birth
    #[arg(long, value_name = "DATE")]
    born: Option<String>,
    /// The date of the photo, or of each
    #[arg(long, value_name = "DATE")]
    taken: Vec<String>,
    /// Boys and girls grow differently. Without it, the face is drawn between the two
    #[arg(long, value_name = "male|female")]
    sex: Option<Sex>,
    /// Which face, if there are several: 1 is the largest
    #[arg(long, value_name = "N")]
    face: Vec<usize>,
    /// If the face is not found: the pixels of both eyes and of the mouth's middle
    #[arg(long, value_name = "X,Y,X,Y,X,Y", value_delimiter = ',', conflicts_with = "face")]
    pub points: Option<Vec<f32>>,
    /// Start from this photo, counting from 1 [default: the latest that is sharp and frontal]
    #[arg(long, value_name = "N")]
    start: Option<usize>,
}

impl Described {
    pub fn child(&self, paths: &[PathBuf], dates: Option<DateOrder>) -> Result<Child<'static>> {
        let count = paths.len();
        for (option, given) in [("--from", self.from.len()), ("--taken", self.taken.len()), ("--face", self.face.len())]
        {
            ensure!([0, count].contains(&given), "Give {option} once for each photo: {count}, not {given}.");
        }
        let written = |place| {
            let [age, born, taken] = [self.from.get(place), self.born.as_ref(), self.taken.get(place)]
                .map(|given| given.cloned().unwrap_or_default());
            WrittenAges { age, born, taken }
        };
        let timeline = Timeline::written(&(0..count).map(written).collect::<Vec<_>>(), today(), dates)?;
        ensure!(timeline.photos.len() == count, "Give the age in the photo with --from, or give --born and --taken.");
        let photo = |(place, path): (usize, &PathBuf)| ChildPhoto {
            path: path.clone(),
            kept: None,
            face: self.face.get(place).copied(),
            age: timeline.photos[place].age,
        };
        let mut photos: Vec<_> = paths.iter().enumerate().map(photo).collect();
        if let Some(start) = self.start {
            ensure!((1..=count).contains(&start), "Give --start a photo from 1 to {count}.");
            photos = vec![photos.swap_remove(start - 1)];
        }
        ensure!(self.points.is_none() || photos.len() == 1, "Say with --start which photo --points is about.");
        Ok(Child { photos, sex: self.sex, timeline, dates, listed: None })
    }
}
