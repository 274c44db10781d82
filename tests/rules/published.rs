//! Published PSVN files, checked against the figures of an independent implementation.

use search_core::pattern::Builder;
use search_core::prelude::*;
use search_core::{Ranked, Successors, unweighted};
use search_rules::{Psvn, Rules, TableSize, Tables};

use crate::{at_first_goal, pruned_tree};

fn read(name: &str) -> String {
    let folder = std::env::var("STATESPACE_DATA")
        .expect("STATESPACE_DATA names the folder of published data");
    String::from_utf8_lossy(&std::fs::read(format!("{folder}/{name}")).unwrap()).into()
}

fn rules(file: &str) -> Rules {
    read(&format!("psvn/{file}")).parse().unwrap()
}

fn table(name: &str) -> Vec<Vec<String>> {
    read(name).lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect()
}

#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn layers_and_costs() {
    let (layers, costs) = (table("psvn/layers.tsv"), table("psvn/costs.tsv"));
    assert_eq!((layers.len(), costs.len()), (16, 9));
    for row in layers {
        let (puzzle, expected) = (
            at_first_goal::<u64>(&rules(&row[0])),
            Vec::from_iter(row[2].split(' ').map(|size| size.parse::<u64>().unwrap())),
        );
        let census = Search::new(&unweighted(&puzzle), puzzle.start())
            .max_depth(expected.len() as u32 - u32::from(row[1] == "no"))
            .census();
        assert_eq!(census.layers, expected, "{}", row[0]);
    }
    for row in costs {
        let puzzle = Psvn::<u64>::new(&rules(&row[0]), &row[1]).unwrap();
        let (search, tables) = (
            Search::new(&puzzle, puzzle.start()),
            Tables::new(&puzzle, TableSize::Entries(100), &Builder::new()).unwrap(),
        );
        let costs = [
            search.clone().run(BidirectionalDijkstra::new()).cost(),
            search.run(IdaStar::new().heuristic(tables).in_place()).cost(),
        ];
        assert_eq!(costs, [row[2].parse().ok(); 2], "{row:?}");
    }
}

#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn nodes_after_pruning() {
    // The figures for the cube are from Korf (1997), and the method is from Burch and Holte (2012).
    assert_eq!(
        pruned_tree(&at_first_goal(&rules("rubik3Sticker.psvn")), 5),
        [18, 243, 3240, 43_254, 577_368]
    );
    let top_spin = pruned_tree(&at_first_goal(&rules("topspin_17_4.psvn")), 4);
    assert!(top_spin[..3] == [17, 187, 1734] && top_spin[3] <= 15_001, "{top_spin:?}");
}

#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn ranks_have_few_gaps() {
    for (file, ranks) in [
        ("hanoi_4p_12d.psvn", 1 << 24),
        ("hanoi4_8d.psvn", 1 << 16),
        ("pancake9.psvn", 362_880),
        ("rubik2Sticker.psvn", 88_179_840),
        ("hanoi3_5d.psvn", 243),
    ] {
        assert_eq!(at_first_goal::<Unit>(&rules(file)).rank_count(), ranks, "{file}");
    }
}

#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn the_easiest_of_korfs_hundred_and_their_unsolvable_twins() {
    let (rules, mut rows, mut tables) = (rules("sliding_tile4x4.psvn"), table("korf100.tsv"), None);
    rows.sort_by_key(|row| row[3].parse::<u64>().unwrap());
    for row in &rows[..10] {
        let mut tiles =
            Vec::from_iter(row[1].split(' ').map(|tile| if tile == "0" { "B" } else { tile }));
        let puzzle: Psvn = Psvn::new(&rules, &tiles.join(" ")).unwrap();
        let tables = tables.get_or_insert_with(|| {
            Tables::new(&puzzle, TableSize::Small, &Builder::new()).unwrap()
        });
        assert_eq!(
            Search::new(&puzzle, puzzle.start())
                .run(IdaStar::new().heuristic(&*tables).in_place())
                .cost(),
            row[2].parse().ok()
        );
        let [one, other] =
            ["1", "2"].map(|tile| tiles.iter().position(|found| *found == tile).unwrap());
        tiles.swap(one, other);
        assert!(Psvn::<Unit>::new(&rules, &tiles.join(" ")).unwrap().obstacle().is_some());
    }
}

#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn the_small_cube_has_its_published_layers() {
    // The file turns all six faces. The figures for the cube's corners are from Korf (1997).
    let corners = at_first_goal::<Unit>(&rules("rubik2Sticker.psvn"));
    let layers = Search::new(&corners, corners.start()).max_depth(6).dense_census().layers;
    assert_eq!(layers, [1, 18, 243, 2874, 28_000, 205_416, 1_168_516]);

    // Turning only the faces that leave position 12 alone holds one corner still, which gives the usual count.
    let text = read("psvn/rubik2Sticker.psvn");
    let is_kept =
        |part: &&str| !part.contains("=>") || part.split_whitespace().nth(11) == Some("-");
    let cube = at_first_goal::<Unit>(
        &Vec::from_iter(text.split("\n\n").filter(is_kept)).join("\n").parse().unwrap(),
    );
    assert_eq!(
        Search::new(&cube, cube.start()).dense_census().layers,
        [1, 9, 54, 321, 1847, 9992, 50_136, 227_536, 870_072, 1_887_748, 623_800, 2644]
    );
}

#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn impossible_cubes_are_refused_and_possible_ones_are_not() {
    let (rules, mut random) = (rules("rubik3Sticker.psvn"), fastrand::Rng::with_seed(1));
    // These are the positions of the corner UFR, of the edge UF, and of the edge UR, counted from 0.
    let (corner, front, right) = ([3, 9, 23], [4, 8], [2, 16]);
    for _ in 0..10 {
        let start = rules.scramble(30, &mut random);
        let reason = |swaps: &[[usize; 2]]| {
            let mut values = Vec::from_iter(start.split(' '));
            swaps.iter().for_each(|&[one, other]| values.swap(one, other));
            Psvn::<Unit>::new(&rules, &values.join(" ")).unwrap().obstacle().unwrap_or_default()
        };
        assert!(
            reason(&[[corner[0], corner[1]], [corner[1], corner[2]]])
                .contains("orientations of the 8 pieces")
        );
        assert!(reason(&[front]).contains("orientations of the 12 pieces"));
        assert!(
            reason(&[[front[0], right[0]], [front[1], right[1]]])
                .contains("parity of the permutation")
        );
        assert!(reason(&[[corner[0], corner[1]]]).contains("never come apart"));
        assert_eq!([reason(&[]), reason(&[front, right])], ["", ""]);
    }
}

#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn the_cube_has_48_symmetries_and_its_perimeter_hides_no_shortest_path() {
    let (rules, mut random) = (rules("rubik3Sticker.psvn"), fastrand::Rng::with_seed(2));
    let cube = at_first_goal::<Unit>(&rules);
    assert_eq!(cube.symmetric_states(&cube.start()).len(), 48);
    let tables = Tables::new(&cube, TableSize::Small, &Builder::new()).unwrap();
    assert!(tables.to_string().ends_with("within 7 moves of a goal"), "{tables}");
    let (mut state, mut moves) = (cube.start(), Successors::new());
    for steps in (1..=9).cycle().take(63) {
        let from = if steps == 1 { cube.start() } else { state };
        state = random.choice(moves.of(&cube, &from).unwrap()).unwrap().1;
        let search = Search::new(&cube, state.clone());
        assert_eq!(
            search.clone().run(IdaStar::new().heuristic(&tables).in_place()).cost(),
            search.run(BidirectionalBfs::new()).cost()
        );
    }
}
