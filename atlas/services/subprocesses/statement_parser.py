"""Reads a statement in a process of its own: `parse` starts this same module, and writes to its standard input
one line of answers and then the file. The answers can hold column names, which must not show in a list of processes.
"""

import hashlib
import sys
from collections import defaultdict
from datetime import UTC, date, time
from enum import IntEnum

from pydantic import Field

from atlas.domain.errors import AtlasError
from atlas.domain.messages import MessagePart
from atlas.domain.trading.statement_imports import Bundle, Overview, ReadFile
from atlas.domain.trading.trades import Trade, closed_trades
from atlas.insight.wording import clip
from atlas.services.subprocesses import confined
from atlas.statements.cells.dates import DateOrder
from atlas.statements.errors import AmbiguousDates, StatementError
from atlas.statements.limits import too_large
from atlas.statements.questions import (
    Beginning,
    ColumnRole,
    ColumnsQuestion,
    MissingDate,
    UnknownBeginning,
    UnknownColumns,
)
from atlas.statements.statement import Statement

TIME_LIMIT_SECONDS = 120
MOST_MEMORY_BYTES = 2 << 30
LONGEST_BROKER = 60


class ParserFailed(AtlasError):
    """The fault is on Atlas's side: a crash or a timeout."""


class FileAnswers(MessagePart):
    """The keywords of `read_statement`."""

    date_order: DateOrder | None = None
    day: date | None = None
    columns: dict[str, ColumnRole] = Field(default_factory=dict)
    began: Beginning | None = None


class _Exit(IntEnum):
    READ = 0
    REFUSED = 10
    AMBIGUOUS_DATES = 11
    MISSING_DATE = 12
    UNKNOWN_COLUMNS = 13
    UNKNOWN_BEGINNING = 14


async def parse(content: bytes, answers: FileAnswers) -> ReadFile:
    """Raises what `read_statement` does, or ParserFailed."""
    try:
        given = b"\n".join([answers.model_dump_json().encode(), content])
        exit_code, output = await confined.run(__name__, [], given, TIME_LIMIT_SECONDS)
    except OSError as error:  # TimeoutError is one.
        raise ParserFailed(f"The statement parser did not finish ({type(error).__name__}).") from error
    match exit_code:
        case _Exit.READ:
            return ReadFile.model_validate_json(output)
        case _Exit.REFUSED:
            raise StatementError(output.decode())
        case _Exit.AMBIGUOUS_DATES:
            raise AmbiguousDates(output.decode())
        case _Exit.MISSING_DATE:
            raise MissingDate
        case _Exit.UNKNOWN_COLUMNS:
            raise UnknownColumns(ColumnsQuestion.model_validate_json(output))
        case _Exit.UNKNOWN_BEGINNING:
            raise UnknownBeginning(output.decode())
    raise ParserFailed(f"The statement parser stopped with exit code {exit_code}.")


def packed(statement: Statement, file_digest: str = "", *, dates_are_certain: bool = True) -> ReadFile:
    """Ready to store, so that the process which serves traders never handles a large file's trades one by one."""
    trades, closed = statement.trades, closed_trades(statement.trades)
    by_date: defaultdict[date, list[Trade]] = defaultdict(list)
    for trade in trades:
        by_date[(trade.closed_at.astimezone(UTC) if trade.closed_at.tzinfo else trade.closed_at).date()].append(trade)
    overview = Overview(
        broker=clip(statement.broker, LONGEST_BROKER),
        format=statement.format,
        trades=len(closed),
        wins=sum(each.net > 0 for each in closed),
        losses=sum(each.net < 0 for each in closed),
        net=str(statement.total),
        open_positions=len(statement.open_positions),
        first_close=trades[0].closed_at if trades else None,
        last_close=trades[-1].closed_at if trades else None,
        times_have_zone=statement.times_have_zone,
        has_times=any(trade.closed_at.time() != time.min for trade in trades),
        warnings=statement.warnings,
        file_digest=file_digest,
        dates_are_certain=dates_are_certain,
    )
    return ReadFile(overview=overview, bundles=tuple(Bundle.of(day, found) for day, found in by_date.items()))


def _answer(answers: FileAnswers, content: bytes) -> tuple[_Exit, str]:
    from atlas.statements.reader import read_statement

    try:
        statement, digest = read_statement(content, **dict(answers)), hashlib.sha256(content).hexdigest()
        return _Exit.READ, packed(statement, digest, dates_are_certain=answers.date_order is None).model_dump_json()
    except AmbiguousDates as doubt:
        return _Exit.AMBIGUOUS_DATES, doubt.example
    except MissingDate:
        return _Exit.MISSING_DATE, ""
    except UnknownColumns as doubt:
        return _Exit.UNKNOWN_COLUMNS, doubt.question.model_dump_json()
    except UnknownBeginning as doubt:
        return _Exit.UNKNOWN_BEGINNING, doubt.instruments
    except StatementError as error:
        return _Exit.REFUSED, str(error)
    except MemoryError:
        return _Exit.REFUSED, str(too_large(f"{MOST_MEMORY_BYTES >> 30} GB of memory"))


def main() -> int:
    with confined.inside(most_bytes=MOST_MEMORY_BYTES) as answer:
        exit_code, text = _answer(FileAnswers.model_validate_json(sys.stdin.buffer.readline()), sys.stdin.buffer.read())
        answer.write(text)
    return exit_code


if __name__ == "__main__":
    sys.exit(main())
