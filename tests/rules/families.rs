//! Generates random rule sets that have pieces, symmetries or sliding tiles, or that nearly have them.

use fastrand::Rng;

use crate::interpreter::{Puzzle, Rule, State, Word};

/// The interpreter is slow, so larger puzzles are discarded.
const MAX_STATES: usize = 400;

fn shuffled(count: usize, random: &mut Rng) -> Vec<usize> {
    let mut items = Vec::from_iter(0..count);
    random.shuffle(&mut items);
    items
}

/// Returns the rule that moves the value at each position `from` to `targets[from]`.
fn permuting(targets: &[usize], size: usize) -> Rule {
    let tests = Vec::from_iter((0..targets.len()).map(|from| Word::Variable(size, from)));
    let mut actions = tests.clone();
    targets.iter().zip(&tests).for_each(|(&to, &word)| actions[to] = word);
    Rule { tests, actions, cost: 1 }
}

fn reversed(rule: &Rule) -> Rule {
    Rule { tests: rule.actions.clone(), actions: rule.tests.clone(), cost: rule.cost }
}

fn exactly(state: &State) -> Vec<Word> {
    state.iter().map(|&value| Word::Value(value)).collect()
}

/// Returns a puzzle whose rules move and twist whole pieces. Sometimes a rule takes a piece apart or tests a value.
/// The goal is a reachable state, perhaps with a piece twisted, exchanged, broken or left open.
pub fn with_pieces(random: &mut Rng) -> Puzzle {
    loop {
        let kinds = Vec::from_iter(
            (0..random.usize(1..=2)).map(|_| (random.usize(2..=3), random.usize(2..=4))),
        );
        let count =
            kinds.iter().map(|(slots, size)| slots * size).sum::<usize>() + random.usize(..2);
        let mut positions = shuffled(count, random).into_iter();
        let kinds = Vec::from_iter(kinds.iter().map(|&(slots, size)| {
            Vec::from_iter((0..slots).map(|_| Vec::from_iter(positions.by_ref().take(size))))
        }));
        let (colours, keeps_sums) = (random.usize(3..=12), random.u8(..4) > 0);
        let mut rules = Vec::new();
        for _ in 0..random.usize(2..=4) {
            let mut targets = Vec::from_iter(0..count);
            for slots in &kinds {
                let (size, mut sum) = (slots[0].len(), 0);
                let cycle = &shuffled(slots.len(), random)[..random.usize(..=slots.len())];
                for (at, &slot) in cycle.iter().enumerate() {
                    let twist = if keeps_sums && at + 1 == cycle.len() {
                        size - sum % size
                    } else {
                        random.usize(..size)
                    };
                    sum += twist;
                    let next = &slots[cycle[(at + 1) % cycle.len()]];
                    (0..size).for_each(|index| {
                        targets[slots[slot][index]] = next[(index + twist) % size]
                    });
                }
            }
            if random.u8(..16) == 0 {
                targets.swap(random.usize(..count), random.usize(..count));
            }
            let mut rule = permuting(&targets, colours);
            if random.u8(..12) == 0 {
                let (at, value) = (random.usize(..count), Word::Value(random.usize(..colours)));
                (rule.tests[at], rule.actions[targets[at]]) = (value, value);
            }
            rules.extend(random.bool().then(|| reversed(&rule)).into_iter().chain([rule]));
        }
        if random.u8(..6) == 0 {
            // This rule never applies, because no position holds its value. It still joins two groups.
            let mut targets = Vec::from_iter(0..count);
            targets.swap(random.usize(1..count), random.usize(1..count));
            let mut rule = permuting(&targets, colours);
            (rule.tests[0], rule.actions[0]) = (Word::Value(0), Word::Value(0));
            rules.push(rule);
        }
        let start = Vec::from_iter((0..count).map(|_| random.usize(1..colours)));
        let mut puzzle = Puzzle { sizes: vec![colours; count], rules, goals: Vec::new(), start };
        let reached = Vec::from_iter(puzzle.nearest(MAX_STATES).into_keys());
        if !(12..MAX_STATES).contains(&reached.len()) {
            continue;
        }
        for _ in 0..1 + usize::from(random.u8(..5) == 0) {
            let (mut goal, slots) = (
                exactly(&reached[random.usize(..reached.len())]),
                &kinds[random.usize(..kinds.len())],
            );
            match random.u8(..6) {
                0 | 1 => slots[0].windows(2).for_each(|pair| goal.swap(pair[0], pair[1])),
                2 => {
                    slots[0].iter().zip(&slots[1]).for_each(|(&one, &other)| goal.swap(one, other))
                }
                3 => goal.swap(random.usize(..count), random.usize(..count)),
                _ => {}
            }
            if random.u8(..5) == 0 {
                (0..3).for_each(|_| goal[random.usize(..count)] = Word::Any);
            }
            puzzle.goals.push(goal);
        }
        return puzzle;
    }
}

/// Returns random rules that are closed under a random renaming of the positions and the values. Sometimes the goals
/// are not closed under it, or one rule is missing, costs more, or tests something else.
pub fn with_symmetry(random: &mut Rng) -> Puzzle {
    loop {
        let mut puzzle = Puzzle::random(random, 0);
        puzzle.rules.truncate(random.usize(1..=4));
        let (sizes, mut targets) = (puzzle.sizes.clone(), Vec::from_iter(0..puzzle.sizes.len()));
        for _ in 0..random.usize(..4) {
            let (one, other) = (random.usize(..sizes.len()), random.usize(..sizes.len()));
            targets.swap(one, if sizes[one] == sizes[other] { other } else { one });
        }
        let names =
            Vec::from_iter((0..=4).map(|size| {
                if random.bool() { shuffled(size, random) } else { (0..size).collect() }
            }));
        let image = |words: &Vec<Word>| {
            let mut image = words.clone();
            for (at, &word) in words.iter().enumerate() {
                image[targets[at]] = match word {
                    Word::Value(value) => Word::Value(names[sizes[at]][value]),
                    Word::Promise(value) => Word::Promise(names[sizes[at]][value]),
                    other => other,
                };
            }
            image
        };
        close(&mut puzzle.rules, |rule| Rule {
            tests: image(&rule.tests),
            actions: image(&rule.actions),
            cost: rule.cost,
        });
        if random.u8(..4) > 0 {
            close(&mut puzzle.goals, image);
        }
        let (odd_one, at) = (random.usize(..puzzle.rules.len()), random.usize(..sizes.len()));
        match random.u8(..10) {
            0 => _ = puzzle.rules.swap_remove(odd_one),
            1 => puzzle.rules[odd_one].cost += 1,
            2 => puzzle.rules[odd_one].tests[at] = Word::Value(0),
            _ => {}
        }
        if puzzle.nearest(MAX_STATES / 4).len() < MAX_STATES / 4 {
            return puzzle;
        }
    }
}

fn close<T: PartialEq>(items: &mut Vec<T>, image: impl Fn(&T) -> T) {
    while let Some(missing) = items.iter().map(&image).find(|image| !items.contains(image)) {
        items.push(missing);
    }
}

/// Returns tiles that slide into a blank on a random graph. Sometimes one slide is one-way, costs more, or moves only one
/// tile.
pub fn with_slides(random: &mut Rng) -> Puzzle {
    let (cells, cost) = (random.usize(3..=5), random.u64(1..=2));
    let (blank, mut rules) = (random.usize(..cells), Vec::new());
    for (to, from) in (0..cells).flat_map(|to| (0..to).map(move |from| (to, from))) {
        if from + 1 == to || random.u8(..3) == 0 {
            let mut tests = vec![Word::Any; cells];
            (tests[from], tests[to]) = (Word::Variable(cells, 0), Word::Value(blank));
            let mut actions = tests.clone();
            actions.swap(from, to);
            let rule = Rule { tests, actions, cost };
            rules.extend([reversed(&rule), rule]);
        }
    }
    match random.u8(..10) {
        0 => _ = rules.pop(),
        1 => rules[0].cost += 1,
        2 => rules[..2]
            .iter_mut()
            .flat_map(|rule| rule.tests.iter_mut().chain(&mut rule.actions))
            .for_each(|word| {
                *word = if *word == Word::Variable(cells, 0) {
                    Word::Value((blank + 1) % cells)
                } else {
                    *word
                }
            }),
        _ => {}
    }
    let goals = (0..random.usize(1..=2)).map(|_| exactly(&shuffled(cells, random))).collect();
    Puzzle { sizes: vec![cells; cells], rules, goals, start: shuffled(cells, random) }
}
