use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use unicode_bidi::format_chars::{LRO, PDF, RLO};

use super::*;

/// Every letter is a block half as wide as the text's size.
struct Blocks;

impl Typesetter for Blocks {
    fn ink(&mut self, word: &str, size: f32, _: bool) -> Result<Ink> {
        let advance = (word.chars().count() - 2) as f32 * size / 2.0;
        let coverage = GrayImage::from_pixel(advance as u32, size as u32, [255].into());
        Ok(Ink { coverage, corner: [0, -(size as i32)], advance })
    }
}

const WORDS: [&str; 22] = [
    "Christopher",
    "Williams-Thompson",
    "O’Brien",
    "Police",
    "Leeds,",
    "(nights)",
    "DESAPARECIDA",
    "Muñoz",
    "de",
    "Guardia",
    "क्षितिज",
    "त्रिवेदी",
    "पुलिस",
    "हेल्पलाइन",
    "कृष्णमूर्ति",
    "مركز",
    "شرطة",
    "النسيم",
    "أو",
    "عبد",
    "إِبْرَاهِيمُ",
    "الرياض،",
];
pub const WHOLES: [&str; 12] = [
    "+44 113 496 0123",
    "(011) 234 5678",
    "+966 11 234 5678",
    "٠١١ ٢٣٤ ٥٦٧٨",
    "+९१ ११ २३४५ ६७८९",
    "116 000",
    "+44 (0)20-7946.0123",
    "2019/044",
    "1-800-THE-LOST",
    "117-A",
    "example.org/missing-persons/7",
    "tips@example.org",
];

/// Words of all four scripts, with numbers and addresses among them.
pub fn mixed_text(rng: &mut StdRng, most_words: usize) -> String {
    let mut parts = Vec::new();
    for _ in 0..rng.random_range(1..=most_words) {
        parts.extend(rng.random_bool(0.3).then(|| *WHOLES.choose(rng).unwrap()));
        parts.push(WORDS.choose(rng).unwrap());
    }
    parts.join(" ")
}

/// Its letters as the eye meets them from the left.
fn seen(line: &Line) -> String {
    let letters = |word: &String| match word.strip_prefix(RLO) {
        Some(word) => word.chars().rev().skip(1).collect(),
        None if word.is_empty() => " ".to_owned(),
        None => word.replace([LRO, PDF], ""),
    };
    line.words.iter().map(letters).collect()
}

fn turned(text: &str) -> String {
    text.chars().rev().collect()
}

fn texts(lines: Result<Vec<Line>>) -> Vec<String> {
    lines.unwrap().into_iter().map(|line| line.text).collect()
}

#[test]
fn a_line_reads_in_its_own_direction_with_its_numbers_as_typed() {
    for (typed, expected) in [
        ("الشرطة (011) 234 5678", format!("(011) 234 5678 {}", turned("الشرطة"))),
        ("النسيم +966 11 234 5678 أو", format!("{} +966 11 234 5678 {}", turned("أو"), turned("النسيم"))),
        ("+٩٦٦ ١١ ٢٣٤ الشرطة", format!("{} +٩٦٦ ١١ ٢٣٤", turned("الشرطة"))),
        ("Riyadh, شارع 12 النسيم", format!("Riyadh, {} 12 {}", turned("النسيم"), turned("شارع"))),
        ("حالة A-17 و 17/B", format!("17/B و A-17 {}", turned("حالة"))),
        ("موقع example.org/7/", format!("example.org/7/ {}", turned("موقع"))),
        ("د.محمد", turned("د.محمد")),
        ("\u{202E}112 3\u{202C}\n\tPolice", "112 3 Police".into()),
    ] {
        assert_eq!(seen(&Lettering::new(&mut Blocks).line(typed, Style::plain(10.0), 1e3).unwrap()), expected);
    }
}

#[test]
fn a_name_shrinks_before_it_breaks_and_breaks_at_a_space_first() {
    let mut blocks = Blocks;
    let mut lettering = Lettering::new(&mut blocks);
    let mut set = |text, room| texts(lettering.headline(text, Style::bold(20.0), 10.0, room));
    assert_eq!(set("Christopher Williams-Thompson", 150.0), ["Christopher Williams-Thompson"]);
    assert_eq!(set("Christopher Williams-Thompson", 120.0), ["Christopher", "Williams-Thompson"]);
    assert_eq!(set("Christopher Williams-Thompson", 60.0), ["Christopher", "Williams-", "Thompson"]);
    assert_eq!(set("PERSONA DESAPARECIDA", 30.0), ["PERSONA", "DESAPARECIDA"]);
    assert_eq!(set("左眉上有疤痕。", 20.0), ["左眉上有", "疤痕。"]);
    assert_eq!(set(" ", 20.0), [""; 0]);
}

#[test]
fn no_word_that_fits_is_split_and_no_number_is_broken_or_turned() {
    let (mut rng, mut blocks, mut wholes_seen) = (StdRng::seed_from_u64(1), Blocks, 0);
    let mut lettering = Lettering::new(&mut blocks);
    for _ in 0..500 {
        let (text, room) = (mixed_text(&mut rng, 14), rng.random_range(20.0..300.0));
        let lines = lettering.lines(&text, Style::plain(10.0), room).unwrap();
        assert!(lines.iter().all(|line| line.width() <= room + 0.01), "{text}");
        let joined = lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ");
        let is_hyphen_needed = room < 5.0 * "Williams-Thompson".len() as f32;
        assert_eq!(if is_hyphen_needed { joined.replace("s- T", "s-T") } else { joined }, text);
        let shown = lines.iter().map(seen).collect::<Vec<_>>().join("\n");
        for whole in WHOLES {
            assert_eq!(shown.matches(whole).count(), text.matches(whole).count(), "{text}");
            wholes_seen += shown.matches(whole).count();
        }
    }
    assert!(wholes_seen > 500);
}

#[test]
fn any_text_is_set_whole() {
    let (mut rng, mut blocks) = (StdRng::seed_from_u64(2), Blocks);
    let mut lettering = Lettering::new(&mut blocks);
    let letters: Vec<char> = "aZ1٣९ +()-/.@:\nن्ًि左😀\u{200D}\u{A0}".chars().collect();
    for _ in 0..2000 {
        let text: String = (0..rng.random_range(0..40)).map(|_| letters.choose(&mut rng).unwrap()).collect();
        let lines = lettering.lines(&text, Style::plain(10.0), 60.0).unwrap();
        let sorted = |text: &str| {
            let mut letters: Vec<_> = text.chars().filter(|letter| !letter.is_whitespace()).collect();
            letters.sort_unstable();
            letters
        };
        assert_eq!(sorted(&lines.iter().map(seen).collect::<String>()), sorted(&text));
    }
}
