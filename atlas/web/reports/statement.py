"""A statement's report in words and charts. The terminal and the page show the same words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from markupsafe import Markup

from atlas.coach.reports.behaviour_text import amount, edge_text, fee_text, state_text, twins_text
from atlas.coach.reports.rule_price import RulePriceText
from atlas.domain.journal.behaviour import Measure, State
from atlas.domain.trading.statement_imports import FileClock
from atlas.domain.user_md.profile import Profile
from atlas.insight.behaviour.classification import FEWEST_DAYS, RECENT_DAYS
from atlas.insight.emotion.cycles import Cycle
from atlas.insight.statement_report import StatementReport
from atlas.insight.wording import clip
from atlas.policy.rules.breaches import price_in_file
from atlas.shared.lines import Lines
from atlas.statements.statement import Amount, Statement
from atlas.web.charts import MOST_POINTS, Point, bar_chart, line_chart, strip_chart
from atlas.web.templating import templates_in

HERE = Path(__file__).parents[1]
CYCLES_LISTED, CHANGES_LISTED, TWINS_LISTED = 12, 6, 3
BREACHES_LISTED = 20
LONGEST_SYMBOL = 24


@dataclass(frozen=True)
class Section:
    name: str
    heading: str
    paragraphs: Sequence[str]
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()


@dataclass(frozen=True)
class ReportText:
    """For a statement with at least one closed trade."""

    statement: Statement
    report: StatementReport
    lines: Lines
    profile: Profile | None = None
    clock: FileClock | None = None

    @cached_property
    def rule_price(self) -> RulePriceText | None:
        """None unless the profile has a rule with a figure."""
        profile, total = self.profile, self.statement.total
        if profile is None or not profile.limits:
            return None
        price = price_in_file(profile, self.statement.trades, total, self.clock)
        return RulePriceText(price, profile, self.lines)

    @property
    def rule_notes(self) -> list[str]:
        """What the check of their rules could not cover, or had to assume."""
        if (profile := self.profile) is None:
            return []
        say, text = self.lines.say, self.rule_price
        notes = [*text.caveats()] if text else [say("breaches.no_rules")]
        for rule, words in profile.unmeasured_limits.items():
            notes.append(say("breaches.unmeasured", name=say(f"rules.name.{rule}"), words=clip(words, LONGEST_SYMBOL)))
        if text and self.report.has_times and not self.statement.times_have_zone and self.clock is None:
            notes.append(say("breaches.clock", zone=profile.session_zone.key))
        return notes

    @property
    def subtitle(self) -> str:
        days = self.report.days
        counts = {
            "trades": self._count("trades", len(self.report.trades)),
            "days": self._count("trading_days", len(days)),
        }
        period = {"first": _day(days[0].day), "last": _day(days[-1].day)}
        return self._say("subtitle", broker=self.statement.broker, **counts, **period)

    @property
    def figures(self) -> dict[str, str]:
        report = self.report
        edge = report.edge or report.edges[0]
        return {
            self._say("figure.net"): str(self.statement.total),
            self._say("figure.win_rate"): f"{report.win_rate:.0%}",
            self._say("figure.expectancy"): amount(edge.expectancy, edge.unit),
            self._say("figure.fall"): amount(report.deepest_fall, report.currency),
            self._say("figure.state"): self._say(f"state.{report.watch.state}"),
        }

    @property
    def sections(self) -> list[Section]:
        texts = {
            "cycles": self._cycles(),
            "state": self._state(),
            "edge": self._edges(),
            "drawdown": self._falls(),
            "notes": self._notes(),
        }
        table = self.lines.variants["report.cycle.columns"], [*map(self._row, self.report.cycles[-CYCLES_LISTED:])]
        sections = (
            Section(name, self._say(f"heading.{name}"), [*text], *(table if name == "cycles" else ((), ())))
            for name, text in texts.items()
        )
        return [section for section in (self._rules(), *sections) if section.paragraphs]

    def as_html(self) -> str:
        legend = {state: self._say(f"state.{state}") for state in State}
        return (
            templates_in(HERE)
            .get_template("templates/report.html")
            .render(telling=self, say=self._say, charts=self._charts(), legend=legend)
        )

    def _rules(self) -> Section:
        say, text = self.lines.say, self.rule_price
        if text is None:
            return Section("rules", say("breaches.heading"), self.rule_notes)
        price, listed = text.price, text.price.breaches[-BREACHES_LISTED:]
        rows = [
            [
                _day(each.day),
                say(f"rules.name.{each.rule}"),
                str(len(each.trades)),
                str(Amount(each.net, each.currency)),
            ]
            for each in listed
        ]
        paragraphs = [text.headline, *text.by_rule(), *self.rule_notes, *text.limits_of_the_sum()]
        if len(listed) < len(price.breaches):
            paragraphs.append(say("breaches.latest", shown=len(listed), count=f"{len(price.breaches):,}"))
        return Section("rules", say("breaches.heading"), paragraphs, self.lines.variants["breaches.columns"], rows)

    def _cycles(self) -> Iterator[str]:
        report = self.report
        for kind, count in Counter(cycle.kind for cycle in report.cycles).most_common():
            yield self._say(f"cycle.{kind}", times=self._count("times", count))
        notes = {
            "none": not report.cycles,
            "no_sizes": not report.has_sizes and report.has_entry_times,
            "no_times": not report.has_times,
            "no_entries": report.has_times and not report.has_entry_times,
        }
        yield from (self._say(f"cycle.{note}") for note, applies in notes.items() if applies)
        if len(report.cycles) > CYCLES_LISTED:
            yield self._say("cycle.latest", shown=CYCLES_LISTED, count=f"{len(report.cycles):,}")

    def _row(self, cycle: Cycle) -> list[str]:
        timed = self.report.has_times
        return [
            _day(cycle.at) + (f" {cycle.at:%H:%M}" if timed else ""),
            self._say(f"cycle.name.{cycle.kind}"),
            # A symbol is the file's text, and could hold a terminal's control characters.
            "".join(filter(str.isprintable, clip(cycle.bets[1].instrument, LONGEST_SYMBOL))),
            self._pause(cycle.pause) if timed and cycle.pause is not None else "",
            "" if cycle.size_change is None else f"×{cycle.size_change:,.1f}",
            "" if cycle.net is None else amount(cycle.net, cycle.bets[1].currency),
        ]

    def _pause(self, pause: timedelta) -> str:
        seconds = pause.total_seconds()
        units = {"days": 86_400, "hours": 3_600, "minutes": 60}
        unit, size = next(((unit, size) for unit, size in units.items() if seconds >= size), ("seconds", 1))
        return self._say(f"cycle.pause.{unit}", number=round(seconds / size))

    def _state(self) -> Iterator[str]:
        report = self.report
        text, short = state_text(report.watch, self.lines), len(report.days) < FEWEST_DAYS
        so_far = self._say("have_days", days=self._count("trading_days", len(report.days)))
        yield f"{text} {so_far}" if short else text
        for watch in report.changes[-CHANGES_LISTED:]:
            state, trigger = self._say(f"state.{watch.state}"), self._say(f"trigger.{watch.trigger}")
            yield self._say("change", day=_day(watch.since or date.min), state=state, trigger=trigger)

    def _edges(self) -> Iterator[str]:
        for edge in self.report.edges:
            win, loss = amount(edge.average_win, edge.unit), amount(edge.average_loss, edge.unit)
            averages = self._say("averages", win=win, loss=loss) if edge.average_win and edge.average_loss else ""
            yield f"{edge_text(edge, self.lines)} {averages}".strip()
        if in_r := self.report.edge_in_r:
            yield self._say(
                "in_r", trades=self._count("trades", in_r.trades), average=amount(in_r.expectancy, in_r.unit)
            )

    def _falls(self) -> Iterator[str]:
        report = self.report
        fall = [
            self._say("fall" if report.deepest_fall else "no_fall", depth=amount(report.deepest_fall, report.currency))
        ]
        if spells := report.drawdowns:
            longest = self._count("trading_days", max(spell.days for spell in spells))
            fall.append(self._say("drawdowns", count=self._count("times", len(spells)), days=longest))
            fall += [] if spells[-1].recovered else [self._say("under_water", day=_day(spells[-1].began))]
        yield " ".join(fall)
        yield from [fee_text(report.fee_drag, self.lines)] if report.fee_drag else []
        yield from (twins_text(twins, self.lines) for twins in report.twins[:TWINS_LISTED])

    def _notes(self) -> Iterator[str]:
        if len(self.report.edges) > 1:
            yield self._say("currencies", currency=self.report.currency or self._say("unnamed_currency"))
        trades = self.report.trades
        if (rows := sum(len(each.rows) for each in trades)) > len(trades):
            yield self._say("rows", rows=f"{rows:,}", trades=self._count("trades", len(trades)))
        if copied := sum(len({row.account for row in each.rows}) > 1 for each in trades):
            yield self._say("copied", trades=self._count("trades", copied))
        if partial := [each.net for each in self.report.running if each.is_open]:
            yield self._say("partial", net=Amount(sum(partial, Decimal(0)), self.report.currency))
        for currency, fees in self.statement.other_fees.items():
            yield self._say("other_fees", fees=Amount(fees, currency))
        yield from self.statement.warnings

    def _charts(self) -> dict[str, tuple[str, Markup]]:
        report = self.report
        main = report.running
        marked = {(bet.instrument, bet.closed_at) for cycle in report.cycles for bet in cycle.bets[1:]}
        totals = [
            Point(_day(trade.closed_at), float(total), (trade.instrument, trade.closed_at) in marked)
            for trade, total in zip(main, accumulate(trade.net for trade in main), strict=True)
        ]
        if fees := self.statement.other_fees.get(report.currency):
            totals.append(Point(totals[-1].label, totals[-1].value - float(fees)))
        latest = {each.day for each in report.days[-RECENT_DAYS:]}
        counts = [
            Point(_day(each.day), each.imported.get(Measure.TRADE_COUNT, 0), each.day in latest)
            for each in report.days[-MOST_POINTS:]
        ]
        states = [(_day(each.day), watch.state.value) for each, watch in zip(report.days, report.watches, strict=True)]
        total, state = (self._say(f"chart.{name}") for name in ("total_marked" if marked else "total", "state"))
        count = self._say("chart.count", trades=self._count("trades", round(sum(each.value for each in counts))))
        charts = {"total": (total, line_chart(total, [Point(totals[0].label, 0), *totals]))}
        if len(report.days) > RECENT_DAYS:
            charts["count"] = (count, bar_chart(count, counts))
        if len(report.days) >= FEWEST_DAYS:
            charts["state"] = (state, strip_chart(state, states))
        return charts

    def _say(self, key: str, **values: object) -> str:
        return self.lines.say(f"report.{key}", **values)

    def _count(self, what: str, number: int) -> str:
        return self.lines.counted(f"counts.{what}", number)


def _day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"
