"""A tenant's sealed documents: who they are, their workspace files, and the record's snapshot.

The three that every turn needs are stored twice. A read gives the spare in place of a damaged one, and passes over a
damaged note; `repair` makes that lasting. A spare is the last good text saved, never an older one, so it holds nothing
that has been erased.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from enum import StrEnum
from typing import TypeVar

import sqlalchemy as sa
from pydantic import ValidationError

from atlas.domain.user_md.document import ProfileError, parse_user_md, read_fields
from atlas.domain.user_md.profile import Profile
from atlas.domain.value import Value
from atlas.policy.access import Area, area_of
from atlas.tenants.db.scope import Row, Scope
from atlas.tenants.db.tables.core import documents, name_keys
from atlas.tenants.keys.cipher import Unreadable
from atlas.tenants.records.stored_json import read_stored, rewritten
from atlas.tenants.repair.lost_user_md import rebuilt_form

USER_MD = "USER.md"
PROFILE_MD = "PROFILE.md"
NEWCOMER = "Newcomer"
_STAMP_BYTES = 24
_IDENTITY = ""
_SPARED_FILES = (USER_MD, PROFILE_MD)


class DocumentKind(StrEnum):
    IDENTITY = "identity"
    FILE = "file"
    # Kept apart from files so that a year of them does not count against the limit on files.
    LOG_NOTES = "log_notes"
    SNAPSHOT = "snapshot"
    SPARE = "spare"
    ERASURE = "erasure"
    FEED = "feed"


class DocumentRepair(StrEnum):
    FROM_SPARE = "from_spare"
    REBUILT = "rebuilt"
    LOST = "lost"


class Identity(Value):
    name: str
    telegram_chat: int | None = None
    browser_zone: str | None = None
    device_language: str | None = None
    checkout_name: str | None = None
    """Kept when onboarding settles on what to call them, since it is the name that they write to support under."""

    @property
    def names(self) -> str:
        return f"{self.name} {self.checkout_name or ''}"


class NoteLine(Value):
    """Each line keeps the ids of the messages that it came from, so that erasing a message can find it."""

    text: str
    sources: tuple[int, ...] = ()


class File(Value):
    path: str
    lines: tuple[NoteLine, ...]

    @property
    def text(self) -> str:
        return "\n".join([line.text for line in self.lines])


Document = TypeVar("Document", bound=Value)


class Documents:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        # Not `cached_property`: on Python 3.11 that has one lock for all instances, and these wait for the database.
        self._user_md: str | None = None
        self._profile: Profile | None = None
        self._digests: dict[str, str] = {}
        self._damaged_rows: list[Row] = []
        self._stand_ins: dict[str, DocumentRepair] = {}

    def get(self, kind: DocumentKind, name: str = "") -> bytes | None:
        row = self._scope.find(documents, **self._key(kind, name))
        return None if row is None else self._open(row)

    def value(self, model: type[Document], kind: DocumentKind, name: str) -> Document | None:
        """For one that turn after turn reads. Raises Unreadable or ValidationError if it is damaged."""
        row = self._scope.find(documents, **self._key(kind, name))
        if row is None:
            return None
        return self._scope.cipher.opened.once(
            f"{kind}/{name}", row.sealed, lambda: model.model_validate_json(self._open(row))
        )

    def read_ahead(self, *wanted: tuple[DocumentKind, str]) -> None:
        self._scope.find_ahead(documents, [self._key(kind, name) for kind, name in wanted])

    def every(self, kind: DocumentKind) -> list[bytes]:
        return [self._open(row) for row in self._scope.rows(self._scope.select(documents, documents.c.kind == kind))]

    def put(self, kind: DocumentKind, content: bytes, name: str = "") -> None:
        key = self._key(kind, name)
        sealed = self._scope.cipher.seal(content, f"documents/{kind}/{key['name']}")
        if not self._scope.change(documents, key, sealed=sealed):
            self._scope.insert(documents, **key, sealed=sealed)

    def put_value(self, kind: DocumentKind, value: Value, name: str = "") -> None:
        """Keeps the fields that a newer release gave the one that it replaces."""
        content = value.model_dump_json(exclude_defaults=True).encode()
        with suppress(Unreadable, ValidationError):
            if stored := self.get(kind, name):
                before = read_stored(type(value), stored)
                if stored != before.model_dump_json(exclude_defaults=True).encode():
                    content = rewritten(stored, before, value)
        self.put(kind, content, name)

    def drop_all(self, kind: DocumentKind) -> None:
        self._scope.delete(documents, documents.c.kind == kind)
        for path in _SPARED_FILES if kind is DocumentKind.FILE else ():
            self.drop_file(path)

    def identity(self) -> Identity:
        if identity := self._sound(Identity, DocumentKind.IDENTITY, _IDENTITY) or self._spare(Identity, _IDENTITY):
            return identity
        self._stand_ins[_IDENTITY] = DocumentRepair.REBUILT
        form = self._sound(File, DocumentKind.FILE, USER_MD)
        return Identity(
            name=str(read_fields(form.text).get("name", NEWCOMER)) if form and self._parses(form) else NEWCOMER
        )

    def set_identity(self, identity: Identity) -> None:
        before = self._sound(Identity, DocumentKind.IDENTITY, _IDENTITY)
        if before is None or before.names != identity.names:
            # `listing.catch_up` makes them anew. A tenant's own handle does not hold the key that they are hashed with.
            self._scope.delete(name_keys)
        for kind in (DocumentKind.IDENTITY, DocumentKind.SPARE):
            self.put_value(kind, identity, _IDENTITY)
        self._scope.status.link_telegram(linked=identity.telegram_chat is not None)

    def file(self, path: str) -> File | None:
        damaged_before = len(self._damaged_rows)
        file = self._sound(File, _kind_of(path), path)
        if path == USER_MD and self._scope.status.onboarded:
            return file if file and self._parses(file) else self._form_in_place_of(file)
        if path in _SPARED_FILES and len(self._damaged_rows) > damaged_before:
            self._stand_ins[path] = DocumentRepair.LOST
            return self._spare(File, path)
        return file

    def text(self, path: str) -> str:
        file = self.file(path)
        return "" if file is None else file.text

    def files(self, *kinds: DocumentKind) -> list[File]:
        rows = self._scope.rows(self._scope.select(documents, documents.c.kind.in_(kinds)))
        files = [file for file in self._sound_files(rows) if file.path not in _SPARED_FILES]
        files += filter(None, map(self.file, _SPARED_FILES if DocumentKind.FILE in kinds else ()))
        return sorted(files, key=lambda file: file.path)

    def files_changed(self, stamps: dict[str, bytes]) -> list[File]:
        """Those saved since `stamps` was last passed here, which brings it up to date. A new save has a new nonce."""
        stored = self._scope.select(documents, documents.c.kind.in_((DocumentKind.FILE, DocumentKind.LOG_NOTES)))
        stamp = sa.func.substr(documents.c.sealed, 1, _STAMP_BYTES, type_=sa.LargeBinary)
        current = {
            name: bytes(head) for name, head in self._scope.rows(stored.with_only_columns(documents.c.name, stamp))
        }
        changed = [name for name, head in current.items() if stamps.get(name) != head]
        rows = self._scope.rows(stored.where(documents.c.name.in_(changed)) if stamps else stored) if changed else []
        stamps.update(current)
        return sorted(self._sound_files(rows), key=lambda file: file.path)

    def drop_file(self, path: str) -> None:
        name = self._key(DocumentKind.FILE, path)["name"]
        self._scope.delete(
            documents, documents.c.kind.in_((_kind_of(path), DocumentKind.SPARE)), documents.c.name == name
        )
        if path == USER_MD:
            self._scope.status.note_pause(None)
        self._note_changed(path)

    def write(self, path: str, text: str, sources: Sequence[int] = ()) -> None:
        before = self._sound(File, _kind_of(path), path)
        if path in _SPARED_FILES:
            before = before or self._sound(File, DocumentKind.SPARE, path)
        known = {line.text: line for line in before.lines} if before else {}
        lines = (known.get(line) or NoteLine(text=line, sources=tuple(sources)) for line in text.split("\n"))
        self.save(File(path=path, lines=tuple(lines)))

    def save(self, file: File) -> None:
        self.put_value(_kind_of(file.path), file, file.path)
        if file.path in _SPARED_FILES and self._is_good(file):
            self.put_value(DocumentKind.SPARE, file, file.path)
        if file.path == USER_MD and self._parses(file):
            self._scope.status.note_pause(pause_end(self._parsed(file.text)))
        self._note_changed(file.path)

    @property
    def met_damage(self) -> bool:
        """Whether any read in this transaction has."""
        return bool(self._damaged_rows or self._stand_ins)

    def lacks_a_spare(self) -> bool:
        return any(self._sound(type(each), DocumentKind.SPARE, name) != each for name, each in self._spared().items())

    def repair(self) -> dict[str, DocumentRepair]:
        """Stores what reads give in place of a damaged document, and says what became of each. Only the spared ones are
        named, since a note's name may hold the trader's words. A damaged note is dropped once a read has met it."""
        met, self._stand_ins = self._stand_ins, {}
        for name, document in self._spared().items():
            if name in self._stand_ins or self._sound(type(document), DocumentKind.SPARE, name) != document:
                if isinstance(document, Identity):
                    self.set_identity(document)
                else:
                    self.save(document)
        # One that was met earlier in the transaction may have been written over since.
        repairs = {name or "identity": how for name, how in (met | self._stand_ins).items()}
        for row in self._damaged_rows:
            same = (documents.c[column] == getattr(row, column) for column in ("kind", "name", "sealed"))
            if self._scope.delete(documents, *same):
                repairs["others"] = DocumentRepair.LOST
        self._damaged_rows, self._stand_ins = [], {}
        return repairs

    def _spared(self) -> dict[str, Identity | File]:
        files = {path: file for path in _SPARED_FILES if (file := self.file(path))}
        return {_IDENTITY: self.identity(), **files}

    def _spare(self, model: type[Document], name: str) -> Document | None:
        spare = self._sound(model, DocumentKind.SPARE, name)
        if spare is None or (isinstance(spare, File) and not self._is_good(spare)):
            return None
        self._stand_ins[name] = DocumentRepair.FROM_SPARE
        return spare

    def _form_in_place_of(self, damaged: File | None) -> File:
        if spare := self._spare(File, USER_MD):
            return spare
        self._stand_ins[USER_MD] = DocumentRepair.REBUILT
        identity, remains = self.identity(), damaged or self._sound(File, DocumentKind.SPARE, USER_MD)
        text = rebuilt_form(self._scope, remains.text if remains else "", identity.name, identity.browser_zone)
        # Lines are rewritten, so each may have come from any message that the damaged form came from.
        sources = tuple(sorted({source for line in (remains.lines if remains else ()) for source in line.sources}))
        return File(path=USER_MD, lines=tuple(NoteLine(text=line, sources=sources) for line in text.split("\n")))

    def _is_good(self, file: File) -> bool:
        return file.path != USER_MD or not self._scope.status.onboarded or self._parses(file)

    def _sound(self, model: type[Document], kind: DocumentKind, name: str) -> Document | None:
        if name in (_IDENTITY, *_SPARED_FILES):
            with suppress(Unreadable, ValidationError):
                return self.value(model, kind, name)
        row = self._scope.find(documents, **self._key(kind, name))
        return None if row is None else self._parsed_row(model, row)

    def _sound_files(self, rows: Sequence[Row]) -> list[File]:
        return [file for row in rows if (file := self._parsed_row(File, row))]

    def _parsed_row(self, model: type[Document], row: Row) -> Document | None:
        try:
            return read_stored(model, self._open(row))
        except (Unreadable, ValidationError):
            self._damaged_rows.append(row)
            return None

    def _note_changed(self, path: str) -> None:
        if path == USER_MD:
            self._user_md = self._profile = None

    @property
    def user_md(self) -> str:
        if self._user_md is None:
            self._user_md = self.text(USER_MD)
        return self._user_md

    @property
    def profile(self) -> Profile | None:
        """None while onboarding has not filled the required fields. A finished form is validated on every edit."""
        try:
            self._profile = self._profile or self._parsed(self.user_md)
        except ProfileError:
            if self._scope.status.onboarded:
                raise
        return self._profile

    def _parsed(self, form: str) -> Profile:
        return self._scope.cipher.opened.once("profile", form, lambda: parse_user_md(form))

    def _parses(self, form: File) -> bool:
        try:
            self._parsed(form.text)
        except ProfileError:
            return False
        return True

    def _key(self, kind: DocumentKind, name: str) -> dict[str, str]:
        # The model chooses file names, so a name may hold the trader's words.
        if name not in self._digests:
            self._digests[name] = self._scope.cipher.digest(name)
        return {"kind": kind, "name": self._digests[name]}

    def _open(self, row: Row) -> bytes:
        return self._scope.cipher.open(row.sealed, f"documents/{row.kind}/{row.name}")


def pause_end(profile: Profile) -> date | None:
    return date.max if isinstance(profile.paused_until, str) else profile.paused_until


def _kind_of(path: str) -> DocumentKind:
    return DocumentKind.LOG_NOTES if path not in _SPARED_FILES and area_of(path) is Area.LOG else DocumentKind.FILE
