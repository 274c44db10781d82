//! The page of a census.

use crate::figure::{Axis, Bar, Fill, bars};
use crate::format;
use crate::render::report;

/// So many bars fit a sheet of paper.
const MOST_BARS: usize = 56;
/// The most depths to list.
const MOST_LISTED: usize = 100_000;

/// A page of the number of states at each depth. In a deep space neighbours share a bar, and a list gives each count.
pub fn layers_page(title: &str, sizes: &[u64]) -> String {
    let group = sizes.len().div_ceil(MOST_BARS).max(1);
    let groups = sizes.chunks(group).zip((0..).step_by(group)).map(|(sizes, first): (_, usize)| {
        let (last, sum) =
            (first + sizes.len() - 1, sizes.iter().fold(0, |sum, &size| size.saturating_add(sum)));
        let label = if first == last { first.to_string() } else { format!("{first}–{last}") };
        Bar { label, stretches: vec![(Fill::Solid, sum as f64)], value: format::count(sum) }
    });
    let groups = Vec::from_iter(groups);
    let axis = Axis::Linear(groups.iter().map(|bar| bar.stretches[0].1).fold(0.0, f64::max));
    let key = [(Fill::Solid, "The states at this depth, in moves from the start")];
    let mut page =
        bars(&format!("States by depth: {title}"), axis, "States", &groups, &key).to_html();
    if group > 1 {
        let items =
            sizes.iter().take(MOST_LISTED).map(|&size| format!("<li>{}", format::count(size)));
        let which = if sizes.len() > MOST_LISTED {
            "each of the first 100,000 depths"
        } else {
            "each depth"
        };
        page += &format!(
            "<section><h2>The states at {which}</h2><ol class=\"counts\" start=\"0\">{}</ol></section>",
            String::from_iter(items)
        );
    }
    report(title, &page)
}
