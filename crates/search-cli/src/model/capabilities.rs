//! The operations that need the problem's own types, stored as closures and function pointers that hide those types.

use search_core::analysis::Census;
use search_core::{ReportOf, Search};

use super::any::{AnyCost, AnySpace};
use super::engines::Engines;
use super::heuristics::{ErasedHeuristic, NamedHeuristic, Show, StateCheck};
use crate::error::Failure;
use crate::instance::scale::{Folder, Identity, Place};

/// The heuristic that the engines will use, if the instance has any.
pub struct Chosen<'a, C: AnyCost>(pub(super) Option<&'a NamedHeuristic<C>>);

type ListEngines<C> =
    dyn for<'a> Fn(&'a AnySpace<C>, Chosen<'a, C>, Setup) -> Engines<'a, C> + Send;
type ListMistakes<C> = dyn for<'a> Fn(Chosen<'a, C>, Setup) -> Engines<'a, C> + Send;
type HashedCount<C> = dyn Fn(Search<&AnySpace<C>>) -> Census + Send;
type MakeCheck<C> = dyn for<'a> Fn(&'a AnySpace<C>, Show<'a>) -> StateCheck<'a> + Send;
/// A search on disk or on a cluster.
pub(super) type External<C, Where, T> =
    fn(Search<&AnySpace<C>>, Identity, &Where) -> Result<T, Failure>;
pub(super) type Count<C> = fn(Search<&AnySpace<C>>) -> Census;

/// The settings with which the engines are created.
#[derive(Clone, Copy)]
pub struct Setup {
    pub weight: f64,
    pub width: usize,
    pub is_dense: bool,
    pub is_parallel: bool,
}

/// The operations that a problem supports. An optional one is `None` if the problem lacks a trait that it needs.
pub struct Capabilities<C: AnyCost> {
    pub(super) lineup: Box<ListEngines<C>>,
    pub(super) mistakes: Box<ListMistakes<C>>,
    /// Checks the rank and the encoding of a state.
    pub(super) state_check: Box<MakeCheck<C>>,
    pub(super) rank_count: fn(&AnySpace<C>) -> Option<u64>,
    pub(super) census: Box<HashedCount<C>>,
    pub(super) dense_census: Option<Count<C>>,
    pub(super) external_census: Option<External<C, Place, Census>>,
    pub(super) solve_on_disk: Option<External<C, Folder, ReportOf<AnySpace<C>>>>,
    /// The problem's implementation of `Informed`.
    pub(super) own: Option<ErasedHeuristic<C>>,
    /// Each function gives the [`AnySpace`] one of the problem's optional traits.
    pub(super) preparations: Vec<fn(&mut AnySpace<C>)>,
}
