//! Where a text may break, and in which order it is shown, by Unicode's rules.

use std::ops::Range;

use unicode_bidi::ParagraphBidiInfo;
use unicode_bidi::format_chars::{ALM, FSI, LRE, LRI, LRM, LRO, PDF, PDI, RLE, RLI, RLM, RLO};

use super::wholes::{Kind, Whole, wholes};

/// They come unseen with a pasted number, and could turn it round.
const DIRECTION_MARKS: [char; 12] = [ALM, LRM, RLM, LRE, RLE, LRO, RLO, PDF, LRI, RLI, FSI, PDI];

/// Its direction is that of its first letter, as in the field where it was typed.
pub struct Paragraph {
    text: String,
    wholes: Vec<Whole>,
    /// The text with each whole as one run of digits or letters, which the rules neither break nor turn round.
    masked: String,
    breaks: Vec<usize>,
}

impl Paragraph {
    pub fn new(typed: &str) -> Self {
        let typed = typed.replace(DIRECTION_MARKS, "");
        let words = typed.split(|letter: char| letter.is_whitespace() || letter.is_control());
        let text = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let (wholes, mut masked) = (wholes(&text), text.clone());
        for Whole { range, kind } in &wholes {
            masked.replace_range(range.clone(), &if *kind == Kind::Number { "0" } else { "a" }.repeat(range.len()));
        }
        let breaks = unicode_linebreak::linebreaks(&masked).map(|(end, _)| end).collect();
        Self { text, wholes, masked, breaks }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn wholes(&self) -> &[Whole] {
        &self.wholes
    }

    pub fn all(&self) -> Range<usize> {
        0..self.text.len()
    }

    pub(super) fn trimmed(&self, part: Range<usize>) -> Range<usize> {
        part.start..part.start + self.text[part].trim_end_matches(' ').len()
    }

    fn cut(&self, part: Range<usize>, is_taken: impl Fn(&usize) -> bool) -> Vec<Range<usize>> {
        let within = self.breaks.iter().copied().filter(|at| part.start < *at && *at < part.end).filter(is_taken);
        let edges: Vec<_> = [part.start].into_iter().chain(within).chain([part.end]).collect();
        edges.array_windows().map(|&[start, end]| start..end).filter(|piece| !piece.is_empty()).collect()
    }

    /// Cut wherever a line may break.
    pub(super) fn pieces(&self, part: Range<usize>) -> Vec<Range<usize>> {
        self.cut(part, |_| true)
    }

    /// Cut wherever a line may break at a space.
    pub fn words(&self, part: Range<usize>) -> Vec<Range<usize>> {
        self.cut(part, |at| self.text[..*at].ends_with(' '))
    }

    /// The words of a line, each between overrides that give its direction. An empty one is a space.
    pub(super) fn left_to_right(&self, line: Range<usize>) -> Vec<String> {
        if line.is_empty() {
            return Vec::new();
        }
        let (levels, runs) = ParagraphBidiInfo::new(&self.masked, None).visual_runs(line);
        let words_of = |run: Range<usize>| {
            let is_right_to_left = levels[run.start].is_rtl();
            let direction = if is_right_to_left { RLO } else { LRO };
            let mut words = Vec::new();
            for (place, word) in self.text[run].split(' ').enumerate() {
                words.extend((place > 0).then(String::new));
                words.extend((!word.is_empty()).then(|| format!("{direction}{word}{PDF}")));
            }
            if is_right_to_left {
                words.reverse();
            }
            words
        };
        runs.into_iter().flat_map(words_of).collect()
    }
}
