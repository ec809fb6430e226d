"""The lines that only a live fill calls for: what it showed, and what the trader said when they were calm."""

from datetime import date

from atlas.coach.agenda.placeholders import as_sentence
from atlas.coach.mindset.calm_self import LONGEST
from atlas.coach.rules.wording import RuleWording
from atlas.domain.journal.behaviour import CycleKind
from atlas.domain.parsing.dates import day_and_month
from atlas.domain.trading.rules import Rule
from atlas.insight.emotion.calm_self import calm_words
from atlas.policy.rules.after_a_loss import Impulse
from atlas.tenants.tenant import TenantTransaction


def impulse_line(wording: RuleWording, impulse: Impulse) -> str:
    say = wording.lines.say
    before, after = (wording.figure(Rule.SIZE, trade.size) for trade in (impulse.loss, impulse.entry))
    gap = say("fills.alert.seconds", number=max(1, round(impulse.gap.total_seconds())))
    return say(f"fills.alert.{impulse.kind}", gap=gap, before=before, after=after)


def calm_line(tx: TenantTransaction, wording: RuleWording, today: date, said_before: int) -> str:
    """Words about a loss, or else the reason for one of their rules. Each message of a day takes the next."""
    say, profile = wording.lines.say, wording.profile
    pattern = profile.pattern_detail
    fitting = calm_words(tx.journal.chronicle(), today, pattern, CycleKind.REVENGE) if wording.tally.has_lost else []
    if not fitting:
        reason = next(filter(None, map(profile.reason_for, profile.limits)), "")
        return reason and wording.say("alert.reason", reason=as_sentence(reason, LONGEST))
    words = fitting[said_before % len(fitting)]
    when = "met" if words.day is None else "today" if words.day == today else "on"
    day = day_and_month(words.day or today)
    return say(f"fills.alert.calm_words.{when}", day=day, words=as_sentence(words.text, LONGEST))
