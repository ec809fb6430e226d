"""Speaks up, with no model, when one of the trader's rules is near, reached or broken, and notes it for Discipline."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from atlas import metrics
from atlas.coach.mindset import breaks
from atlas.coach.prop.wording import PropWording
from atlas.coach.rules.after_a_fill import calm_line, impulse_line
from atlas.coach.rules.wording import RuleWording
from atlas.domain.day import DayPlan
from atlas.domain.delivery import DeliveryTerms, Urgency
from atlas.domain.journal.facts import Author, Dated
from atlas.domain.journal.prop import PropAccount
from atlas.domain.journal.rules import RulesChecked
from atlas.domain.messages import Button, ChannelName, CoachMessage
from atlas.domain.trading.rules import Rule
from atlas.domain.user_md.profile import Profile
from atlas.domain.user_md.spoken_rules import LONGEST_RULE
from atlas.insight.wording import clip
from atlas.policy.decisions import Reason
from atlas.policy.prop.reading import PropReading, readings_of
from atlas.policy.rules.after_a_loss import TOO_LATE, ImpulseKind, impulses, is_live
from atlas.policy.rules.checks import RuleState
from atlas.policy.rules.tally import verdict_of
from atlas.shared.lines import Lines
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.day.history import days_of_prop_accounts
from atlas.tenants.day.tally import stored_day
from atlas.tenants.records.language import their_lines
from atlas.tenants.tenant import TenantTransaction

MOST_MESSAGES_A_DAY = 4
LASTS = timedelta(minutes=30)
# With the session closed and no trade for this long, they have left the desk.
AWAY_AFTER = timedelta(hours=1)
_PREFIX, _AFTER_A_LOSS = "rule_", "after_loss:"
_BREAKS = ("ten", "half")


@dataclass(frozen=True)
class _Pressing:
    """One of their rules or a prop firm's limit that is near, reached or broken, or an impulse after a loss."""

    rule: str
    state: RuleState
    line: str
    reason: str = ""
    is_stale: bool = False
    """Only fills that are long past show it."""

    @property
    def name(self) -> str:
        """As `atlas tenant why` shows it. Reached and broken share one message."""
        if isinstance(self.rule, ImpulseKind):
            return f"{_AFTER_A_LOSS}{self.rule}"
        return f"{_PREFIX}{'near' if self.state is RuleState.NEAR else 'reached'}:{self.rule}"


def watch_rules(
    tx: TenantTransaction,
    lines: Lines,
    now: datetime,
    answering: ChannelName | None = None,
    accounts: Sequence[PropAccount] | None = None,
    *,
    newest_fill: datetime | None = None,
) -> CoachMessage | None:
    """Call it in any transaction that has changed today's trades, after the change. Calling it again does nothing.

    `answering` is the channel of a message that the trader is waiting on, where there is one. Gives what it posted.
    A caller that knows their prop `accounts` spares it a reading of the journal. `newest_fill` is the time of the
    latest live fill, where fills made the change; `lines` may then be in any language.
    """
    profile = tx.documents.profile if tx.status.onboarded else None
    accounts = tx.journal.chronicle().prop_accounts if accounts is None else accounts
    if profile is None or not (profile.limits or accounts or newest_fill):
        return None
    plan = advance_to_today(tx, now)
    profile = tx.documents.profile or profile  # Closing a day may have loosened a rule.
    today = stored_day(tx, profile, plan)
    tally, sheet = today.tally, today.sheet
    if (verdict := verdict_of(tally, sheet)) != (sheet.facts(RulesChecked) or (RulesChecked(),))[-1]:
        tx.journal.append([Dated(plan.day, verdict)], now, Author.PLATFORM)
    wording = RuleWording(lines, profile, tx.documents.user_md, tally)
    readings = readings_of(accounts, [*days_of_prop_accounts(tx, profile, accounts, plan.day), today], now)
    since = now - TOO_LATE if newest_fill else None
    is_late = newest_fill is not None and now - newest_fill > TOO_LATE
    pressing = _pressing(wording, readings, since)
    past = (
        [each for each in tx.wakeups.on(plan.day) if each.touchpoint.startswith((_PREFIX, _AFTER_A_LOSS))]
        if pressing
        else []
    )
    posted = {each.touchpoint for each in past if each.reason is None}
    sent = len({each.message_id for each in past if each.may_have_arrived})
    is_over = sheet.debriefed or (now >= plan.closes_at and now - (tally.last_trade_at or now) >= AWAY_AFTER)
    is_over = is_over and (since is None or is_late)
    due = []
    for check in pressing:
        if {check.name, f"{_PREFIX}reached:{check.rule}"} & posted:
            continue
        reason = _why_not(tx, profile, plan, check, sent + _kept_back(profile, check, posted), is_over=is_over)
        if (reason := Reason.FILL_TOO_LATE if is_late or check.is_stale else reason) is None:
            due.append(check)
        elif not any((each.touchpoint, each.reason) == (check.name, reason) for each in past):
            tx.wakeups.record(now, plan.day, None, check.name, reason)
    if not due:
        return None
    if newest_fill:
        # Finding their language means reading the conversation, and few fills come this far.
        wording, names = replace(wording, lines=their_lines(tx, lines)), {check.name for check in due}
        due = [check for check in _pressing(wording, readings, since) if check.name in names]
    # A reply hands back their calm words itself, and a rule's reason is such words already.
    calm = "" if since is None or any(each.reason for each in due) else calm_line(tx, wording, plan.day, sent)
    message = _message(wording, due, plan, calm, is_over=is_over, answering=bool(answering))
    terms = DeliveryTerms() if answering else DeliveryTerms(Urgency.UNPROMPTED, now, now + LASTS)
    (message_id,) = tx.outbox.post([message], now, plan.day, terms, answering)
    for check in due:
        tx.wakeups.record(now, plan.day, None, check.name, message_id)
    tx.scope.after_commit(metrics.TOUCHPOINTS.labels("rule", "posted", "").inc)
    return message


def _pressing(wording: RuleWording, readings: Sequence[PropReading], since: datetime | None) -> list[_Pressing]:
    return [*_own_rules(wording, since), *_firms_limits(wording.lines, readings), *_impulses(wording, since)]


def _own_rules(wording: RuleWording, since: datetime | None) -> Iterator[_Pressing]:
    checks = wording.tally.checks
    # "One trade left" would invite a trade from someone whom another rule has stopped for the day.
    is_stopped = any(check.left == 0 for check in checks)
    for check in checks:
        if check.state >= (RuleState.REACHED if is_stopped else RuleState.NEAR):
            line = wording.say(f"alert.{check.state.name.lower()}.{check.rule}", **wording.figures(check))
            reason = clip(wording.profile.reason_for(check.rule), LONGEST_RULE)
            # A limit on the day stays reached, but one entry that was too big or too soon is over when it closes.
            is_past = since is not None and check.left is None and not any(is_live(t, since) for t in check.against)
            yield _Pressing(check.rule, check.state, line, reason, is_past)


def _impulses(wording: RuleWording, since: datetime | None) -> Iterator[_Pressing]:
    """Their own wait says what is too soon for them, and a broken size rule has its own line."""
    tally, broken = wording.tally, {check.rule for check in wording.tally.checks if check.against}
    ruled = {ImpulseKind.RAPID_REENTRY: Rule.WAIT in wording.profile.limits, ImpulseKind.SIZE_JUMP: Rule.SIZE in broken}
    for kind, impulse in {each.kind: each for each in (impulses(tally.trades, since) if since else ())}.items():
        if not ruled[kind]:
            yield _Pressing(kind, RuleState.NEAR, impulse_line(wording, impulse))


def _firms_limits(lines: Lines, readings: Sequence[PropReading]) -> Iterator[_Pressing]:
    """An account that has not moved today is where they already know it to be."""
    for reading in (each for each in readings if each.moved_today):
        rooms = {"daily": reading.daily, "drawdown": reading.progress.room if reading.progress else None}
        for limit, room in rooms.items():
            if room and room.state is not RuleState.CLEAR:
                line = PropWording(lines, reading.account).alert(reading, limit, room)
                yield _Pressing(f"prop_{reading.account.number}_{limit}", room.state, line)


def _kept_back(profile: Profile, check: _Pressing, posted: Collection[str]) -> int:
    """Of the day's messages, one is kept for the loss limit, and a warning leaves one for a rule that is reached."""
    is_near = check.state is RuleState.NEAR
    if check.rule is Rule.DAILY_LOSS:
        return is_near
    return is_near + (Rule.DAILY_LOSS in profile.limits and f"{_PREFIX}reached:{Rule.DAILY_LOSS}" not in posted)


def _why_not(
    tx: TenantTransaction, profile: Profile, plan: DayPlan, check: _Pressing, taken: int, *, is_over: bool
) -> Reason | None:
    status, is_near = tx.status, check.state is RuleState.NEAR
    reasons = {
        Reason.INACTIVE: not status.coached,
        Reason.ON_HOLD: status.hold_since is not None,
        Reason.PAUSED: profile.paused_on(plan.day),
        Reason.UNREACHABLE: status.unreachable_since is not None,
        Reason.SESSION_OVER: is_near and is_over,
        Reason.ENOUGH_TODAY: taken >= MOST_MESSAGES_A_DAY,
    }
    return next((reason for reason, applies in reasons.items() if applies), None)


def _message(
    wording: RuleWording, due: Sequence[_Pressing], plan: DayPlan, calm: str, *, is_over: bool, answering: bool
) -> CoachMessage:
    parts, quoted = [], {""}
    for check in sorted(due, key=lambda each: -each.state):
        line, reason = check.line, check.reason
        parts.append(line if reason in quoted else f"{line} {wording.say('alert.reason', reason=reason)}")
        quoted.add(reason)
    parts.append(calm)
    # The reply that follows says where the record differs from what they told.
    parts.append(" ".join([*wording.caveats(), *([] if answering else wording.discrepancies())]))
    if not is_over:
        parts.append(wording.say("alert.offer"))
    buttons = tuple(
        Button(label=wording.say(f"alert.{length}"), choice=f"{breaks.FLOW}:{breaks.LENGTH}:{length}:{plan.day:%Y%m%d}")
        for length in _BREAKS
    )
    return CoachMessage(text="\n\n".join(filter(None, parts)), buttons=() if is_over else buttons, unprompted=True)
