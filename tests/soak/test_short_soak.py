"""`python -m benchmarks.soak` in small: a few traders of `atlas up`, and one fault of each family."""

from tests.soak.checker import fates, violations
from tests.soak.deployments import OneMachine
from tests.soak.evidence import Kind
from tests.soak.report import answers, report
from tests.soak.run import Plan, soak

KINDS = (
    "killed in mid-reply",
    "touchpoint unconfirmed",
    "rule message unconfirmed",
    "stripe failing",
    "anthropic throttling",
    "temporal's store lost",
    "disk refusing writes",
)


def test_atlas_keeps_its_promises_through_a_few_faults(temporal_program, tmp_path):
    fleet = {
        "talkers": 1,
        "think_seconds": 2,
        "sleepers": 0,
        "payers": 1,
        "spenders": 0,
        "crises": 1,
        "reminded": 1,
        "scalpers": 0,
    }
    plan = Plan(seed=1, faults=len(KINDS), kinds=KINDS, overlapping=False, gap_seconds=0.1, longest_seconds=1, **fleet)
    outcome = soak(OneMachine(tmp_path), plan)
    assert violations(outcome.evidence) == {}, report(outcome)
    assert outcome.struck.total() == plan.faults, report(outcome)
    assert {kind for kind, _ in answers(outcome.evidence)} >= {Kind.MODEL, Kind.CRISIS}, report(outcome)
    assert len({owed.name for _, owed, *_ in fates(outcome.evidence)}) == 4, report(outcome)
