//! Classic mistakes in search code, which a class can run beside the correct algorithm. Each is an ordinary engine.

use search_core::EventKind::{Duplicate, Expand, Generate, Goal, Start};
use search_core::frontier::{Frontier, OpenList};
use search_core::kernel::{
    Algorithm, Found, Keeps, Kernel, Marking, Mode, Node, NodeOf, Order, Profile,
};
use search_core::prelude::*;
use search_core::{Cost, CostOf, Engine, Heuristic};

/// Returns what a puzzle needs for the mistake `name` to run on it, or `None` if there is no such mistake.
pub fn need(name: &str) -> Option<&'static str> {
    let needs = [
        (MarkOnPop::PROFILE, "unit costs"),
        (NoVisitedSet::PROFILE, "unit costs"),
        (StackForQueue::PROFILE, "unit costs"),
        (IgnoringCosts::PROFILE, "moves that differ in cost"),
        (Overestimating::<()>::PROFILE, "a heuristic"),
    ];
    needs.iter().find(|(profile, _)| profile.name == name).map(|need| need.1)
}

/// Returns whether `name` is the name of a classic mistake.
pub fn is_mistake(name: &str) -> bool {
    need(name).is_some()
}

/// BFS that marks a state only when it leaves the queue. The state can therefore be queued many times.
#[derive(Clone)]
pub struct MarkOnPop;

impl Algorithm for MarkOnPop {
    const PROFILE: Profile = Profile {
        marking: Marking::OnPop,
        pseudocode: &[
            ("queue the start", &[Start]),
            ("while the queue is not empty:", &[]),
            ("  take the front, and mark it only now", &[Expand]),
            ("  for each neighbour:", &[]),
            ("    if it is marked: skip", &[Duplicate]),
            ("    queue it", &[Generate]),
            ("    if it is a goal: return its path", &[Goal]),
        ],
        ..Profile::new("mark-on-pop", Order::Queue)
    };
}

impl<S: Problem> Engine<S> for MarkOnPop {
    type Frontier = NodeList<CostOf<S>>;

    fn search(&self, queue: &mut Self::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        search_loop(queue, search, &Self::PROFILE)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }
}

/// BFS that never checks whether it has already seen a state.
#[derive(Clone)]
pub struct NoVisitedSet;

impl Algorithm for NoVisitedSet {
    const PROFILE: Profile = Profile {
        keeps: Keeps::Path,
        pseudocode: &[
            ("queue the start", &[Start]),
            ("while the queue is not empty:", &[]),
            ("  take the state at the front", &[Expand]),
            ("  for each neighbour:", &[]),
            ("    queue it, seen or not", &[Generate]),
            ("    if it is a goal: return its path", &[Goal]),
        ],
        ..Profile::new("no-visited-set", Order::Queue)
    };
}

impl<S: Problem> Engine<S> for NoVisitedSet {
    type Frontier = NodeList<CostOf<S>>;

    fn search(&self, queue: &mut Self::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        search_loop(queue, search, &Self::PROFILE)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }
}

/// BFS that uses a stack instead of a queue.
#[derive(Clone)]
pub struct StackForQueue;

impl Algorithm for StackForQueue {
    const PROFILE: Profile = Profile {
        pseudocode: &[
            ("mark the start and push it", &[Start]),
            ("while the stack is not empty:", &[]),
            ("  pop the newest state", &[Expand]),
            ("  for each neighbour:", &[]),
            ("    if it is marked: skip", &[Duplicate]),
            ("    mark it and push it", &[Generate]),
            ("    if it is a goal: return its path", &[Goal]),
        ],
        ..Profile::new("stack-for-queue", Order::Lifo)
    };
}

impl<S: Problem> Engine<S> for StackForQueue {
    type Frontier = NodeList<CostOf<S>>;

    fn search(&self, stack: &mut Self::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        search_loop(stack, search, &Self::PROFILE)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }
}

/// BFS on moves that differ in cost. The path with the fewest moves may not be the cheapest.
#[derive(Clone)]
pub struct IgnoringCosts;

impl Algorithm for IgnoringCosts {
    const PROFILE: Profile = Profile {
        pseudocode: <Bfs>::PROFILE.pseudocode,
        ..Profile::new("bfs-ignoring-costs", Order::Queue)
    };
}

impl<S: Problem> Engine<S> for IgnoringCosts {
    type Frontier = NodeList<CostOf<S>>;

    fn search(&self, queue: &mut Self::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        search_loop(queue, search, &Self::PROFILE)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }
}

/// A* with a heuristic that is multiplied by three.
#[derive(Clone)]
pub struct Overestimating<H>(pub H);

impl<H> Algorithm for Overestimating<H> {
    const PROFILE: Profile = Profile { name: "overestimating-astar", ..<AStar>::PROFILE };
}

impl<S: Problem, H: Heuristic<S> + Clone> Engine<S> for Overestimating<H> {
    type Frontier = OpenList<CostOf<S>>;

    fn search(&self, open: &mut Self::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        AStar::new().heuristic(self.clone()).search(open, search)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }
}

impl<S: StateSpace, H: Heuristic<S>> Heuristic<S> for Overestimating<H> {
    fn estimate(&self, space: &S, state: &S::State) -> CostOf<S> {
        let once = self.0.estimate(space, state);
        once.checked_add(once).and_then(|twice| twice.checked_add(once)).unwrap_or(once)
    }
}

/// The loop of BFS. `profile` chooses the end of the list to take from, and when a state is marked.
#[inline(never)]
fn search_loop<S: Problem, M: Mode<S>>(
    list: &mut NodeList<CostOf<S>>,
    search: &mut Kernel<S, M>,
    profile: &Profile,
) -> Found<S> {
    let take = if profile.order == Order::Lifo { NodeList::newest } else { NodeList::oldest };
    let marking = (profile.keeps == Keeps::Visited).then_some(profile.marking);
    while let Some(start) = search.next_start()? {
        match search.discover(start)? {
            Some(node) if search.is_goal(node) => return Ok(Some(node)),
            Some(node) => search.push(&mut list.nodes, node)?,
            None => {}
        }
    }
    while let Some(node) = list.put_back.take().or_else(|| take(list)) {
        if marking == Some(Marking::OnPop) {
            search.close(node);
        }
        for child in search.expand(node)? {
            let next = match marking {
                Some(Marking::OnPush) => search.discover(child)?,
                _ => search.rediscover(child)?,
            };
            match next {
                Some(next) if search.is_goal(next) => return Ok(Some(next)),
                Some(next) => search.push(&mut list.nodes, next)?,
                None => {}
            }
        }
    }
    Ok(None)
}

/// A list of nodes that can be used as a queue or as a stack. It may hold the same state twice.
pub struct NodeList<C> {
    nodes: Vec<Node<C>>,
    front: usize,
    put_back: Option<Node<C>>,
}

impl<C: Copy> NodeList<C> {
    fn oldest(&mut self) -> Option<Node<C>> {
        self.nodes.get(self.front).copied().inspect(|_| self.front += 1)
    }

    fn newest(&mut self) -> Option<Node<C>> {
        self.nodes.pop()
    }
}

impl<C> Default for NodeList<C> {
    fn default() -> Self {
        Self { nodes: Vec::new(), front: 0, put_back: None }
    }
}

impl<S: StateSpace> Frontier<S> for NodeList<CostOf<S>> {
    fn put_back(&mut self, node: NodeOf<S>) {
        self.put_back = Some(node);
    }
}
