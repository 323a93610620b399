use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on a terminal, and nothing in a log.
pub fn bar(what: &'static str, length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {bar:30} {pos}/{len}, {eta} left {wide_msg}");
    let bar = ProgressBar::new(length as u64).with_style(style.expect("the template is valid"));
    bar.with_prefix(what).with_finish(ProgressFinish::AndClear)
}
