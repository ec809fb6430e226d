"""Collects what a format finds, and turns it into a statement."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache
from operator import attrgetter

from atlas.domain.trading.trades import OpenPosition, Side, Trade
from atlas.statements.questions import Beginning
from atlas.statements.statement import Amount, Statement
from atlas.statements.tables.layout import Field
from atlas.statements.tables.row import ZERO, TypedRow, records
from atlas.statements.tables.table import Table, has_digit

CENT = Decimal("0.01")
_ROWS_NAMED = 5


class StatementBuilder:
    def __init__(self, broker: str, began: Beginning | None = None) -> None:
        self.broker = broker
        self.began = began
        self.partial_exits = 0
        self.trades: list[Trade] = []
        self.open_positions: list[OpenPosition] = []
        self.other_fees: defaultdict[str | None, Decimal] = defaultdict(Decimal)
        self.converted_total: Amount | None = None
        self._warnings: dict[str, None] = {}
        self._left_out: list[int] = []
        self._seen: Counter[str] = Counter()

    def add_trade(
        self,
        *,
        instrument: str,
        side: Side | None,
        quantity: Decimal | None,
        opened_at: datetime | None,
        closed_at: datetime,
        entry_price: Decimal | None,
        exit_price: Decimal | None,
        net: Decimal,
        fees: Decimal,
        currency: str | None,
        stop: Decimal | None = None,
        account: str = "",
        reference: str = "",
        leaves_open: bool | None = None,
        entry_is_inferred: bool = False,
    ) -> None:
        """An inferred entry depends on where the file begins, so it is kept out of the fingerprint."""
        gross = net + fees
        facts = f"{instrument}|{side}|{_figure(quantity)}|{_second(closed_at)}|{_figure(exit_price)}"
        if not entry_is_inferred:
            facts += f"|{_second(opened_at)}|{_figure(entry_price)}|{_figure(gross)}"
        self._seen[facts] += 1
        self.trades.append(
            Trade(
                instrument=instrument,
                side=side,
                quantity=quantity,
                opened_at=opened_at,
                closed_at=closed_at,
                entry_price=entry_price,
                exit_price=exit_price,
                gross=gross,
                fees=fees,
                net=net,
                currency=currency,
                stop=stop or None,  # Platforms write 0 for "no stop".
                fingerprint=hashlib.blake2b(f"{facts}|{self._seen[facts]}".encode(), digest_size=16).hexdigest(),
                account=digest(account),
                reference=digest(reference),
                leaves_open=leaves_open,
            )
        )

    def add_open_row(self, record: TypedRow, opened_at: datetime | None) -> None:
        """A row that lists a position still held."""
        self.open_positions.append(
            OpenPosition(
                instrument=record.instrument(),
                side=record.side() if record.text(Field.SIDE) else None,
                quantity=record.optional_size(),
                opened_at=opened_at,
                entry_price=record.optional(Field.ENTRY_PRICE),
            )
        )

    def entries(self, tables: Iterable[Table], totals_of: Field | None = None) -> Iterator[TypedRow]:
        """The rows that are neither totals nor remarks. A lone totals row is checked against column `totals_of`."""
        for table in tables:
            totals, entries = [], []
            for row, record in zip(table.rows, records([table]), strict=True):
                if record.is_dated() or not (record.is_total() or record.is_remark()):
                    yield record
                    entries.append(row)
                elif record.is_total():
                    totals.append(record)
                elif not table.layout.in_sections:
                    self.leave_out(record)
            if totals_of and len(totals) == 1 and totals[0].text(totals_of):
                column_sum = sum((TypedRow(table, row).total(totals_of) for row in entries), ZERO)
                stated = totals[0].with_cells({totals_of: totals[0].text(totals_of).rpartition(":")[2].strip()})
                if has_digit(stated.text(totals_of)):
                    self.check_total("totals row", stated.money(totals_of), column_sum)

    def adopt_lone_currency(self) -> None:
        """Where only some rows name a currency, and all of those the same one, every row is in it."""
        named = {trade.currency for trade in self.trades}
        if len(named) == 2 and None in named:
            currency = next(filter(None, named))
            self.trades = [replace(trade, currency=currency) for trade in self.trades]
            self.other_fees[currency] += self.other_fees.pop(None, ZERO)

    def leave_out(self, record: TypedRow) -> None:
        self._left_out.append(record.number)

    def warn(self, warning: str) -> None:
        self._warnings[warning] = None

    def check_total(
        self, name: str, stated: Decimal, found: Decimal | None = None, *, slack: Decimal = CENT / 2, hint: str = ""
    ) -> None:
        """Warns when the file's own figure differs from `found`, by default the net of the trades so far."""
        if found is None:
            found = sum((trade.net for trade in self.trades), ZERO)
        if abs(stated - found) > slack:
            self.warn(
                f"The file's {name} is {Amount(stated, None)}, but its trades add up to {Amount(found, None)}. "
                f"{hint}".strip()
            )

    def close(self, format_name: str, *, times_have_zone: bool) -> Statement:
        net: defaultdict[str | None, Decimal] = defaultdict(Decimal)
        for trade in self.trades:
            net[trade.currency] += trade.net
        other_fees = {currency: fees for currency, fees in self.other_fees.items() if fees}
        for currency, fees in other_fees.items():
            net[currency] -= fees
        total = self._total(net)
        if self._left_out:
            rows = ", ".join(map(str, self._left_out[:_ROWS_NAMED]))
            more = len(self._left_out) - _ROWS_NAMED
            self.warn(f"Rows that are not trades were left out: {rows}{f' and {more:,} more' if more > 0 else ''}.")
        if not self.trades:
            self.warn("The file holds no closed trades.")
        return Statement(
            format=format_name,
            broker=self.broker,
            trades=tuple(sorted(self.trades, key=attrgetter("closed_at"))),
            open_positions=tuple(self.open_positions),
            net=dict(net),
            other_fees=other_fees,
            total=total,
            warnings=tuple(self._warnings),
            times_have_zone=times_have_zone,
            partial_exits=self.partial_exits,
        )

    def _total(self, net: dict[str | None, Decimal]) -> Amount:
        if self.converted_total:
            if set(net) - {self.converted_total.currency}:
                self.warn("The total is in the account's base currency, at the file's own exchange rates.")
            return self.converted_total
        trades_in = Counter(trade.currency for trade in self.trades)
        main = max(net, key=lambda currency: (trades_in[currency], currency or ""), default=None)
        if others := [str(Amount(value, currency)) for currency, value in net.items() if currency != main]:
            self.warn(f"Currencies are not added together. The total leaves out {', '.join(others[:_ROWS_NAMED])}.")
        return Amount(net.get(main, ZERO), main)


@lru_cache(maxsize=256)
def digest(name: str) -> str:
    """Stands for an account's name or a broker's id, neither of which is kept."""
    return name and hashlib.blake2b(name.encode(errors="replace"), digest_size=6).hexdigest()


def _figure(value: Decimal | None) -> str:
    # Twelve digits outlast a trip through a spreadsheet's floating point.
    return "" if value is None else f"{float(value) + 0.0:.12g}"


def _second(moment: datetime | None) -> str:
    if moment is None:
        return ""
    return (moment.astimezone(UTC) if moment.tzinfo else moment).isoformat(timespec="seconds")
