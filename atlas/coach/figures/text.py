"""The record's figures in words, one topic at a time. Every figure stands beside its sample."""

import calendar
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum

from atlas.coach.reports.rule_price import RulePriceText
from atlas.domain.journal.facts import ErrorType, Period
from atlas.domain.user_md.profile import Profile
from atlas.insight.record.periods import Span, span_of
from atlas.insight.record.record import Record
from atlas.insight.render.money import money_text
from atlas.insight.wording import clip
from atlas.policy.results import Results, Sample
from atlas.policy.rules.breaches import price_on_record
from atlas.shared.lines import Lines

FEW_TRADES = 10
MOST_NAMES = 20
LONGEST_NAME = 40
LONG_RUN = 3
_HOURS_A_DAY = 24


class FigureTopic(StrEnum):
    MONTH = "month"
    HOUR = "hour"
    WEEKDAY = "weekday"
    INSTRUMENT = "instrument"
    SETUP = "setup"
    LOSSES = "losses"
    ERRORS = "errors"
    RULES = "rules"


@dataclass(frozen=True)
class FigureText:
    results: Results
    record: Record
    profile: Profile
    today: date
    lines: Lines

    def on(self, topic: FigureTopic) -> str:
        writers: Mapping[FigureTopic, Callable[[], Iterator[str]]] = {
            FigureTopic.MONTH: self._month,
            FigureTopic.HOUR: self._hour,
            FigureTopic.WEEKDAY: self._weekday,
            FigureTopic.INSTRUMENT: lambda: self._named(
                self.results.by(lambda each: each.instrument), FigureTopic.INSTRUMENT
            ),
            FigureTopic.SETUP: lambda: self._named(self.results.by_setup(), FigureTopic.SETUP),
            FigureTopic.LOSSES: self._losses,
            FigureTopic.ERRORS: self._errors,
            FigureTopic.RULES: self._rules,
        }
        body = "\n".join(writers[topic]()).strip()
        if not body:
            return self._say(f"nothing.{topic}")
        is_thin = self._say("few") in body
        return "\n\n".join([self._heading(topic), body, *[self._say("few_means", fewest=FEW_TRADES)] * is_thin])

    def _heading(self, topic: FigureTopic) -> str:
        trades = self.results.trades
        if topic is FigureTopic.HOUR:
            trades = [each for each in trades if each.hour is not None]
        elif topic in (FigureTopic.INSTRUMENT, FigureTopic.RULES):
            trades = [each for each in trades if each.instrument]
        days = [each.day for each in trades] or [self.today]
        zone = self.profile.session_zone.key.rpartition("/")[2].replace("_", " ")
        return self._say(f"heading.{topic}", first=_dated(days[0]), last=_dated(days[-1]), zone=zone)

    def _hour(self) -> Iterator[str]:
        groups = self.results.by(lambda each: each.hour)
        # A session that crosses midnight is listed in its own order.
        start, end = self.profile.session_start, self.profile.session_end
        first = (end.hour + start.hour + 1) // 2 if end < start else 0
        hours = sorted(groups, key=lambda hour: (hour - first) % _HOURS_A_DAY)
        yield from (self._line(self._say("hour.within", hour=f"{hour:02}"), groups[hour]) for hour in hours)
        for place, hour in enumerate(hours[1:] if len(hours) > 2 else (), 1):
            yield ""
            for key, own in (("before", hours[:place]), ("from", hours[place:])):
                sample = Sample([each for within in own for each in groups[within].results])
                yield self._line(self._say(f"hour.{key}", hour=f"{hour:02}"), sample)
        yield from self._left_out(groups, FigureTopic.HOUR)

    def _weekday(self) -> Iterator[str]:
        groups = self.results.by(lambda each: each.day.weekday())
        yield from (self._line(calendar.day_name[day], groups[day]) for day in sorted(groups))

    def _named(self, groups: Mapping[str, Sample], topic: FigureTopic) -> Iterator[str]:
        names = sorted(groups, key=lambda name: -len(groups[name].results))
        yield from (self._line(clip(name, LONGEST_NAME), groups[name]) for name in names[:MOST_NAMES])
        if rest := [each for name in names[MOST_NAMES:] for each in groups[name].results]:
            yield self._line(self._say("others", count=len(names) - MOST_NAMES), Sample(rest))
        yield from self._left_out(groups, topic)

    def _losses(self) -> Iterator[str]:
        results = self.results
        groups = results.by(lambda each: min(each.losses_before, LONG_RUN))
        yield from (self._line(self._say(f"run.next.{run}"), groups[run]) for run in sorted(groups))
        for run in range(2, LONG_RUN + 1):
            reached = sum(longest >= run for longest in results.longest_runs.values())
            after = Sample([each for each in results.trades if each.worst_run_before >= run])
            if groups:
                days = self._count("trading_days", Sample(results.trades).days)
                counts = {"reached": reached, "went_on": after.days, "stopped": reached - after.days}
                yield ""
                yield self._say("run.days" if reached else "run.never", run=run, days=days, **counts)
            if after.results:
                yield self._line(self._say("run.rest", run=run), after)

    def _errors(self) -> Iterator[str]:
        periods = {name: self.record.lines(span.start, span.end) for name, span in self._spans().items()}
        for name, days in {**periods, self._say("period.all"): self.record.days}.items() if self.record.days else ():
            counts = Counter(error for day in days for error in day.errors)
            if not (traded := sum(day.traded or bool(day.errors) for day in days)):
                yield from (self._say("month.empty", period=name), "")
                continue
            sample = self._count("days", traded)
            yield self._say(
                "errors.period" if counts else "errors.none", period=name, days=sample, count=counts.total()
            )
            for error, count in counts.most_common():
                on_days = self._count("days", sum(error in day.errors for day in days))
                yield self._say("errors.kind", slip=self._slip(error), times=self._count("times", count), days=on_days)
            yield ""

    def _month(self) -> Iterator[str]:
        for name, span in self._spans().items() if self.results.days or self.record.days else ():
            sample = Sample([each for each in self.results.trades if each.day in span])
            nets = {day: net for day, net in self.results.day_nets.items() if day in span}
            days = self.record.lines(span.start, span.end)
            if not (sample.results or nets or days):
                yield self._say("month.empty", period=name)
            else:
                yield self._line(name, sample, with_money=False) if sample.results else f"{name}:"
            if nets:
                best, worst = max(nets, key=nets.__getitem__), min(nets, key=nets.__getitem__)
                up, down = sum(net > 0 for net in nets.values()), sum(net < 0 for net in nets.values())
                total = self._money(sum(nets.values(), Decimal(0)))
                yield self._say("month.net", net=total, days=self._count("days", len(nets)), up=up, down=down)
                if best != worst:
                    extremes = {"best": self._money(nets[best]), "worst": self._money(nets[worst])}
                    yield self._say("month.extremes", best_day=_dated(best), worst_day=_dated(worst), **extremes)
            if unpriced := sum(each.net is None and each.day not in nets for each in sample.results):
                yield self._say("month.unpriced", trades=self._count("trades", unpriced))
            if days:
                plans, debriefs = sum(day.planned for day in days), sum(day.debriefed for day in days)
                yield self._say("month.habits", plans=plans, debriefs=debriefs, slips=sum(len(d.errors) for d in days))
            yield ""

    def _rules(self) -> Iterator[str]:
        rows = [row for day in self.results.days for row in day.recorded.trades.rows]
        month = span_of(Period.MONTH, self.today)
        if whole := price_on_record(self.profile, rows, rows[0].day if rows else self.today):
            yield from RulePriceText(whole, self.profile, self.lines).paragraphs
            lately = [row for row in rows if row.day in month]
            if len(lately) < len(rows) and (price := price_on_record(self.profile, lately, month.start)):
                text = RulePriceText(price, self.profile, self.lines)
                yield from ("", f"{next(iter(self._spans()))}:", text.headline, *text.by_rule(broken_only=True))

    def _spans(self) -> dict[str, Span]:
        month, week = span_of(Period.MONTH, self.today), span_of(Period.WEEK, self.today)
        spans = {"month": month, "last_month": month.before, "week": week, "last_week": week.before}
        return {
            self._say(f"period.{key}", month=f"{span.start:%B}", first=_dated(span.start)): span
            for key, span in spans.items()
        }

    def _line(self, label: str, sample: Sample, *, with_money: bool = True) -> str:
        count, amounts = len(sample.results), sample.amounts
        counts = {"trades": self._count("trades", count), "days": self._count("days", sample.days)}
        rate = f"{sample.won / count:.0%}"
        parts = [self._say("sample", label=label, won=sample.won, lost=sample.lost, rate=rate, **counts)]
        if amounts and with_money:
            net = sum(amounts, Decimal(0))
            money = {"net": self._money(net), "average": self._money(net / len(amounts)), "priced": len(amounts)}
            parts.append(self._say("money" if len(amounts) == count else "some_money", **money))
        return " ".join(parts + [self._say("few")] * (count < FEW_TRADES))

    def _left_out(self, groups: Mapping[str, Sample] | Mapping[int, Sample], topic: FigureTopic) -> Iterator[str]:
        missing = len(self.results.trades) - sum(len(each.results) for each in groups.values())
        if groups and missing > 0:
            yield from ("", self._say(f"left_out.{topic}", trades=self._count("trades", missing)))

    def _slip(self, error: ErrorType) -> str:
        return self.lines.say(f"review.slip.{error}")

    def _money(self, amount: Decimal) -> str:
        return money_text(amount, self.results.currency, signed=True)

    def _count(self, what: str, number: int) -> str:
        return self.lines.counted(f"counts.{what}", number)

    def _say(self, key: str, **values: object) -> str:
        return self.lines.say(f"figures.{key}", **values)


def _dated(day: date) -> str:
    return f"{day.day} {day:%b %Y}"
