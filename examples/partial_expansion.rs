//! Partial-expansion A* (Yoshizumi, Miura and Ishida 2000). The example shows how an algorithm can
//! inspect a child before storing it.
//!
//! A* stores every child of every node that it expands, although most children are too costly ever
//! to be expanded. This variant stores only the children that are as promising as their parent. It
//! then puts the parent back on the open list, with the lowest *f* among the children that it left
//! out. It may expand a node several times, but it stores fewer nodes than A*.

use search_core::prelude::algorithm::*;
use search_core::prelude::*;

#[derive(Clone)]
struct PartialExpansion;

impl Algorithm for PartialExpansion {
    const PROFILE: Profile =
        Profile { is_informed: true, ..Profile::new("partial-expansion", Order::Priority("F")) };
}

impl<S: Informed> Engine<S> for PartialExpansion {
    type Frontier = OpenList<CostOf<S>>;

    fn search(&self, open: &mut Self::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        while let Some(start) = search.next_start()? {
            if let Some(node) = search.relax_with(start, &Own)? {
                open.push(search, node, node.total())?;
            }
        }
        while let Some(node) = open.pop(search) {
            if search.is_goal(node) {
                return Ok(Some(node));
            }
            let mut least_postponed = None;
            for child in search.expand_lazily(node)? {
                let total = search
                    .inspect(child)
                    .and_then(|next| next.cost.checked_add(search.space().estimate(next.state)));
                if let Some(total) = total.filter(|&total| total > node.priority) {
                    search.postpone(child);
                    if least_postponed.is_none_or(|least| total < least) {
                        least_postponed = Some(total);
                    }
                } else if let Some(better) = search.relax_with(child, &Own)? {
                    open.push(search, better, better.total())?;
                }
            }
            if let Some(priority) = least_postponed {
                search.reopen(node);
                open.push(search, node, priority)?;
            }
        }
        Ok(None)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::OptimalIfAdmissible
    }
}

fn main() {
    search_conformance::check!(PartialExpansion);

    // Each number has a hundred moves, and only the longest leads straight toward the goal.
    let hops = |&n: &u32| (1..=100).map(move |hop| (n + hop, 100 + (100 - hop)));
    let space = Space::weighted(hops).goal(50_000).heuristic(|&n| 50_000_u32.saturating_sub(n));
    let plain = Search::new(&space, 0).run(AStar::new());
    let partial = Search::new(&space, 0).run(PartialExpansion);
    println!("A*:                {plain}, {} bytes", plain.stats.peak_bytes);
    println!("Partial expansion: {partial}, {} bytes", partial.stats.peak_bytes);
    assert_eq!(partial.cost(), plain.cost());
    assert!(partial.stats.peak_bytes < plain.stats.peak_bytes / 4);
}
