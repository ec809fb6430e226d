"""A prop account's terms and standing in words, for the trader and for the model."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from atlas.domain.journal.prop import PropAccount, Trail
from atlas.domain.parsing.dates import day_and_month
from atlas.insight.render.money import money_text
from atlas.policy.prop.limits import PropProgress, Room
from atlas.policy.prop.reading import PropDoubt, PropReading
from atlas.policy.rules.checks import RuleState
from atlas.shared.lines import Lines


@dataclass(frozen=True)
class PropWording:
    lines: Lines
    account: PropAccount

    def say(self, key: str, **values: object) -> str:
        """A Decimal is money."""
        account, terms = self.account, self.account.terms
        known = {
            "name": account.name,
            "number": account.number,
            "day": day_and_month(account.balance.day) if account.balance else "",
            "percent": f"{terms.consistency.normalize():f}" if terms.consistency else "",
            "base": self.lines.say(f"prop.base.{terms.consistency_base}"),
        }
        worded = {name: self._money(value) if isinstance(value, Decimal) else value for name, value in values.items()}
        return self.lines.say(f"prop.{key}", **(known | worded))

    def terms(self) -> Iterator[str]:
        terms = self.account.terms
        yield self.say("terms.start", start=terms.start)
        yield self.say(f"terms.{terms.trail}", drawdown=terms.drawdown, floor=terms.start - terms.drawdown)
        if terms.trail is not Trail.STATIC:
            yield self.say("terms.no_lock" if terms.lock is None else "terms.lock", lock=terms.lock)
        daily = "no_daily" if not terms.daily_loss else "daily_hard" if terms.daily_loss_is_hard else "daily_soft"
        yield self.say(f"terms.{daily}", limit=terms.daily_loss)
        if terms.target:
            yield self.say("terms.target", target=terms.target)
        if terms.consistency:
            yield self.say("terms.consistency_strict" if terms.consistency_is_strict else "terms.consistency")
        place = terms.day_zone.rpartition("/")[2].replace("_", " ")
        yield self.say("terms.day", time=f"{terms.day_ends:%H:%M}", zone=place)

    def standing(self, reading: PropReading) -> list[str]:
        return [*self.figures(reading), *(self.say(f"doubt.{doubt}") for doubt in reading.doubts)]

    def figures(self, reading: PropReading) -> Iterator[str]:
        yield self.say("standing.worst_case" if reading.is_worst_case else "standing.heading")
        if daily := reading.daily:
            key = "daily_reached" if daily.state is RuleState.REACHED else "daily"
            yield self.say(f"standing.{key}", left=self._left(daily, reading), limit=daily.limit)
        if (progress := reading.progress) is None:
            yield self.say("standing.old_balance" if self.account.balance else "standing.no_balance")
        else:
            key = "room_intraday" if PropDoubt.INTRADAY in reading.doubts else "room"
            key = "room_reached" if progress.room.state is RuleState.REACHED else key
            left = self._left(progress.room, reading)
            yield self.say(f"standing.{key}", left=left, floor=progress.floor, balance=progress.balance)
            yield from self._goals(progress) if key != "room_reached" else ()

    def alert(self, reading: PropReading, limit: str, room: Room) -> str:
        is_near, floor = room.state is RuleState.NEAR, reading.progress.floor if reading.progress else None
        key = f"alert.{'near' if is_near else 'perhaps' if reading.is_worst_case else 'reached'}.{limit}"
        caveats = ["closed_only"] * is_near + ["worst_case"] * (is_near and reading.is_worst_case)
        said = self.say(key, left=self._left(room, reading), limit=room.limit, floor=floor)
        return " ".join([said, *(self.say(f"alert.{each}") for each in caveats)])

    def _goals(self, progress: PropProgress) -> Iterator[str]:
        if target := progress.target:
            key = "target" if target == self.account.terms.target else "target_raised"
            key = "target_met" if progress.profit >= target else key
            yield self.say(f"standing.{key}", left=target - progress.profit, target=target)
        if (found := progress.consistency) and found.share:
            key, share = "consistent" if found.is_met else "inconsistent", f"{found.share:.1f}".removesuffix(".0")
            yield self.say(f"standing.{key}", best=progress.best_day, share=share, more=found.needed - found.base)

    def _left(self, room: Room, reading: PropReading) -> str:
        return self.say("standing.at_most", amount=room.left) if reading.may_be_less else self._money(room.left)

    def _money(self, amount: Decimal) -> str:
        return money_text(amount, self.account.terms.currency)
