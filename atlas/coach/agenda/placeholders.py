"""The trader's own words and facts, as the $placeholders of a flow's wordings."""

import re
from collections.abc import Iterable, Mapping
from datetime import timedelta
from string import Template
from zoneinfo import ZoneInfo

from atlas.coach.agenda.conditions import cues_of, fed_tally
from atlas.coach.onboarding.form import profile_of
from atlas.coach.onboarding.read_back import clock_face, place_of, schedule_of
from atlas.coach.rules.today import wording_of
from atlas.coach.turn.context import Draft, TurnContext
from atlas.domain.journal.facts import TOP_RATING, Debrief, Override, Plan, Review
from atlas.domain.parsing.zones import place_to_zone
from atlas.domain.timed_tasks import TimedTask
from atlas.domain.user_md.document import read_fields
from atlas.insight.record.sheet import DaySheet
from atlas.insight.scoring.opportunities import weakest_and_strongest
from atlas.insight.wording import clip
from atlas.policy.decisions import Cue
from atlas.shared.lines import Lines
from atlas.tenants.records.documents import USER_MD

LONGEST_QUOTE = 240
FOCUS_LASTS = timedelta(days=7)
LOOKS_BACK_DAYS = 7
MOST_TRADES_NAMED = 3

_IN_QUOTES = re.compile(r"“\$(\w+)”")
_ZONE_HINT = re.compile(r"\btz=(\S+)")


def words_of(context: TurnContext, sheet: DaySheet, form: str, review: Review | None) -> dict[str, str]:
    """Only what is known is present."""
    plan, debrief, record = sheet.plan or Plan(), sheet.debrief or Debrief(), context.chronicle.record
    fields = _fields(context, form)
    _, *before = context.chronicle.last_sheets(context.today, LOOKS_BACK_DAYS + 1)
    last_plans = [earlier.plan for earlier in before if earlier.plan]
    focus = record.weekly_focus
    words = {
        "name": fields.get("name") or context.name,
        "pattern": fields.get("pattern_detail"),
        "goal": fields.get("goal_90day"),
        "rule": plan.rule,
        "trigger": plan.trigger,
        "stay_out": plan.stay_out,
        "plan": _plan(plan, context.release.lines),
        "last_rule": _first(earlier.rule for earlier in last_plans),
        "last_trigger": _first(earlier.trigger for earlier in last_plans),
        "last_stay_out": _first(earlier.stay_out for earlier in last_plans),
        "takeaway": debrief.takeaway,
        "last_takeaway": _first(line.takeaway for line in reversed(record.days) if line.day < context.today),
        "override": _first(override.reason for override in reversed(sheet.facts(Override))),
        "focus": focus.text if focus and timedelta(0) < context.today - focus.set_on <= FOCUS_LASTS else None,
        "new_focus": review.focus if review else None,
        "news": context.news
        if Cue.NEWS_TOMORROW in cues_of(context) or context.occasion is TimedTask.FIRST_NOTE
        else None,
        "early_close": _early_close(context),
        "trades_so_far": _trades_so_far(sheet, context.release.lines),
        "fed_trades": _fed_trades(context),
        "trade_number": str(len(sheet.trades) + 1),
        "next_score": str(debrief.score + 1) if debrief.score is not None and debrief.score < TOP_RATING else None,
        "weakest_stat": _weakest_stat(context),
        **({} if context.onboarded else _of_onboarding(context, form, fields.get("timezone"))),
    }
    return {name: text for name, text in words.items() if text}


def _fields(context: TurnContext, form: str) -> dict[str, str]:
    if context.onboarded and (profile := context.profile) and form == context.user_md:
        return {"name": profile.name, "pattern_detail": profile.pattern_detail, "goal_90day": profile.goal_90day}
    return {name: value for name, value in read_fields(form).items() if isinstance(value, str)}


def filled(text: str, words: Mapping[str, str]) -> str:
    """A placeholder that stands alone inside curly quotes is clipped, and ends as a sentence."""
    quotes = {f"quoted_{name}": as_sentence(words[name]) for name in _IN_QUOTES.findall(text) if name in words}
    return Template(_IN_QUOTES.sub(r"“${quoted_\1}”", text)).safe_substitute({**words, **quotes})


def as_sentence(words: str, limit: int = LONGEST_QUOTE) -> str:
    line = clip(words, limit).rstrip(",;: ")
    return line if line.endswith((".", "!", "?", "…")) else f"{line}."


def hinted_zone(context: TurnContext) -> str | None:
    """The zone that the web chat sent with /start."""
    lines = (getattr(message.body, "choice", None) or "" for message in (*context.conversation, *context.unread))
    hints = [hint[1] for line in lines if line.startswith("/start") and (hint := _ZONE_HINT.search(line))]
    return place_to_zone(hints[-1]) if hints else None


def _of_onboarding(context: TurnContext, form: str, zone: str | None) -> dict[str, str | None]:
    hint, profile, home = hinted_zone(context), profile_of(form), place_to_zone(zone) if zone else None
    reasons = [*map(profile.reason_for, profile.limits), *(r.reason for r in profile.free_rules)] if profile else []
    return {
        "rules": "\n".join(wording_of(context, Draft(files={USER_MD: form})).rulebook()) if reasons else None,
        "rule_lacks_reason": None if all(reasons) else "yes",
        "hinted_zone": hint,
        "hinted_place": hint and place_of(hint),
        "place": home and place_of(home),
        "local_time": home and clock_face(context.now.astimezone(ZoneInfo(home)).time()),
        "schedule": schedule_of(profile, context.release.lines, context.today) if profile else None,
    }


def _plan(plan: Plan, lines: Lines) -> str:
    parts = {"trigger": plan.trigger, "rule": plan.rule, "stay_out": plan.stay_out}
    return "\n".join(
        lines.say(f"basic.plan.{part}", words=clip(text, LONGEST_QUOTE)) for part, text in parts.items() if text
    )


def _early_close(context: TurnContext) -> str | None:
    profile = context.profile
    if profile is None or (closure := profile.closure_on(context.today)) is None or closure.closes_at is None:
        return None
    return clock_face(closure.closes_at.astimezone(profile.zone).time())


def _trades_so_far(sheet: DaySheet, lines: Lines) -> str:
    latest = sheet.trades[-MOST_TRADES_NAMED:]
    named = [
        lines.say(f"trades.{trade.result or 'told'}", number=trade.ref)
        + ("" if trade.on_plan is None else lines.say("trades.on_plan" if trade.on_plan else "trades.off_plan"))
        for trade in latest
    ]
    earlier = len(sheet.trades) - len(latest)
    return "; ".join([lines.counted("trades.earlier", earlier), *named] if earlier else named)


def _fed_trades(context: TurnContext) -> str | None:
    if (tally := fed_tally(context)) is None:
        return None
    lines, results = context.release.lines, [trade.lost for trade in tally.trades if trade.is_entry]
    trades = lines.counted("counts.trades", tally.count)
    return lines.say("fills.debrief", trades=trades, won=results.count(False), lost=results.count(True))


def _weakest_stat(context: TurnContext) -> str | None:
    ends = weakest_and_strongest(context.chronicle.record.stats.current)
    return context.release.lines.say(f"card.name.{ends[0]}") if ends else None


def _first(texts: Iterable[str | None]) -> str | None:
    return next((text for text in texts if text), None)
