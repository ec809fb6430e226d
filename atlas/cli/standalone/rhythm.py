"""`atlas rhythm`: the messages that a USER.md would lead to."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from atlas.cli.output import JsonFlag, console, print_json, print_table
from atlas.cli.startup import read_user_md
from atlas.clock import Clock
from atlas.domain.errors import AtlasError
from atlas.domain.parsing.spoken_schedule import date_from
from atlas.domain.user_md.document import parse_user_md
from atlas.domain.user_md.exchanges import EXCHANGES, exchanges_named
from atlas.domain.user_md.profile import Profile
from atlas.policy.day.preview import Previewed, preview
from atlas.policy.day.rhythm import day_at

_YEARS = range(1970, 2200)


def rhythm(
    file: Annotated[Path, typer.Argument(help="A trader's USER.md.")],
    first: Annotated[
        str | None, typer.Option("--from", metavar="DATE", help="The first day.", show_default="today")
    ] = None,
    days: Annotated[int, typer.Option(min=1, max=3660, help="How many of the trader's days to show.")] = 7,
    silent: Annotated[bool, typer.Option("--silent", help="Suppose that the trader never answers.")] = False,
    seed: Annotated[
        str | None, typer.Option(help="A trader's id, to see their exact seconds.", show_default=False)
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Preview the messages that a trader with this USER.md would get."""
    profile = parse_user_md(read_user_md(file))
    first_day = _first_day(first, day_at(profile, Clock().now()))
    messages = preview(profile, first_day, days, silent=silent, seed=seed or profile.name)
    if as_json:
        print_json([_as_json(message, profile) for message in messages])
    else:
        _print_timetable(messages, profile, silent=silent)
        _print_closures(profile, first_day, days)


def _first_day(text: str | None, today: date) -> date:
    day = today if text is None else date_from(text, today)
    if day is None or day.year not in _YEARS:
        raise AtlasError(f'--from: "{text}" is not a date from {_YEARS[0]} to {_YEARS[-1]}; write it as YYYY-MM-DD.')
    return day


def _as_json(message: Previewed, profile: Profile) -> dict[str, str | list[str]]:
    return {
        "at": message.at.astimezone(profile.zone).isoformat(),
        "touchpoint": message.touchpoint.value,
        "day": message.day.isoformat(),
        "cues": sorted(cue.value for cue in message.cues),
    }


def _print_timetable(messages: list[Previewed], profile: Profile, *, silent: bool) -> None:
    habit = "never answer" if silent else "always answer"
    console.print(f"{profile.name}, if they {habit}. Times are in {profile.timezone}.\n")
    if messages:
        print_table(("Day", "Time", "Message", "Notes"), _rows(messages, profile))
    else:
        console.print("Nothing would be sent on these days.")
    for commitment in profile.days_off.commitments:
        console.print(f'In days_off, "{commitment}" names no whole day, so it changes nothing here.')


def _print_closures(profile: Profile, first_day: date, days: int) -> None:
    if profile.exchange and not exchanges_named(profile.exchange):
        known = ", ".join(exchange.name for exchange in EXCHANGES)
        console.print(f'Atlas has no calendar for "{profile.exchange}", so it changes nothing here. It knows {known}.')
    for day, closure in profile.closures(first_day, days).items():
        ends = closure.closes_at and closure.closes_at.astimezone(profile.zone)
        effect = f"a half day; the session ends at {ends:%H:%M}" if ends else "a day off"
        console.print(f"{day:%a %Y-%m-%d}: {closure.name} ({profile.exchange}), {effect}.")


def _rows(messages: list[Previewed], profile: Profile) -> Iterator[tuple[str, str, str, str]]:
    for day, of_the_day in groupby(messages, key=lambda message: message.day):
        for number, message in enumerate(of_the_day):
            local = message.at.astimezone(profile.zone)
            yield (
                "" if number else f"{day:%a %Y-%m-%d}",
                f"{local:%H:%M}" if local.date() == day else f"{local:%H:%M (%a)}",
                message.touchpoint.value,
                ", ".join(sorted(cue.value.replace("_", " ") for cue in message.cues)),
            )
