use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use stillyou::Language;

#[derive(Args)]
pub struct LanguageOption {
    /// The language of what is saved
    #[arg(long = "language", value_name = "TAG", default_value_t, ignore_case = true, value_parser = known_languages())]
    pub chosen: Language,
}

fn known_languages() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::all().map(Language::tag)).try_map(|tag| tag.parse::<Language>())
}
