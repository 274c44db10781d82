//! Searches a puzzle with a symmetry: there are three identical jars, so their order does not
//! matter. Each state also carries a log that `Eq` and `Hash` ignore. The actions and the log of
//! the solution still refer to the real jars.

use std::hash::{Hash, Hasher};

use search_core::prelude::*;

#[derive(Clone, Debug, Eq)]
struct Jars {
    beans: [u8; 3],
    log: String,
}

impl PartialEq for Jars {
    fn eq(&self, other: &Self) -> bool {
        self.beans == other.beans
    }
}

impl Hash for Jars {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.beans.hash(hasher);
    }
}

/// Lists the moves. A move doubles the beans in one jar by taking beans from another.
fn moves(jars: &Jars) -> Vec<((usize, usize), Jars)> {
    let pairs = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)];
    let pour = |(from, to): (usize, usize)| {
        let mut beans = jars.beans;
        (beans[from], beans[to]) = (beans[from].checked_sub(beans[to])?, beans[to] * 2);
        Some(((from, to), Jars { beans, log: format!("{} {from}>{to}", jars.log) }))
    };
    pairs.into_iter().filter_map(pour).collect()
}

fn sorted(jars: &Jars) -> Jars {
    let mut jars = jars.clone();
    jars.beans.sort_unstable();
    jars
}

fn main() {
    let space = symmetric(Space::named(moves).goal_where(|jars| jars.beans == [8; 3]), sorted);
    let report =
        Search::new(&space, Jars { beans: [11, 7, 6], log: "log:".into() }).run(Bfs::new());
    let path = report.path().expect("the beans can be shared");
    println!("{:?}; {}", path.actions(), path.end().log);
    assert_eq!(path.end().log, "log: 0>1 1>2 2>0");
}
