"""A folder that `atlas tenant export` wrote, or a trader's /export, unpacked."""

import zlib
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Annotated, TypeVar

from pydantic import AwareDatetime, BaseModel, Field

from atlas.domain.journal.facts import Author, Entry, Fact
from atlas.domain.messages import CoachMessage, Message, Role, TraderMessage
from atlas.domain.trading.fills import StoredFill
from atlas.domain.trading.statement_imports import Bundle, FileClock, trades_in
from atlas.domain.user_md.document import MAX_BYTES, read_fields
from atlas.memory.moving_in.folder import LARGEST_FOLDER, Folder
from atlas.memory.moving_in.imported_record import ImportedRecord
from atlas.memory.moving_in.json_text import CannotImport, objects, parsed
from atlas.policy.access import Area, area_of
from atlas.statements.live.reading import BadFill, read_fill
from atlas.tenants.leaving import export
from atlas.tenants.leaving.export_text import as_text, as_written
from atlas.tenants.records.documents import USER_MD, File, NoteLine
from atlas.tenants.records.history import Utterance

Parsed = TypeVar("Parsed", bound=BaseModel)
Id = Annotated[int, Field(ge=1, le=10**9 - 1)]

_STORED = (Area.FORM, Area.PORTRAIT, Area.LOG, Area.JANITOR_LOG, Area.NOTE)
_LARGEST_BUNDLE = 32 * 2**20


class _ExportStamp(BaseModel):
    """All that a manifest of any format is sure to hold."""

    format: Annotated[int, Field(ge=1)]


class _MessageHead(BaseModel):
    id: Id
    at: AwareDatetime
    day: date
    role: Role


class _EntryLine(BaseModel):
    id: Id
    at: AwareDatetime
    day: date
    author: Author
    sources: tuple[int, ...] = ()
    fact: Fact = Field(discriminator="kind")


class _HistoryLine(Utterance):
    ref: str | int = Field(validation_alias="id")
    day: date


def is_export(folder: Folder) -> bool:
    return folder.text(export.MANIFEST) is not None


def read_export(folder: Folder) -> ImportedRecord:
    manifest = _manifest(folder)
    messages = sorted(_messages(folder), key=lambda message: message.id)
    entries = [Entry(**dict(line)) for line in _each(folder, export.JOURNAL, _EntryLine)]
    statements = [
        (each.record, each.bundles) for each in _each(folder, export.STATEMENTS, export.ExportedStatement, False)
    ]
    _check_bundles([bundle for _, bundles in statements for bundle in bundles])
    ids = [*(message.id for message in messages), *(entry.id for entry in entries)]
    if len(set(ids)) < len(ids) or len({record.id for record, _ in statements}) < len(statements):
        raise CannotImport(f"{folder.path} gives one id to two lines; export it again")
    if (len(messages), len(entries)) != (manifest.messages, manifest.entries):
        folder.warnings.append(f"{export.CONVERSATION} or {export.JOURNAL} has gained or lost lines since the export.")
    files = {file.path: _as_it_stands(folder, file) for file in _each(folder, export.FILES, File)}
    if manifest.onboarded and USER_MD not in files:
        raise CannotImport(f"{export.FILES} has no {USER_MD}; export it again")
    return ImportedRecord(
        name=manifest.name,
        user_md=files[USER_MD].text if manifest.onboarded else None,
        files=list(files.values()),
        warnings=folder.warnings,
        entries=entries,
        messages=messages,
        history=[
            (line.day, Utterance.model_validate(line.model_dump()))
            for line in _each(folder, export.HISTORY, _HistoryLine, False)
        ],
        statements=statements,
        fills=list(_fills(folder)),
        # Sources may name messages that were never delivered, so ids go on from where they were.
        last_id=max([manifest.last_id, *ids]),
        minor=manifest.minor,
        hold_since=manifest.hold_since,
    )


def _manifest(folder: Folder) -> export.ExportManifest:
    if (stamp := next(_each(folder, export.MANIFEST, _ExportStamp), None)) is None:
        raise CannotImport(f"{export.MANIFEST} is empty; export it again")
    if stamp.format > export.FORMAT:
        raise CannotImport(f"This export is in format {stamp.format}, from a newer Atlas. Upgrade Atlas to take it in")
    return next(_each(folder, export.MANIFEST, export.ExportManifest))


def _lines(folder: Folder, name: str, required: bool = True) -> Iterator[tuple[str, dict[str, object]]]:
    if (text := folder.text(name, LARGEST_FOLDER)) is None and required:
        raise CannotImport(f"{folder.path} is an export without its {name}")
    return ((f"{name}, line {number}", fields) for number, fields in objects(name, text or ""))


def _each(folder: Folder, name: str, kind: type[Parsed], required: bool = True) -> Iterator[Parsed]:
    return (parsed(kind, fields, where) for where, fields in _lines(folder, name, required))


def _messages(folder: Folder) -> Iterator[Message]:
    for where, fields in _lines(folder, export.CONVERSATION):
        head = parsed(_MessageHead, fields, where)
        body = parsed(TraderMessage, fields, where) if head.role is Role.TRADER else parsed(CoachMessage, fields, where)
        yield Message(head.id, head.at, head.day, body)


def _fills(folder: Folder) -> Iterator[StoredFill]:
    for where, fields in _lines(folder, export.FILLS, False):
        stored = parsed(StoredFill, fields, where)
        try:
            yield stored.model_copy(update={"fill": read_fill(dict(stored.fill), stored.fill.at)})
        except BadFill as bad:
            raise CannotImport(f"{where}: {bad}".removesuffix(".")) from None


def _as_it_stands(folder: Folder, file: File) -> File:
    """A readable copy that was edited since is the one that counts, unless it is a log's, which is a projection."""
    if (area := area_of(file.path)) not in _STORED:
        raise CannotImport(f"{export.FILES} names {file.path[:80]!r}, which is no file of a trader's")
    text = None if area is Area.LOG else folder.text(file.path, MAX_BYTES if area is Area.FORM else LARGEST_FOLDER)
    # Release 0.1.0 wrote the readable copy with nothing escaped.
    if text is None or text.splitlines() in (file.text.splitlines(), as_text(file.path, file.text).splitlines()):
        return file
    known = {shown: line for line in file.lines for shown in (line.text, as_text(file.path, line.text))}
    lines = (known.get(each) or NoteLine(text=as_written(each)) for each in text.split("\n"))
    edited = File(path=file.path, lines=tuple(lines))
    if area is Area.FORM:
        read_fields(edited.text)
    return edited


def _check_bundles(bundles: Sequence[Bundle]) -> None:
    for bundle in bundles:
        try:
            unpacking = zlib.decompressobj()
            unpacking.decompress(bundle.packed, _LARGEST_BUNDLE)
            if not unpacking.eof:
                raise ValueError("too large")
            trades_in(bundle.packed, FileClock())
        except (zlib.error, ValueError, TypeError, ArithmeticError):
            raise CannotImport(f"{export.STATEMENTS}: the trades of {bundle.day} are damaged") from None
