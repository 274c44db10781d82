//! A study as one page, with no script.

use search_core::compare::Label;

use super::plot::{Axis, Plot};
use super::{Status, Study, Summary, Trial};
use crate::chart::{self, Chart};
use crate::figures::{BYTES, COUNTS, NANOSECONDS};
use crate::render::escape;

/// An entrant that ran, and its trials.
type Series<'a> = (&'a Label, Vec<&'a Trial>);

fn time(trial: &Trial) -> f64 {
    trial.stats.elapsed.as_nanos() as f64
}

/// Eight colours, then the same again dashed, then dotted.
fn style(series: usize) -> String {
    format!("hue{} dash{}", series % 8, series / 8 % 3)
}

impl Study {
    /// A self-contained page: the table, a cactus plot, each entrant's times against those of the
    /// best, and bars of work, memory and time.
    pub fn to_html(&self) -> String {
        let mut series: Vec<Series<'_>> = self.by_entrant().into_iter().collect();
        series
            .iter_mut()
            .for_each(|(_, trials)| trials.retain(|trial| trial.status != Status::Skipped));
        series.retain(|(_, trials)| !trials.is_empty());
        let sections = [
            format!(
                "<section class=\"whole\"><h2>Results</h2><div class=\"scroll\">{}</div></section>",
                self.html_table()
            ),
            cactus(&series, self.instances.len()),
            bars(&self.summaries()),
            scatters(&series),
        ];
        chart::chart_page(&self.title, &sections.concat())
    }
}

fn cactus(series: &[Series<'_>], instances: usize) -> String {
    let curve = |(_, trials): &Series<'_>| {
        let mut times: Vec<f64> =
            trials.iter().filter(|trial| trial.is_answered()).map(|trial| time(trial)).collect();
        times.sort_by(f64::total_cmp);
        times
    };
    let curves: Vec<_> = series.iter().map(curve).collect();
    let axes = [Axis::Count(instances), Axis::for_times(curves.iter().flatten().copied())];
    let (mut plot, mut key) = (
        Plot::new([560.0, 340.0], axes, ["Instances solved", "Time allowed for each"]),
        String::new(),
    );
    for (index, (times, (label, _))) in curves.iter().zip(series).enumerate() {
        let points = times.iter().enumerate().map(|(solved, &time)| [solved as f64 + 1.0, time]);
        if !times.is_empty() {
            plot.line(&style(index), points.clone());
            plot.dots(&style(index), points.skip(times.len() - 1));
        }
        let sample = format!(
            "<svg viewBox=\"0 0 30 8\"><path class=\"line {}\" d=\"M0 4H30\"/></svg>",
            style(index)
        );
        key += &format!("<li>{sample}{}</li>", escape::html(&label.to_string()));
    }
    format!(
        "<section id=\"cactus\"><h2>Cactus plot</h2>{}<ul class=\"key\">{key}</ul></section>",
        plot.to_svg()
    )
}

/// The best is the one that proves the most answers, and among those the quickest.
fn scatters(series: &[Series<'_>]) -> String {
    let merit = |(_, trials): &&Series<'_>| {
        let count = |test: fn(&Trial) -> bool| trials.iter().filter(|trial| !test(trial)).count();
        let unproven = count(|trial| trial.is_optimal || trial.status == Status::Unsolvable);
        (
            unproven,
            count(Trial::is_answered),
            trials.iter().map(|trial| trial.stats.elapsed).sum::<std::time::Duration>(),
        )
    };
    let Some((best, baseline)) = series.iter().min_by_key(merit).filter(|_| series.len() > 1)
    else {
        return String::new();
    };
    let axis =
        Axis::for_times(series.iter().flat_map(|(_, trials)| trials).map(|trial| time(trial)));
    let plots = series.iter().filter(|(label, _)| label != best).map(|(label, trials)| {
        let mut plot =
            Plot::new([330.0, 306.0], [axis; 2], [&best.to_string(), &label.to_string()]);
        plot.line("even", [[0.0; 2], [f64::MAX; 2]].into_iter());
        let pairs = trials.iter().filter_map(|&trial| {
            let other = baseline
                [baseline.binary_search_by_key(&trial.instance, |other| other.instance).ok()?];
            Some((trial.is_answered() && other.is_answered(), [time(other), time(trial)]))
        });
        for (class, is_whole) in [("answered", true), ("stopped", false)] {
            plot.dots(class, pairs.clone().filter(|pair| pair.0 == is_whole).map(|pair| pair.1));
        }
        plot.to_svg()
    });
    format!(
        "<section id=\"scatter\" class=\"whole\"><h2>Scatter of times, engine against engine</h2>\
         <p>A dot is an instance. Above the diagonal, {} is the quicker. A ring means that one of the two stopped.</p>\
         <div class=\"multiples\">{}</div></section>",
        escape::html(&best.to_string()),
        plots.collect::<String>()
    )
}

/// Sections on the work, memory and time of each entrant, on logarithmic axes.
fn bars(summaries: &[Summary]) -> String {
    let chart = |heading, value_axis, units, measure: fn(&Summary) -> f64| {
        let tried = summaries.iter().filter(|summary| summary.tried > 0);
        let bars = tried.map(|summary| (summary.label.to_string(), measure(summary))).collect();
        Chart { heading, label_axis: "Algorithm", value_axis, units, is_logarithmic: true, bars }
            .to_html()
    };
    [
        chart("Work", "States expanded (log scale)", COUNTS, |summary| {
            summary.stats.expanded as f64
        }),
        chart("Memory", "Peak memory (log scale)", BYTES, |summary| {
            summary.stats.peak_bytes as f64
        }),
        chart("Time", "Time (log scale)", NANOSECONDS, |summary| {
            summary.stats.elapsed.as_nanos() as f64
        }),
    ]
    .concat()
}
