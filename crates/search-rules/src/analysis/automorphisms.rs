//! Finds automorphisms of a structure by colour refinement and backtracking (McKay 1981).
//!
//! The structure is a set of labelled tuples of vertices. *Refining* gives each vertex a colour that summarises the
//! tuples around it. An automorphism keeps those colours. While several vertices share a colour, one of them is given a
//! colour of its own, and the colours are refined again. Two such sequences of choices suggest a permutation, which the
//! caller then verifies.

use rustc_hash::{FxHashMap, FxHashSet};

/// The search gives up after it has visited this many tuples, which takes a fraction of a second.
const MAX_WORK: usize = 20_000_000;

/// A permutation, as the image of each point.
pub(super) type Permutation = Vec<usize>;

pub(super) struct Structure {
    /// The first `points` vertices are the ones whose images are wanted.
    pub points: usize,
    /// The initial colour of each vertex.
    pub colours: Vec<u64>,
    /// Each tuple with its label.
    pub tuples: Vec<(u64, [usize; 3])>,
}

/// Combines two numbers into a well-mixed hash.
pub(crate) fn mix(one: u64, other: u64) -> u64 {
    let hash = (one.rotate_left(23) ^ other).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let hash = (hash ^ hash >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let hash = (hash ^ hash >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    hash ^ hash >> 31
}

impl Structure {
    /// Returns generators of the permutations of the points that `is_automorphism` accepts, and whether the search
    /// finished. If it gave up, they generate only some of those permutations.
    pub fn generators(
        &self,
        is_automorphism: &dyn Fn(&Permutation) -> bool,
    ) -> (Vec<Permutation>, bool) {
        let mut search =
            Search { structure: self, is_automorphism, levels: Vec::new(), work_left: MAX_WORK };
        let mut generators = Vec::new();
        let is_finished = search.find(&mut generators).is_some();
        (generators, is_finished)
    }
}

struct Search<'a> {
    structure: &'a Structure,
    is_automorphism: &'a dyn Fn(&Permutation) -> bool,
    /// The first sequence of choices. Each level has the colours, and the point that was chosen next, if any.
    levels: Vec<(Vec<u64>, Option<usize>)>,
    work_left: usize,
}

/// Each method returns `None` if the search has given up.
impl Search<'_> {
    fn find(&mut self, generators: &mut Vec<Permutation>) -> Option<()> {
        let mut colours = self.refined(self.structure.colours.clone())?;
        while let Some(point) = self.shared_point(&colours) {
            let next = self.choose(&colours, point)?;
            self.levels.push((std::mem::replace(&mut colours, next), Some(point)));
        }
        self.levels.push((colours, None));
        // The generators of the deeper levels fix the point of each earlier level, so their orbits need no search.
        for level in (0..self.levels.len()).rev() {
            let Some(point) = self.levels[level].1 else { continue };
            for image in self.rivals(&self.levels[level].0, level) {
                if !orbit(point, generators).contains(&image) {
                    generators.extend(self.mapping(level, image)?);
                }
            }
        }
        Some(())
    }

    /// Searches for an automorphism that fixes the points of the earlier levels, and maps the point of `level` to
    /// `image`.
    fn mapping(&mut self, level: usize, image: usize) -> Option<Option<Permutation>> {
        let mut stack = vec![(self.levels[level].0.clone(), vec![image])];
        while let Some((colours, untried)) = stack.last_mut() {
            let Some(image) = untried.pop() else {
                stack.pop();
                continue;
            };
            let (colours, level) = (self.choose(colours, image)?, level + stack.len());
            let checksum = |colours: &[u64]| {
                colours.iter().fold(0_u64, |sum, &colour| sum.wrapping_add(colour))
            };
            if checksum(&colours) != checksum(&self.levels[level].0) {
                continue;
            } else if self.levels[level].1.is_some() {
                let rivals = self.rivals(&colours, level);
                stack.push((colours, rivals));
                continue;
            }
            let points = self.structure.points;
            let point_of = FxHashMap::from_iter(colours[..points].iter().zip(0..));
            let images =
                self.levels[level].0[..points].iter().map(|colour| point_of.get(colour).copied());
            if let found @ Some(_) = Option::from_iter(images).filter(self.is_automorphism) {
                return Some(found);
            }
        }
        Some(None)
    }

    /// Returns the points that have, in `colours`, the colour of the point that was chosen at `level`.
    fn rivals(&self, colours: &[u64], level: usize) -> Vec<usize> {
        let (first, point) = &self.levels[level];
        (0..self.structure.points)
            .filter(|&other| point.is_some_and(|point| colours[other] == first[point]))
            .collect()
    }

    /// Returns a point that shares its colour with another point.
    fn shared_point(&self, colours: &[u64]) -> Option<usize> {
        let mut seen = FxHashSet::default();
        (0..self.structure.points).find(|&point| !seen.insert(colours[point]))
    }

    /// Gives `point` a colour of its own, and refines the colours.
    fn choose(&mut self, colours: &[u64], point: usize) -> Option<Vec<u64>> {
        let mut colours = colours.to_vec();
        colours[point] = mix(colours[point], 1);
        self.refined(colours)
    }

    /// Refines `colours` until no more vertices can be told apart.
    fn refined(&mut self, mut colours: Vec<u64>) -> Option<Vec<u64>> {
        let (tuples, mut count) = (&self.structure.tuples, 0);
        loop {
            let distinct = FxHashSet::from_iter(&colours).len();
            if distinct <= std::mem::replace(&mut count, distinct) {
                return Some(colours);
            }
            self.work_left = self.work_left.checked_sub(tuples.len() + 4 * colours.len())?;
            let mut next = Vec::from_iter(colours.iter().map(|&colour| mix(colour, 0)));
            for &(label, vertices) in tuples {
                let hash = vertices.iter().fold(label, |hash, &vertex| mix(hash, colours[vertex]));
                for (vertex, turn) in vertices.into_iter().zip([0, 21, 42]) {
                    next[vertex] = next[vertex].wrapping_add(hash.rotate_left(turn));
                }
            }
            colours = next;
        }
    }
}

/// Returns the points that `generators` can take `point` to.
fn orbit(point: usize, generators: &[Permutation]) -> FxHashSet<usize> {
    let (mut orbit, mut stack) = (FxHashSet::from_iter([point]), vec![point]);
    while let Some(point) = stack.pop() {
        stack.extend(
            generators
                .iter()
                .map(|generator| generator[point])
                .filter(|&image| orbit.insert(image)),
        );
    }
    orbit
}

/// Returns the elements of a subgroup of the group that `generators` generate, starting with the identity. It has at
/// most `limit` elements. Also returns whether it is the whole group.
pub(super) fn subgroup(
    points: usize,
    generators: &[Permutation],
    limit: usize,
) -> (Vec<Permutation>, bool) {
    let (mut group, mut kept) = (vec![Vec::from_iter(0..points)], Vec::new());
    for generator in generators {
        kept.push(generator);
        let (mut larger, mut next) = (group.clone(), 0);
        while next < larger.len() && larger.len() <= limit {
            for generator in &kept {
                let product = Vec::from_iter(larger[next].iter().map(|&point| generator[point]));
                if !larger.contains(&product) {
                    larger.push(product);
                }
            }
            next += 1;
        }
        if larger.len() <= limit {
            group = larger;
        } else {
            kept.pop();
        }
    }
    (group, kept.len() == generators.len())
}
