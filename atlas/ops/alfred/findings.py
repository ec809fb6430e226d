"""What Alfred looks for, and what he reports. A finding holds a kind, ids and times, and nobody's words."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum


class HealthCheck(StrEnum):
    """Causes come before their effects, so a report is read from the top."""

    DATABASE = "database"
    KEY_STORE = "key_store"
    STORE_AWAY = "store_away"
    TEMPORAL = "temporal"
    ROLE_ABSENT = "role_absent"
    WORKER_MISSING = "worker_missing"
    TELEGRAM_UPDATES = "telegram_updates"
    BOT_MISSING = "bot_missing"
    RELEASE_BROKEN = "release_broken"
    MODEL_REJECTED = "model_rejected"
    MODEL_FAILING = "model_failing"
    CRISIS_REPLY_STUCK = "crisis_reply_stuck"
    OPERATOR_NOT_TOLD = "operator_not_told"
    WORKFLOW_DEAD = "workflow_dead"
    WORKFLOW_OVERDUE = "workflow_overdue"
    INBOX_UNANSWERED = "inbox_unanswered"
    ATTACHMENT_STUCK = "attachment_stuck"
    OUTBOX_STUCK = "outbox_stuck"
    NOTHING_SENT_TODAY = "nothing_sent_today"
    QUIET_FOR_48_HOURS = "quiet_for_48_hours"
    KEY_MISSING = "key_missing"
    RECORD_DAMAGED = "record_damaged"
    RECORD_STALE = "record_stale"
    DAILY_LOG_MISSING = "daily_log_missing"
    JANITOR_LATE = "janitor_late"
    BILLING_STUCK = "billing_stuck"
    WIPE_OVERDUE = "wipe_overdue"
    BACKUP_STALE = "backup_stale"
    CHECKPOINT_UNSAVED = "checkpoint_unsaved"
    NO_COPY = "no_copy"
    BOTS_FILLING = "bots_filling"

    @property
    def meaning(self) -> str:
        return _ABOUT[self][1]

    @property
    def is_a_warning(self) -> bool:
        """Nothing is failing, so Atlas counts as healthy."""
        return self in (HealthCheck.NO_COPY, HealthCheck.BOTS_FILLING)

    @property
    def alert(self) -> str:
        """The Prometheus alert that it raises, which is also its heading in the runbook."""
        return _ABOUT[self][0]


_ABOUT = {
    HealthCheck.DATABASE: ("AtlasDatabaseDown", "The database cannot be used."),
    HealthCheck.KEY_STORE: ("AtlasKeyStoreDown", "The key store or the master key cannot be used."),
    HealthCheck.STORE_AWAY: ("AtlasStoreAway", "The store of archives or of backups cannot be used."),
    HealthCheck.TEMPORAL: ("AtlasTemporalDown", "Temporal does not answer, so nobody is being coached."),
    HealthCheck.ROLE_ABSENT: ("AtlasRoleAbsent", "A role has no running process."),
    HealthCheck.WORKER_MISSING: ("AtlasWorkerMissing", "No worker is taking tasks from one of Temporal's queues."),
    HealthCheck.TELEGRAM_UPDATES: ("AtlasTelegramUpdates", "Messages from Telegram are not reaching Atlas."),
    HealthCheck.BOT_MISSING: ("AtlasBotMissing", "Traders are on a Telegram bot whose token Atlas no longer has."),
    HealthCheck.BOTS_FILLING: ("AtlasBotsFilling", "Every Telegram bot is nearly full, so add another."),
    HealthCheck.RELEASE_BROKEN: (
        "AtlasReleaseBroken",
        "Part of the release that every workspace links to does not load.",
    ),
    HealthCheck.MODEL_REJECTED: (
        "AtlasModelRejected",
        "Claude's provider is refusing calls, so the basic coach is serving.",
    ),
    HealthCheck.MODEL_FAILING: ("AtlasModelFailing", "The model is not answering, so the basic coach is serving."),
    HealthCheck.CRISIS_REPLY_STUCK: (
        "AtlasCrisisReplyStuck",
        "Helplines for a trader in crisis have not been delivered.",
    ),
    HealthCheck.OPERATOR_NOT_TOLD: ("AtlasOperatorNotTold", "A crisis alert has not reached the operator's chat."),
    HealthCheck.WORKFLOW_DEAD: ("AtlasWorkflowsStuck", "A trader has no running workflow."),
    HealthCheck.WORKFLOW_OVERDUE: ("AtlasWorkflowsStuck", "A trader's workflow has missed its wake-up."),
    HealthCheck.INBOX_UNANSWERED: ("AtlasInboxUnanswered", "A trader's message is still waiting for its answer."),
    HealthCheck.ATTACHMENT_STUCK: ("AtlasInboxUnanswered", "A voice note or a file is still waiting to be read."),
    HealthCheck.OUTBOX_STUCK: ("AtlasOutboxStuck", "A message is written but has not left for Telegram."),
    HealthCheck.NOTHING_SENT_TODAY: (
        "AtlasTradersNotReached",
        "A trading day's message was lost, and none has gone out.",
    ),
    HealthCheck.QUIET_FOR_48_HOURS: (
        "AtlasTradersNotReached",
        "Nothing was sent for 48 hours, and no rule explains it.",
    ),
    HealthCheck.KEY_MISSING: (
        "AtlasKeyMissing",
        "A trader's key is gone or does not open, though they were not wiped.",
    ),
    HealthCheck.RECORD_DAMAGED: ("AtlasRecordDamaged", "A trader's record or USER.md cannot be read."),
    HealthCheck.RECORD_STALE: ("AtlasRecordDamaged", "A trader's day has ended, and their record does not show it."),
    HealthCheck.DAILY_LOG_MISSING: ("AtlasRecordDamaged", "A finished trading day has no daily log."),
    HealthCheck.JANITOR_LATE: ("AtlasJanitorLate", "The janitor has not been round for 24 hours."),
    HealthCheck.BILLING_STUCK: (
        "AtlasBillingStuck",
        "A subscription's next step is overdue, or Stripe does not answer.",
    ),
    HealthCheck.WIPE_OVERDUE: ("AtlasWipeOverdue", "A trader's data should have been erased by now."),
    HealthCheck.BACKUP_STALE: ("AtlasBackupStale", "The daily backups have stopped."),
    HealthCheck.CHECKPOINT_UNSAVED: (
        "AtlasRestoreAtRisk",
        "A change that a restore must not undo is not beside the keys.",
    ),
    HealthCheck.NO_COPY: ("AtlasRestoreAtRisk", "Traders' records have no sound copy on another disk."),
}


class AlfredRepair(StrEnum):
    WORKFLOW_FLAGGED = "workflow_flagged"
    SNAPSHOT_REBUILT = "snapshot_rebuilt"
    MODEL_ALERT_CLEARED = "model_alert_cleared"


@dataclass(frozen=True)
class Sighting:
    """One check that failed in one round."""

    check: HealthCheck
    traders: tuple[str, ...] = ()
    detail: str = ""


@dataclass(frozen=True)
class Finding:
    check: HealthCheck
    since: datetime
    grew_at: datetime
    """When it last spread to another trader."""
    rounds: int = 1
    traders: tuple[str, ...] = ()
    detail: str = ""


@dataclass(frozen=True)
class AlfredReport:
    at: datetime
    findings: tuple[Finding, ...]
    repairs: Mapping[AlfredRepair, int] = field(default_factory=dict)
    told: Mapping[HealthCheck, datetime] = field(default_factory=dict)
    """When the operator's chat last heard of each check."""
    sampled: int = 0
    """How far the rotating sample of records has come."""

    @property
    def healthy(self) -> bool:
        return all(finding.check.is_a_warning for finding in self.findings)

    def finding(self, check: HealthCheck) -> Finding | None:
        return next((finding for finding in self.findings if finding.check is check), None)


def among(check: HealthCheck, traders: Collection[str], detail: str = "") -> list[Sighting]:
    """A sighting, if there is anyone that it concerns."""
    return [Sighting(check, tuple(sorted(set(traders))), detail)] if traders else []


def followed_up(sightings: Collection[Sighting], last: AlfredReport | None, now: datetime) -> tuple[Finding, ...]:
    """This round's findings. One that was there in the last round keeps its age."""
    findings = []
    for seen in sorted(sightings, key=lambda sighting: list(HealthCheck).index(sighting.check)):
        before = (last and last.finding(seen.check)) or Finding(seen.check, now, now, rounds=0)
        grew_at = before.grew_at if set(seen.traders) <= set(before.traders) else now
        findings.append(Finding(seen.check, before.since, grew_at, before.rounds + 1, seen.traders, seen.detail))
    return tuple(findings)
