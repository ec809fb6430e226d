"""Takes a trader back to before onboarding. Their seat, spending, statements and any safety hold stay."""

from atlas.memory.erasure.choice import AllLines
from atlas.memory.erasure.last_steps import blank, drop_copies
from atlas.tenants.db.tables.core import days, wakeups
from atlas.tenants.db.tables.memory import vectors
from atlas.tenants.records.documents import NEWCOMER, DocumentKind
from atlas.tenants.records.erasures import Erasure, log_erasure
from atlas.tenants.tenant import TenantTransaction


def restart_record(tx: TenantTransaction, erasure: Erasure) -> None:
    """In one transaction, since only a sample trader can ask for it."""
    log_erasure(tx, erasure)
    status, documents, talk = tx.status, tx.documents, AllLines.of(tx)
    blank(tx, [*talk.messages, *talk.exchange], erasure.at)
    tx.scope.delete(vectors)
    tx.journal.erase([entry.id for entry in tx.journal.entries()] + [each for each, *_ in tx.journal.newer_sources()])
    for file in documents.files(DocumentKind.FILE, DocumentKind.LOG_NOTES):
        documents.drop_file(file.path)
    documents.set_identity(documents.identity().model_copy(update={"name": NEWCOMER}))
    # These were planned by hours that are no longer theirs.
    tx.scope.delete(wakeups)
    tx.scope.delete(days)
    status.restart_onboarding()
    drop_copies(tx)
