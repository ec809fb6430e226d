"""Which findings the operator's chat should hear of, and in what words."""

from datetime import timedelta

from atlas.domain.operating.runbook import runbook_link
from atlas.ops.alfred.findings import AlfredReport, Finding, HealthCheck

# A fault that keeps coming back, or keeps spreading, is mentioned no more often than this.
AGAIN_AFTER = timedelta(hours=1)
MOST_NAMED = 5
# What an absent role brings about. One cause is told once.
_EFFECTS_OF_ABSENCE = (
    HealthCheck.WORKER_MISSING,
    HealthCheck.TELEGRAM_UPDATES,
    HealthCheck.WORKFLOW_OVERDUE,
    HealthCheck.INBOX_UNANSWERED,
    HealthCheck.ATTACHMENT_STUCK,
    HealthCheck.OUTBOX_STUCK,
)


def untold(report: AlfredReport) -> list[Finding]:
    """A finding waits for a second round, so nobody is woken for a blip or for what Alfred has just repaired."""
    # The pager has sent the alert that a rejection stands for.
    known = (HealthCheck.MODEL_REJECTED, *(_EFFECTS_OF_ABSENCE if report.finding(HealthCheck.ROLE_ABSENT) else ()))
    return [each for each in report.findings if each.rounds > 1 and each.check not in known and _is_news(each, report)]


def describe(finding: Finding, docs_url: str | None) -> str:
    lines = [" ".join(filter(None, [finding.check.meaning, finding.detail]))]
    if traders := finding.traders:
        others = f" and {len(traders) - MOST_NAMED} more" if len(traders) > MOST_NAMED else ""
        lines.append(f"Traders: {', '.join(traders[:MOST_NAMED])}{others}")
    link = runbook_link(finding.check.alert, docs_url)
    return "\n".join([*lines, f"Since {finding.since:%Y-%m-%d %H:%M} UTC. What to do: {link}"])


def _is_news(finding: Finding, report: AlfredReport) -> bool:
    told = report.told.get(finding.check)
    return told is None or (finding.grew_at > told and report.at - told >= AGAIN_AFTER)
