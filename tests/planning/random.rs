//! Compares the planner with a plain interpreter on small random tasks. A state of the interpreter is a set of bits.

use std::collections::BTreeMap;

use fastrand::Rng;
use search_core::prelude::*;
use search_planning::{Auto, DEAD_END, Ff, HMax, Keep, LmCut, PatternDatabases, Task};

const FACTS: u32 = 9;

enum Condition {
    Fact(u32),
    Not(Box<Condition>),
    Join(&'static str, Vec<Condition>),
}

impl Condition {
    fn random(depth: u32, random: &mut Rng) -> Self {
        match random.u8(..5) {
            _ if depth == 0 => Self::Fact(random.u32(..FACTS)),
            0 | 1 => Self::Not(Self::random(depth - 1, random).into()),
            kind => Self::Join(
                ["and", "or", "imply"][usize::from(kind) - 2],
                vec![Self::random(depth - 1, random), Self::random(0, random)],
            ),
        }
    }

    fn holds(&self, state: u32) -> bool {
        match self {
            Self::Fact(fact) => state >> fact & 1 == 1,
            Self::Not(inner) => !inner.holds(state),
            Self::Join("and", parts) => parts.iter().all(|part| part.holds(state)),
            Self::Join("or", parts) => parts.iter().any(|part| part.holds(state)),
            Self::Join(_, parts) => !parts[0].holds(state) || parts[1].holds(state),
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Fact(fact) => format!("(p o{fact})"),
            Self::Not(inner) => format!("(not {})", inner.text()),
            Self::Join(word, parts) => {
                format!("({word} {})", String::from_iter(parts.iter().map(Self::text)))
            }
        }
    }
}

struct Action {
    precondition: Condition,
    effects: Vec<(Option<Condition>, u32, bool)>,
    cost: u32,
}

impl Action {
    /// Most actions move a token within a group of three facts, so that the task has mutually exclusive facts.
    fn random(level: u64, random: &mut Rng) -> Self {
        let (mut required, mut effects) = (Vec::new(), Vec::new());
        let first_group = random.u32(..3);
        for group in (0..random.u32(1..=2)).map(|offset| (first_group + offset) % 3) {
            let [from, to] = [(); 2].map(|()| 3 * group + random.u32(..3));
            required.push(Condition::Fact(from));
            effects.extend([(None, from, false), (None, to, true)]);
        }
        if random.u8(..3) == 0 {
            required.push(Condition::random(if level > 0 { 2 } else { 0 }, random));
        }
        if random.u8(..6) == 0 {
            let condition = (level > 1).then(|| Condition::random(1, random));
            effects.push((condition, random.u32(..FACTS), random.u8(..3) == 0));
        }
        Self {
            precondition: Condition::Join("and", required),
            effects,
            cost: [0, 1, 1, 2, 5, 300][random.usize(..6)],
        }
    }

    fn apply(&self, state: u32) -> Option<u32> {
        let changed = |sign| {
            let active = self
                .effects
                .iter()
                .filter(|effect| effect.2 == sign && effect.0.iter().all(|when| when.holds(state)));
            active.fold(0, |bits, effect| bits | 1 << effect.1)
        };
        self.precondition.holds(state).then(|| state & !changed(false) | changed(true))
    }

    fn text(&self, index: usize) -> String {
        let effects = self.effects.iter().map(|(when, fact, sign)| {
            let literal = if *sign { format!("(p o{fact})") } else { format!("(not (p o{fact}))") };
            when.as_ref()
                .map_or(literal.clone(), |when| format!("(when {} {literal})", when.text()))
        });
        let (precondition, effects) = (self.precondition.text(), String::from_iter(effects));
        format!(
            "(:action a{index} :precondition {precondition} :effect (and {effects} (increase (total-cost) {})))\n",
            self.cost
        )
    }
}

/// Returns the least cost from each state to a goal, by relaxing every move until nothing changes.
fn true_costs(actions: &[Action], goal: &Condition) -> Vec<Option<u32>> {
    let mut costs = Vec::from_iter((0..1 << FACTS).map(|state| goal.holds(state).then_some(0)));
    let moves = (0..1 << FACTS).flat_map(|state| {
        actions.iter().filter_map(move |action| Some((state, action.apply(state)?, action.cost)))
    });
    let moves = Vec::from_iter(moves);
    loop {
        let before = costs.clone();
        for &(from, to, cost) in &moves {
            costs[from as usize] = costs[from as usize]
                .into_iter()
                .chain(costs[to as usize].map(|rest| rest + cost))
                .min();
        }
        if costs == before {
            return costs;
        }
    }
}

#[test]
fn plans_states_and_estimates_agree_with_a_plain_interpreter() {
    let (limits, mut solvable) = (Limits::default(), 0);
    for seed in 0..900 {
        // Level 0 is STRIPS. Level 1 adds negation and disjunction, and level 2 adds conditional effects.
        let (level, random) = (seed % 3, &mut Rng::with_seed(seed));
        let actions =
            Vec::from_iter((0..random.usize(8..28)).map(|_| Action::random(level, random)));
        let start = (0..3).fold(0, |state, group| state | 1 << (3 * group + random.u32(..3)));
        let mut goals = Vec::from_iter(
            (0..random.u32(1..=3)).map(|group| Condition::Fact(3 * group + random.u32(..3))),
        );
        goals.extend((level > 0 && random.bool()).then(|| Condition::random(2, random)));
        let goal = Condition::Join("and", goals);
        let text = format!(
            "(define (domain d) (:constants o0 o1 o2 o3 o4 o5 o6 o7 o8) (:predicates (p ?x))\n{})
            (define (problem p) (:init {}) (:goal {}) (:metric minimize (total-cost)))",
            String::from_iter(actions.iter().enumerate().map(|(index, action)| action.text(index))),
            String::from_iter(
                (0..FACTS).filter(|fact| start >> fact & 1 == 1).map(|fact| format!("(p o{fact})"))
            ),
            goal.text(),
        );
        let costs = true_costs(&actions, &goal);
        solvable += usize::from(costs[start as usize].is_some());

        for keep in [Keep::Useful, Keep::Everything] {
            let task = Task::read(&[&text], keep, &limits).unwrap();
            let apply = |state, action| {
                let index: usize =
                    task.action_name(action).trim_matches(['(', 'a', ')']).parse().unwrap();
                actions[index]
                    .apply(state)
                    .unwrap_or_else(|| panic!("a{index} does not apply in {text}"))
            };
            let mut admissible: Vec<Box<dyn Heuristic<Task>>> =
                vec![Box::new(HMax::new(&task)), Box::new(Auto::new(&task, &limits).unwrap())];
            if let Some((lmcut, patterns)) =
                LmCut::new(&task).zip(PatternDatabases::new(&task, &limits).unwrap())
            {
                admissible
                    .extend([Box::new(lmcut) as Box<dyn Heuristic<Task>>, Box::new(patterns)]);
            }
            for heuristic in &admissible {
                let report =
                    Search::new(&task, task.start()).run(AStar::new().heuristic(&**heuristic));
                assert_eq!(report.cost(), costs[start as usize], "{text}");
                assert!(report.path().is_none_or(|path| goal.holds(
                    path.actions().iter().fold(start, |state, &action| apply(state, action))
                )));
            }

            // Walk through both spaces together.
            let (mut states, mut stack, ff) =
                (BTreeMap::from([(start, task.start())]), vec![start], Ff::new(&task));
            while let Some(bits) = stack.pop() {
                let state = states[&bits].clone();
                if let Some(cost) = costs[bits as usize] {
                    for (index, heuristic) in admissible.iter().enumerate() {
                        assert!(
                            heuristic.estimate(&task, &state) <= cost,
                            "heuristic {index} in {bits:b} of {text}"
                        );
                    }
                    assert!(
                        (admissible[0].estimate(&task, &state)..DEAD_END)
                            .contains(&ff.estimate(&task, &state)),
                        "{text}"
                    );
                }
                assert_eq!(task.is_goal(&state), goal.holds(bits), "{text}");
                let mut successors = search_core::Successors::new();
                for (action, next, _) in successors.of(&task, &state).unwrap() {
                    let next_bits = apply(bits, action);
                    match states.insert(next_bits, next.clone()) {
                        Some(known) => assert_eq!(known, next, "{text}"),
                        None => stack.push(next_bits),
                    }
                }
                let is_listed = |action: &Action| {
                    action.apply(bits).is_none_or(|next| states.contains_key(&next))
                };
                assert!(keep == Keep::Useful || actions.iter().all(is_listed), "{text}");
            }
        }
    }
    assert!((300..850).contains(&solvable), "{solvable} tasks are solvable");
}
