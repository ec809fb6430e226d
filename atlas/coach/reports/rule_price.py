"""What the trades against the trader's own rules came to, in words. It claims no more than the arithmetic."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import time
from decimal import Decimal
from itertools import groupby

from atlas.domain.trading.rules import Rule
from atlas.domain.user_md.profile import Profile
from atlas.insight.render.money import money_text
from atlas.policy.rules.breaches import RulePrice
from atlas.shared.lines import Lines


@dataclass(frozen=True)
class RulePriceText:
    price: RulePrice
    profile: Profile
    lines: Lines

    @property
    def headline(self) -> str:
        price, against = self.price, self.price.against()
        if all(map(price.is_unchecked, self.profile.limits)):
            return self._say("nothing_checked")
        if not against:
            key = "kept_so_far_as_seen" if any(gap.is_unchecked for gap in price.gaps) else "kept"
            return self._say(key, trades=self._trades(price.trades))
        made = price.made_by(against)
        return self._say(
            "cost" if made < 0 else "paid" if made else "even",
            against=f"{len(against):,}",
            trades=self._trades(price.trades),
            amount=money_text(abs(made), price.currency),
            net=self.money(price.net),
            kept=self.money(price.net_if_kept),
        )

    def by_rule(self, *, broken_only: bool = False) -> Iterator[str]:
        """The dearest first."""
        price = self.price
        for rule in sorted(self.profile.limits, key=lambda each: price.made_by(price.against(each))):
            if against := price.against(rule):
                made, days = price.made_by(against), {each.day for each in price.breaches if each.rule is rule}
                yield self._say(
                    f"rule.{'cost' if made < 0 else 'paid' if made else 'even'}",
                    rule=self.named(rule),
                    trades=self._trades(len(against)),
                    days=self.lines.counted("counts.days", len(days)),
                    amount=money_text(abs(made), price.currency),
                    kept=self.money(price.net - made),
                )
            elif not broken_only and not price.is_unchecked(rule):
                yield self._say("rule.kept", rule=self.named(rule))

    def caveats(self) -> Iterator[str]:
        price, against = self.price, self.price.against()
        gaps = sorted(price.gaps, key=lambda gap: (gap.lack, gap.is_unchecked))
        for (lack, unchecked), own in groupby(gaps, key=lambda gap: (gap.lack, gap.is_unchecked)):
            alike = list(own)
            rules = ", ".join(self.lines.say(f"rules.name.{gap.rule}").lower() for gap in alike)
            key = f"lacks.{lack}.{'unchecked' if unchecked else 'ordered'}"
            yield self._say(key, rules=rules, trades=self._trades(alike[0].trades))
        if others := sum(each.currency != price.currency for each in against):
            yield self._say("other_currencies", trades=self._trades(others))

    def limits_of_the_sum(self) -> Iterator[str]:
        if against := self.price.against():
            overlap = sum(len(each.trades) for each in self.price.breaches) > len(against)
            yield " ".join([self._say("overlap")] * overlap + [self._say("arithmetic")])

    @property
    def paragraphs(self) -> list[str]:
        return [self.headline, *self.by_rule(), *self.caveats(), *self.limits_of_the_sum()]

    @property
    def in_brief(self) -> str:
        """For a review: the dearest rule alone."""
        dearest = [*self.by_rule(broken_only=True)][:1]
        return " ".join([self.headline, *dearest, *self.caveats(), *[self._say("arithmetic")] * len(dearest)])

    def named(self, rule: Rule) -> str:
        limit, name = self.profile.limits[rule], self.lines.say(f"rules.name.{rule}")
        if isinstance(limit, time):
            figure = f"{limit:%H:%M}"
        elif rule is Rule.DAILY_LOSS:
            figure = money_text(limit, self.price.currency)
        elif rule is Rule.WAIT:
            figure = self.lines.say("rules.minutes", number=limit)
        else:
            figure = f"{Decimal(limit).normalize():,f}"
        return self._say("named", name=name, limit=figure)

    def money(self, amount: Decimal) -> str:
        return money_text(amount, self.price.currency, signed=True)

    def _trades(self, count: int) -> str:
        return self.lines.counted("counts.trades", count)

    def _say(self, key: str, **values: object) -> str:
        return self.lines.say(f"breaches.{key}", **values)
