import ast
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import atlas
from atlas.domain.status import TenantState, TenantStatus
from atlas.domain.timed_tasks import TimedTask

NOW = datetime(2026, 3, 2, 14, tzinfo=UTC)


def fresh(**fields):
    return TenantStatus(id="t1", state=TenantState.ACTIVE, created_at=NOW, **fields)


def assigned_fields(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            target = node.value if isinstance(node, ast.Subscript) else node
            if isinstance(target, ast.Attribute) and ast.unparse(target.value).endswith("status"):
                yield target.attr


@pytest.mark.slow
def test_a_status_is_changed_only_by_its_own_methods():
    assert list(assigned_fields("tx.status.version += 1\nstatus.errands[task] = now")) == ["version", "errands"]
    assigned = {
        (path.name, field)
        for path in Path(atlas.__file__).parent.rglob("*.py")
        for field in assigned_fields(path.read_text(encoding="utf-8"))
        if field in TenantStatus.model_fields
    }
    assert assigned == set()


def test_starting_over_keeps_a_hold_and_its_check():
    status = fresh(onboarded=True, errands={TimedTask.PORTRAIT: NOW})
    status.begin_hold(NOW, check_at=NOW + timedelta(days=1))
    status.restart_onboarding()
    assert (status.onboarded, status.hold_since, list(status.errands)) == (False, NOW, [TimedTask.HOLD_CHECK])
    status.end_hold()
    assert (status.hold_since, status.errands) == (None, {})


def test_each_relink_is_later_than_the_last_though_the_clock_goes_back():
    status = fresh()
    status.relink(NOW)
    status.relink(NOW - timedelta(hours=1))
    assert status.relinked_at > NOW
