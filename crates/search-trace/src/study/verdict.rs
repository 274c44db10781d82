//! Who won a study, and what a reader should know before trusting that.

use super::{Study, Summary};
use crate::format;

/// The most names in a sentence, and the most disagreements that are spelled out.
const MOST: usize = 5;

impl Study {
    /// The entrants that ran, the best first: by the instances left unanswered, then by those left unproven, then by time.
    /// Each comes with how many it proved.
    pub(super) fn standings(&self) -> Vec<(Summary, usize)> {
        let proven = self
            .by_entrant()
            .into_values()
            .map(|trials| trials.iter().filter(|trial| trial.is_proven()).count());
        let mut standings = Vec::from_iter(self.summaries().into_iter().zip(proven));
        standings.retain(|(summary, _)| summary.tried > 0);
        standings.sort_by_key(|(summary, proven)| {
            (std::cmp::Reverse((summary.solved, *proven)), summary.stats.elapsed)
        });
        standings
    }

    pub(super) fn verdict(&self) -> String {
        let (standings, instances) = (self.standings(), self.instances.len());
        let Some((best, proven)) = standings.first() else { return "No engine ran.".into() };
        let (name, time) = (&best.label, format::time(best.stats.elapsed));
        if !self.disagreements.is_empty() {
            return "No engine is named the winner, because they disagree.".into();
        } else if best.solved == 0 {
            return "No engine won: none of them finished.".into();
        } else if best.solved < instances {
            return format!(
                "No engine finished all {instances} instances. The most, {}, were answered by {name}.",
                best.solved
            );
        }
        let (all, each) = if instances == 1 {
            (String::new(), "")
        } else {
            (format!(" all {instances} instances"), "every ")
        };
        let feat = match (best.found, *proven == instances) {
            (0, _) if instances == 1 => "prove that there is no path".into(),
            (0, _) => format!("prove{all} unsolvable"),
            (_, true) if instances == 1 => "prove the best answer".into(),
            (_, true) => format!("answer{all}, with a proof that {each}answer is the best"),
            _ if instances == 1 => "find a path, though no engine proved one the best".into(),
            _ => format!("answer{all}, though no engine proved {each}answer the best"),
        };
        let peers = Vec::from_iter(
            standings.iter().filter(|other| (other.0.solved, other.1) == (best.solved, *proven)),
        );
        let rank = if peers.len() > 1 { "the quickest" } else { "the only one" };
        let mut verdict = format!("The winner is {name}: it was {rank} to {feat}, in {time}.");
        if let Some((leanest, _)) = peers.iter().min_by_key(|peer| peer.0.stats.expanded)
            && leanest.label != *name
        {
            let states = format::count(leanest.stats.expanded);
            verdict += &format!(
                " Of those that did as much, {} expanded the fewest states, {states}.",
                leanest.label
            );
        }
        let unfinished = standings.iter().filter(|other| other.0.stopped > 0);
        match &Vec::from_iter(unfinished.map(|other| other.0.label.to_string()))[..] {
            [] => verdict,
            names if names.len() > MOST => {
                format!("{verdict} {} engines did not finish.", names.len())
            }
            names => format!("{verdict} Did not finish: {}.", names.join(", ")),
        }
    }

    pub(super) fn all_warnings(&self) -> impl Iterator<Item = String> {
        let disagreements = self.disagreements.iter().take(MOST).map(|(instance, how)| {
            format!("The engines disagree on {}: {how}.", self.instances[*instance])
        });
        let more = self.disagreements.len().saturating_sub(MOST);
        let more = (more > 0).then(|| format!("They disagree on {more} more."));
        self.warnings.iter().cloned().chain(disagreements).chain(more)
    }
}
