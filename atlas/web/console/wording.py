"""The console's templates, and how they write times, money and names."""

import secrets
from datetime import UTC, date, datetime, tzinfo
from pathlib import Path

from jinja2 import Environment
from markupsafe import Markup, escape

from atlas.clock import Clock
from atlas.domain.business.money import dollars
from atlas.domain.operating.runbook import runbook_link
from atlas.ops.views.outcomes import SENTENCES
from atlas.policy.budget import daily_cap
from atlas.policy.day.silence import SOFT_TOUCH_LIMIT, rung_at
from atlas.web.templating import templates_in

TEMPLATES = Path(__file__).parent / "templates"
_UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60))


def console_templates(clock: Clock, *, in_demo: bool) -> Environment:
    templates = templates_in(TEMPLATES, trim_blocks=True)
    templates.globals.update(clock=clock, in_demo=in_demo, outcomes=SENTENCES, nonce=lambda: secrets.token_hex(8))
    templates.globals.update(runbook_link=runbook_link, docs_url=None)
    templates.globals.update(daily_cap=daily_cap, rung_at=rung_at, soft_touch_limit=SOFT_TOUCH_LIMIT)
    templates.filters.update(
        money=lambda micro: money(dollars(micro)),
        number="{:,}".format,
        words=lambda name: str(name).replace("_", " "),
        relative=lambda moment: relative(moment, clock.now()),
        day=lambda when: day(when, clock.now().year),
        moment=lambda when, zone=UTC: moment(when, zone, clock.now().year),
        counted=counted,
        with_code=with_code,
    )
    return templates


def money(amount: float) -> str:
    return "<$0.01" if 0 < amount < 0.005 else f"${amount:,.2f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def day(when: date, this_year: int | None = None) -> str:
    return f"{when:%a} {when.day} {when:%b}" + ("" if this_year in (None, when.year) else f" {when.year}")


def moment(when: datetime, zone: tzinfo = UTC, this_year: int | None = None) -> str:
    local = when.astimezone(zone)
    return f"{day(local, this_year)}, {local:%H:%M %Z}"


def relative(when: datetime, now: datetime) -> str:
    seconds = abs((when - now).total_seconds())
    span = next((counted(round(seconds / size), unit) for unit, size in _UNITS if seconds >= size), None)
    if span is None:
        return "just now" if when <= now else "in a moment"
    return f"{span} ago" if when < now else f"in {span}"


def with_code(text: str) -> Markup:
    """Messages shared with the command line put commands in backticks."""
    parts = enumerate(text.split("`"))
    return Markup().join(Markup("<code>{}</code>").format(part) if at % 2 else escape(part) for at, part in parts)
