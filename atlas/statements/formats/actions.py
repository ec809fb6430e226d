"""The words that files use for what a row did."""

import re

from atlas.domain.trading.trades import Side
from atlas.statements.pairing.fills import Effect
from atlas.statements.tables.layout import Field
from atlas.statements.tables.row import TypedRow

_WORDS = {
    (Side.LONG, Effect.UNSTATED): "longbuy buylong reinvestshares",
    (Side.SHORT, Effect.CLOSES): "selltoclose soldtoclose stc longsell closelong",
    (Side.LONG, Effect.CLOSES): "buytoclose boughttoclose btc buytocover boughttocover buycover cover bc closeshort",
    (Side.LONG, Effect.OPENS): "buytoopen boughttoopen bto openlong",
    (Side.SHORT, Effect.OPENS): "selltoopen soldtoopen sto short ss sellshort soldshort shortsell shortsale openshort",
    (Side.SHORT, Effect.REMOVES): "expired expiration optionexpiration optionexpired oexp assigned assignment oasgn "
    "optionassignment optionassigned exercise exercised optionexercise optionexercised exchangeorexercise oexcs",
}
_ACTIONS = {word: action for action, words in _WORDS.items() for word in words.split()}
_UNFILLED = re.compile(r"cancel|reject|working|expired|pending|inactive|failed|replaced|placing|queued")


def action_of(row: TypedRow) -> tuple[Side, Effect] | None:
    """None for a row that is no fill."""
    return _ACTIONS.get(row.word(Field.SIDE)) or ((row.side(), Effect.UNSTATED) if row.names_a_side() else None)


def is_unfilled(row: TypedRow) -> bool:
    """An order that was cancelled after filling in part still traded that part."""
    if row.text(Field.FILLED):
        return not row.total(Field.FILLED)
    status = row.word(Field.STATUS)
    return bool(status) and (_UNFILLED.match(status) is not None or not row.text(Field.PRICE))
