"""`atlas simulate`: a month of Atlas in a minute."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from atlas.cli.coaching.simulated_run import in_a_temporary_home, print_transcript, progress_bar, transcript_json
from atlas.cli.output import JsonFlag, console, print_json, print_table
from atlas.domain.business.money import dollars
from atlas.domain.errors import AtlasError
from atlas.domain.messages import Role

if TYPE_CHECKING:
    from atlas.simulation.outcome import TraderOutcome


# A Sunday. The thirty days after it hold a month's end and Europe's clock change.
START = datetime(2026, 3, 8, 15, tzinfo=UTC)
MOST_TRADERS = 200


class CoachChoice(StrEnum):
    SCRIPTED = "scripted"
    BASIC = "basic"
    CLAUDE = "claude"


_COACHES = {
    CoachChoice.SCRIPTED: "The coach is a scripted stand-in, not Claude. Spend is reckoned from the requests' sizes.",
    CoachChoice.BASIC: "The coach is the basic coach, which uses no model.",
    CoachChoice.CLAUDE: "The coach is the configured model, and the spend is real.",
}


def simulate(
    traders: Annotated[int, typer.Option(min=1, max=MOST_TRADERS, help="How many made-up traders.")] = 5,
    days: Annotated[int, typer.Option(min=1, max=730, help="How many days they live through.")] = 30,
    seed: Annotated[int, typer.Option(help="Decides what each trader does on each day.")] = 1,
    transcript: Annotated[
        str, typer.Option(metavar="WHO", help="Whose conversation to print: a name, an archetype, a number or none.")
    ] = "1",
    coach: Annotated[
        CoachChoice, typer.Option(help="Only `claude` calls the model, which costs money.")
    ] = CoachChoice.SCRIPTED,
    as_json: JsonFlag = False,
) -> None:
    """Run made-up traders through the real workflows on a fast clock, in a temporary home."""
    from atlas.runtime.roles import refuse_if_held_elsewhere
    from atlas.settings import Settings
    from atlas.simulation.shares import Share, play_in_shares, usable_cores
    from atlas.simulation.traders.cast import cast_of

    cast, end = cast_of(traders, seed, START), START + timedelta(days=days)
    shown = _chosen([(trader.name, trader.character.archetype) for trader in cast], transcript)
    operators = Settings.from_environment() if coach is CoachChoice.CLAUDE else None
    if operators:
        refuse_if_held_elsewhere(operators, "ANTHROPIC_API_KEY")
    if operators and not operators.has_model:
        raise AtlasError("--coach claude needs ANTHROPIC_API_KEY or ATLAS_MODEL_PROVIDER. Set one, or leave it out.")

    async def play(home: Path) -> list["TraderOutcome"]:
        whole = Share(cast, START, end, coach is CoachChoice.SCRIPTED, operators)
        with progress_bar(START, end) as on_progress:
            return await play_in_shares(whole, usable_cores(), home, on_progress)

    outcomes = in_a_temporary_home(play)
    if as_json:
        said = [] if shown is None else transcript_json(outcomes[shown])
        print_json({"coach": coach, "days": days, "seed": seed, **_summary(outcomes), "transcript": said})
        return
    if shown is not None:
        console.print(f"{_COACHES[coach]}\n")
        print_transcript(outcomes[shown])
    _print_summary(outcomes, days)
    console.print(_COACHES[coach], soft_wrap=False)


def _chosen(names: Sequence[tuple[str, str]], wanted: str) -> int | None:
    wanted = wanted.strip().casefold()
    for at, (name, archetype) in enumerate(names):
        if wanted in (name.casefold(), archetype, str(at + 1)):
            return at
    if wanted == "none":
        return None
    known = ", ".join(f"{name} ({archetype})" for name, archetype in names[:8])
    raise AtlasError(f"--transcript: nobody in this cast is {wanted!r}. Choose from {known}, or none.")


def _summary(outcomes: Sequence["TraderOutcome"]) -> dict[str, object]:
    return {
        "traders": [
            {
                "name": each.trader.name,
                "archetype": each.trader.character.archetype,
                "timezone": each.trader.seat.zone,
                "messages": {role: each.count(role) for role in Role},
                "model_calls": len(each.charges),
                "spent_usd": dollars(each.spent),
                "dearest_day_usd": dollars(each.dearest_day),
            }
            for each in outcomes
        ],
        "messages": {role: sum(each.count(role) for each in outcomes) for role in Role},
        "sent": _sent(outcomes),
        "stand_downs": {reason: count for (reason, _), count in _stand_downs(outcomes).items()},
        "turn_events": _events(outcomes),
        "spent_usd": dollars(sum(each.spent for each in outcomes)),
    }


def _print_summary(outcomes: Sequence["TraderOutcome"], days: int) -> None:
    print_table(
        ("Trader", "Archetype", "City", "Wrote", "Received", "Spend", "Dearest day"),
        (
            (
                *(each.trader.name, each.trader.character.archetype, each.trader.seat.city),
                *(each.count(Role.TRADER), each.count(Role.COACH)),
                *(f"${dollars(each.spent):.2f}", f"${dollars(each.dearest_day):.2f}"),
            )
            for each in outcomes
        ),
    )
    console.print()
    print_table(("Stood down", "Times", "Because"), ((r, n, why) for (r, why), n in _stand_downs(outcomes).items()))
    spent, calls = sum(each.spent for each in outcomes), sum(len(each.charges) for each in outcomes)
    for line in (
        f"\nAtlas wrote first: {_listed(_sent(outcomes))}.",
        f"Caps, fallbacks and faults: {_listed(_events(outcomes))}.",
        f"Spend: ${dollars(spent):.2f} on {calls:,} model calls, "
        f"or ${dollars(spent) / len(outcomes) / days:.3f} a trader a day.",
    ):
        console.print(line, soft_wrap=False)


def _sent(outcomes: Sequence["TraderOutcome"]) -> dict[str, int]:
    return dict(Counter(row["touchpoint"] for each in outcomes for row in each.wake_ups if row["sent"]).most_common())


def _stand_downs(outcomes: Sequence["TraderOutcome"]) -> dict[tuple[str, str], int]:
    unsent = (row for each in outcomes for row in each.wake_ups if not row["sent"])
    return dict(Counter((row["reason"], row["explanation"]) for row in unsent).most_common())


def _events(outcomes: Sequence["TraderOutcome"]) -> dict[str, int]:
    return dict(Counter(event for each in outcomes for turn in each.turns for event in turn.events).most_common())


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts.items()) or "none"
