//! The way from a face to its edits: once through the matcher and the encoder, then the decoder for each age.

use std::ops::RangeInclusive;

use burn::tensor::Tensor;
use serde::Serialize;

use crate::face::{CANVAS, CROP};
use crate::generator::{Drawing, Encoding};
use crate::nn::{pictures, tensor, values};
use crate::tone::Tone;
use crate::years::OLDEST;
use crate::{Aging, Edit, Error, Face, Fam, Framing, Generator, Matcher, Photo, Result};

pub struct Ager {
    pub matcher: Matcher,
    pub fam: Fam,
    pub generator: Generator,
}

/// A face, ready to be drawn at any age.
pub struct Subject {
    feature: Vec<f32>,
    encoding: Encoding,
    tone: Option<Tone>,
}

/// Each network's output, in NCHW order. The `paper` generator has no colour or flow.
#[derive(Serialize)]
pub struct Stages {
    pub identity: Vec<f32>,
    pub aged: Vec<f32>,
    pub colour: Vec<f32>,
    pub flow: Vec<f32>,
    pub face: Vec<f32>,
}

impl Ager {
    pub fn new(matcher: Matcher, fam: Fam, generator: Generator) -> Result<Self> {
        fam.require(matcher.id(), matcher.width(), crate::VIEWS)?;
        generator.card().matcher.require(matcher.id(), "generator")?;
        if generator.width() != matcher.width() {
            return Err(Error::UnsupportedModel("the generator is not as wide as the matcher's features".into()));
        }
        Ok(Self { matcher, fam, generator })
    }

    pub fn target_ages(&self) -> RangeInclusive<f32> {
        let [youngest, oldest] = self.generator.card().target_ages;
        youngest..=oldest
    }

    pub fn nearest_target(&self, age: f32) -> f32 {
        age.min(*self.target_ages().end()).max(*self.target_ages().start())
    }

    pub fn check(&self, aging: Aging) -> Result<()> {
        if !(0.0..=OLDEST).contains(&aging.from) {
            Err(Error::ImpossibleAge(aging.from))
        } else if !self.target_ages().contains(&aging.to) {
            Err(Error::AgeOutOfRange { age: aging.to, fit: self.target_ages() })
        } else {
            Ok(())
        }
    }

    /// The framing nearest to `wanted` that this generator can fill.
    pub fn framing(&self, wanted: Framing) -> Framing {
        if self.generator.is_detail() { wanted } else { Framing::Canvas }
    }

    pub async fn subject(&self, photo: &Photo, face: &Face) -> Result<Subject> {
        let canvas = face.canvas(photo);
        let (tone, encoding) =
            (Tone::of(&canvas), self.generator.encode(pictures(&[canvas], &self.generator.device())));
        Ok(Subject { feature: self.matcher.feature(photo, face).await?, encoding, tone })
    }

    /// How old the face looks, if the FAM can tell. It is often several years out.
    pub fn apparent_age(&self, subject: &Subject) -> Option<f32> {
        Some(self.fam.age_head()?.estimate(&subject.feature))
    }

    /// The apparent age, if it is so far from `given` that the user may have mistyped.
    pub fn doubt(&self, subject: &Subject, given: f32) -> Option<f32> {
        const UNLIKELY_GAP: f32 = 1.2;
        const UNLIKELY_YEARS: f32 = 10.0;
        let is_far = |seen: &f32| {
            Aging { from: given, to: *seen, sex: None }.gap() > UNLIKELY_GAP && (seen - given).abs() > UNLIKELY_YEARS
        };
        self.apparent_age(subject).filter(is_far)
    }

    pub async fn edit(&self, subject: &Subject, aging: Aging) -> Result<Edit> {
        self.edit_with(&self.fam, subject, aging).await
    }

    /// With another FAM for the same matcher.
    pub async fn edit_with(&self, fam: &Fam, subject: &Subject, aging: Aging) -> Result<Edit> {
        self.check(aging)?;
        Edit::read(self.draw(fam, subject, aging).1, subject.tone).await
    }

    fn draw(&self, fam: &Fam, subject: &Subject, aging: Aging) -> (Vec<f32>, Drawing) {
        let aged = fam.aged(&subject.feature, aging.from, aging.to);
        let identity = tensor(aged.clone(), [1, aged.len()], &self.generator.device());
        (aged, self.generator.decode(&subject.encoding, identity, &[aging]))
    }

    /// Runs the networks on crops made elsewhere (NCHW, in -1..1), to compare with another runtime.
    pub async fn trace(&self, crop: &[f32], canvas: &[f32], aging: Aging) -> Result<Stages> {
        let picture = |planes: &[f32], side: usize| match planes.len() == 3 * side * side {
            true => Ok(tensor(planes.to_vec(), [1, 3, side, side], &self.generator.device()).permute([0, 2, 3, 1])),
            false => Err(Error::DamagedImage(format!("a crop is not {side} px square"))),
        };
        let planes = |map: Tensor<4>| values(map.permute([0, 3, 1, 2]));
        let canvas = picture(canvas, CANVAS)?;
        let feature = values(self.matcher.forward(picture(crop, CROP)?)).await?;
        let subject = Subject { feature, encoding: self.generator.encode(canvas.clone()), tone: None };
        let (aged, drawing) = self.draw(&self.fam, &subject, aging);
        let face = planes(drawing.face(canvas)).await?;
        let (colour, flow) = match drawing {
            Drawing::Face(_) => Default::default(),
            Drawing::Edit { colour, flow } => (planes(colour).await?, planes(flow).await?),
        };
        Ok(Stages { identity: subject.feature, aged, colour, flow, face })
    }
}
