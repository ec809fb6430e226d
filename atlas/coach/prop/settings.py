"""What a trader types after /prop, such as "balance 50,400 floor 48.5k", as changes to an account."""

import re
from collections.abc import Mapping
from datetime import date, datetime
from decimal import Decimal

from pydantic import ValidationError

from atlas.domain.journal.prop import ConsistencyBase, PropAccount, PropBalance, PropTerms, Trail
from atlas.domain.parsing.dates import find_dates
from atlas.domain.parsing.printable import printable
from atlas.domain.parsing.zones import place_to_zone
from atlas.domain.user_md.profile import Profile
from atlas.domain.user_md.rule_fields import CURRENCY, read_number
from atlas.insight.wording import clip
from atlas.policy.day.rhythm import day_at, plan_day
from atlas.policy.day.slot_times import DAY
from atlas.policy.prop.limits import ZERO, PropProgress, floor_under
from atlas.policy.prop.reading import BALANCE_LASTS
from atlas.statements.cells.currencies import NATIONAL_CODES
from atlas.statements.pairing.builder import digest

LONGEST_NAME = 60
# A balance this many drawdowns under the start was read from the wrong place.
_FAR_BELOW = 3
_AMOUNTS = {
    "start": "start",
    "drawdown": "drawdown",
    "lock": "lock",
    "daily": "daily_loss",
    "target": "target",
    "consistency": "consistency",
}
_CHOICES: Mapping[str, tuple[str, Mapping[str, object]]] = {
    "trail": ("trail", {"eod": Trail.CLOSE, "none": Trail.STATIC, **{each.value: each for each in Trail}}),
    "hard": ("daily_loss_is_hard", {"yes": True, "no": False}),
    "base": ("consistency_base", {"profit": ConsistencyBase.PROFIT, "winning": ConsistencyBase.WINNING_DAYS}),
    "currency": ("currency", {code.lower(): code for code in NATIONAL_CODES}),
}
_OF_THE_BALANCE = ("balance", "floor", "peak", "best", "payout")
_SETTINGS = (*_AMOUNTS, *_CHOICES, *_OF_THE_BALANCE, "began", "copied", "reset", "id", "name")
_SETTING = re.compile(rf"(?i)(?:^| )({'|'.join(_SETTINGS)})(?: loss| day)?(?:[:= ]+|$)")
_AMOUNT = re.compile(rf"(?i)([-−]?)(?:{CURRENCY} ?)?([-−]?)(\d[\d.,' ]{{0,14}}?) ?(k)?(?: ?(?:{CURRENCY}|%))?")
_NONE = ("none", "off", "no", "never")


class PropRefused(Exception):
    """Holds the key of the line that says why, and its values."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key, self.values = key, values


def split_settings(text: str) -> tuple[str, dict[str, str]]:
    """What comes before the first setting, and each setting's words. A name takes all that follows it."""
    text = " ".join(printable(text).split())
    lead, *parts = _SETTING.split(text)
    settings: dict[str, str] = {}
    for found, words in zip(_SETTING.finditer(text), parts[1::2], strict=True):
        if (setting := found[1].lower()) == "name":
            settings[setting] = text[found.end() :]
            break
        settings[setting] = words.removesuffix(" and").strip(" ,;").removeprefix("is ")
    return lead.strip(), settings


def with_terms(account: PropAccount, settings: Mapping[str, str]) -> PropAccount:
    """All but the balance and what goes with it."""
    terms = account.terms
    for setting, words in sorted(settings.items(), key=lambda each: each[0] != "start"):
        try:
            terms = PropTerms.model_validate(dict(terms) | _term(terms, setting, words))
        except (ValidationError, KeyError):
            raise _unreadable(setting, words) from None
    if terms.lock is not None and terms.lock < terms.start - terms.drawdown:
        raise PropRefused("lock", lowest=terms.start - terms.drawdown)
    changes: dict[str, object] = {"terms": terms}
    if account.balance and terms.start != account.terms.start:
        changes |= {"balance": None, "profit_from": None}
    for setting in ("name", "id"):
        if settings.get(setting) == "":
            raise _unreadable(setting, "")
    if "copied" in settings:
        if settings["copied"].lower() not in ("", "yes", "no"):
            raise _unreadable("copied", settings["copied"])
        changes["has_every_trade"] = settings["copied"].lower() != "no"
    if "name" in settings:
        changes["name"] = clip(settings["name"], LONGEST_NAME)
    if "id" in settings:
        changes["broker_digest"] = None if settings["id"].lower() in _NONE else digest(settings["id"])
    return account.model_copy(update=changes)


def with_balance(
    account: PropAccount, settings: Mapping[str, str], so_far: PropProgress | None, profile: Profile, now: datetime
) -> PropAccount:
    """`so_far` is Atlas's own count, from which a new balance takes over the best day."""
    plan = plan_day(profile, day_at(profile, now), seed="")
    if "began" in settings:
        account, so_far = untouched(account, *_beginning(settings["began"], profile, plan.day)), None
    terms, given = account.terms, account.balance
    told = {name: _amount(name, settings[name]) for name in _OF_THE_BALANCE if name in settings}
    if not told:
        return account
    lowest = terms.start - terms.drawdown
    if told.get("floor", lowest) < lowest:
        raise PropRefused("floor", lowest=lowest)
    if told.get("best", ZERO) < 0:
        raise _unreadable("best", settings["best"])
    floors = [told["floor"]] if "floor" in told else []
    floors += [floor_under(terms, told["peak"])] if "peak" in told else []
    if (amount := told.get("balance", told.get("payout"))) is not None:
        if amount < terms.start - _FAR_BELOW * terms.drawdown:
            raise PropRefused("balance", balance=amount, start=terms.start)
        if not floors and so_far and terms.lock is not None and so_far.floor >= terms.lock:
            floors = [so_far.floor]
        if not floors and terms.trail is not Trail.STATIC:
            raise PropRefused("needs_floor")
        # Between sessions this is a closing balance, though the dashboard may not have moved its floor yet.
        floors += [] if plan.opens_at <= now < plan.closes_at else [floor_under(terms, amount)]
        best = None if given is None or given.best_day is None or so_far is None else so_far.best_day
        earlier = so_far.earlier_winning_days if so_far else ZERO
        given = PropBalance(amount=amount, at=now, day=plan.day, best_day=best, winning_days=earlier)
    elif given is None:
        raise PropRefused("needs_balance")
    elif "floor" not in told and floors and given.floor is not None:
        floors.append(given.floor)
    changes: dict[str, object] = {"floor": max(floors)} if floors else {}
    if "payout" in told:
        changes |= {"best_day": ZERO, "winning_days": ZERO}
    if "best" in told:
        changes["best_day"] = told["best"]
    profit_from = told.get("payout", account.profit_from)
    return account.model_copy(update={"balance": given.model_copy(update=changes), "profit_from": profit_from})


def untouched(account: PropAccount, day: date, at: datetime) -> PropAccount:
    balance = PropBalance(amount=account.terms.start, at=at, day=day, best_day=ZERO)
    return account.model_copy(update={"balance": balance, "profit_from": None})


def _beginning(words: str, profile: Profile, today: date) -> tuple[date, datetime]:
    """The latest such day, and its first moment."""
    day = {"today": today, "yesterday": today - DAY}.get(words.lower())
    try:
        if day is None:
            (written,) = find_dates(words)
            is_ahead = (written.month, written.day) > (today.month, today.day)
            day = written.in_year(written.year or today.year - is_ahead)
    except ValueError:
        raise _unreadable("began", words) from None
    if not today - BALANCE_LASTS <= day <= today:
        raise PropRefused("began", days=BALANCE_LASTS.days)
    return day, plan_day(profile, day - DAY, seed="").ends_at


def _term(terms: PropTerms, setting: str, words: str) -> dict[str, object]:
    if setting in _CHOICES:
        field, choices = _CHOICES[setting]
        return {field: choices[words.lower()]}
    if setting == "reset":
        found = re.fullmatch(r"(\d\d?:\d\d) (.+)", words)
        if found is None or (zone := place_to_zone(found[2])) is None:
            raise _unreadable(setting, words)
        return {"day_ends": found[1].zfill(5), "day_zone": zone}
    if setting not in _AMOUNTS:
        return {}
    if words.lower() in _NONE:
        return {_AMOUNTS[setting]: None}
    amount = _amount(setting, words)
    if setting == "start":
        return {"start": amount, "lock": None if terms.lock is None else terms.lock + amount - terms.start}
    return {_AMOUNTS[setting]: abs(amount) if setting in ("daily", "drawdown") else amount}


def _amount(setting: str, words: str) -> Decimal:
    found = _AMOUNT.fullmatch(words.rstrip("."))
    number = read_number(found[3].strip()) if found else None
    if found is None or number is None or number >= 10**9 or ("%" in words and setting != "consistency"):
        raise _unreadable(setting, words)
    return number * (1000 if found[4] else 1) * (-1 if found[1] or found[2] else 1)


def _unreadable(setting: str, words: str) -> PropRefused:
    return PropRefused("unreadable", setting=setting, words=clip(words, LONGEST_NAME))
