"""The way in for live fills: executions to trades, by the code that pairs the fills of a statement."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal, localcontext

from atlas.domain.trading.trades import Side
from atlas.statements.cells.contracts import Contract, contract_for
from atlas.statements.errors import StatementError
from atlas.statements.pairing.builder import StatementBuilder
from atlas.statements.pairing.fills import Fill
from atlas.statements.pairing.round_trips import pair_round_trips
from atlas.statements.statement import ARITHMETIC, Statement
from atlas.statements.tables.row import clean_name


@dataclass(frozen=True, slots=True, kw_only=True)
class Execution:
    id: str  # Unique within its account.
    at: datetime
    account: str
    symbol: str
    side: Side  # LONG for a buy, SHORT for a sell.
    quantity: Decimal
    price: Decimal
    fee: Decimal = Decimal(0)  # A cost is positive, and a rebate negative.
    currency: str | None = None
    multiplier: Decimal | None = None  # What one point of one unit is worth.


def pair_executions(executions: Iterable[Execution]) -> Statement:
    """The trades, positions and net of a run of fills that begins flat in every account.

    The order given matters only among fills with one time, and a repeated id counts once. Days are those of `at`'s own
    zone: a position has one row for each day on which it realised money. With no `multiplier`, a symbol must be a
    share, a coin pair, an OCC option or a dated future that Atlas knows; any other raises `UnknownContract`.
    """
    first_seen: dict[tuple[str, str], Execution] = {}
    for execution in executions:
        first_seen.setdefault((execution.account, execution.id), execution)
    if len({execution.at.tzinfo is None for execution in first_seen.values()}) > 1:
        raise StatementError("Give a time zone on every fill or on none.")
    with localcontext(ARITHMETIC):
        fills = sorted(map(_fill, first_seen.values()), key=lambda fill: fill.at)
        book = StatementBuilder("Live fills")
        pair_round_trips(fills, book)
        return book.close("fills", times_have_zone=any(fill.at.tzinfo for fill in fills))


def _fill(execution: Execution) -> Fill:
    instrument, multiplier = clean_name(execution.symbol).upper(), execution.multiplier
    figures = execution.quantity, Decimal(1) if multiplier is None else multiplier, execution.price, execution.fee
    if not instrument or not all(each.is_finite() and abs(each) < 10**15 for each in figures) or min(figures[:2]) <= 0:
        raise StatementError("A fill needs a symbol, a price, and a quantity and any multiplier above zero.")
    contract = Contract(multiplier, None) if multiplier else contract_for(instrument)
    return Fill(
        account=execution.account,
        instrument=instrument,
        at=execution.at,
        side=execution.side,
        quantity=execution.quantity,
        price=execution.price,
        fee=execution.fee,
        contract=Contract(contract.point_value, execution.currency or contract.currency),
    )
