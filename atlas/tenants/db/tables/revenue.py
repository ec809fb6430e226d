"""What each trader has paid, which a wipe must leave as it was."""

from sqlalchemy import BigInteger, Column, Integer, String

from atlas.tenants.db.tables.core import Instant, Reach, tenant_table

revenue_changes = tenant_table(
    "revenue_changes",
    Reach.FLEET,
    Column("number", Integer, primary_key=True),
    Column("at", Instant, nullable=False),
    Column("stage", String, nullable=False),
    Column("plan", String),
    Column("currency", String),
    Column("monthly", BigInteger),
)
