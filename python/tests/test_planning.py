"""Plans for PDDL tasks, checked by the validator of the unified-planning package."""

import csv
import os
from pathlib import Path

import pytest
from unified_planning.engines import SequentialPlanValidator, ValidationResultStatus
from unified_planning.environment import get_environment
from unified_planning.io import PDDLReader

import statespace

EXAMPLES = Path(__file__).parents[2] / "examples/pddl"
PUBLISHED = Path(os.environ["STATESPACE_DATA"]) / "pddl"
ROWS = csv.DictReader((PUBLISHED / "tasks.tsv").read_text().splitlines(), delimiter="\t")
TASKS = {row["problem"]: row for row in ROWS if row["cost"] != "-"}
#: The validator cannot read these pieces of three domains, so it gets text that means the same.
REWORDINGS = {
    "(aircraft?a)": "(aircraft ?a)",
    "(in ?obj ?obj)": "(in ?obj ?other)",
    "(either storearea crate)": "object",
    "place area - object": "place - object",
}


def validated_cost(domain, problem):
    domain, problem = (path.read_text(encoding="latin-1") for path in (domain, problem))
    report = statespace.puzzle("pddl", f"{domain}\n{problem}").solve()
    for before, after in REWORDINGS.items():
        domain = domain.replace(before, after)
    get_environment().error_used_name = False
    reader, validator = PDDLReader(), SequentialPlanValidator()
    task = reader.parse_problem_string(domain, problem)
    validator.skip_checks = True
    result = validator.validate(task, reader.parse_plan_string(task, "\n".join(report.actions)))
    assert result.status == ValidationResultStatus.VALID, result.log_messages
    assert list((result.metric_evaluations or {}).values()) in ([], [report.cost])
    return report.cost


def test_the_example_has_a_valid_plan():
    assert validated_cost(EXAMPLES / "ferry-domain.pddl", EXAMPLES / "ferry-problem.pddl") == 12


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", TASKS)
def test_a_published_task_has_a_valid_plan(name):
    row = TASKS[name]
    assert validated_cost(PUBLISHED / row["domain"], PUBLISHED / row["problem"]) == int(row["cost"])
