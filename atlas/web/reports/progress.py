"""A trader's private progress page, behind the link that /insights gives."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import accumulate, groupby
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from atlas.clock import Clock
from atlas.coach.reports.judgment_text import HEADLINES, JudgmentText
from atlas.coach.reports.rule_price import RulePriceText
from atlas.domain.journal.facts import Period
from atlas.domain.journal.judgment import Count
from atlas.domain.user_md.profile import Profile
from atlas.insight.judgment.independence import over_time
from atlas.insight.judgment.judge import judge
from atlas.insight.judgment.sessions import TradingSession, trading_days
from atlas.insight.record.periods import span_of
from atlas.insight.scoring.opportunities import Stat, added
from atlas.policy.day.rhythm import day_at
from atlas.policy.rules.breaches import price_on_record
from atlas.shared.lines import Lines
from atlas.statements.statement import Amount
from atlas.tenants.access.progress_links import ProgressLinks
from atlas.tenants.day.judgment import recent_sessions
from atlas.tenants.keys.keyring import Wiped
from atlas.tenants.releases import Releases
from atlas.tenants.tenant import NoSuchTenant, Relinked, TenantTransaction
from atlas.web.charts import Point, bar_chart, line_chart
from atlas.web.templating import templates_in

FEWEST_IN_A_WEEK = 3
# The findings that a trader can do something to bring about, the nearest first.
_WITHIN_REACH = ("resisted", "arc", "calibration", "price", "timing", "awareness", "foresight")
_PERCENT = (0, 100)
_PAGES = templates_in(Path(__file__).parents[1] / "templates")

Chart = tuple[str, Markup]
"""Its caption and its drawing."""


@dataclass(frozen=True)
class ProgressPages:
    links: ProgressLinks
    releases: Releases
    clock: Clock

    def router(self) -> APIRouter:
        router = APIRouter()
        router.add_api_route("/progress/{token}", self._page, response_class=HTMLResponse)
        return router

    def _page(self, token: str) -> HTMLResponse:
        """A link that is wrong, has ended or belongs to someone erased gets the same answer."""
        lines, tenant = self.releases.current().lines, self.links.open(token, self.clock.now())
        try:
            if tenant is not None:
                with tenant.reading() as tx:
                    return HTMLResponse(self._render(tx, lines))
        except (Wiped, NoSuchTenant, Relinked):
            pass
        return HTMLResponse(_PAGES.get_template("progress.html").render(lines=lines, page=None), 404)

    def _render(self, tx: TenantTransaction, lines: Lines) -> str:
        profile, now = tx.documents.profile, self.clock.now()
        today = day_at(profile, now) if profile else now.date()
        sessions, record = recent_sessions(tx, today), tx.journal.chronicle().record
        telling = JudgmentText(judge(sessions, record, today), record, lines)
        return as_html(ProgressPage(telling, sessions, today, profile))


@dataclass(frozen=True)
class ProgressPage:
    telling: JudgmentText
    sessions: Sequence[TradingSession]
    today: date
    profile: Profile | None = None

    @cached_property
    def rule_price(self) -> list[str]:
        """Nothing without both rules and a statement."""
        rows = [row for each in self.sessions for row in each.imported.rows]
        if self.profile is None or not rows or (price := price_on_record(self.profile, rows, rows[0].day)) is None:
            return []
        return RulePriceText(price, self.profile, self.telling.lines).paragraphs

    @property
    def days(self) -> str:
        """Empty before the first trading day."""
        count = trading_days(self.sessions)
        return self.telling.lines.counted("counts.trading_days", count) if count else ""

    @property
    def trading(self) -> dict[str, str]:
        """The figures from their statements, the net first."""
        if not self._nets:
            return {}
        closed = [trade for each in self.sessions for trade in each.imported.closed]
        figures = {"net": "; ".join(str(Amount(net, currency)) for currency, net in self._nets.items())}
        if closed:
            figures |= {
                "trades": f"{len(closed):,}",
                "won": f"{sum(each.net > 0 for each in closed) / len(closed):.0%}",
            }
        return figures

    @property
    def habits(self) -> dict[str, int]:
        sheets = [each.sheet for each in self.sessions]
        counts = {
            "plans": sum(sheet.plan is not None for sheet in sheets),
            "debriefs": sum(sheet.debriefed for sheet in sheets),
            "told": sum(len(sheet.trades) for sheet in sheets),
        }
        return counts if any(counts.values()) else {}

    @cached_property
    def _nets(self) -> dict[str | None, Decimal]:
        """The currency with the most rows first."""
        rows = Counter(row.trade.currency for each in self.sessions for row in each.imported.rows)
        days = [each.imported.net for each in self.sessions]
        return {name: sum((day.get(name, Decimal(0)) for day in days), Decimal(0)) for name, _ in rows.most_common()}

    @property
    def stats(self) -> dict[Stat, int]:
        record = self.telling.record
        current = record.stats.current if record.calibrated(self.today) else {}
        return {stat: value for stat, value in current.items() if value is not None}

    @property
    def groups(self) -> dict[str, list[str]]:
        found = [name for name, text in self.telling.texts.items() if text]
        return {
            "findings": [name for name in found if name in HEADLINES],
            "signals": [name for name in found if name not in HEADLINES],
        }

    @property
    def next_step(self) -> str | None:
        say = self.telling.say
        if not self.stats:
            return say("page.next.keep_going" if self.habits else "page.next.first_plan")
        if not self._nets:
            return say("page.next.statement")
        nearest = next((name for name in _WITHIN_REACH if not self.telling.texts[name]), None)
        return nearest and say("page.next.finding", name=say(f"name.{nearest}"), needs=say(f"needs.{nearest}"))

    def charts(self) -> Iterator[tuple[str, Chart]]:
        yield from self._running_total()
        judgment = self.telling.judgment
        yield from self._over_time("adherence", self._weeks())
        yield from self._over_time("independence", over_time(self.sessions))
        if domino := judgment.domino:
            yield "domino", self._shares("domino", {"with": domino.after, "without": domino.otherwise}, "with")
        if arc := judgment.signals.arc:
            yield "arc", self._shares("arc", {"none": arc.none, "one": arc.one, "several": arc.several})
        if price := judgment.price:
            groups = {"planned": price.planned, "off_plan": price.off_plan, "revenge": price.revenge}
            points = [
                Point(self._say(name), round(each.average, 8), name != "planned")
                for name, each in groups.items()
                if each
            ]
            title = self._say("price", unit=price.unit or self._say("unnamed_currency"))
            yield "price", (title, bar_chart(title, points))

    def _running_total(self) -> Iterator[tuple[str, Chart]]:
        main = next(iter(self._nets), None)
        days = {each.day: net for each in self.sessions if (net := each.imported.net.get(main)) is not None}
        if len(days) > 1:
            totals = zip(days, accumulate(days.values()), strict=True)
            points = [Point(f"{day.day} {day:%b}", float(total)) for day, total in totals]
            title = self._say("total", unit=main or self._say("unnamed_currency"))
            yield "total", (title, line_chart(title, [Point(points[0].label, 0), *points]))

    def _weeks(self) -> list[tuple[date, float]]:
        weeks = groupby(self.sessions, key=lambda each: span_of(Period.WEEK, each.day).start)
        tallies = ((monday, added(each.line.tally(Stat.DISCIPLINE) for each in days)) for monday, days in weeks)
        return [(monday, well / total) for monday, (well, total) in tallies if total >= FEWEST_IN_A_WEEK]

    def _over_time(self, name: str, shares: Sequence[tuple[date, float]]) -> Iterator[tuple[str, Chart]]:
        if len(shares) > 1:
            points = [Point(f"{day.day} {day:%b}", 100 * share, day == shares[-1][0]) for day, share in shares]
            yield name, (self._say(name), line_chart(self._say(name), points, span=_PERCENT, text=_percent))

    def _shares(self, name: str, counts: dict[str, Count | None], marked: str | None = None) -> Chart:
        points = [Point(self._say(key), 100 * count.share, key == marked) for key, count in counts.items() if count]
        return self._say(name), bar_chart(self._say(name), points, span=_PERCENT, text=_percent)

    def _say(self, key: str, **values: object) -> str:
        return self.telling.say(f"page.chart.{key}", **values)


def as_html(page: ProgressPage) -> str:
    return _PAGES.get_template("progress.html").render(lines=page.telling.lines, page=page, charts=dict(page.charts()))


def _percent(value: float) -> str:
    return f"{value:.0f}%"
