//! Chooses the winner of a study, and collects the warnings that a reader should see first.

use super::{Study, Summary};
use crate::format;

/// The maximum number of names in a sentence, and of disagreements that are described in full.
const MAX_LISTED: usize = 5;

impl Study {
    /// Returns the entrants that ran, best first, each with the number of answers that it proved.
    ///
    /// Entrants are ranked by the number of instances answered, then by the number of answers proved, and then by time.
    /// The time includes building or loading the heuristic's tables.
    pub(super) fn standings(&self) -> Vec<(Summary, usize)> {
        let proven = self
            .by_entrant()
            .into_values()
            .map(|trials| trials.iter().filter(|trial| trial.is_proven()).count());
        let mut standings = Vec::from_iter(self.summaries().into_iter().zip(proven));
        standings.retain(|(summary, _)| summary.tried > 0);
        standings.sort_by_key(|(summary, proven)| {
            (std::cmp::Reverse((summary.solved, *proven)), summary.total_time())
        });
        standings
    }

    pub(super) fn verdict(&self) -> String {
        let (standings, instances) = (self.standings(), self.instances.len());
        let Some((best, proven)) = standings.first() else { return "No engine ran.".into() };
        let (name, time) = (&best.label, format::time(best.total_time()));
        let all = format!("all {}", format::counted(instances as u64, "instance"));
        if !self.disagreements.is_empty() {
            return "No engine is named the winner, because they disagree.".into();
        } else if best.solved == 0 {
            return "No engine won: none of them finished.".into();
        } else if best.solved < instances {
            let solved = format::count(best.solved as u64);
            return format!(
                "No engine finished {all}. The most, {solved}, were answered by {name}."
            );
        }
        let achievement = match (best.found, *proven == instances) {
            (0, _) if instances == 1 => "prove that there is no path".into(),
            (0, _) => format!("prove {all} unsolvable"),
            (_, true) if instances == 1 => "prove the best answer".into(),
            (_, true) => format!("answer {all}, with a proof that every answer is the best"),
            _ if instances == 1 => {
                "find a path, though no engine proved that a path is the best".into()
            }
            _ => format!("answer {all}, though no engine proved that every answer is the best"),
        };
        let peers = Vec::from_iter(
            standings.iter().filter(|other| (other.0.solved, other.1) == (best.solved, *proven)),
        );
        let rank = if peers.len() > 1 { "the fastest" } else { "the only one" };
        let mut verdict =
            format!("The winner is {name}: it was {rank} to {achievement}, in {time}.");
        if best.has_tables() {
            verdict += &format!(" That includes {}.", describe_tables(best));
        }
        if let Some((quickest, _)) = peers.iter().min_by_key(|peer| peer.0.stats.elapsed)
            && quickest.label != *name
            && quickest.has_tables()
        {
            verdict += &format!(
                " {} searched for only {}, but it also needed {}.",
                quickest.label,
                format::time(quickest.stats.elapsed),
                describe_tables(quickest)
            );
        }
        if let Some((least_work, _)) = peers.iter().min_by_key(|peer| peer.0.stats.expanded)
            && least_work.label != *name
        {
            let states = format::count(least_work.stats.expanded);
            verdict += &format!(
                " Among the engines that achieved this, {} expanded the fewest states ({states}).",
                least_work.label
            );
        }
        let unfinished = standings.iter().filter(|other| other.0.stopped > 0);
        match &Vec::from_iter(unfinished.map(|other| other.0.label.to_string()))[..] {
            [] => verdict,
            names if names.len() > MAX_LISTED => {
                format!("{verdict} {} engines did not finish.", format::count(names.len() as u64))
            }
            names => format!("{verdict} Did not finish: {}.", names.join(", ")),
        }
    }

    pub(super) fn all_warnings(&self) -> impl Iterator<Item = String> {
        let disagreements = self.disagreements.iter().take(MAX_LISTED).map(|(instance, how)| {
            format!("The engines disagree on {}: {how}.", self.instances[*instance])
        });
        let more = self.disagreements.len().saturating_sub(MAX_LISTED);
        let more =
            (more > 0).then(|| format!("They disagree on {} more.", format::count(more as u64)));
        self.warnings.iter().cloned().chain(disagreements).chain(more)
    }
}

/// Returns a phrase such as `2 s to prepare 5 MB of tables`.
fn describe_tables(summary: &Summary) -> String {
    let time = format::time(summary.table_time);
    match summary.table_bytes {
        0 => format!("{time} to prepare its tables"),
        bytes => format!("{time} to prepare {} of tables", format::bytes(bytes)),
    }
}
