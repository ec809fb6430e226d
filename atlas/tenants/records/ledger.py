"""What each model call cost: its worst case is reserved first, and settled on the usage that comes back."""

from dataclasses import asdict, dataclass
from datetime import date, datetime

import sqlalchemy as sa

from atlas.domain.business.money import Allowance, Usage
from atlas.policy import budget
from atlas.tenants.db.scope import Scope, own
from atlas.tenants.db.tables.core import ledger

# A call that cost more than its reservation shows the estimate to be low for this trader today.
_WORST_OVERRUN = sa.func.max(sa.case((ledger.c.overran, ledger.c.amount), else_=0))
_PURSE = own(ledger, ledger.c.allowance == sa.bindparam("allowance")).with_only_columns(
    sa.func.sum(ledger.c.amount), _WORST_OVERRUN
)
_DAILY_PURSE = _PURSE.where(ledger.c.day == sa.bindparam("day"))


@dataclass(frozen=True)
class Reservation:
    id: int
    amount: int


class Ledger:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def reserve(
        self, allowance: Allowance, amount: int, now: datetime, *, kept_reserve: bool, spare: int = 0
    ) -> Reservation | None:
        """None if `amount` does not fit. `spare` takes at most half of what is then left, since a retry may follow.

        Writers hold the tenant's row, so parallel calls cannot both take the last of it.
        """
        status = self._scope.status
        day = status.budget_day or now.date()
        spent, worst_overrun = self._purse(allowance, day)
        left = budget.ceiling(allowance, status.daily_budget, kept_reserve=kept_reserve) - spent
        if max(amount, worst_overrun) > left:
            return None
        amount = max(amount + min(spare, (left - amount) // 2), worst_overrun)
        entry_id = self._scope.next_id()
        entry = {"id": entry_id, "at": now, "day": day, "allowance": allowance, "plan": status.plan}
        self._scope.insert(ledger, **entry, amount=amount, settled=False, overran=False)
        return Reservation(entry_id, amount)

    def settle(self, reservation: Reservation, cost: int, usage: Usage) -> None:
        """A call whose outcome is unknown is never settled, and so stays charged at its worst case."""
        values = {"amount": cost, "settled": True, "overran": cost > reservation.amount, "usage": asdict(usage)}
        self._scope.change(ledger, {"id": reservation.id}, **values)

    def attribute_to(self, plan: str, since: datetime) -> None:
        """For calls that were made under a subscription before Atlas knew its plan."""
        self._scope.update(ledger, ledger.c.plan.is_(None), ledger.c.at >= since, plan=plan)

    def spent(self, allowance: Allowance, day: date) -> int:
        return self._purse(allowance, day)[0]

    def _purse(self, allowance: Allowance, day: date) -> tuple[int, int]:
        query = _DAILY_PURSE if budget.renews_daily(allowance) else _PURSE
        spent, worst_overrun = self._scope.rows(query, allowance=allowance, day=day)[0]
        return int(spent or 0), int(worst_overrun or 0)
