//! Writes the layer sizes of a census as an HTML page.

use crate::figure::{Axis, Bar, Fill, bars};
use crate::format;
use crate::render::report;

/// The number of bars that fit on a sheet of paper.
const MAX_BARS: usize = 56;
/// The maximum number of depths whose counts are listed.
const MAX_LISTED: usize = 100_000;

/// Returns an HTML page with a bar chart of the number of states at each depth.
///
/// If there are many depths, consecutive depths share a bar, and a list below the chart shows the count for each depth.
pub fn layers_page(title: &str, sizes: &[u64]) -> String {
    let group = sizes.len().div_ceil(MAX_BARS).max(1);
    let groups = sizes.chunks(group).zip((0..).step_by(group)).map(|(sizes, first): (_, usize)| {
        let (last, sum) =
            (first + sizes.len() - 1, sizes.iter().fold(0, |sum, &size| size.saturating_add(sum)));
        let label = if first == last { first.to_string() } else { format!("{first}–{last}") };
        Bar { label, segments: vec![(Fill::Solid, sum as f64)], value: format::count(sum) }
    });
    let groups = Vec::from_iter(groups);
    let axis = Axis::Linear(groups.iter().map(|bar| bar.segments[0].1).fold(0.0, f64::max));
    let key = [(Fill::Solid, "The states at this depth, in moves from the start")];
    let mut page =
        bars(&format!("States by depth: {title}"), axis, "States", &groups, &key).to_html();
    if group > 1 {
        let items =
            sizes.iter().take(MAX_LISTED).map(|&size| format!("<li>{}", format::count(size)));
        let which = if sizes.len() > MAX_LISTED {
            format!("each of the first {} depths", format::count(MAX_LISTED as u64))
        } else {
            "each depth".into()
        };
        page += &format!(
            "<section><h2>The states at {which}</h2><ol class=\"counts\" start=\"0\">{}</ol></section>",
            String::from_iter(items)
        );
    }
    report(title, &page)
}
