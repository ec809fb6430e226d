"""The trader's own rules: six with a limit that code can measure, and any number in free words."""

from dataclasses import dataclass
from datetime import time
from decimal import Decimal
from enum import StrEnum


class Rule(StrEnum):
    """Each value is the rule's field in USER.md."""

    DAILY_LOSS = "daily_loss_limit"
    TRADES = "max_trades_per_day"
    LOSSES_IN_A_ROW = "max_losses_in_a_row"
    SIZE = "max_size"
    WAIT = "wait_after_loss_minutes"
    LAST_ENTRY = "no_trading_after"

    @property
    def reason_field(self) -> str:
        return f"{self}_reason"


Limit = Decimal | int | time


@dataclass(frozen=True)
class FreeRule:
    words: str
    reason: str = ""
