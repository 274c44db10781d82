//! Parses PDDL. The `:requirements` section is ignored, because real files often declare the wrong features.

mod expression;
mod names;
pub(crate) mod schema;
mod tree;

use expression::{NUMERIC, Scope, is_total_cost, number};
use indexmap::IndexMap;
use names::Names;
use schema::{Atom, Condition, Lifted, Schema, Term, Tuple};
use tree::Node;

use crate::error::{Error, Place};

const DOMAIN_SECTIONS: &[&str] =
    &[":requirements", ":types", ":constants", ":predicates", ":functions", ":action"];
const PROBLEM_SECTIONS: &[&str] =
    &[":domain", ":requirements", ":objects", ":init", ":goal", ":metric", ":length"];

/// A domain or a problem.
struct Definition<'a> {
    name: &'a str,
    place: Place,
    /// Each section's keyword, the section itself, and its items.
    sections: Vec<(&'a str, &'a Node, &'a [Node])>,
}

/// Parses texts that together hold one domain and one problem.
pub(crate) fn parse(texts: &[&str]) -> Result<Lifted, Error> {
    let trees = texts.iter().enumerate().map(|(index, text)| tree::parse(text, index));
    let trees = trees.collect::<Result<Vec<_>, _>>()?;
    let [mut domain, mut problem] = [None, None];
    for node in trees.iter().flatten() {
        let (header, sections) = match node.form("(define …)")? {
            ("define", [header, sections @ ..]) => (header, sections),
            ("in-package", _) => continue,
            _ => {
                return Err(node
                    .place
                    .error("expected (define (domain …) …) or (define (problem …) …)"));
            }
        };
        let (kind, slot, known) = match header.form("(domain NAME) or (problem NAME)")?.0 {
            "domain" => ("domain", &mut domain, DOMAIN_SECTIONS),
            "problem" => ("problem", &mut problem, PROBLEM_SECTIONS),
            _ => return Err(header.place.error("expected (domain NAME) or (problem NAME)")),
        };
        if slot.replace(Definition::new(header, sections, known)?).is_some() {
            return Err(node
                .place
                .error(format!("this is a second {kind}; give one domain and one problem")));
        }
    }
    let missing = |kind, text| {
        Place { text, line: 1, column: 1 }.error(format!("there is no (define ({kind} …) …)"))
    };
    let domain = domain.ok_or_else(|| missing("domain", 0))?;
    combine(&domain, &problem.ok_or_else(|| missing("problem", texts.len().saturating_sub(1)))?)
}

impl<'a> Definition<'a> {
    fn new(header: &'a Node, sections: &'a [Node], known: &[&str]) -> Result<Self, Error> {
        let section = |node: &'a Node| match node.form("a section")? {
            (":derived" | ":axiom", _) => Err(node.place.unsupported("derived predicates")),
            (":durative-action", _) => Err(node.place.unsupported("durative actions")),
            (":process" | ":event", _) => Err(node.place.unsupported("processes and events")),
            (":constraints", _) => Err(node.place.unsupported("constraints")),
            (keyword, items) if known.contains(&keyword) => Ok((keyword, node, items)),
            (keyword, _) => Err(node.place.error(format!(
                "{keyword:?} is not a section here; expected one of {}",
                known.join(" ")
            ))),
        };
        let sections = sections.iter().map(section).collect::<Result<_, _>>()?;
        Ok(Self {
            name: header.arguments::<1>()?[0].word("a name")?,
            place: header.place,
            sections,
        })
    }

    fn sections(&self, wanted: &str) -> impl Iterator<Item = (&'a Node, &'a [Node])> {
        self.sections
            .iter()
            .filter(move |section| section.0 == wanted)
            .map(|section| (section.1, section.2))
    }

    fn only(&self, keyword: &str) -> Result<Option<&'a Node>, Error> {
        let mut sections = self.sections(keyword).map(|section| section.0);
        match (sections.next(), sections.next()) {
            (_, Some(second)) => {
                Err(second.place.error(format!("this is a second {keyword} section")))
            }
            (first, None) => Ok(first),
        }
    }
}

fn combine(domain: &Definition<'_>, problem: &Definition<'_>) -> Result<Lifted, Error> {
    let mut names = Names::default();
    domain.sections(":types").try_for_each(|(_, items)| names.declare_types(items))?;
    let mut objects = domain.sections(":constants").chain(problem.sections(":objects"));
    objects.try_for_each(|(_, items)| names.declare_objects(items))?;
    domain.sections(":predicates").try_for_each(|(_, items)| names.declare_predicates(items))?;
    domain.sections(":functions").try_for_each(|(_, items)| names.declare_functions(items))?;

    let mut scope = Scope { names: &mut names, variables: Vec::new() };
    let schemas = domain.sections(":action").map(|(node, items)| action(&mut scope, node, items));
    let schemas = schemas.collect::<Result<_, _>>()?;
    let (mut initial, mut values) = (Vec::new(), IndexMap::new());
    for node in problem.sections(":init").flat_map(|(_, items)| items) {
        initial_item(&scope, node, &mut initial, &mut values)?;
    }
    let goal =
        problem.only(":goal")?.ok_or_else(|| problem.place.error("this problem has no :goal"))?;
    let goal = scope.condition(&goal.arguments::<1>()?[0], true)?;
    let metric = problem.only(":metric")?;
    if let Some(metric) = metric {
        let [direction, quantity] = metric.arguments()?;
        if direction.as_word() != Some("minimize") || !is_total_cost(quantity) {
            return Err(metric.place.unsupported("metrics other than (minimize (total-cost))"));
        }
    }
    let Names { objects, predicates, ranges, .. } = names;
    let (name, ranges) = (problem.name.into(), ranges.into_values().collect());
    Ok(Lifted {
        name,
        objects,
        predicates,
        ranges,
        schemas,
        initial,
        values,
        goal,
        has_metric: metric.is_some(),
    })
}

fn action(scope: &mut Scope<'_>, node: &Node, items: &[Node]) -> Result<Schema, Error> {
    let (name, fields) =
        items.split_first().ok_or_else(|| node.place.error("this action has no name"))?;
    let [mut parameters, mut precondition, mut effect] = [None; 3];
    for field in fields.chunks(2) {
        let keyword = field[0].word(":parameters, :precondition or :effect")?;
        let slot = match keyword {
            ":parameters" => &mut parameters,
            ":precondition" => &mut precondition,
            ":effect" => &mut effect,
            _ => {
                return Err(field[0].place.error(format!(
                    "expected :parameters, :precondition or :effect, but found {keyword:?}"
                )));
            }
        };
        let value = field
            .get(1)
            .ok_or_else(|| field[0].place.error(format!("nothing follows {keyword}")))?;
        if slot.replace(value).is_some() {
            return Err(field[0].place.error(format!("this action has a second {keyword}")));
        }
    }
    let parameters = parameters.map_or(Ok(Vec::new()), |list| scope.bind(list))?;
    let precondition =
        precondition.map_or(Ok(Condition::all(Vec::new())), |node| scope.condition(node, true))?;
    let mut effects = Vec::new();
    effect.map_or(Ok(()), |node| scope.effect(node, (&[], &[]), &mut effects))?;
    scope.variables.clear();
    Ok(Schema {
        name: name.word("the action's name")?.into(),
        place: node.place,
        parameters,
        precondition,
        effects,
    })
}

fn initial_item(
    scope: &Scope<'_>,
    node: &Node,
    initial: &mut Vec<Tuple>,
    values: &mut IndexMap<Tuple, f64>,
) -> Result<(), Error> {
    // No variable is bound here, so every term is an object.
    let tuple = |Atom { symbol, terms }| {
        let objects = terms
            .into_iter()
            .filter_map(|term| if let Term::Object(object) = term { Some(object) } else { None });
        Tuple::from_iter([symbol].into_iter().chain(objects))
    };
    match node.form("a fact")? {
        ("=", [function, _]) if is_total_cost(function) => {}
        ("=", [function, value]) if function.as_word().is_none() => {
            let value = number(value)?;
            if values
                .insert(tuple(scope.function(function)?), value)
                .is_some_and(|earlier| earlier != value)
            {
                return Err(node.place.error("this function already has another value"));
            }
        }
        ("=", _) => return Err(node.place.unsupported(NUMERIC)),
        // Every fact that is not listed is false anyway.
        ("not", [fact]) => drop(scope.atom(fact)?),
        ("at", [_, fact]) if fact.as_word().is_none() => {
            return Err(node.place.unsupported("timed initial literals"));
        }
        _ => initial.push(tuple(scope.atom(node)?)),
    }
    Ok(())
}
