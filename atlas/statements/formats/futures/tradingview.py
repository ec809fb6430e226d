"""TradingView's paper-trading account history, and the strategy tester's list of trades."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from operator import attrgetter

from atlas.domain.trading.trades import OpenPosition, Side
from atlas.statements.errors import StatementError
from atlas.statements.formats.format import Format
from atlas.statements.pairing.builder import CENT, StatementBuilder
from atlas.statements.pairing.fills import in_time_order, portion
from atlas.statements.tables.layout import Field, Layout
from atlas.statements.tables.row import ZERO, TypedRow, clean_name, records
from atlas.statements.tables.table import Table

_PAPER = Layout(
    required={
        Field.TIME: "Time|Zeit",
        Field.DESCRIPTION: "Action|Aktion",
        Field.NET: "Profit|P&L|Realized P&L (value)|Realized PnL (value)|P&L (value)|Realized P&L|Realized PnL"
        "|Realisierter G&V (Wert)",
    },
    optional={
        Field.CURRENCY: "Realized P&L (currency)|Realized PnL (currency)|P&L (currency)|Realisierter G&V (Währung)",
        Field.BALANCE_BEFORE: "Balance Before|Saldo vor",
        Field.BALANCE: "Balance After|Saldo nach",
    },
    marks="Balance Before|Saldo vor",
    never="Symbol",
)
_TRADES = Layout(
    required={
        Field.ID: "Trade #|Trade number",
        Field.KIND: "Type",
        Field.TIME: "Date/Time|Date and time",
        Field.PRICE: "Price",
        Field.NET: "Profit|Net P&L|Net PnL|P&L",
    },
    optional={
        Field.STATUS: "Signal",
        Field.INSTRUMENT: "Symbol",
        Field.QUANTITY: "Contracts|Position size (qty)|Size (qty)|Quantity",
        Field.COMMISSION: "Commission",
        Field.RUNNING_TOTAL: "Cum. Profit|Cumulative profit|Cumulative P&L|Cumulative PnL",
    },
    marks="Signal|Run-up|Date and time|Cum. Profit",
    never="Entry Price|Exit Price",
)
_FIGURE = r"(-?\d{1,15}(?:\.\d{1,20})?)"
_ACTION = re.compile(
    rf"(Commission for: )?(?:Close (long|short)|Enter|Open (?:long|short)) position for symbol (\S+) "
    rf"at price {_FIGURE} for {_FIGURE} \w+(?:\. Position AVG Price was {_FIGURE})?",
    re.IGNORECASE,
)
_PRICED_IN = re.compile(r"currency: ([A-Z]{3,5})\b")
_RATE = re.compile(rf"\brate: {_FIGURE}")
_LEGS = {f"{leg}{side}": (leg, side) for leg in ("entry", "exit") for side in Side}
_NO_SYMBOL = "UNNAMED"


@dataclass(frozen=True, slots=True)
class _Action:
    at: datetime
    amount: Decimal
    is_commission: bool
    closes: Side | None
    instrument: str
    price: Decimal
    quantity: Decimal
    entry_price: Decimal | None


def _read_paper(tables: list[Table], book: StatementBuilder) -> None:
    rows = list(book.entries(tables, totals_of=Field.NET))
    currency = next(filter(None, map(_account_currency, rows)), None)
    actions = []
    for row in rows:
        sentence = " ".join(row.text(Field.DESCRIPTION).split())
        if match := _ACTION.match(sentence):
            actions.append(_action(row, match))
        elif sentence.lower().startswith("commission"):
            book.other_fees[currency] -= _amount(row)
        elif not sentence or sentence.lower().startswith("close"):
            raise row.refusal(Field.DESCRIPTION, "does not name a symbol, a price and a size")
        else:
            book.leave_out(row)
    if rows and not actions:
        raise StatementError("No Action in the file describes a trade. Switch TradingView to English and export again.")
    _book_closes(in_time_order(actions, attrgetter("at")), currency, book)


def _book_closes(actions: list[_Action], currency: str | None, book: StatementBuilder) -> None:
    """Commission has rows of its own. A close takes those at its time, and its share of those for entering."""
    exit_fees: defaultdict[tuple[str, datetime], list[Decimal]] = defaultdict(list)
    for action in reversed(actions):
        if action.is_commission and action.closes:
            exit_fees[action.instrument, action.at].append(-action.amount)
    entered: dict[str, tuple[Decimal, Decimal]] = {}
    for action in actions:
        held, entry_fees = entered.get(action.instrument, (ZERO, ZERO))
        if action.is_commission and not action.closes:
            entered[action.instrument] = held + action.quantity, entry_fees - action.amount
        elif action.closes and not action.is_commission:
            closed = min(action.quantity, held)
            fees = portion(entry_fees, closed, held)
            entered[action.instrument] = held - closed, entry_fees - fees
            if charged := exit_fees[action.instrument, action.at]:
                fees += charged.pop()
            book.add_trade(
                instrument=action.instrument,
                side=action.closes,
                quantity=action.quantity,
                opened_at=None,
                closed_at=action.at,
                entry_price=action.entry_price,
                exit_price=action.price,
                net=action.amount - fees,
                fees=fees,
                currency=currency,
            )
    book.other_fees[currency] += sum(fees for _, fees in entered.values()) + sum(map(sum, exit_fees.values()))


def _action(row: TypedRow, match: re.Match[str]) -> _Action:
    commission, closes, symbol, price, quantity, entry_price = match.groups()
    return _Action(
        at=row.time(Field.TIME),
        amount=_amount(row),
        is_commission=bool(commission),
        closes=Side.LONG if closes and closes.lower() == "long" else Side.SHORT if closes else None,
        instrument=clean_name(symbol).upper(),
        price=Decimal(price),
        quantity=abs(Decimal(quantity)),
        entry_price=Decimal(entry_price) if entry_price else None,
    )


def _amount(row: TypedRow) -> Decimal:
    if not row.text(Field.NET) and row.text(Field.BALANCE):
        return row.money(Field.BALANCE) - row.money(Field.BALANCE_BEFORE)
    return row.money(Field.NET)


def _account_currency(row: TypedRow) -> str | None:
    """The sentence names the symbol's currency, which is the account's only where no conversion took place."""
    sentence = row.text(Field.DESCRIPTION)
    priced_in, rate = _PRICED_IN.search(sentence), _RATE.search(sentence)
    return row.currency(Field.NET) or (priced_in[1] if priced_in and (not rate or Decimal(rate[1]) == 1) else None)


def _read_trades(tables: list[Table], book: StatementBuilder) -> None:
    for table in tables:
        legs: defaultdict[Decimal, dict[str, TypedRow]] = defaultdict(dict)
        for row in records([table]):
            if row.word(Field.KIND) in _LEGS:
                leg, number = _LEGS[row.word(Field.KIND)][0], row.money(Field.ID)
                if legs[number].setdefault(leg, row) is not row:
                    raise row.refusal(Field.ID, f"has a second {leg} row")
            elif row.is_dated():
                raise row.refusal(Field.KIND, "is not an entry or exit, long or short")
        exits = [closed for number in sorted(legs) if (closed := _book_trade(legs[number], book))]
        if exits and min(legs) == 1 and exits[-1].text(Field.RUNNING_TOTAL):
            # Each row is rounded to the cent and the running total is not.
            found = sum((row.money(Field.NET) for row in exits), ZERO)
            stated = exits[-1].money(Field.RUNNING_TOTAL)
            book.check_total("cumulative profit", stated, found, slack=CENT * len(exits) / 2)


def _book_trade(legs: dict[str, TypedRow], book: StatementBuilder) -> TypedRow | None:
    """Books one numbered trade, and returns its exit row if it has closed."""
    entry, exit_ = legs.get("entry"), legs.get("exit")
    row = next(iter(legs.values()))
    instrument = row.instrument() if row.text(Field.INSTRUMENT) else _NO_SYMBOL
    side = _LEGS[row.word(Field.KIND)][1]
    quantity = next((leg.size() for leg in legs.values() if leg.text(Field.QUANTITY)), None)
    opened_at, entry_price = (entry.time(Field.TIME), entry.money(Field.PRICE)) if entry else (None, None)
    if exit_ is None or not exit_.is_dated() or exit_.word(Field.STATUS) == "open":
        book.open_positions.append(
            OpenPosition(
                instrument=instrument, side=side, quantity=quantity, opened_at=opened_at, entry_price=entry_price
            )
        )
        return None
    book.add_trade(
        instrument=instrument,
        side=side,
        quantity=quantity,
        opened_at=opened_at,
        closed_at=exit_.time(Field.TIME),
        entry_price=entry_price,
        exit_price=exit_.money(Field.PRICE),
        net=exit_.money(Field.NET),
        fees=exit_.total(Field.COMMISSION),
        currency=exit_.currency(Field.NET),
    )
    return exit_


PAPER = Format("tradingview-paper", "TradingView", _PAPER, _read_paper)
TRADES = Format("tradingview-trades", "TradingView", _TRADES, _read_trades)
