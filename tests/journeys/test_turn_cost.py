"""What one ordinary turn asks of the database, from Telegram's webhook to the recorded send."""

import threading

import sqlalchemy as sa

from tests.fakes.anthropic import say
from tests.fakes.waiting import eventually_async

MOST_TRANSACTIONS = 8
MOST_STATEMENTS = 40


class DatabaseLog:
    """Every transaction of the process, each as its statements, until a send is recorded.

    BEGIN and COMMIT are the transaction, and are not counted again as statements. Nor is PostgreSQL's SET LOCAL, which
    travels in the same round trip as BEGIN.
    """

    def __init__(self, engine):
        self.transactions, self.send_recorded = [], threading.Event()
        sa.event.listen(engine, "before_cursor_execute", self._executed)
        sa.event.listen(engine, "commit", self._committed)

    def restart(self):
        self.transactions = []
        self.send_recorded.clear()

    def _executed(self, connection, _cursor, statement, parameters, _context, _many):
        if statement.startswith("BEGIN"):
            connection.info["statements"] = []
            if not self.send_recorded.is_set():
                self.transactions.append(connection.info["statements"])
        else:
            connection.info.get("statements", []).append(" ".join(statement.split()))
        values = parameters.values() if isinstance(parameters, dict) else parameters
        if statement.startswith("UPDATE outbox") and "sent" in values:
            connection.info["records_a_send"] = True

    def _committed(self, connection):
        if connection.info.pop("records_a_send", False):
            self.send_recorded.set()


def size(transactions):
    return len(transactions), sum(map(len, transactions))


async def test_an_ordinary_turn_stays_within_its_transactions_and_statements(database_url, stage, anthropic, telegram):
    await stage.start("2026-03-07 10:00", ATLAS_DATABASE_URL=database_url)
    nadia = await stage.add()
    await nadia.say("Hello")
    log, turns = DatabaseLog(stage.platform.database.engine), []
    for text in ("I keep going over Friday's session in my head", "Mostly the second half", "It cost me some sleep"):
        anthropic.script.append(say("Tell me more."))
        log.restart()
        telegram.write(nadia.chat, text)
        await eventually_async(log.send_recorded.is_set)
        await stage.settle()
        assert nadia.received[-1] == "Tell me more."
        turns.append(log.transactions)

    # A sweep may happen to fall within one turn, and can only add to it.
    least = min(turns, key=size)
    listing = "\n\n".join("\n".join(statements) for statements in least)
    transactions, statements = size(least)
    assert transactions <= MOST_TRANSACTIONS, listing
    assert statements <= MOST_STATEMENTS, listing
