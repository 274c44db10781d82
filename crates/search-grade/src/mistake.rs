//! The mistakes that can be recognised, and what the student is told about each.

use serde::Serialize;

/// A classic mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "`explanation` describes each variant")]
pub enum Mistake {
    StackForQueue,
    NoVisitedSet,
    MarksOnDequeue,
    TooSlow,
    CountsStates,
    CountsExpansions,
    OneTooFew,
    UntestedStart,
    UntestedDeadStart,
    WrongWithoutPath,
    NotANumber,
    WrapsRoundRow,
    WheelsDoNotWrap,
    WheelsTurnOneWay,
    IgnoresDeadEnds,
    OneChildAsLeaf,
    MaximumDepth,
    CountsEdges,
    UntestedEmptyTree,
    BackwardSuccessors,
    EarlyMeeting,
    IgnoresCosts,
    WrongPriority,
    KeepsFirstPath,
    EarlyGoalTest,
}

impl Mistake {
    /// Returns a few sentences that name the mistake, and say how to fix it.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::StackForQueue => {
                "Your search behaves as if it used a stack instead of a queue. It follows one path deeply, so the first \
                 goal that it finds need not be the nearest. Take the oldest waiting state, from the front of the list."
            }
            Self::NoVisitedSet => {
                "Your search behaves as if it had no visited set. It returns to states that it has already seen, so a \
                 cycle keeps it busy for ever. Keep a set of the states that you have seen, and skip them. If you have \
                 one, check that it compares states by value, for example as strings."
            }
            Self::MarksOnDequeue => {
                "Your search behaves as if it marked a state as visited on dequeue, when the state leaves the queue. A \
                 state then joins the queue once for each shortest path to it, and the queue grows exponentially. Mark \
                 a state when you add it to the queue."
            }
            Self::TooSlow => {
                "Every answer that your function gave is right, but it is too slow on the largest inputs. The usual \
                 cause is a list that is searched for each state. Keep the visited states and the dead ends in sets."
            }
            Self::CountsStates => {
                "Your function counts states instead of moves, so its answers are one too high. A path through three \
                 states has two moves. The start is 0 moves from itself."
            }
            Self::CountsExpansions => {
                "Your function counts the states that it takes from the queue, instead of the moves on the path. Store \
                 each state's distance with it, or add 1 only after a whole level is done."
            }
            Self::OneTooFew => {
                "Your answers are one too low. A successor is one move further from the start than the state that it \
                 came from, so count the move that reaches the goal too."
            }
            Self::UntestedStart => {
                "Your function never tests whether the start is already the goal. It tests only the states that it \
                 reaches from there. Test the start before the loop."
            }
            Self::UntestedDeadStart => {
                "Your function never tests whether the start is a dead end. If 0000 is a dead end, no wheel can turn, \
                 so the answer is -1."
            }
            Self::WrongWithoutPath => {
                "Your function is right whenever there is a path, but not when there is none. Stop when no state is \
                 left to expand, and return -1."
            }
            Self::NotANumber => {
                "Your function does not return a number. Check that it has a return statement for every outcome. If \
                 you build the path as a list, return its number of moves, which is its length minus one."
            }
            Self::WrapsRoundRow => {
                "One of your moves wraps round the end of a row. The last cell of a row is not next to the first cell \
                 of any row. Check the blank's column before you move it left or right."
            }
            Self::WheelsDoNotWrap => {
                "Your wheels do not turn between 9 and 0. A wheel is a circle, so 9 is followed by 0, and 0 is preceded \
                 by 9."
            }
            Self::WheelsTurnOneWay => {
                "Your wheels turn in only one direction. Each wheel can turn up or down, so a code has eight successors."
            }
            Self::IgnoresDeadEnds => {
                "Your search passes through dead ends. Skip a code if it is a dead end, and check that you compare \
                 codes in the same form, such as strings of four digits."
            }
            Self::OneChildAsLeaf => {
                "Your function takes a node with one child for a leaf. A leaf has no children at all. If one child is \
                 missing, the path must continue through the other child."
            }
            Self::MaximumDepth => {
                "Your function finds the deepest leaf. The minimum depth is that of the leaf that is nearest to the root."
            }
            Self::CountsEdges => {
                "Your function counts edges, but this problem counts the nodes on the path. A tree with only a root \
                 has depth 1."
            }
            Self::UntestedEmptyTree => {
                "Your function does not handle the empty tree. If there is no root, the answer is 0."
            }
            Self::BackwardSuccessors => {
                "Your backward search follows moves in the forward direction. That works only if every move can be \
                 undone. Call predecessors for the states on the goal's side."
            }
            Self::EarlyMeeting => {
                "Your two searches stop at a meeting that is not on a shortest path. Expand a whole level of one side \
                 before you switch to the other side."
            }
            Self::IgnoresCosts => {
                "Your function returns the fewest moves, but the exercise asks for the least cost. Add each move's \
                 cost, instead of adding 1."
            }
            Self::WrongPriority => {
                "Your search does not expand the waiting state with the lowest g + h. Here g is the cost so far, and h \
                 is the heuristic's estimate. The priority needs both."
            }
            Self::KeepsFirstPath => {
                "Your search keeps the first path that it finds to a state. With costs, a later path can be cheaper. \
                 When it is, record the lower cost, and add the state to the waiting list again."
            }
            Self::EarlyGoalTest => {
                "Your search stops as soon as it sees the goal among the successors. With costs, a cheaper path may \
                 still be waiting. Test for the goal when you take a state from the waiting list."
            }
        }
    }
}
