//! What the pages to print share. Each needs no other file, and can load none.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::cases::{Case, Decision};
use crate::photo::encode;
use crate::text::{Language, Message, Sex};

const STYLE: &str = "body{font:15px/1.45 system-ui,sans-serif;max-width:44rem;margin:1.5rem auto;padding:0 1rem;color:#111;\
overflow-wrap:anywhere}section{break-inside:avoid;border-top:1px solid #999;padding-bottom:.6rem}\
h2{font-size:1.25rem;margin:1.4rem 0 .2rem;break-after:avoid}h3{font-size:1.1rem;margin:.6rem 0 .2rem}\
p{margin:.25rem 0;white-space:pre-wrap}.faces{display:flex;gap:.6rem}figure{margin:0;flex:0 1 9.5rem;font-size:.8rem}\
img{display:block;width:100%;aspect-ratio:4/5;object-fit:contain}strong{border:1px solid;padding:0 .4rem;\
margin-inline-end:.4rem;display:inline-block}table{width:100%;border-collapse:collapse;break-inside:avoid;margin:1rem 0}\
th,td{border:1px solid #999;padding:.4rem;text-align:start;font-weight:400;overflow-wrap:normal}.signing td{height:2.4rem;width:25%}";

pub(super) fn document(title: &str, style: &str, language: Language, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(language) dir=(if language.is_right_to_left() { "rtl" } else { "ltr" }) {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width";
            meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'";
            title { (title) }
            style { (PreEscaped(STYLE)) (PreEscaped(style)) }
            main { h1 { (title) } (body) (signatures(language)) }
        }
    };
    page.into_string()
}

pub(super) fn figure(jpeg: &[u8], caption: Message, language: Language) -> Markup {
    html! { figure { div { img src=(encode::data_address(jpeg)) alt=""; } figcaption { (caption.words(language)) } } }
}

/// A label, and a user's text that keeps its own direction.
pub(super) fn labelled(key: &'static str, text: &str, language: Language) -> Markup {
    html! { (Message::new(key).words(language)) " " bdi { (text) } }
}

pub(super) fn case_title(case: &Case, language: Language) -> Markup {
    html! {
        (labelled("report-case", &case.details.case, language))
        @if !case.details.name.is_empty() { ": " bdi { (case.details.name) } }
    }
}

fn sex(sex: Option<Sex>) -> Message {
    Message::new(match sex {
        Some(Sex::Female) => "report-female",
        Some(Sex::Male) => "report-male",
        None => "report-no-sex",
    })
}

pub(super) fn case_facts(case: &Case, language: Language) -> Markup {
    let born = |born: crate::text::Period| Message::new("report-born").with("date", born.words(language));
    let born = case.details.born.map_or(Message::new("report-no-birth"), born);
    html! {
        p { (born.words(language)) " " (sex(case.details.sex).words(language)) }
        @if !case.details.marks.is_empty() { p { (Message::new("label-marks").words(language)) ": " (case.details.marks) } }
    }
}

pub(super) fn person_facts([youngest, oldest]: [f32; 2], given: Option<Sex>, language: Language) -> Markup {
    let [youngest, oldest] = [youngest, oldest].map(crate::text::years);
    let ages = if youngest == oldest { youngest.to_string() } else { format!("\u{2066}{youngest}–{oldest}\u{2069}") };
    html! { p { (Message::new("report-ages").with("ages", ages).words(language)) " " (sex(given).words(language)) } }
}

pub(super) fn decisions(decisions: &[Decision], language: Language) -> Markup {
    html! { @for decision in decisions { p { (decision.words(language)) } } }
}

fn signatures(language: Language) -> Markup {
    let say = |key| Message::new(key).words(language);
    html! {
        table.signing {
            tr { td {} @for key in ["report-name", "report-date", "report-signature"] { th { (say(key)) } } }
            @for key in ["report-reviewer", "report-second-reviewer"] { tr { th { (say(key)) } td {} td {} td {} } }
        }
    }
}
