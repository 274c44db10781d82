//! Writes the JSON that a page reads. A page shows each trace in a *lane* of its own.
//!
//! `page/data.js` declares the same types. Items that occur many times are arrays, which keeps the page small.

use indexmap::IndexSet;
use search_core::EventKind;
use search_core::kernel::{Keeps, Marking, Order};
use serde::{Serialize, Serializer};

use super::json::Displayed;
use crate::colour::{Colour, Tone};
use crate::packed::Packed;
use crate::trace::{Scene, Trace};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Lane<'a> {
    states: Vec<StateData<'a>>,
    algorithm: &'a str,
    order: &'static str,
    formula: &'static str,
    frontier_name: &'static str,
    is_informed: bool,
    /// When a state is marked as visited: `push`, `pop` or `never`.
    marking: &'static str,
    deepens: bool,
    /// Each line of pseudocode, with the kinds of event that highlight the line.
    pseudocode: Vec<(String, Vec<Displayed<EventKind>>)>,
    /// The distinct cells of all pictures.
    cells: Vec<Appearance<'a>>,
    /// The distinct parts of all pictures, each as its shape, area and appearance.
    parts: Vec<(&'static str, [u32; 4], Appearance<'a>)>,
    steps: Packed,
    /// The strings that `steps` refers to by index.
    texts: Vec<String>,
    scene: SceneData<'a>,
    starts: &'a [usize],
    goals: &'a [usize],
    /// The node, state and action of each entry of the solution.
    path: Vec<(usize, usize, Option<&'a str>)>,
    status: &'static str,
    summary: &'a str,
    note: Option<&'a str>,
    is_cut: bool,
    answer: Option<&'a str>,
    answer_text: Option<&'a str>,
    events: u64,
    expanded: u64,
    generated: u64,
}

#[derive(Serialize)]
#[serde(untagged)]
enum StateData<'a> {
    /// The state's text, its row in the tree, its picture and its position on the map.
    Included(&'a str, Option<u32>, Option<PictureData<'a>>, Option<[usize; 2]>),
    /// A zero, which stands for a state that the page does not need.
    Omitted(u8),
}

/// The number of columns, the indices into [`Lane::cells`], the links, and the indices into [`Lane::parts`].
#[derive(Serialize)]
struct PictureData<'a>(usize, Vec<usize>, &'a [(usize, usize)], Vec<usize>);

/// The label, tone and colour of a cell or a part.
#[derive(Serialize)]
struct Appearance<'a>(&'a str, &'static str, Option<[u8; 3]>);

#[derive(Serialize)]
#[serde(untagged)]
enum SceneData<'a> {
    Tree {},
    Graph { graph: GraphData<'a> },
    Map { map: MapData, wave: Option<&'a Packed> },
}

#[derive(Serialize)]
struct GraphData<'a> {
    nodes: &'a [usize],
    edges: &'a [(usize, usize, String)],
}

#[derive(Serialize)]
struct MapData {
    window: [usize; 4],
    runs: Packed,
    costs: Packed,
}

/// Returns the lanes as a JSON array. Only one lane is in memory at a time.
pub(super) fn array<'a>(lanes: impl Iterator<Item = Lane<'a>>) -> String {
    let mut serializer = serde_json::Serializer::new(Vec::new());
    serializer.collect_seq(lanes).expect("a lane is valid JSON, and writing to memory cannot fail");
    String::from_utf8(serializer.into_inner()).expect("JSON is UTF-8")
}

/// Builds the lane of a trace.
pub(super) fn data(trace: &Trace) -> Lane<'_> {
    // A page that plays a wavefront needs no steps. It needs only the starts, the goals and the states of the path.
    let has_wavefront = matches!(trace.scene, Scene::Map(_, Some(_)));
    let mut is_needed = vec![!has_wavefront; trace.states.len()];
    let on_path = trace.path.iter().flat_map(|entry| [&entry.node, &entry.state]);
    for &state in on_path.chain(&trace.starts).chain(&trace.goals) {
        is_needed[state] = true;
    }

    let (mut cells, mut parts, mut states) = (IndexSet::new(), IndexSet::new(), Vec::new());
    for ((state, placement), is_needed) in
        trace.states.iter().zip(trace.placements()).zip(is_needed)
    {
        let picture = state.picture.as_ref().map(|picture| {
            let cells = picture.cells.iter().map(|cell| cells.insert_full(cell).0).collect();
            let parts = picture.parts.iter().map(|part| parts.insert_full(part).0).collect();
            PictureData(picture.columns, cells, &picture.links, parts)
        });
        states.push(if is_needed {
            StateData::Included(&state.text, placement.map(|(_, row)| row), picture, state.place)
        } else {
            StateData::Omitted(0)
        });
    }
    let cells = cells.into_iter().map(|(label, tone, colour)| appearance(label, *tone, *colour));
    let parts = parts
        .into_iter()
        .map(|part| (part.shape, part.area, appearance(&part.label, part.tone, part.colour)));
    let (steps, texts) = if has_wavefront { Default::default() } else { pack_steps(trace) };

    let (order, formula) = match trace.order() {
        Order::Queue => ("queue", ""),
        Order::Stack => ("stack", ""),
        Order::Lifo => ("lifo", ""),
        Order::Priority(formula) => ("priority", formula),
        Order::Layers(formula) => ("layers", formula),
        _ => ("other", ""),
    };
    let marking = match trace.profile {
        Some(profile) if profile.keeps != Keeps::Visited => "never",
        Some(profile) if profile.marking == Marking::OnPush => "push",
        _ => "pop",
    };
    let lines = trace.profile.map_or(&[][..], |profile| profile.pseudocode);
    let pseudocode = lines.iter().map(|(line, kinds)| {
        (line.replace("{priority}", formula), kinds.iter().copied().map(Displayed).collect())
    });
    Lane {
        states,
        algorithm: &trace.algorithm,
        order,
        formula,
        frontier_name: trace.frontier_name(),
        is_informed: trace.profile.is_some_and(|profile| profile.is_informed),
        marking,
        deepens: lines.iter().any(|(_, kinds)| kinds.contains(&EventKind::Deepen))
            || trace.steps.iter().any(|step| step.kind == EventKind::Deepen),
        pseudocode: pseudocode.collect(),
        cells: cells.collect(),
        parts: parts.collect(),
        steps,
        texts: texts.into_iter().collect(),
        scene: scene(&trace.scene),
        starts: &trace.starts,
        goals: &trace.goals,
        path: trace
            .path
            .iter()
            .map(|entry| (entry.node, entry.state, entry.action.as_deref()))
            .collect(),
        status: trace.status.name(),
        summary: &trace.summary,
        note: trace.note.as_deref(),
        is_cut: trace.is_page_truncated(),
        answer: trace.answer.as_deref(),
        answer_text: trace.answer_text.as_deref(),
        events: trace.events,
        expanded: trace.stats.expanded,
        generated: trace.stats.generated,
    }
}

fn appearance(label: &str, tone: Tone, colour: Option<Colour>) -> Appearance<'_> {
    let tone = match tone {
        Tone::Plain => "plain",
        Tone::Marked => "marked",
        Tone::Empty => "empty",
        Tone::Wall => "wall",
        Tone::Hidden => "hidden",
    };
    Appearance(label, tone, colour.map(|Colour(red, green, blue)| [red, green, blue]))
}

/// Packs the fields of every step. A text field is stored as an index into the returned set of strings.
fn pack_steps(trace: &Trace) -> (Packed, IndexSet<String>) {
    let (mut packed, mut texts) = (Packed::default(), IndexSet::new());
    let mut intern = |text: &str| {
        texts.get_index_of(text).unwrap_or_else(|| texts.insert_full(text.to_owned()).0)
    };
    for step in &trace.steps {
        let fields = [
            Some(intern(&step.kind.to_string())),
            Some(step.side as usize),
            Some(step.state),
            step.parent,
            step.action.as_deref().map(&mut intern),
            Some(step.depth as usize),
            Some(intern(&step.cost)),
            step.estimate.as_deref().map(&mut intern),
            step.priority.as_deref().map(&mut intern),
            step.removed,
            step.inserted,
            Some(step.refused.len()),
        ];
        let refused = step.refused.iter().flat_map(|refused| {
            [Some(intern(&refused.action)), refused.state, Some(intern(&refused.reason))]
        });
        fields.into_iter().chain(refused).for_each(|field| packed.push_optional(field));
    }
    (packed, texts)
}

fn pack_runs(runs: impl Iterator<Item = (u32, usize)>) -> Packed {
    let mut packed = Packed::default();
    for (value, length) in runs {
        packed.push(value.into());
        packed.push(length as u64);
    }
    packed
}

fn scene(scene: &Scene) -> SceneData<'_> {
    match scene {
        Scene::Tree => SceneData::Tree {},
        Scene::Graph(nodes, edges) => SceneData::Graph { graph: GraphData { nodes, edges } },
        Scene::Map(background, wavefront) => {
            let runs =
                pack_runs(background.runs.iter().map(|&(tone, length)| (tone as u32, length)));
            let costs = pack_runs(background.cost_runs.iter().copied());
            SceneData::Map {
                map: MapData { window: background.window, runs, costs },
                wave: wavefront.as_ref().map(|wavefront| &wavefront.records),
            }
        }
    }
}
