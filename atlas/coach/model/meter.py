"""Every model call goes through here: reserve its worst case, call, settle on what it used."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace

import structlog

from atlas import metrics, tracing
from atlas.clock import Clock
from atlas.coach.turn.timing import running_timer
from atlas.domain.business.money import Allowance, Prices, Usage, dollars
from atlas.domain.operating.rejection import Rejection
from atlas.policy import budget
from atlas.services.model.errors import ModelBusy, ModelOutcomeUnknown, ModelRejected
from atlas.services.model.messages import Cache, ModelAnswer, Request
from atlas.services.model.protocol import Model
from atlas.tenants.records.ledger import Reservation
from atlas.tenants.tenant import Tenant, TenantTransaction

log = structlog.get_logger()

FAILURES_TO_TRIP = 3
REST_SECONDS = 30.0


class OverBudget(Exception):
    pass


class Breaker:
    """After several turns in a row get no answer, the others skip the wait. One turn at a time then tries again."""

    def __init__(self) -> None:
        self._failures = 0
        self._resting_until = 0.0

    def allows(self) -> bool:
        if self._failures < FAILURES_TO_TRIP:
            return True
        if time.monotonic() < self._resting_until:
            return False
        self._resting_until = time.monotonic() + REST_SECONDS
        return True

    def succeeded(self) -> None:
        self._failures = 0

    def failed(self) -> None:
        self._failures += 1
        self._resting_until = time.monotonic() + REST_SECONDS


@dataclass(frozen=True)
class MeteredModel:
    claude: Model
    prices: Prices
    breaker: Breaker
    report_rejection: Callable[[Rejection], None] = lambda _cause: None


class Bill:
    """Calls that have been answered and not yet settled. A turn settles them in a commit that it makes anyway."""

    def __init__(self) -> None:
        self.calls: list[tuple[Reservation, int, Usage]] = []

    def settle(self, tx: TenantTransaction) -> None:
        for call in tuple(self.calls):
            tx.ledger.settle(*call)
        tx.scope.after_commit(self.calls.clear)


@dataclass(frozen=True)
class Meter:
    model: MeteredModel
    tenant: Tenant
    clock: Clock
    allowances: Sequence[Allowance]
    """The first that can cover a call pays for it."""
    kept_reserve: bool = False
    bill: Bill | None = None
    """Without one, each call is settled at once."""

    async def ask(self, request: Request, deadline: float) -> ModelAnswer:
        """`deadline` is on the monotonic clock. Raises OverBudget or a ModelError."""
        # The first block of the system prompt and the tools are the same for every trader.
        shared = replace(request, system=request.system[:1], turns=()).size_bytes
        worst = budget.worst_case(
            self.model.prices,
            shared_bytes=shared,
            own_bytes=request.size_bytes - shared,
            own_for_an_hour=any(text.cache is Cache.ONE_HOUR for text in request.system[1:]),
            max_tokens=request.max_tokens,
        )
        allowance, reservation, user_id = await self.tenant.write(lambda tx: self._reserve(tx, worst))
        thinking = budget.thinking_tokens(self.model.prices, reservation.amount - worst)
        request = replace(request, max_tokens=request.max_tokens + thinking, user_id=user_id)
        try:
            answer = await self._timed_call(request, deadline)
        except (ModelBusy, ModelRejected) as error:
            metrics.MODEL_CALLS.labels("busy" if isinstance(error, ModelBusy) else "rejected").inc()
            await self.tenant.write(lambda tx: tx.ledger.settle(reservation, 0, Usage()))
            if isinstance(error, ModelRejected):
                log.error("model_rejected", cause=error.cause.value)
                await asyncio.to_thread(self.model.report_rejection, error.cause)
            raise
        except (ModelOutcomeUnknown, asyncio.CancelledError):
            metrics.MODEL_CALLS.labels("unknown").inc()
            metrics.MODEL_SPEND.labels(allowance).inc(dollars(reservation.amount))
            raise
        self.model.breaker.succeeded()
        cost = self.model.prices.cost(answer.usage)
        if self.bill is None:
            await self.tenant.write(lambda tx: tx.ledger.settle(reservation, cost, answer.usage))
        else:
            self.bill.calls.append((reservation, cost, answer.usage))
        metrics.MODEL_CALLS.labels("answered").inc()
        metrics.MODEL_SPEND.labels(allowance).inc(dollars(cost))
        for kind, tokens in asdict(answer.usage).items():
            metrics.MODEL_TOKENS.labels(kind).inc(tokens)
        return answer

    async def _timed_call(self, request: Request, deadline: float) -> ModelAnswer:
        began, timer = time.monotonic(), running_timer()
        try:
            with tracing.span("model"):
                answer = await self.model.claude.ask(request, deadline - began)
                tracing.annotate(**{f"tokens.{kind}": tokens for kind, tokens in asdict(answer.usage).items()})
                return answer
        except ModelBusy as busy:
            if timer:
                timer.model_fault = str(busy)
            raise
        finally:
            if timer:
                timer.model += time.monotonic() - began

    def _reserve(self, tx: TenantTransaction, amount: int) -> tuple[Allowance, Reservation, str]:
        if self.bill is not None:
            self.bill.settle(tx)
        now, spare = self.clock.now(), budget.thinking_cost(self.model.prices)
        for allowance in self.allowances:
            if reservation := tx.ledger.reserve(allowance, amount, now, kept_reserve=self.kept_reserve, spare=spare):
                # Made with the tenant's key, so it matches no id elsewhere, and after a wipe nobody at all.
                return allowance, reservation, tx.scope.cipher.digest("model user")
        raise OverBudget
