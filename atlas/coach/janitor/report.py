"""What one run did, and its line in memory/janitor-log.md. It holds counts and kinds, never a trader's words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum

from atlas.coach.janitor.missed_facts import MissedFact
from atlas.coach.janitor.pages import ConversationPage
from atlas.shared.lines import Lines
from atlas.tenants.tenant import TenantTransaction

LOG = "memory/janitor-log.md"
KEPT_RUNS = 60


class JanitorOutcome(StrEnum):
    READ = "read"
    # The answer was cut short after some new facts. The next run goes over the same messages for the rest.
    PARTLY_READ = "partly_read"
    NOTHING_TO_READ = "nothing_to_read"
    NO_MODEL = "no_model"
    # A few last words of the day are not worth a call of their own. The next run reads them.
    KEPT_FOR_NEXT = "kept_for_next"
    # The day's allowance cannot cover the call.
    PUT_OFF = "put_off"
    # The model gave no answer.
    FAILED = "failed"
    # It gave one, but nothing could be made of it.
    UNUSABLE = "unusable"
    PASSED_OVER = "passed_over"


@dataclass(frozen=True)
class JanitorReading:
    outcome: JanitorOutcome
    page: ConversationPage
    findings: tuple[MissedFact, ...] = ()
    left_out: int = 0


@dataclass(frozen=True)
class JanitorReport:
    reading: JanitorReading
    patterns: tuple[MissedFact, ...]
    sound: bool


def write_log(tx: TenantTransaction, report: JanitorReport, lines: Lines, now: datetime) -> None:
    parts = [*_remarks(report, lines)]
    if tx.status.janitor_waiting_since is not None:
        parts.append(lines.say("janitor.log.more"))
    runs = [line for line in tx.documents.text(LOG).splitlines() if line.startswith("- ")]
    runs.append(f"- {now.astimezone(UTC):%Y-%m-%d %H:%M} UTC: {'; '.join(parts)}.")
    tx.documents.write(LOG, "\n".join([lines.say("janitor.log.heading"), "", *runs[-KEPT_RUNS:], ""]))


def _remarks(report: JanitorReport, lines: Lines) -> Iterator[str]:
    reading, say = report.reading, lines.say
    about = {"count": len(reading.page.heard), "day": reading.page.day} if reading.page.passages else {}
    if reading.outcome in (JanitorOutcome.READ, JanitorOutcome.PARTLY_READ):
        yield say("janitor.log.read", **about)
        kinds = Counter(finding.fact.kind for finding in reading.findings)
        added = ", ".join(f"{count} {kind}" for kind, count in kinds.items())
        yield say("janitor.log.added", facts=added) if added else say("janitor.log.nothing_missing")
        if reading.left_out:
            yield say("janitor.log.left_out", count=reading.left_out)
    else:
        outcome = JanitorOutcome.FAILED if reading.outcome is JanitorOutcome.UNUSABLE else reading.outcome
        yield say(f"janitor.log.outcome.{outcome}", **about)
    if report.patterns:
        yield say("janitor.log.patterns", count=len(report.patterns))
    yield say("janitor.log.sound" if report.sound else "janitor.log.repaired")
