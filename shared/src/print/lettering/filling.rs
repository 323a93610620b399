//! Shares out things of known widths among lines.

use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Width {
    pub own: f32,
    /// Between it and the next, if they share a line.
    pub space: f32,
}

/// The places of those on each line: as few lines as `room` allows, of about equal length.
pub fn even_lines(widths: &[Width], room: f32) -> Vec<Range<usize>> {
    let fewest = filled(widths, room);
    let narrower = (10..20).map(|step| filled(widths, room * step as f32 / 20.0));
    narrower.into_iter().find(|lines| lines.len() <= fewest.len()).unwrap_or(fewest)
}

fn filled(widths: &[Width], room: f32) -> Vec<Range<usize>> {
    let (mut lines, mut used) = (Vec::<Range<usize>>::new(), 0.0);
    for (place, Width { own, space }) in widths.iter().enumerate() {
        match lines.last_mut().filter(|_| used + own <= room) {
            Some(line) => line.end += 1,
            None => {
                lines.push(place..place + 1);
                used = 0.0;
            }
        }
        used += own + space;
    }
    lines
}
