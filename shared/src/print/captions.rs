//! What stands under a photo and under an estimate, wherever they are shown.

use crate::aging::Estimate;
use crate::text::{Language, Message, years};

/// An age as people say it: to the half year that has been reached, and more finely for a baby.
pub fn spoken_age(age: f32) -> f32 {
    if age < 2.0 { years(age) } else { (age * 2.0).floor() / 2.0 }
}

/// The original's, and the estimate's.
pub(super) fn captions(estimate: &Estimate, language: Language) -> [String; 2] {
    let source = if estimate.composite { "caption-composite" } else { "caption-original" };
    let mark = Message::new("language-decimal-mark").words(language);
    [(source, estimate.aging.from), ("caption-estimate", estimate.aging.to)].map(|(key, age)| {
        Message::new(key).with("age", spoken_age(age).to_string().replace('.', &mark)).words(language)
    })
}
