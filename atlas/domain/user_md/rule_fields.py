"""How the limits of the trader's rules are read and written. A reader raises ValueError with the remedy."""

import re
from datetime import time
from decimal import Decimal

from atlas.domain.parsing.clock_times import minutes_between
from atlas.domain.trading.rules import Limit, Rule
from atlas.domain.user_md.fields import read_time

_NUMBER_NAMES = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_NAMES.split(), 1)} | {"fifteen": 15, "twenty": 20}
NUMBER = rf"(?P<number>\d[\d.,' ]{{0,18}}(?<=\d)|\.\d{{1,8}}|{'|'.join(_NUMBERS)})"
_AT_MOST = r"(?:(?:max(?:imum)?\.?|at most|up to|no more than) )?"
_A_DAY = r"(?: ?(?:a day|per day|/ ?day|daily))?(?: max(?:imum)?)?"
CURRENCY = r"(?:[a-z]{0,2}[$€£¥₹]|usd[tc]?|eur|gbp|jpy|inr|cad|aud|nzd|chf|rs\.?|dollars?|bucks|euros?|pounds?)"
_SHAPES = {
    Rule.DAILY_LOSS: rf"[-−]?(?:{CURRENCY} ?)?[-−]?{NUMBER} ?(?P<thousands>k)?(?: ?{CURRENCY})?",
    Rule.TRADES: rf"{NUMBER}(?: trades?)?",
    Rule.LOSSES_IN_A_ROW: rf"{NUMBER}(?: (?:loss(?:es)?|losers?))?(?: in a row)?",
    Rule.SIZE: rf"{NUMBER} ?(?P<thousands>k)?(?: ?(?:contract|lot|share|unit|micro|mini)s?)?",
    Rule.WAIT: rf"{NUMBER}(?: ?(?:m|mins?|minutes?|(?P<hours>h|hrs?|hours?)))?",
}
_WANTED = {
    Rule.DAILY_LOSS: "an amount of money",
    Rule.TRADES: "a whole number of trades",
    Rule.LOSSES_IN_A_ROW: "a whole number of losses",
    Rule.SIZE: "a number of contracts, lots or shares",
    Rule.WAIT: "a whole number of minutes",
}
_LARGEST = {
    Rule.DAILY_LOSS: 10**12,
    Rule.TRADES: 10**4,
    Rule.LOSSES_IN_A_ROW: 10**4,
    Rule.SIZE: 10**12,
    Rule.WAIT: 1440,
}


def read_limit(rule: Rule, text: str, session_start: time, session_zone: str) -> Limit:
    if rule is Rule.LAST_ENTRY:
        return _last_entry(text, session_start, session_zone)
    found = re.fullmatch(_AT_MOST + _SHAPES[rule] + _A_DAY, " ".join(text.lower().split()).rstrip("."))
    number = read_number(found["number"]) if found else None
    if found and number:
        units = found.groupdict()
        number *= 1000 if units.get("thousands") else 60 if units.get("hours") else 1
        if number > _LARGEST[rule]:
            raise ValueError(f'"{text[:40]}" is above the largest that Atlas takes, {_LARGEST[rule]:,}')
        if rule in (Rule.DAILY_LOSS, Rule.SIZE):
            return number
        if number == int(number):
            return int(number)
    raise ValueError(f'"{text[:40]}" is not {_WANTED[rule]} above zero')


def write_limit(limit: Limit) -> str:
    """In a form that reads back as the same limit."""
    if isinstance(limit, time):
        return f"{limit:%H:%M}" + ("am" if 10 <= limit.hour < 12 else "pm" if limit.hour == 12 else "")
    written = f"{Decimal(limit).normalize():f}"
    return f"{written}0" if re.fullmatch(_DOTTED_THOUSANDS, written) else written


_DOTTED_THOUSANDS = r"[1-9]\d{0,2}(?:\.\d{3})+"


def read_number(text: str) -> Decimal | None:
    """1,500.50, 1.500,50, 1 500 and 1,50,000 alike. One mark before exactly three digits marks thousands."""
    if text in _NUMBERS:
        return Decimal(_NUMBERS[text])
    if grouped := re.fullmatch(r"([1-9]\d{0,2}(?:(?:,\d\d)*(?:[,' ]\d{3})+))(?:\.(\d+))?", text) or re.fullmatch(
        rf"({_DOTTED_THOUSANDS}|[1-9]\d{{0,2}}(?: \d{{3}})+)(?:,(\d+))?", text
    ):
        return Decimal(re.sub(r"\D", "", grouped[1]) + "." + (grouped[2] or "0")).normalize() + 0
    return Decimal(text.replace(",", ".")) if re.fullmatch(r"\d*[.,]?\d+", text) else None


def _last_entry(text: str, session_start: time, session_zone: str) -> time:
    typed = read_time(re.sub(r"(?i)^after ", "", text))
    if typed.zone not in (None, session_zone):
        raise ValueError(f"it is read on the session's clock, so give it in {session_zone} time")
    if typed.written.certain:
        return typed.value
    return min(typed.value, typed.written.other_half, key=lambda each: minutes_between(session_start, each))
