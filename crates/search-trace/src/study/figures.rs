//! Draws the figures of a study. A search that was stopped is never drawn as if it were fast or small.

use search_core::compare::Label;

use super::{Status, Study, Summary, Trial};
use crate::figure::{Axis, Bar, Fill, Marker, Plot, bars};
use crate::format::{self, BYTES, COUNTS, NANOSECONDS, Units};

fn time(trial: &Trial) -> f64 {
    trial.stats.elapsed.as_nanos() as f64
}

/// Returns a section that explains why a figure is missing.
fn placeholder(title: &str, why: &str) -> String {
    format!("<section><h2>{title}</h2><p>{why}</p></section>")
}

impl Study {
    pub(super) fn figures(&self) -> String {
        let standings = Vec::from_iter(self.standings().into_iter().map(|standing| standing.0));
        let Some(best) = standings.first() else { return String::new() };
        let [memory, time] = match standings.iter().any(Summary::has_tables) {
            true => ["Peak memory, including tables", "Time, including tables"],
            false => ["Peak memory", "Time"],
        };
        let totals = [
            self.totals(
                &standings,
                ["Work, in states expanded", "States expanded"],
                COUNTS,
                |summary| (summary.stats.expanded as f64, format::count(summary.stats.expanded)),
            ),
            self.totals(&standings, ["Memory", memory], BYTES, |summary| {
                (summary.total_bytes() as f64, format::bytes(summary.total_bytes()))
            }),
            self.totals(&standings, ["Time", time], NANOSECONDS, |summary| {
                (summary.total_time().as_nanos() as f64, format::time(summary.total_time()))
            }),
        ];
        if self.instances.len() == 1 {
            return totals.concat();
        }
        [self.outcomes(&standings), self.cactus(), totals.concat(), self.scatters(&best.label)]
            .concat()
    }

    /// Returns the title of a figure. It names the study and its instances, so that a saved figure explains itself.
    fn figure_title(&self, measure: &str) -> String {
        const MAX_NAME: usize = 40;
        let short = |name: &String| match name.char_indices().nth(MAX_NAME) {
            Some((end, _)) => format!("{}…", &name[..end]),
            None => name.clone(),
        };
        let instances = match &self.instances[..] {
            [only] => short(only),
            all => {
                let first = all.first().map(short).unwrap_or_default();
                format!("{}, starting with {first}", format::counted(all.len() as u64, "instance"))
            }
        };
        format!("{measure} ({} on {instances})", self.title)
    }

    fn outcomes(&self, standings: &[Summary]) -> String {
        let bar = |summary: &Summary| {
            let counts = [
                (Fill::Solid, summary.found, "solved"),
                (Fill::Hollow, summary.unsolvable, "unsolvable"),
                (Fill::Hatched, summary.stopped, "stopped"),
            ];
            let (mut end, mut segments, mut words) = (0, Vec::new(), Vec::new());
            for (fill, count, word) in counts.into_iter().filter(|kind| kind.1 > 0) {
                end += count;
                segments.push((fill, end as f64));
                words.push(format!("{} {word}", format::count(count as u64)));
            }
            Bar { label: summary.label.to_string(), segments, value: words.join(", ") }
        };
        let key = [
            (Fill::Solid, "Solved: the engine found a path"),
            (Fill::Hollow, "Unsolvable: the engine proved that there is no path"),
            (Fill::Hatched, "Stopped: the engine reached a limit or gave up"),
        ];
        let axis = Axis::Linear(self.instances.len() as f64);
        bars(
            &self.figure_title("How the searches ended"),
            axis,
            "Instances",
            &Vec::from_iter(standings.iter().map(bar)),
            &key,
        )
        .to_html()
    }

    /// Draws a bar chart of one total. `quantity` returns the total as a number and as text.
    ///
    /// The smallest total comes first. Entrants that were stopped come last, because their totals do not show how much
    /// they would need to finish.
    fn totals(
        &self,
        standings: &[Summary],
        [title, name]: [&str; 2],
        units: Units,
        quantity: fn(&Summary) -> (f64, String),
    ) -> String {
        let measure = |summary: &Summary| quantity(summary).0;
        let (mut finished, stopped): (Vec<_>, Vec<_>) =
            standings.iter().partition(|summary| summary.stopped == 0);
        if finished.is_empty() {
            return placeholder(title, "No engine finished, so there is nothing to compare.");
        }
        finished.sort_by(|a, b| measure(a).total_cmp(&measure(b)));
        let bar = |summary: &Summary| {
            let label = summary.label.to_string();
            let (amount, value) = quantity(summary);
            match summary.stopped {
                0 => Bar { label, segments: vec![(Fill::Solid, amount)], value },
                _ => Bar {
                    label,
                    segments: vec![(Fill::Hatched, f64::MAX)],
                    value: format!("did not finish, after {value}"),
                },
            }
        };
        // The axis begins below the smallest total, so that the shortest bar is visible.
        let amounts =
            finished.iter().flat_map(|summary| [measure(summary), measure(summary) / 2.0]);
        let all = Vec::from_iter(finished.iter().chain(&stopped).copied().map(bar));
        let key = [
            (Fill::Solid, "Finished. Shorter is better"),
            (Fill::Hatched, "Stopped early, so the total is not known"),
        ];
        let key = &key[..if stopped.is_empty() { 1 } else { 2 }];
        let title = self.figure_title(title);
        bars(&title, Axis::logarithmic(amounts, units), &format!("{name} (log scale)"), &all, key)
            .to_html()
    }

    /// Draws the number of instances that each entrant solves within a given time for each instance.
    fn cactus(&self) -> String {
        const TITLE: &str = "Cactus plot";
        let curve = |(label, trials): (&Label, Vec<&Trial>)| {
            let solved = trials.into_iter().filter(|trial| trial.status == Status::Solved);
            let mut times = Vec::from_iter(solved.map(time));
            times.sort_by(f64::total_cmp);
            (
                label.to_string(),
                Vec::from_iter(
                    times.into_iter().zip(1..).map(|(time, solved)| [solved.into(), time]),
                ),
            )
        };
        let curves = Vec::from_iter(
            self.by_entrant().into_iter().map(curve).filter(|curve| !curve.1.is_empty()),
        );
        if curves.is_empty() {
            return placeholder(
                TITLE,
                "No engine found a path on any instance, so there is nothing to plot.",
            );
        }
        let times = curves.iter().flat_map(|curve| &curve.1).map(|point| point[1]);
        let axes =
            [Axis::Linear(self.instances.len() as f64), Axis::logarithmic(times, NANOSECONDS)];
        let labels = Vec::from_iter(curves.iter().map(|curve| curve.0.clone()));
        let mut plot = Plot::new(
            &self.figure_title("Cactus plot of search times"),
            axes,
            ["Instances solved", "Time allowed per instance"],
            &labels,
        );
        plot.lines(&curves);
        let mut figure = plot.into_figure();
        figure.caption("Lower and further right is better. An instance counts only if the engine found a path.");
        figure.to_html()
    }

    /// Draws a scatter plot of each entrant's times against the times of `best`. A stopped search is drawn at the far
    /// edge.
    fn scatters(&self, best: &Label) -> String {
        let mut entrants = self.by_entrant();
        entrants
            .values_mut()
            .for_each(|trials| trials.retain(|trial| trial.status != Status::Skipped));
        let answered = self.trials.iter().filter(|trial| trial.is_answered());
        let axis = Axis::logarithmic(answered.map(time), NANOSECONDS);
        let baseline = entrants.shift_remove(best).unwrap_or_default();
        let plot = |(label, trials): (&Label, Vec<&Trial>)| {
            let pairs = Vec::from_iter(trials.into_iter().filter_map(|trial| {
                let at =
                    baseline.binary_search_by_key(&trial.instance, |other| other.instance).ok()?;
                Some([baseline[at], trial])
            }));
            if !pairs.iter().flatten().any(|trial| trial.is_answered()) {
                return None;
            }
            let names = [best, label].map(Label::to_string);
            let title = self.figure_title(&format!("Times of {} against {}", names[1], names[0]));
            let mut plot = Plot::new(&title, [axis; 2], names.each_ref().map(|name| &**name), &[]);
            plot.diagonal();
            for (status, marker, meaning) in [
                (Status::Solved, Marker::DOT, "An instance that both engines solved"),
                (Status::Unsolvable, Marker::SQUARE, "An unsolvable instance"),
                (
                    Status::Stopped,
                    Marker::CROSS,
                    "An instance on which an engine stopped, drawn at the far end of that engine's axis",
                ),
            ] {
                let status_of = |pair: &[&Trial; 2]| {
                    if pair[0].is_answered() { pair[1].status } else { Status::Stopped }
                };
                let place =
                    |trial: &Trial| if trial.is_answered() { time(trial) } else { f64::MAX };
                plot.points(
                    marker,
                    meaning,
                    pairs
                        .iter()
                        .filter(|pair| status_of(pair) == status)
                        .map(|pair| pair.map(place)),
                );
            }
            let mut figure = plot.into_figure();
            figure.caption(&format!("Above the diagonal, {best} is faster."));
            Some(figure.to_html())
        };
        entrants.into_iter().filter_map(plot).collect()
    }
}
