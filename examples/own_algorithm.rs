//! Implements a new algorithm, Bellman-Ford-Moore. Each pass expands the states whose cost changed
//! in the previous pass.

use search_core::prelude::algorithm::*;
use search_core::prelude::*;

#[derive(Clone)]
struct BellmanFord;

impl Algorithm for BellmanFord {
    const PROFILE: Profile = Profile::new("bellman-ford", Order::Other);
}

impl<S: Problem> Engine<S> for BellmanFord {
    /// The nodes that remain in this pass, and the nodes for the next pass.
    type Frontier = (Vec<NodeOf<S>>, Vec<NodeOf<S>>);

    fn search(&self, lists: &mut Self::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        let (pass, next) = lists;
        while let Some(start) = search.next_start()? {
            if let Some(node) = search.relax(start)? {
                search.push(pass, node)?;
            }
        }
        while let Some(node) = pass.pop() {
            if search.latest(node).cost < node.cost || !search.would_improve(node.cost) {
                // Skip the node if a cheaper path to its state, or to a goal, has been found since
                // it was added.
            } else if search.is_goal(node) {
                search.offer(node)?;
            } else {
                for child in search.expand(node)? {
                    if let Some(better) = search.relax(child)? {
                        search.push(next, better)?;
                    }
                }
            }
            if pass.is_empty() {
                std::mem::swap(pass, next);
            }
        }
        Ok(None) // The best goal that was offered is the answer.
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }
}

fn main() {
    search_conformance::check!(BellmanFord);

    let fares = Space::weighted(|&stop: &u32| [(stop + 1, 3), (stop + 4, 10)]).goal(9);
    let search = || Search::new(&fares, 0).max_expansions(1000);
    println!("{}\n", lineup!(&fares).with(BellmanFord).compare(&search()));
    println!("{}", search_trace::Recorder::new().record(search(), BellmanFord));
    assert_eq!(search().run(BellmanFord).cost(), Some(23));
}
