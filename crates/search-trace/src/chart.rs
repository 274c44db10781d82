//! Pages of bar charts, with no script.

use crate::figures::{COUNTS, Units, rounded};
use crate::render::{document, escape};

/// A page of the number of states at each depth. Past 120 depths, neighbours share a bar.
pub fn layers_page(title: &str, sizes: &[u64]) -> String {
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

pub(crate) fn chart_page(title: &str, sections: &str) -> String {
    document(title, include_str!("../page/chart.css"), &format!("<main>{sections}</main>"))
}

pub(crate) struct Chart {
    pub heading: &'static str,
    pub label_axis: &'static str,
    pub value_axis: &'static str,
    pub units: Units,
    pub is_logarithmic: bool,
    pub bars: Vec<(String, f64)>,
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

    pub fn to_html(&self) -> String {
        let ticks = self.ticks();
        let percent = |scaled: f64| 100.0 * scaled / ticks[ticks.len() - 1];
        let bars = self.bars.iter().map(|(label, value)| {
            let (label, width, shown) = (escape::html(label), percent(self.scale(*value)), rounded(*value, self.units));
            format!("<div class=\"label\">{label}</div><div class=\"track\"><i style=\"width:{width:.2}%\"></i><b>{shown}</b></div>\n")
        });
        let marks = ticks.iter().map(|&tick| {
            let value = if self.is_logarithmic { 10_f64.powi(tick as i32) } else { tick };
            format!(
                "<span style=\"left:{:.2}%\">{}</span>",
                percent(tick),
                rounded(value, self.units)
            )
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
