"""One day's imported trades set against those that the trader told, so that each counts once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from atlas.domain.journal.facts import Outcome, TradeTold
from atlas.domain.trading.trades import Position, Side

# People round: "I lost 200" is a fair account of 212.50.
ROUNDING = 0.15
_WORD = re.compile(r"[A-Z0-9]+")
_CONTRACT_MONTH = re.compile(r"(?<=\w\w)[FGHJKMNQUVXZ]\d{1,2}$")
_SIDE_WORDS = {Side.LONG: {"LONG", "LONGED"}, Side.SHORT: {"SHORT", "SHORTED"}}


@dataclass(frozen=True)
class TradeMatches:
    pairs: tuple[tuple[TradeTold, Position], ...]
    unmentioned: tuple[Position, ...]


def bears_out(position: Position, told: TradeTold) -> bool | None:
    """None unless they told of a win or a loss. Fees can turn a small win into a loss, so either is true of it."""
    return {Outcome.WIN: position.gross > 0, Outcome.LOSS: position.net < 0}.get(told.result) if told.result else None


def match(told: Sequence[TradeTold], held: Sequence[Position]) -> TradeMatches:
    """Pairs the best evidence first. Where nothing tells two apart, the first told is the first made."""
    symbols = {position.instrument: _names(position.instrument) for position in held}
    scored = []
    for mention, trade in enumerate(told):
        words = _words(trade.what or "")
        named = {instrument for instrument, names in symbols.items() if names & words}
        for place, position in enumerate(held):
            if (score := _likeness(trade, words, named, position)) is not None:
                scored.append((-score, mention, place))
    paired: dict[int, int] = {}
    taken: set[int] = set()
    for _, mention, place in sorted(scored):
        if mention not in paired and place not in taken:
            paired[mention] = place
            taken.add(place)
    return TradeMatches(
        pairs=tuple((told[mention], held[place]) for mention, place in sorted(paired.items())),
        unmentioned=tuple(position for place, position in enumerate(held) if place not in taken),
    )


def _likeness(told: TradeTold, words: set[str], named: set[str], position: Position) -> float | None:
    """None where they cannot be the same trade."""
    if named and position.instrument not in named:
        return None
    agrees = bears_out(position, told)
    if agrees is False and not named:
        return None
    score = 2.0 * bool(named) + {True: 2, None: 0, False: -2}[agrees]
    sides = [side for side, said in _SIDE_WORDS.items() if said & words]
    if len(sides) == 1 and position.side is not None:
        score += 1 if position.side in sides else -1
    if told.pnl and agrees:
        error = min(abs(abs(told.pnl) - abs(float(made))) for made in (position.net, position.gross)) / abs(told.pnl)
        score += 4 * (error <= ROUNDING) + 1 / (1 + error)
    elif told.outcome is Outcome.SCRATCH:
        score += 1 / (1 + abs(float(position.gross)))
    return score


def _words(text: str) -> set[str]:
    """With neighbours joined too, so that "EUR/USD" names EURUSD."""
    words = _WORD.findall(text.upper())
    return {*words, *(first + second for first, second in pairwise(words))}


def _names(instrument: str) -> set[str]:
    """What a trader may call it: MESH6 is MES, and often just ES; BTCUSDT is BTC."""
    words = _WORD.findall(instrument.upper().rpartition(":")[2])
    if not words:
        return set()
    root = _CONTRACT_MONTH.sub("", words[0])
    names = {"".join(words), words[0], root, re.sub(r"(?<=\w{3})USD[TC]?$", "", root)}
    if root in ("MES", "MNQ", "MYM", "MCL", "MGC"):
        names.add(root[1:])
    # One letter is more often a word than a symbol.
    return {name for name in names if len(name) > 1}
