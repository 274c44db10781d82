//! Published PSVN files, checked against the figures of an independent implementation.

use search_core::pattern::Builder;
use search_core::prelude::*;
use search_core::{Ranked, unweighted};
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
