//! Solves the assignment problem by the Hungarian method (Kuhn 1955), in its shortest-path form.

/// The cost of a pair that cannot be matched. It is greater than any sum of real costs.
pub(super) const UNREACHABLE: u32 = 1 << 23;

/// Returns the smallest sum of `costs[row][column]` that assigns a different column to each row. The table must be
/// square.
pub(super) fn min_cost_assignment(costs: &[&[u32]]) -> u32 {
    // Column `n` is an extra one, where the search for each new row begins.
    let n = costs.len();
    let (mut row_price, mut column_price) = (vec![0_i64; n], vec![0_i64; n + 1]);
    let (mut owner, mut before) = (vec![None; n + 1], vec![n; n]);
    let (mut slack, mut is_reached) = (vec![0; n], vec![false; n + 1]);
    for new in 0..n {
        slack.fill(i64::MAX);
        is_reached.fill(false);
        let mut column = n;
        owner[n] = Some(new);
        // Run Dijkstra's algorithm on the reduced costs until it reaches an unassigned column.
        while let Some(row) = owner[column] {
            is_reached[column] = true;
            let mut nearest = (i64::MAX, n);
            for other in (0..n).filter(|&other| !is_reached[other]) {
                let reduced = i64::from(costs[row][other]) - row_price[row] - column_price[other];
                if reduced < slack[other] {
                    (slack[other], before[other]) = (reduced, column);
                }
                nearest = nearest.min((slack[other], other));
            }
            for other in 0..=n {
                match owner[other].filter(|_| is_reached[other]) {
                    Some(row) => {
                        (row_price[row], column_price[other]) =
                            (row_price[row] + nearest.0, column_price[other] - nearest.0)
                    }
                    None => slack[other] -= nearest.0,
                }
            }
            column = nearest.1;
        }
        while column != n {
            (owner[column], column) = (owner[before[column]], before[column]);
        }
    }
    (0..n).filter_map(|column| Some(costs[owner[column]?][column])).sum()
}
