//! A compact recording of a search on a map: the order in which the search reached and expanded the cells.
//!
//! The recording takes a few bytes for each cell. A page can therefore play a search that has too many events to keep.
//!
//! The recording is a list of *records*. A record begins with a start, an expansion or a new iteration, and covers the
//! events until the next record begins. It holds these numbers:
//!
//! 1. its kind;
//! 2. its cell;
//! 3. the numbers of events, of successors and of newly reached cells;
//! 4. each newly reached cell, as a difference from the record's own cell.

use indexmap::IndexSet;
use search_core::{EventKind, Side};

use crate::hasher::Keyed;
use crate::packed::Packed;

/// The maximum number of records. That many take about 3 MB in a page.
const MAX_RECORDS: usize = 400_000;
/// An estimate of the most memory that a record needs, including its rendered form.
const RECORD_BYTES: usize = 100;

// The kinds of record. For an expansion or a start, the backward side adds 1.
const EXPANSION: u64 = 0;
const START: u64 = 2;
const NEW_ITERATION: u64 = 4;

#[derive(Debug, Default)]
pub(crate) struct WavefrontBuilder {
    wavefront: Wavefront,
    /// The cells that this iteration has reached, in order.
    places: IndexSet<[usize; 2], Keyed>,
    records: usize,
    /// The cell of the current record.
    here: [usize; 2],
    /// The numbers of events, successors and newly reached cells in the current record.
    counts: [u64; 3],
    /// The newly reached cells of the current record.
    reached: Packed,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Wavefront {
    pub records: Packed,
    /// Whether the search continued after the last record.
    pub is_cut: bool,
}

impl WavefrontBuilder {
    pub fn record(
        &mut self,
        event: (EventKind, Side),
        is_successor: bool,
        place: [usize; 2],
        max_bytes: usize,
    ) {
        if self.wavefront.is_cut {
            return;
        }
        let kind = match event {
            (EventKind::Expand, side) => Some(EXPANSION + side as u64),
            (EventKind::Start, side) => Some(START + side as u64),
            (EventKind::Deepen, _) => Some(NEW_ITERATION),
            _ => None,
        };
        if let Some(kind) = kind {
            self.close_record();
            if self.records >= MAX_RECORDS.min(max_bytes / RECORD_BYTES) {
                self.wavefront.is_cut = true;
                return;
            }
            self.open_record(kind, place);
        } else if event.0 == EventKind::Generate && self.places.insert(place) {
            (0..2).for_each(|axis| self.reached.push_difference(self.here[axis], place[axis]));
            self.counts[2] += 1;
        }
        if self.records > 0 {
            self.counts[0] += 1;
            self.counts[1] += u64::from(is_successor);
        }
    }

    /// Begins a record. A cell that was already reached is written as its distance from the end of `places`. Any other
    /// cell is written as 0, followed by its column and row.
    fn open_record(&mut self, kind: u64, place: [usize; 2]) {
        if kind == NEW_ITERATION {
            self.places.clear();
        }
        let (records, (index, is_new)) =
            (&mut self.wavefront.records, self.places.insert_full(place));
        records.push(kind);
        records.push(if is_new { 0 } else { (self.places.len() - index) as u64 });
        place.iter().filter(|_| is_new).for_each(|&at| records.push(at as u64));
        (self.here, self.records) = (place, self.records + 1);
    }

    fn close_record(&mut self) {
        if self.counts[0] > 0 {
            std::mem::take(&mut self.counts)
                .into_iter()
                .for_each(|count| self.wavefront.records.push(count));
            self.wavefront.records.append(&mut self.reached);
        }
    }

    /// Returns the recording, and the cells that the last iteration reached.
    pub fn finish(mut self) -> (Wavefront, impl Iterator<Item = [usize; 2]>) {
        self.close_record();
        (self.wavefront, self.places.into_iter())
    }
}
