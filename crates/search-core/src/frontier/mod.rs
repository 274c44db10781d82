//! The states that wait to be expanded, and the tuning that goes with each order.

mod batch;
mod bit_layers;
mod buckets;
mod calendar;
mod open_list;

pub(crate) use batch::{Batch, head};
pub(crate) use bit_layers::BitLayers;
pub(crate) use open_list::{Entry, OpenList};
