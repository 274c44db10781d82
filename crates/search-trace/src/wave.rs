//! A search on a map, as no more than the order in which it reached and expanded the places.
//!
//! That takes a few bytes a place, so a page can show the whole of a search whose events were too many to keep.

use indexmap::IndexSet;
use search_core::{EventKind, Side};

use crate::packed::Packed;

/// The most turns to keep. They take about 3 MB of a page.
const MOST_TURNS: usize = 400_000;
/// About the most that a turn takes, recorded and then rendered.
const TURN_BYTES: usize = 100;

/// A *turn* is a start, an expansion or a new round, with the events up to the next turn. It is written as: its kind, its
/// place, its events, its successors, and the places that it reached first, as steps from its own.
#[derive(Debug, Default)]
pub(crate) struct Recording {
    wave: Wave,
    /// The places of this round, in the order in which they were reached.
    places: IndexSet<[usize; 2], crate::Keyed>,
    turns: usize,
    /// The place of the open turn, its events, its successors and its new places.
    here: [usize; 2],
    counts: [u64; 3],
    reached: Packed,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Wave {
    pub turns: Packed,
    pub is_cut: bool,
}

impl Recording {
    pub fn record(
        &mut self,
        event: (EventKind, Side),
        is_successor: bool,
        place: [usize; 2],
        max_bytes: usize,
    ) {
        if self.wave.is_cut {
            return;
        }
        let kind = match event {
            (EventKind::Expand, side) => Some(side as u64),
            (EventKind::Start, side) => Some(2 + side as u64),
            (EventKind::Deepen, _) => Some(4),
            _ => None,
        };
        if let Some(kind) = kind {
            self.close_turn();
            if self.turns >= MOST_TURNS.min(max_bytes / TURN_BYTES) {
                self.wave.is_cut = true;
                return;
            }
            self.open_turn(kind, place);
        } else if event.0 == EventKind::Generate && self.places.insert(place) {
            (0..2).for_each(|axis| self.reached.push_step(self.here[axis], place[axis]));
            self.counts[2] += 1;
        }
        if self.turns > 0 {
            self.counts[0] += 1;
            self.counts[1] += u64::from(is_successor);
        }
    }

    /// A place that was reached is written as how many were reached since. Another is 0, and then its column and row.
    fn open_turn(&mut self, kind: u64, place: [usize; 2]) {
        if kind == 4 {
            self.places.clear();
        }
        let (turns, (index, is_new)) = (&mut self.wave.turns, self.places.insert_full(place));
        turns.push(kind);
        turns.push(if is_new { 0 } else { (self.places.len() - index) as u64 });
        place.iter().filter(|_| is_new).for_each(|&at| turns.push(at as u64));
        (self.here, self.turns) = (place, self.turns + 1);
    }

    fn close_turn(&mut self) {
        if self.counts[0] > 0 {
            std::mem::take(&mut self.counts)
                .into_iter()
                .for_each(|count| self.wave.turns.push(count));
            self.wave.turns.append(&mut self.reached);
        }
    }

    /// With the places that it reached.
    pub fn finish(mut self) -> (Wave, impl Iterator<Item = [usize; 2]>) {
        self.close_turn();
        (self.wave, self.places.into_iter())
    }
}
