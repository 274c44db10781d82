//! A problem whose rules are Python functions.
//!
//! Its searches run on the calling thread, and hold the GIL throughout.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use search_cli::{embed, prelude::*};
use search_core::{Cancel, Cost, EdgeCost};

use crate::errors::{catching, guarded};
use crate::job::{Job, Texts};
use crate::number::Number;
use crate::state::{State, short_repr};

/// After this many expansions, Python handles its signals, and the size of a state is measured again.
const CHECK_INTERVAL: u32 = 256;

/// The attributes of `statespace._problem.Rules`.
#[derive(FromPyObject)]
pub struct Rules {
    starts: Vec<Py<PyAny>>,
    /// The keyword that `moves` was given under: `successors`, `weighted` or `moves`.
    form: String,
    moves: Py<PyAny>,
    predecessors: Option<Py<PyAny>>,
    reversible: bool,
    /// This is empty if the goal is a test.
    goals: Vec<Py<PyAny>>,
    is_goal: Option<Py<PyAny>>,
    heuristic: Option<Py<PyAny>>,
    show: Py<PyAny>,
    size: Py<PyAny>,
}

/// The cost of a move, with the way in which the user's function gives such a move.
trait Form: EdgeCost + Send + Sync + 'static {
    type Action: Send + 'static;

    /// Splits an item into its action, its state and its cost. Returns `None` for a move of infinite cost.
    fn split<'py>(item: Bound<'py, PyAny>, form: &str) -> PyResult<Option<Split<'py, Self>>>;
    fn no_action() -> Self::Action;
    fn action(action: &Self::Action) -> Option<&Py<PyAny>>;
    fn estimate(estimate: Number) -> Self::Total;
}

type Split<'py, F> = (<F as Form>::Action, Bound<'py, PyAny>, F);

impl Form for Unit {
    type Action = ();

    #[inline]
    fn split<'py>(item: Bound<'py, PyAny>, _: &str) -> PyResult<Option<Split<'py, Self>>> {
        Ok(Some(((), item, Unit)))
    }

    fn no_action() {}

    fn action((): &()) -> Option<&Py<PyAny>> {
        None
    }

    /// Rounding down keeps an estimate admissible and consistent.
    fn estimate(estimate: Number) -> u32 {
        estimate.as_f64().clamp(0.0, 1e9) as u32
    }
}

impl Form for Number {
    type Action = Option<Py<PyAny>>;

    #[inline]
    fn split<'py>(item: Bound<'py, PyAny>, form: &str) -> PyResult<Option<Split<'py, Self>>> {
        let (length, shape) =
            if form == "moves" { (3, "(action, state, cost)") } else { (2, "(state, cost)") };
        let as_tuple = item
            .cast::<PyTuple>()
            .cloned()
            .ok()
            .or_else(|| Some(item.cast::<PyList>().ok()?.to_tuple()));
        let Some(fields) = as_tuple.filter(|fields| fields.len() == length) else {
            let message =
                format!("each item from {form} must be {shape}, but one is {}", short_repr(&item));
            return Err(PyTypeError::new_err(message));
        };
        let cost = Number::extract(&*fields.get_borrowed_item(length - 1)?, "a cost")?;
        let action = (length == 3).then(|| fields.get_item(0)).transpose()?.map(Bound::unbind);
        let state = fields.get_item(length - 2)?;
        Ok((!matches!(cost, Number::Float(f64::INFINITY))).then_some((action, state, cost)))
    }

    fn no_action() -> Self::Action {
        None
    }

    fn action(action: &Self::Action) -> Option<&Py<PyAny>> {
        action.as_ref()
    }

    /// An infinite estimate marks a dead end. It becomes a large finite one, so that sums do not overflow.
    fn estimate(estimate: Number) -> Self {
        match estimate {
            Number::Float(f64::INFINITY) => Number::Float(1e300),
            _ => estimate.exact(),
        }
    }
}

/// `BACKWARD` says whether the problem has a goal state and a way to find predecessors.
struct PythonProblem<F, const BACKWARD: bool> {
    rules: Rules,
    goal: Option<State>,
    expansions: AtomicU32,
    state_bytes: AtomicU32,
    form: PhantomData<F>,
}

impl<F: Form, const BACKWARD: bool> PythonProblem<F, BACKWARD> {
    fn list(
        &self,
        function: &Py<PyAny>,
        state: &State,
        keeps_actions: bool,
        out: &mut impl Sink<Self>,
    ) {
        let listed = guarded(|py| {
            let (state, count) = (state.object.bind(py), self.expansions.load(Relaxed));
            self.expansions.store(count.wrapping_add(1), Relaxed);
            if count % CHECK_INTERVAL == 0 {
                // A built-in function, such as `dict.get`, never lets Python see a Ctrl-C.
                py.check_signals()?;
                self.state_bytes
                    .store(self.rules.size.bind(py).call1((state,))?.extract()?, Relaxed);
            }
            let (mut items, bytes) =
                (function.bind(py).call1((state,))?, self.state_bytes.load(Relaxed));
            if items.is_none() {
                let message = format!(
                    "{} returned None for the state {}",
                    self.rules.form,
                    short_repr(state)
                );
                return Err(PyTypeError::new_err(message + "; return or yield the moves"));
            } else if F::UNIT.is_none() && items.is_instance_of::<PyDict>() {
                items = items.call_method0("items")?;
            }
            for item in items.try_iter()? {
                if let Some((action, next, cost)) = F::split(item?, &self.rules.form)? {
                    let action = if keeps_actions { action } else { F::no_action() };
                    out.push(action, State::new(next, bytes)?, cost);
                }
            }
            Ok(())
        });
        if listed.is_none() {
            out.fail("a Python exception was raised");
        }
    }
}

impl<F: Form, const BACKWARD: bool> StateSpace for PythonProblem<F, BACKWARD> {
    type State = State;
    type Action = F::Action;
    type Cost = F;

    fn successors(&self, state: &State, out: &mut impl Sink<Self>) {
        self.list(&self.rules.moves, state, true, out);
    }

    fn heap_bytes(&self, state: &State) -> usize {
        state.bytes as usize
    }

    fn is_reversible(&self) -> bool {
        self.rules.reversible
    }
}

impl<F: Form, const BACKWARD: bool> Problem for PythonProblem<F, BACKWARD> {
    #[inline]
    fn is_goal(&self, state: &State) -> bool {
        match &self.rules.is_goal {
            Some(test) => {
                guarded(|py| test.bind(py).call1((&state.object,))?.is_truthy()) == Some(true)
            }
            None => self.goal.as_ref() == Some(state),
        }
    }
}

impl<F: Form> Predecessors for PythonProblem<F, true> {
    fn predecessors(&self, state: &State, out: &mut impl Sink<Self>) {
        match &self.rules.predecessors {
            Some(function) => self.list(function, state, true, out),
            // The moves are reversible. Their actions would name the opposite direction, so they are left out.
            None => self.list(&self.rules.moves, state, false, out),
        }
    }
}

impl<F: Form> Goals for PythonProblem<F, true> {
    fn goals(&self) -> impl IntoIterator<Item = State> {
        self.goal.clone()
    }
}

/// Turns states and actions into text.
///
/// A report holds only text, but `solve` must return the user's own objects. For that job each object is kept in a list, and
/// its text is its position there.
struct Namer {
    kept: Mutex<Option<Vec<Py<PyAny>>>>,
}

impl Namer {
    fn kept(&self) -> MutexGuard<'_, Option<Vec<Py<PyAny>>>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn name(&self, object: Option<&Py<PyAny>>, show: Option<&Py<PyAny>>) -> String {
        let name = |py: Python<'_>| {
            if let Some(kept) = &mut *self.kept() {
                kept.push(object.map_or(py.None(), |object| object.clone_ref(py)));
                return Ok((kept.len() - 1).to_string());
            }
            let Some(object) = object else { return Ok(String::new()) };
            let shown = show.map_or(Ok(object.clone_ref(py)), |show| show.call1(py, (object,)))?;
            Ok(shown.bind(py).str()?.to_string())
        };
        guarded(name).unwrap_or_default()
    }
}

/// Creates the instance of one concrete type of problem. `instance!` cannot be used in generic code.
macro_rules! instance_of {
    ($form:ty, $backward:literal, $py:ident, $rules:ident, $namer:ident) => {{
        let state = |object: &Py<PyAny>| State::new(object.bind($py).clone(), 1);
        let starts = $rules.starts.iter().map(state).collect::<PyResult<Vec<_>>>()?;
        let goal = $rules.goals.first().map(state).transpose()?;
        let heuristic = $rules.heuristic.take();
        let (expansions, state_bytes, form) = Default::default();
        let puzzle = PythonProblem::<$form, $backward> { rules: $rules, goal, expansions, state_bytes, form };
        let (states, actions) = ($namer.clone(), $namer.clone());
        let model = instance!(puzzle, starts: starts)
            .show(move |puzzle, state| states.name(Some(&state.object), Some(&puzzle.rules.show)))
            .show_action(move |_, action| actions.name(<$form>::action(action), None));
        match heuristic {
            Some(function) => {
                model.heuristic("heuristic", move |state: &State| estimate::<$form>(&function, state)).into()
            }
            None => model.into(),
        }
    }};
}

fn estimate<F: Form>(function: &Py<PyAny>, state: &State) -> F::Total {
    let estimate = guarded(|py| {
        let estimate = Number::extract(&function.bind(py).call1((&state.object,))?, "an estimate")?;
        if !estimate.is_valid() {
            let message = format!(
                "an estimate must be zero or greater, but it is {estimate:?} for {state:?}"
            );
            return Err(PyValueError::new_err(message));
        }
        Ok(F::estimate(estimate))
    });
    estimate.unwrap_or(Cost::ZERO)
}

/// Runs a job on a problem. Returns its texts, and the objects that a report from `solve` refers to.
#[pyfunction]
pub fn run_problem(
    py: Python<'_>,
    mut rules: Rules,
    job: Job,
) -> PyResult<(Texts, Vec<Py<PyAny>>)> {
    let namer = Arc::new(Namer { kept: Mutex::new(job.is_solve().then(Vec::new)) });
    let goes_backward =
        !rules.goals.is_empty() && (rules.reversible || rules.predecessors.is_some());
    let instance: Instance = match (rules.form == "successors", goes_backward) {
        (true, false) => instance_of!(Unit, false, py, rules, namer),
        (true, true) => instance_of!(Unit, true, py, rules, namer),
        (false, false) => instance_of!(Number, false, py, rules, namer),
        (false, true) => instance_of!(Number, true, py, rules, namer),
    };
    let cancel = Cancel::new();
    let result = catching(cancel.clone(), || job.run(&instance, None, cancel))?;
    let kept = namer.kept().take().unwrap_or_default();
    match result {
        Err(error) if error.is_instance_of::<PyRuntimeError>(py) => {
            Err(explain(&instance).unwrap_or(error))
        }
        result => Ok((result?, kept)),
    }
}

/// Looks for the move that contradicts `reversible` or `predecessors`. An engine that notices such a move knows its states
/// only by their hashes, whereas the checker can show them.
fn explain(instance: &Instance) -> Option<PyErr> {
    let findings = catching(Cancel::new(), || embed::check(instance, 10_000, &Default::default()))
        .ok()?
        .ok()?;
    let has_counterexample = findings.json.starts_with(r#"{"status":"failed""#);
    has_counterexample
        .then(|| PyRuntimeError::new_err(format!("the problem's check {}", findings.text)))
}
