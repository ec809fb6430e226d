"""Links to the runbook, for whoever is told of a fault."""


def runbook_link(alert: str, docs_url: str | None = None) -> str:
    """With no address, its path in the source: a made-up site could be registered by somebody else."""
    return f"{docs_url or 'docs'}/runbook.md#{alert.lower()}"
