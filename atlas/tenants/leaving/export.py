"""Everything held about a trader, in readable form: their workspace, their conversation and their journal."""

import json
import os
from collections.abc import Mapping
from datetime import UTC, date
from pathlib import Path
from typing import Annotated

from pydantic import AwareDatetime, Field

from atlas.domain.errors import AtlasError
from atlas.domain.journal.facts import Entry
from atlas.domain.messages import Message, MessagePart
from atlas.domain.trading.statement_imports import Bundle, Import
from atlas.policy.access import Actor, Area, area_of
from atlas.shared.release import PERSONA_FILES, Release
from atlas.tenants.db.inventory import ZIP_NAME, tenant_tables
from atlas.tenants.db.tables.core import Reach, name_keys, routes
from atlas.tenants.feeds.connections import exported_feeds
from atlas.tenants.feeds.fills import Fills
from atlas.tenants.leaving.export_text import as_text, readable_conversation
from atlas.tenants.records.documents import DocumentKind
from atlas.tenants.records.history import History, Imported
from atlas.tenants.records.subscriptions import account_of
from atlas.tenants.records.trades import Trades
from atlas.tenants.records.workspace import Workspace
from atlas.tenants.tenant import TenantTransaction

FORMAT = 1
MANIFEST = "export.json"
CONVERSATION = "conversation.jsonl"
JOURNAL = "journal.jsonl"
HISTORY = "history.jsonl"
FILLS = "fills.jsonl"
RECORDS_FOLDER = "records"
# The two below hold what the readable files leave out, and an import needs.
FILES = "files.jsonl"
STATEMENTS = "statements.jsonl"
SHARED_FOLDER = "shared"


class ExportManifest(MessagePart):
    format: int
    name: str
    onboarded: bool
    release: str
    messages: int
    entries: int
    last_id: Annotated[int, Field(ge=0, lt=10**9)]
    minor: bool = False
    hold_since: AwareDatetime | None = None


class ExportedStatement(MessagePart):
    record: Import
    bundles: tuple[Bundle, ...]


def exported_files(tx: TenantTransaction, release: Release, today: date) -> dict[str, str]:
    """The trader's own files, without the shared text."""
    profile, name = tx.documents.profile, tx.documents.identity().name
    messages, entries = tx.conversation.after(0), tx.journal.entries()
    status = tx.status.model_dump(include={"onboarded", "last_id", "minor", "hold_since"})
    counts = {"messages": len(messages), "entries": len(entries)}
    manifest = ExportManifest.model_validate(
        {"format": FORMAT, "name": name, "release": release.id, **counts, **status}
    )
    stored = tx.documents.files(DocumentKind.FILE, DocumentKind.LOG_NOTES)
    if_any = {HISTORY: "".join(map(_history_line, History(tx.scope).after(0))), STATEMENTS: _statements(tx)}
    if_any[FILLS] = "".join(f"{each.model_dump_json(exclude_defaults=True)}\n" for each in Fills(tx.scope).every())
    files = {
        **Workspace(release, Actor.OPERATOR, today).every_file(tx, stored, entries),
        "conversation.md": readable_conversation(messages, name, profile.zone if profile else UTC),
        CONVERSATION: "".join(map(_message_line, messages)),
        JOURNAL: "".join(map(_entry_line, entries)),
        FILES: "".join(_line(file.model_dump(exclude_defaults=True)) for file in stored),
        **{path: text for path, text in if_any.items() if text},
        **Trades(tx.scope).exported(profile),
        **_record_files(tx),
        MANIFEST: manifest.model_dump_json(indent=2) + "\n",
    }
    return {path: as_text(path, content) for path, content in files.items()}


def write_export(folder: Path, files: Mapping[str, str], release: Release) -> None:
    """The shared text is copied in once and linked to, so the export stands by itself wherever it is moved."""
    shared = {f"{SHARED_FOLDER}/{path}": text for path, text in release.files.items() if area_of(path) is Area.SHARED}
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise AtlasError(f"{folder} is not empty. Give a new or empty folder, so that nothing is overwritten.")
        for path, text in {**files, **shared}.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            with open(folder / path, "w", encoding="utf-8", newline="", opener=_private) as file:
                file.write(text)
        for name in (*PERSONA_FILES, "knowledge"):
            (folder / name).symlink_to(f"{SHARED_FOLDER}/{name}")
    except OSError as error:
        raise AtlasError(f"The export could not be written to {folder}: {error.strerror}.") from error


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _message_line(message: Message) -> str:
    head = {"id": message.id, "at": message.at.isoformat(), "day": str(message.day), "role": message.role}
    body = message.body.model_dump(mode="json", exclude_defaults=True)
    # An export inside an export would double in size each time.
    if body.get("attachment", {}).get("name") == ZIP_NAME:
        del body["attachment"]
    return _line(head | body)


def _entry_line(entry: Entry) -> str:
    head = {"id": entry.id, "at": entry.at.isoformat(), "day": str(entry.day), "author": entry.author}
    return _line(head | {"sources": entry.sources, "fact": entry.fact.model_dump(mode="json", exclude_none=True)})


def _history_line(line: Imported) -> str:
    """As `atlas memory import` reads it."""
    said = line.said.model_dump(mode="json", exclude_none=True, exclude={"ref"})
    return _line({"id": line.said.ref, "day": str(line.day), **said})


def _statements(tx: TenantTransaction) -> str:
    trades = Trades(tx.scope)
    held = (
        ExportedStatement(record=each, bundles=tuple(trades.bundles(each.id))) for each in reversed(trades.imports())
    )
    return "".join(f"{each.model_dump_json()}\n" for each in held)


def _line(record: Mapping[str, object]) -> str:
    return json.dumps(record, ensure_ascii=False) + "\n"


def _record_files(tx: TenantTransaction) -> dict[str, str]:
    """What is held beside the trader's words: their account, and every row of ids, times and amounts."""
    account = {
        **tx.documents.identity().model_dump(mode="json"),
        "stripe": account_of(tx).model_dump(mode="json"),
        "standing": tx.status.model_dump(mode="json"),
    }
    files = {f"{RECORDS_FOLDER}/account.json": json.dumps(account, indent=2, ensure_ascii=False) + "\n"}
    if feeds := exported_feeds(tx):
        files[f"{RECORDS_FOLDER}/feeds.json"] = json.dumps(feeds, indent=2, ensure_ascii=False) + "\n"
    for table in tenant_tables():
        if table.info["reach"] is Reach.FLEET and table not in (routes, name_keys):
            rows = tx.scope.rows(tx.scope.select(table).order_by(*table.primary_key))
            if lines := "".join(json.dumps(row._asdict(), default=str) + "\n" for row in rows):
                files[f"{RECORDS_FOLDER}/{table.name}.jsonl"] = lines
    return files
