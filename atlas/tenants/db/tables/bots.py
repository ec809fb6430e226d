"""Every Telegram bot that this installation has been given. No token is stored."""

from sqlalchemy import BigInteger, Boolean, Column, String

from atlas.tenants.db.tables.core import Reach, table

bots = table(
    "bots",
    Reach.PLATFORM,
    Column("key", BigInteger, primary_key=True, autoincrement=False),
    Column("id", BigInteger, nullable=False, unique=True),
    Column("username", String),
    # Whether the process that started last was given its token.
    Column("has_token", Boolean, nullable=False),
)
