"""A coached turn for a made-up trader in a home of its own, and one more call that hands the answer back."""

import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import sqlalchemy as sa

from atlas.coach.model.meter import Meter, MeteredModel, OverBudget
from atlas.coach.turn.speaker import Attempt, TryAgain
from atlas.domain.business.money import Allowance, dollars
from atlas.domain.messages import ChannelName, TraderMessage, Voice
from atlas.domain.status import TenantState
from atlas.domain.user_md.document import set_fields
from atlas.ops.doctor.settings_checks import Diagnosis, Severity
from atlas.policy import budget
from atlas.runtime.doctor.live_result import LiveResult
from atlas.runtime.platform import Platform, open_platform
from atlas.runtime.wiring.coach import build_coach, build_model
from atlas.services.model.errors import ModelError
from atlas.services.model.messages import EXPECTED_BLOCKS, ModelAnswer, Request, Stop, Text, ToolResult, UserTurn
from atlas.services.model.protocol import Model
from atlas.settings import Settings
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.db.tables.core import ledger, turns
from atlas.tenants.records.conversation import InboxStatus
from atlas.tenants.tenant import Tenant

MOST_SPENT = 500_000
_SECONDS = 30.0
_HOURS = {"timezone": "UTC", "session_start": "09:30", "session_end": "16:00"}


@dataclass
class _RecordedModel:
    """The turn hides a failure behind the basic coach, so each call is seen here. A turn only ever asks."""

    claude: Model
    answered: list[tuple[Request, ModelAnswer]] = field(default_factory=list)
    failure: ModelError | None = None

    async def ask(self, request: Request, seconds: float) -> ModelAnswer:
        try:
            answer = await self.claude.ask(request, seconds)
        except ModelError as error:
            self.failure = error
            raise
        self.answered.append((request, answer))
        return answer


async def try_model(settings: Settings) -> list[Diagnosis]:
    trial = LiveResult("model")
    if (model := build_model(settings)) is None:
        return trial.skipped("ANTHROPIC_API_KEY")
    recorded = _RecordedModel(model.claude)
    try:
        # Built from the defaults, so that none of the operator's stores is touched.
        with (
            TemporaryDirectory(prefix="atlas-doctor-") as home,
            open_platform(Settings.model_construct(home=Path(home), embeddings=False)) as platform,
        ):
            spent = await _coach_once(trial, platform, replace(model, claude=cast(Model, recorded)), recorded)
    finally:
        await model.claude.aclose()
    return trial.ending(f"{model.claude.model} coached a turn and took its answer back, for ${dollars(spent):.3f}.")


async def _coach_once(trial: LiveResult, platform: Platform, model: MeteredModel, recorded: _RecordedModel) -> int:
    """Gives what was spent."""
    tenant, unspendable = _made_up_trader(platform)
    with trial.step("The coached turn"):
        with suppress(TryAgain):
            await build_coach(platform, model).answer(tenant, Attempt())
        if recorded.failure is not None:
            raise recorded.failure
        trial.expect(recorded.answered, f"a turn cannot be had for ${dollars(MOST_SPENT):.2f} at this model's prices")
        if recorded.answered:
            with trial.step("Handing its answer back"), suppress(OverBudget):
                await _hand_back(trial, platform, Meter(model, tenant, platform.clock, (Allowance.DAILY,)), recorded)
    for _, answer in recorded.answered:
        _check_answer(trial, answer)
    with platform.fleet.reading() as connection:
        calls = connection.execute(sa.select(ledger.c.amount, ledger.c.overran)).all()
        turn = connection.execute(sa.select(turns.c.voice, turns.c.events)).first()
    trial.expect(not any(call.overran for call in calls), "a call cost more than the worst case reserved for it")
    if recorded.answered and turn is not None and turn.voice != Voice.MODEL:
        trial.note(Severity.WARNING, f"The model's reply was not used ({turn.events}). `atlas eval` tries many more.")
    return int(sum(call.amount for call in calls)) - unspendable


def _made_up_trader(platform: Platform) -> tuple[Tenant, int]:
    """Their own daily cap holds the round to MOST_SPENT. Gives the part of it that is taken up for that."""
    now, lines = platform.clock.now(), platform.releases.current().lines
    form = set_fields(lines.say("onboarding.sample.form"), _HOURS)
    tenant = platform.registry.open(platform.registry.create("Sam", now, TenantState.ACTIVE, user_md=form).tenant_id)
    unspendable = budget.ceiling(Allowance.DAILY, kept_reserve=True) - MOST_SPENT
    with tenant.writing() as tx:
        said = TraderMessage(text=lines.say("doctor.trader_says"))
        tx.conversation.add(said, now, advance_to_today(tx, now).day, InboxStatus.UNREAD, channel=ChannelName.WEB)
        tx.ledger.reserve(Allowance.DAILY, unspendable, now, kept_reserve=True)
    return tenant, unspendable


async def _hand_back(trial: LiveResult, platform: Platform, meter: Meter, recorded: _RecordedModel) -> None:
    """As a second round of tools would: it shows whether signed thinking is taken back, and the cache is read."""
    request, answer = recorded.answered[-1]
    go_on = platform.releases.current().lines.say("prompt.go_on")
    results = UserTurn(tuple(ToolResult(call.id, go_on) for call in answer.calls) or (Text(go_on),))
    again = replace(request, turns=(*request.turns, answer, results), max_tokens=256)
    usage = (await meter.ask(again, time.monotonic() + _SECONDS)).usage
    first = recorded.answered[0][1].usage
    trial.expect(usage.cache_read, "the second call read nothing from the prompt cache")
    trial.expect(first.cache_write_1h or first.cache_read, "the shared text was not cached for an hour")


def _check_answer(trial: LiveResult, answer: ModelAnswer) -> None:
    kinds = {str(block.get("type")) for block in answer.blocks}
    unsigned = any(block.get("type") == "thinking" and not block.get("signature") for block in answer.blocks)
    trial.expect(answer.stop in (Stop.TOOL_USE, Stop.END_TURN), f"an answer's stop reason was {answer.stop}")
    trial.expect(kinds <= {*EXPECTED_BLOCKS}, f"an answer held {', '.join(sorted(kinds - {*EXPECTED_BLOCKS}))} blocks")
    trial.expect(not unsigned, "thinking came with no signature")
    trial.expect(answer.usage.output, "an answer reported no output tokens, so the daily cap would not hold")
