"""Structured logs on standard error. An exception shows its type and stack; its text might quote a trader."""

import logging
import sys
import traceback
from contextlib import suppress

import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

_QUIET = ("alembic", "uvicorn", "temporalio", "asyncio", "botocore", "stripe", "urllib3", "httpx", "httpcore", "PIL")


def configure_logs(level: str) -> None:
    common: list[Processor] = [structlog.stdlib.add_log_level, structlog.processors.TimeStamper(fmt="iso"), _stack_only]
    person = sys.stderr.isatty()
    renderer = structlog.dev.ConsoleRenderer() if person else structlog.processors.JSONRenderer()
    handler = _StandardError()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[structlog.stdlib.add_logger_name, _first_line_only, *common],
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, renderer],
        )
    )
    logging.basicConfig(handlers=[handler], level=level.upper(), force=True)
    for name in _QUIET:
        logging.getLogger(name).setLevel(logging.WARNING)
    # The sanitiser has logged each failed activity already.
    logging.getLogger("temporalio.activity").setLevel(logging.ERROR)
    structlog.configure(
        processors=[structlog.stdlib.filter_by_level, *common, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.stdlib.BoundLogger,
    )


class _StandardError(logging.Handler):
    """Looks the stream up at each line, since a progress bar replaces it while it is drawn."""

    def emit(self, record: logging.LogRecord) -> None:
        # A log on a full disk loses the line. Raising would end whatever was logging, and the process with it.
        with suppress(OSError):
            sys.stderr.write(self.format(record) + "\n")


def _first_line_only(_logger: WrappedLogger, _method: str, event: EventDict) -> EventDict:
    """Libraries put an object's repr, exception text and all, on the lines after their own message."""
    event["event"] = str(event["event"]).partition("\n")[0]
    return event


def _stack_only(_logger: WrappedLogger, _method: str, event: EventDict) -> EventDict:
    info = event.pop("exc_info", None)
    error = info if isinstance(info, BaseException) else (info if isinstance(info, tuple) else sys.exc_info())[1]
    if info and error is not None:
        event["error"] = type(error).__name__
        event["stack"] = [
            f"{frame.filename}:{frame.lineno} {frame.name}" for frame in traceback.extract_tb(error.__traceback__)
        ]
    return event
