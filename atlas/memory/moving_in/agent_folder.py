"""A folder that a file-based agent kept: USER.md, memory/user-state.json, and logs by day, week and month."""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import PurePosixPath

from atlas.domain.user_md.document import MAX_BYTES, parse_user_md
from atlas.memory.moving_in.balance import facts_of
from atlas.memory.moving_in.folder import Folder
from atlas.memory.moving_in.imported_record import ImportedRecord
from atlas.memory.moving_in.json_text import CannotImport, objects, parsed
from atlas.memory.moving_in.old_state import OldState
from atlas.memory.search.results import daily_path, day_of_log
from atlas.policy.access import Area, area_of
from atlas.policy.day import rhythm
from atlas.tenants.records.documents import PROFILE_MD, USER_MD, File, NoteLine
from atlas.tenants.records.workspace import STATE_FILE

LARGEST_STATE = 16 * 2**20
LEFT_OVER = "memory/moved-in.md"
_LOG_FOLDERS = {"daily": r"\d{4}-\d\d-\d\d", "weekly": r"\d{4}-W\d\d", "monthly": r"\d{4}-\d\d"}


def read_agent_folder(folder: Folder, now: datetime) -> ImportedRecord:
    if (user_md := folder.text(USER_MD, MAX_BYTES)) is None:
        raise CannotImport(f"{folder.path} has no {USER_MD}; give the agent's own folder, or one that Atlas exported")
    profile = parse_user_md(user_md)
    texts: dict[str, str] = {}
    for path, text in _notes(folder):
        texts[path] = f"{texts[path]}\n\n{text}" if texts.get(path, text) != text else text
    state = _state(folder)
    if unread := list(state.unread()) if state else []:
        lines = (f"- {name}: {json.dumps(value, ensure_ascii=False)}" for name, value in unread)
        texts[LEFT_OVER] = "\n".join([texts.get(LEFT_OVER, f"# {STATE_FILE}"), "", *lines])
        folder.warnings.append(f"The record has no place for {len(unread)} of {STATE_FILE}'s fields: see {LEFT_OVER}.")
    logged = [day for path in texts if (day := day_of_log(path)) and path == daily_path(day)]
    # Their day may have turned before or after the calendar's.
    today = max(rhythm.day_at(profile, now), now.astimezone(profile.zone).date())
    return ImportedRecord(
        name=profile.name,
        user_md=user_md,
        files=[
            File(path=path, lines=tuple(NoteLine(text=each) for each in text.split("\n")))
            for path, text in texts.items()
        ],
        warnings=folder.warnings,
        facts=facts_of(state, logged, today) if state else (),
    )


def _state(folder: Folder) -> OldState | None:
    text = folder.text(STATE_FILE, LARGEST_STATE) or folder.text(PurePosixPath(STATE_FILE).name, LARGEST_STATE)
    found = list(objects(STATE_FILE, text or ""))
    if len(found) > 1:
        raise CannotImport(f"{STATE_FILE}, line {found[1][0]}: a second object starts here, and there should be one")
    if not found:
        folder.warnings.append(f"{STATE_FILE} is missing or empty, so the stats start afresh.")
        return None
    return parsed(OldState, found[0][1], STATE_FILE)


def _notes(folder: Folder) -> Iterator[tuple[str, str]]:
    for name in (PROFILE_MD, "MEMORY.md", *folder.names_under("memory")):
        if name.lower() == STATE_FILE:
            continue
        if (path := _place_for(name)) is None:
            folder.warnings.append(f"{name} was left out: only .md and .txt files are taken.")
        elif text := (folder.text(name) or "").strip("\n"):
            yield path, text


def _place_for(name: str) -> str | None:
    """A log goes where its name says, whichever folder held it. Any other note keeps what it can of its name."""
    file = PurePosixPath(name)
    if file.suffix.lower() not in (".md", ".txt"):
        return None
    for kind, spelling in _LOG_FOLDERS.items():
        if re.fullmatch(spelling, file.stem.upper(), re.ASCII) and day_of_log(
            path := f"memory/{kind}/{file.stem.upper()}.md"
        ):
            return path
    if area_of(name) in (Area.PORTRAIT, Area.NOTE, Area.JANITOR_LOG):
        return name
    plain = re.sub(r"[^A-Za-z0-9]+", "-", name.removeprefix("memory/").removesuffix(file.suffix)).strip("-")
    return f"memory/notes/{plain[-100:].lstrip('-') or 'untitled'}.md"
