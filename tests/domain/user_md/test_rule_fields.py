from datetime import time
from decimal import Decimal

import pytest

from atlas.domain.trading.rules import FreeRule, Rule
from atlas.domain.user_md.document import parse_user_md
from atlas.domain.user_md.rule_fields import write_limit

FORM = "name: Dana\ntimezone: America/New_York\nsession_start: 09:30\nsession_end: 16:00\n"


@pytest.mark.parametrize(
    ("rule", "text", "limit"),
    [
        *((Rule.DAILY_LOSS, text, 600) for text in ("600", "$600", "-$600", "600 USD", "600€ a day", "600.00")),
        *((Rule.DAILY_LOSS, text, 1500) for text in ("$1,500", "1.500 €", "1 500", "1.5k", "1.500,00", "1,500.00")),
        (Rule.DAILY_LOSS, "₹1,50,000", 150_000),
        (Rule.TRADES, "three trades", 3),
        (Rule.LOSSES_IN_A_ROW, "2 in a row", 2),
        (Rule.SIZE, "0.125 lots", Decimal("0.125")),
        (Rule.SIZE, "1.1250", Decimal("1.125")),
        (Rule.WAIT, "15 min", 15),
        (Rule.WAIT, "1.5h", 90),
        (Rule.LAST_ENTRY, "11:30", time(11, 30)),
        (Rule.LAST_ENTRY, "3:30", time(15, 30)),
        (Rule.LAST_ENTRY, "noon ET", time(12)),
    ],
)
def test_a_limit_is_read_as_people_write_it_and_written_so_that_it_reads_back(rule, text, limit):
    assert parse_user_md(f"{FORM}{rule}: {text}").limits == {rule: limit}
    assert parse_user_md(f"{FORM}{rule}: {write_limit(limit)}").limits == {rule: limit}


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("text", ["2% of my account", "3R", "depends on the day", "9" * 30, "25:61"])
def test_words_that_are_no_limit_are_kept_as_words(rule, text):
    profile = parse_user_md(f"{FORM}{rule}: {text}")
    assert (profile.limits, profile.unmeasured_limits) == ({}, {rule: text})


def test_a_name_like_a_rules_or_a_second_value_does_not_stop_the_file_opening():
    profile = parse_user_md(f"{FORM}daily_loss_limit_usd: 500\nmax_sizes: small\nmax_size: 2\nmax_size: 4")
    assert profile.limits == {Rule.SIZE: 2}
    assert dict(profile.other_fields) == {"daily_loss_limit_usd": "500", "max_sizes": "small", "max_size": "4"}


def test_a_free_rule_keeps_its_reason():
    profile = parse_user_md(f"{FORM}own_rules:\n  - No news trades, because I freeze\n  - Phone off")
    assert profile.free_rules == [FreeRule("No news trades", "I freeze"), FreeRule("Phone off")]
