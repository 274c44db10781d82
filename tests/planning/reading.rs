//! The features of PDDL, and the messages for texts that cannot be read.

use search_core::prelude::*;
use search_planning::{Error, Keep, Task};

const DOMAIN: &str =
    "(define (domain d) (:types cat dog - pet pet fish - animal) (:constants tom - cat)
    (:predicates (fed ?x) (likes ?x ?y) (done)) (:functions (price ?x) - number (total-cost))
    ACTIONS)";
const PROBLEM: &str = "(define (problem p) (:domain d) (:objects rex fido - dog nemo - fish)
    (:init (likes rex nemo) (likes tom tom) (= (price rex) 2.5) (= (price tom) 4)) GOAL)";
const FEED: &str = "(:action feed :parameters (?x) :effect (fed ?x))";

fn read(actions: &str, goal: &str) -> Result<Task, Error> {
    Task::read(
        &[&DOMAIN.replace("ACTIONS", actions), &PROBLEM.replace("GOAL", goal)],
        Keep::Useful,
        &Limits::default(),
    )
}

#[test]
fn each_feature_gives_the_cost_that_its_definition_implies() {
    let paid =
        "(:action feed :parameters (?x) :effect (and (fed ?x) (increase (total-cost) (price ?x))))";
    for (actions, goal, expected) in [
        (FEED, "(:goal (forall (?x - pet) (fed ?x)))", Some("3")),
        (FEED, "(:goal (forall (?x - (either cat fish)) (fed ?x)))", Some("2")),
        (FEED, "(:GOAL (FORALL (?X -Animal) (Fed?x)))", Some("4")),
        (
            FEED,
            "(:goal (not (exists (?x ?y) (and (likes ?x ?y) (not (= ?x ?y)) (not (fed ?y))))))",
            Some("1"),
        ),
        (FEED, "(:goal (and))", Some("0")),
        (FEED, "(:goal (done))", None),
        (
            "(:action a :parameters (?x - dog) :precondition (likes ?x ?x) :effect (done))",
            "(:goal (done))",
            None,
        ),
        (
            "(:action a :parameters (?x) :precondition (likes ?x ?x) :effect (done))",
            "(:goal (done))",
            Some("1"),
        ),
        ("(:action a :effect (and (done) (not (done))))", "(:goal (done))", Some("1")),
        (
            "(:action a :effect (forall (?x ?y) (when (likes ?x ?y) (fed ?y))))",
            "(:goal (and (fed tom) (fed nemo)))",
            Some("1"),
        ),
        (paid, "(:goal (and (fed rex) (fed tom))) (:metric minimize (total-cost))", Some("6.5")),
        (paid, "(:goal (and (fed rex) (fed nemo)))", Some("2")),
        (paid, "(:goal (fed nemo)) (:metric minimize (total-cost))", None),
        (FEED, "(:goal (fed nemo)) (:metric minimize (total-cost))", Some("0")),
    ] {
        let task = read(actions, goal).unwrap();
        let cost = Search::new(&task, task.start()).run(Dijkstra::new()).cost();
        assert_eq!(cost.map(|cost| task.cost_text(cost)).as_deref(), expected, "{actions} {goal}");
    }
}

#[test]
fn a_mistake_or_an_unsupported_feature_is_named_with_its_place() {
    let goal = "(:goal (done))";
    for (actions, goal, message) in [
        ("(:derived (done) (fed tom))", goal, "line 3, column 5: derived predicates"),
        ("(:durative-action a)", goal, "durative actions"),
        ("(:action a :effect (decrease (price tom) 1))", goal, "column 24: numeric fluents"),
        ("(:action a :precondition (> (price tom) 1))", goal, "numeric fluents"),
        (FEED, "(:goal (preference p (done)))", "preferences"),
        (FEED, "(:goal (done)) (:constraints (always (done)))", "constraints"),
        (FEED, "(:goal (done)) (:metric maximize (total-cost))", "metrics other than"),
        ("(:action a :effect (fedd tom))", goal, "line 3, column 24: the predicate \"fedd\""),
        ("(:action a :effect (fed))", goal, "fed takes 1 argument, but has 0"),
        ("(:action a :effect (fed ?y))", goal, "column 29: the variable \"?y\""),
        ("(:action a :parameters (?x - bird))", goal, "the type \"bird\""),
        ("(:action a :effects (done))", goal, "but found \":effects\""),
        ("(:action a", goal, "line 1, column 1: this parenthesis is never closed"),
        (FEED, "(:goal (fed bob))", "the object \"bob\""),
        (FEED, "", "has no :goal"),
        (&"(".repeat(100_000), goal, "nested at most 100 deep"),
    ] {
        let error = read(actions, goal).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn the_limits_hold_during_grounding() {
    let domain = "(define (domain d) (:predicates (p ?a ?b ?c ?d ?e ?f))
        (:action a :parameters (?a ?b ?c ?d ?e ?f) :effect (p ?a ?b ?c ?d ?e ?f)))";
    let objects = String::from_iter((0..50).map(|object| format!(" o{object}")));
    let problem = format!("(define (problem p) (:objects{objects}) (:goal (and)))");
    let [mut memory, mut time, mut cancel] = [(); 3].map(|()| Limits::default());
    (memory.memory, time.time) = (Some(1_000_000), Some(std::time::Duration::ZERO));
    cancel.cancel.insert(search_core::Cancel::new()).cancel();
    for (limits, reason) in [
        (memory, StopReason::MemoryLimit),
        (time, StopReason::TimeLimit),
        (cancel, StopReason::Cancelled),
    ] {
        assert_eq!(
            Task::read(&[domain, &problem], Keep::Useful, &limits).unwrap_err(),
            reason.into()
        );
    }
}
