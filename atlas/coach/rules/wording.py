"""The rulebook and the day's tally in words, for the trader and for the model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal
from functools import cached_property

from atlas.coach.rules.feed_wording import feed_lines
from atlas.domain.day import DayPlan
from atlas.domain.journal.rules import RuleDeferred
from atlas.domain.trading.rules import Limit, Rule
from atlas.domain.user_md.document import read_fields
from atlas.domain.user_md.profile import Profile
from atlas.domain.user_md.spoken_rules import CURRENCY_SIGNS, LONGEST_RULE, currency_sign
from atlas.insight.render.money import money_text
from atlas.insight.wording import clip
from atlas.policy.rules.checks import RuleCheck, RuleState, last_entry_at
from atlas.policy.rules.tally import DayTally, Discrepancy
from atlas.shared.lines import Lines

MOST_DISCREPANCIES = 2


@dataclass(frozen=True)
class RuleWording:
    lines: Lines
    profile: Profile
    user_md: str
    tally: DayTally

    def say(self, key: str, **values: object) -> str:
        return self.lines.say(f"rules.{key}", **values)

    def money(self, amount: Decimal | int, *, signed: bool = False) -> str:
        """In the record's currency, else in the one that their limit is written in, else bare."""
        return money_text(amount, self.tally.currency, signed=signed, sign=self._written_sign)

    def figure(self, rule: Rule, value: Limit | None) -> str:
        if value is None:
            return ""
        if isinstance(value, time):
            return f"{value:%H:%M}"
        if rule is Rule.DAILY_LOSS:
            return self.money(value)
        return self.say("minutes", number=value) if rule is Rule.WAIT else f"{Decimal(value).normalize():,f}"

    def figures(self, check: RuleCheck) -> dict[str, str]:
        values = {"limit": check.limit, "used": check.used, "left": check.left}
        trades = self.lines.counted("counts.trades", len(check.against))
        return {name: self.figure(check.rule, value) for name, value in values.items()} | {"trades": trades}

    def net(self, *, short: bool = False) -> str | None:
        if self.tally.net is None:
            return None
        net = self.money(self.tally.net, signed=True)
        return self.say("strip.about" if short else "today.about", amount=net) if self.tally.is_rough else net

    def rule(self, rule: Rule) -> str:
        return self.say("book.line", name=self.say(f"name.{rule}"), limit=self.figure(rule, self.profile.limits[rule]))

    def with_reason(self, line: str, reason: str) -> str:
        return self.say("book.reason", line=line, reason=clip(reason, LONGEST_RULE)) if reason else line

    def rulebook(self) -> list[str]:
        profile = self.profile
        return [
            *(self.with_reason(self.rule(rule), profile.reason_for(rule)) for rule in profile.limits),
            *(
                self.say("book.unmeasured", name=self.say(f"name.{rule}"), words=clip(words, LONGEST_RULE))
                for rule, words in profile.unmeasured_limits.items()
            ),
            *(
                self.with_reason(self.say("book.free", number=n, words=clip(each.words, LONGEST_RULE)), each.reason)
                for n, each in enumerate(profile.free_rules, 1)
            ),
        ]

    def pending(self, change: RuleDeferred) -> str:
        if change.rule is None:
            return self.say("pending.goes", name=f"“{change.words}”")
        name = self.say(f"name.{change.rule}").lower()
        return self.say("pending.changes" if change.words else "pending.goes", name=name, limit=change.words)

    def summary(self) -> str:
        tally, net = self.tally, self.net()
        trades = self.lines.counted("counts.trades", tally.count)
        key = ("both" if tally.count else "net") if net else "trades" if tally.count else "nothing"
        return self.say(f"today.{key}", net=net, trades=trades)

    def caveats(self) -> Iterator[str]:
        tally = self.tally
        if tally.unpriced and Rule.DAILY_LOSS in self.profile.limits:
            yield self.say("today.unpriced", trades=self.lines.counted("counts.trades", tally.unpriced))
        elif tally.unpriced and tally.net is not None:
            yield self.say("today.left_out", trades=self.lines.counted("counts.trades", tally.unpriced))
        if tally.other_currencies:
            yield self.say("today.other_currencies", currencies=", ".join(tally.other_currencies))

    def discrepancies(self, besides: Sequence[Discrepancy] = ()) -> list[str]:
        return [self._discrepancy(each) for each in self.tally.discrepancies if each not in besides][
            -MOST_DISCREPANCIES:
        ]

    def _discrepancy(self, found: Discrepancy) -> str:
        key = "result" if found.told is None else "trade" if found.instrument else "total"
        told, recorded = (self.money(amount or 0, signed=True) for amount in (found.told, found.recorded))
        return self.say(
            f"today.differs.{key}", told=told, recorded=recorded, instrument=clip(found.instrument or "", 30)
        )

    def left(self, check: RuleCheck, plan: DayPlan, now: datetime) -> str:
        rule, figures = check.rule, self.figures(check)
        if rule is Rule.WAIT and (minutes := self._minutes_to_wait(check, now)):
            key, figures = "waiting", figures | {"left": str(minutes)}
        elif self.forbids_an_entry(check, plan, now):
            key = "reached"
        elif rule is Rule.DAILY_LOSS and (self.tally.unpriced or self.tally.has_a_gap):
            key = "at_most"
        else:
            key = "used" if rule is Rule.SIZE and check.used else "open"
        left = self.say(f"left.{rule}.{key}", **figures)
        left = self.say("left.broken", left=left, trades=figures["trades"]) if check.against else left
        return self.say("book.line", name=self.say(f"name.{rule}"), limit=left)

    def forbids_an_entry(self, check: RuleCheck, plan: DayPlan, now: datetime) -> bool:
        if isinstance(check.limit, time):
            return now > last_entry_at(self.profile, plan.day, check.limit)
        if check.rule is Rule.WAIT:
            return self._minutes_to_wait(check, now) > 0
        return check.rule is not Rule.SIZE and check.state >= RuleState.REACHED

    def standing(self, plan: DayPlan, now: datetime) -> list[str]:
        """The day's net and trades, what is left of each rule, and what the figures leave out."""
        left = (self.left(check, plan, now) for check in self.tally.checks)
        feeds = feed_lines(self.lines, self.profile, self.tally, now)
        return [self.summary(), *left, *self.caveats(), *self.discrepancies(), *feeds]

    def _minutes_to_wait(self, check: RuleCheck, now: datetime) -> int:
        return 0 if isinstance(check.limit, time) else self.tally.minutes_to_wait(int(check.limit), now)

    @cached_property
    def _written_sign(self) -> str:
        lines = self.user_md.splitlines() if self.profile.daily_loss_limit else []
        signed = "\n".join(line for line in lines if not CURRENCY_SIGNS.isdisjoint(line))
        # Reading the whole form costs more than the rest of the wording, and the limit is nearly always one line.
        written = signed and (
            read_fields(signed).get(Rule.DAILY_LOSS) or read_fields(self.user_md).get(Rule.DAILY_LOSS)
        )
        return currency_sign(str(written))
