"""What must hold for any journal, with its entries and withdrawals arriving in any order of days."""

import json
from dataclasses import replace
from functools import reduce

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from atlas.domain.journal import facts as f
from atlas.domain.journal.facts import Period
from atlas.insight.record.chronicle import Chronicle
from atlas.insight.record.record import Record, advance
from atlas.insight.render.digest import digest_of, today_so_far
from atlas.insight.render.logs import daily_log, weekly_log, weeks_of
from atlas.insight.render.reviews import review_material
from atlas.insight.render.state_file import user_state
from tests.insight.journals import CLOSED, DAY_OFF, GOOD, PLAN, day, journal

DAYS = 12
seeded = settings(derandomize=True, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))

words = st.sampled_from(["wait", "Wait!", "size down", "損切り 🙃", "{0} $name\n# x", "long " * 1500])
verdict = st.none() | st.booleans()
refs = st.integers(1, 3)
attendance = st.sampled_from([PLAN, GOOD, CLOSED, DAY_OFF])
withdrawals = st.builds(f.Withdrawn, entry=st.integers(0, 100))
any_fact = st.one_of(
    attendance,
    st.builds(f.Plan, state=words, walked_away=verdict, routine=st.sampled_from(f.Routine)),
    st.builds(f.TradeTold, ref=refs, on_plan=verdict, waited=verdict, executed=verdict, exemplary=verdict),
    st.builds(f.Slip, self_named=st.booleans(), ref=st.none() | refs),
    st.builds(f.Debrief, traded=verdict, followed_plan=verdict, steady_after_loss=verdict, takeaway=st.none() | words),
    st.builds(f.Moment, tilted=st.booleans()),
    st.one_of(
        st.builds(f.MissedSetup),
        st.builds(f.Review, focus=words, why=words),
        st.builds(f.Quote, text=words),
        st.builds(f.Pressure, text=words),
        st.builds(f.Override, reason=words),
        st.builds(f.Belief, text=words, status=st.sampled_from(f.Status)),
        st.builds(f.Pattern, name=st.sampled_from("ab"), status=st.sampled_from(f.Status)),
    ),
    withdrawals,
)


@st.composite
def journals(draw, facts=any_fact):
    told = []
    for number, fact in draw(st.lists(st.tuples(st.integers(0, DAYS - 1), facts), min_size=25, max_size=60)):
        if isinstance(fact, f.Withdrawn) and told:
            target = fact.entry % len(told)
            told.append((told[target][0], f.Withdrawn(entry=target + 1)))
        else:
            told.append((number, fact))
    return journal(told)


def rebuilt(entries):
    return Chronicle(Record(), tuple(entries))


@seeded
@given(journals(), st.randoms(use_true_random=False))
def test_changing_only_profit_and_loss_changes_nothing_in_the_record(entries, chance):
    def repriced(entry, outcome):
        if not isinstance(entry.fact, f.TradeTold):
            return entry
        money = {"pnl": chance.uniform(-9e3, 9e3), "r": chance.uniform(-5, 5), "outcome": outcome}
        return replace(entry, fact=entry.fact.model_copy(update=money))

    expected = rebuilt(entries).record
    assert rebuilt(repriced(entry, chance.choice(list(f.Outcome))) for entry in entries).record == expected
    assert rebuilt(repriced(entry, f.Outcome.LOSS) for entry in entries).record == expected


@seeded
@given(journals(), st.integers(0, DAYS))
def test_a_stored_snapshot_and_later_entries_equal_a_full_rebuild(entries, cut):
    whole, in_two_steps = rebuilt(entries), rebuilt(entries)
    snapshot = Record.model_validate_json(in_two_steps.settled_through(day(cut)).model_dump_json())
    resumed = Chronicle(snapshot, tuple(entry for entry in entries if entry.day > day(cut)))
    assert resumed.record == in_two_steps.record == whole.record
    assert whole.settled_through(day(cut)) == snapshot
    assert resumed.record.model_dump_json() == whole.record.model_dump_json()
    assert reduce(advance, ([whole.sheet(day(number))] for number in range(DAYS)), Record()) == whole.record


@seeded
@given(journals(attendance | withdrawals))
def test_no_entry_ever_takes_a_point_away(entries):
    points = [rebuilt(entries[:length]).record.experience.points for length in range(len(entries) + 1)]
    assert points == sorted(points)


@seeded
@given(journals())
def test_every_projection_copes_and_keeps_its_bounds(entries):
    whole = rebuilt(entries)
    stats = json.loads(user_state(whole.record, "t"))["stats"].values()
    assert all(0 <= stat["current"] <= 100 for stat in stats if stat["current"] is not None)
    assert len(digest_of(whole, day(DAYS)).whole) <= 3000
    assert len(review_material(whole.record, Period.MONTH, day(27)).as_text()) <= 2500
    assert all(weekly_log(whole.record, week) for week in weeks_of(whole.record))
    for entry in entries:
        today = whole.sheet(entry.day)
        assert today.knows(entry.fact)
        assert len(today_so_far(today)) <= 1500
        assert "\n# x" not in daily_log(today)
