//! Pages of bar charts, with no script.

use search_core::Stats;

use crate::render::{document, escape};

/// One algorithm's part in a [`comparison`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contender {
    name: String,
    result: String,
    stats: Option<Stats>,
}

impl Contender {
    /// An algorithm, how it ended in a few words, and its work unless it was skipped.
    pub fn new(name: impl Into<String>, result: impl Into<String>, stats: Option<Stats>) -> Self {
        Self { name: name.into(), result: result.into(), stats }
    }
}

/// A page of the work, memory and time of each algorithm, on logarithmic axes.
pub fn comparison(title: &str, contenders: &[Contender]) -> String {
    let chart = |heading, axis, units, measure: fn(Stats) -> f64| {
        let bars = contenders
            .iter()
            .filter_map(|contender| Some((contender.name.clone(), measure(contender.stats?))));
        Chart {
            heading,
            label_axis: "Algorithm",
            value_axis: axis,
            units,
            is_logarithmic: true,
            bars: bars.collect(),
        }
        .to_html()
    };
    let row = |contender: &Contender| {
        format!(
            "<tr><th>{}</th><td>{}</td></tr>",
            escape::html(&contender.name),
            escape::html(&contender.result)
        )
    };
    let sections = [
        format!(
            "<section><h2>Results</h2><table>{}</table></section>",
            contenders.iter().map(row).collect::<String>()
        ),
        chart("Work", "States expanded (log scale)", COUNTS, |stats| stats.expanded as f64),
        chart("Memory", "Peak memory (log scale)", &[" B", " kB", " MB", " GB", " TB"], |stats| {
            stats.peak_bytes as f64
        }),
        chart("Time", "Time (log scale)", &[" ns", " µs", " ms", " s"], |stats| {
            stats.elapsed.as_nanos() as f64
        }),
    ];
    chart_page(title, &sections.concat())
}

/// A page of the number of states at each depth. Past 120 depths, neighbours share a bar.
pub fn layers(title: &str, sizes: &[u64]) -> String {
    let group = sizes.len().div_ceil(120).max(1);
    let bar = |(index, sizes): (usize, &[u64])| {
        let first = index * group;
        let label = if sizes.len() == 1 {
            first.to_string()
        } else {
            format!("{first}–{}", first + sizes.len() - 1)
        };
        (label, sizes.iter().map(|&size| size as f64).sum())
    };
    let bars = sizes.chunks(group).enumerate().map(bar).collect();
    let chart = Chart {
        heading: "States by depth",
        label_axis: "Depth (moves)",
        value_axis: "States",
        units: COUNTS,
        is_logarithmic: false,
        bars,
    };
    chart_page(title, &chart.to_html())
}

const COUNTS: &[&str] = &["", "k", "M", "G", "T"];

fn chart_page(title: &str, sections: &str) -> String {
    document(title, include_str!("../page/chart.css"), &format!("<main>{sections}</main>"))
}

struct Chart {
    heading: &'static str,
    label_axis: &'static str,
    value_axis: &'static str,
    /// For each power of a thousand.
    units: &'static [&'static str],
    is_logarithmic: bool,
    bars: Vec<(String, f64)>,
}

impl Chart {
    /// Round values from zero up past the longest bar, six at most.
    fn ticks(&self) -> Vec<f64> {
        let scaled = self.bars.iter().map(|bar| self.scale(bar.1)).fold(1.0, f64::max);
        let steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
        let step = steps.into_iter().find(|step| step * 5.0 >= scaled).unwrap_or(scaled);
        (0..=(scaled / step).ceil() as u32).map(|tick| f64::from(tick) * step).collect()
    }

    fn scale(&self, value: f64) -> f64 {
        if self.is_logarithmic { value.max(1.0).log10() } else { value }
    }

    /// To three figures, with a unit.
    fn format(&self, value: f64) -> String {
        let power = (value.max(1.0).log10() as usize / 3).min(self.units.len() - 1);
        let value = value / 1000_f64.powi(power as i32);
        let precision = 10_f64.powi(2 - (value.max(1.0).log10() as i32).min(2));
        format!("{}{}", (value * precision).round() / precision, self.units[power])
    }

    fn to_html(&self) -> String {
        let ticks = self.ticks();
        let percent = |scaled: f64| 100.0 * scaled / ticks[ticks.len() - 1];
        let bars = self.bars.iter().map(|(label, value)| {
            let (label, width, shown) = (escape::html(label), percent(self.scale(*value)), self.format(*value));
            format!("<div class=\"label\">{label}</div><div class=\"track\"><i style=\"width:{width:.2}%\"></i><b>{shown}</b></div>\n")
        });
        let marks = ticks.iter().map(|&tick| {
            let value = if self.is_logarithmic { 10_f64.powi(tick as i32) } else { tick };
            format!("<span style=\"left:{:.2}%\">{}</span>", percent(tick), self.format(value))
        });
        let Self { heading, label_axis, value_axis, .. } = self;
        let (bars, marks): (String, String) = (bars.collect(), marks.collect());
        let density = if self.bars.len() > 15 { " dense" } else { "" };
        format!(
            "<section><h2>{heading}</h2><div class=\"chart{density}\"><div class=\"label axis\">{label_axis}</div><div></div>\n{bars}\
             <div></div><div class=\"ticks\">{marks}</div><div></div><div class=\"axis value\">{value_axis}</div></div></section>\n"
        )
    }
}
