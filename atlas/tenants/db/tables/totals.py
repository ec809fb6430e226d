"""What remains of rows that were pruned or wiped: sums that name nobody."""

import sqlalchemy as sa
from sqlalchemy import BigInteger, Column, Date, Integer, String

from atlas.tenants.db.tables.core import Instant, Reach, ledger, table

# `at` is a whole hour, and no plan is "".
past_spend = table(
    "past_spend",
    Reach.PLATFORM,
    Column("at", Instant, primary_key=True),
    Column("day", Date, primary_key=True),
    Column("plan", String, primary_key=True),
    Column("amount", BigInteger, nullable=False),
)

# `at` is a whole hour.
past_turns = table(
    "past_turns",
    Reach.PLATFORM,
    Column("release", String, primary_key=True),
    Column("voice", String, primary_key=True),
    Column("events", String, primary_key=True),
    Column("at", Instant, primary_key=True),
    Column("rows", Integer, nullable=False),
)

# Messages, wake-ups and alerts. `source` is the table that they were in, and `at` is a midnight in UTC.
past_counts = table(
    "past_counts",
    Reach.PLATFORM,
    Column("source", String, primary_key=True),
    Column("at", Instant, primary_key=True),
    Column("outcome", String, primary_key=True),
    Column("rows", Integer, nullable=False),
)

wiped_days = table(
    "wiped_days",
    Reach.PLATFORM,
    Column("day", Date, primary_key=True),
    Column("spoke", Integer, nullable=False),
    Column("debriefed", Integer, nullable=False),
)

# One row, once pruning has begun.
pruning = table(
    "pruning", Reach.PLATFORM, Column("id", Integer, primary_key=True), Column("cutoff", Instant, nullable=False)
)

# Whatever adds up the fleet's spend reads both.
SPEND_TABLES: tuple[sa.Table, ...] = (ledger, past_spend)
