"""The journal's facts about the day's total and the trader's own rules."""

from typing import Annotated, Literal

from pydantic import Field

from atlas.domain.trading.rules import Rule
from atlas.domain.value import Value


class DayTotal(Value):
    """The day so far, as the trader summed it up. It takes in every trade told up to then, and is not one itself."""

    kind: Literal["total"] = "total"
    net: Annotated[float, Field(gt=-1e12, lt=1e12)] | None = None
    trades: Annotated[int, Field(ge=0, le=500)] | None = None


class RuleDeferred(Value):
    """A loosening that waits for the next day. With no `rule`, `words` is a rule in free words that is dropped."""

    kind: Literal["rule_deferred"] = "rule_deferred"
    rule: Rule | None = None
    words: str | None = None
    """The new limit as USER.md will have it, or None if the rule is dropped."""
    reason: str


class RulesChecked(Value):
    """How the rules that could be checked have fared so far. The day's latest stands."""

    kind: Literal["rules_checked"] = "rules_checked"
    kept: tuple[Rule, ...] = ()
    broken: tuple[Rule, ...] = ()
