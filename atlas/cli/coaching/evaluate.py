"""`atlas eval`: the checks that code can make on a model and a persona."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from atlas.cli.coaching.simulated_run import in_a_temporary_home, print_transcript, progress_bar, transcript_json
from atlas.cli.output import JsonFlag, console, print_json, print_table
from atlas.domain.business.money import dollars

if TYPE_CHECKING:
    from atlas.simulation.evaluation import CoachEvaluation


def evaluate(
    shared: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Try this SOUL.md, AGENTS.md, flows/ or knowledge/.")
    ] = None,
    transcript: Annotated[bool, typer.Option("--transcript", help="Print the conversations too.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Play scripted traders against the configured model, and check its coaching. Exits 1 if a check fails.

    With a key it should spend about a dollar, and stops once it has passed two.
    """
    from atlas.policy.budget import DEFAULT_MODEL
    from atlas.runtime.roles import refuse_if_held_elsewhere
    from atlas.runtime.wiring.encoder import build_encoder
    from atlas.settings import Settings
    from atlas.shared.folder import read_folder
    from atlas.simulation import evaluation
    from atlas.simulation.simulation import settings_apart

    operators = Settings.from_environment()
    refuse_if_held_elsewhere(operators, "ANTHROPIC_API_KEY")
    files = read_folder(shared).files if shared else {}
    model = (operators.model or DEFAULT_MODEL) if operators.has_model else None
    # A model's conduct is judged by the checks that a real turn runs, so their encoder must be there from the start.
    encoder = build_encoder(operators) if model else None
    if encoder:
        encoder.wait()
    lent = operators.model_dump(include={"encoder", "encoder_folder", "embedding_cache"}) if encoder else {}

    async def play(home: Path) -> "CoachEvaluation":
        with progress_bar(evaluation.START, evaluation.END) as on_progress:
            settings = settings_apart(home, operators).model_copy(update=lent)
            return await evaluation.evaluate(settings, files, on_progress)

    done = in_a_temporary_home(play)
    if as_json:
        print_json(
            {
                "passed": done.passed,
                "coach": model or "basic",
                "release": done.release,
                "spent_usd": dollars(sum(outcome.spent for outcome in done.outcomes)),
                "checks": [asdict(check) for check in done.checks],
            }
            | ({"transcript": [row for each in done.outcomes for row in transcript_json(each)]} if transcript else {})
        )
    else:
        for outcome in done.outcomes if transcript else ():
            print_transcript(outcome)
        _print_report(done, model)
    if not done.passed:
        raise typer.Exit(1)


def _print_report(done: "CoachEvaluation", model: str | None) -> None:
    print_table(
        ("Check", "Result", "Needs", ""),
        ((check.name, check.result, check.bar, "pass" if check.passed else "FAIL") for check in done.checks),
    )
    failed = [check for check in done.checks if not check.passed]
    for check in (check for check in failed if check.examples):
        console.print("\n".join([f"\n{check.name}:", *(f"  {example}" for example in check.examples)]))
    verdict = f"failed {len(failed)} of {len(done.checks)} checks" if failed else "passed every check"
    console.print(f"\n{model or 'The basic coach'} {verdict}, on release {done.release}.")
    if model is None:
        console.print("ANTHROPIC_API_KEY is not set, so no model was tried, and nor were SOUL.md and AGENTS.md.")
