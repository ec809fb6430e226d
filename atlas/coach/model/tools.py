"""Runs the model's calls against one trader's workspace and memory. There is nothing else for them to reach."""

from collections.abc import Iterable, Mapping
from itertools import chain, repeat

from atlas.coach.figures.files import FigureFiles
from atlas.coach.model.tool_specs import Tool
from atlas.coach.model.untrusted_text import as_data
from atlas.coach.onboarding.form_changes import logged_change
from atlas.coach.rules.model_edits import checked_edit
from atlas.coach.turn.context import TurnContext
from atlas.coach.turn.events import Event, EventKind
from atlas.domain.journal.facts import Dated
from atlas.domain.user_md.document import ProfileError
from atlas.memory.search.excerpts import excerpt
from atlas.memory.search.memory import Memory
from atlas.memory.search.results import SearchResult
from atlas.memory.search.surroundings import surroundings
from atlas.policy.access import Actor
from atlas.services.model.messages import ToolCall, ToolResult
from atlas.tenants.records.documents import USER_MD
from atlas.tenants.records.erasures import require_none_under_way
from atlas.tenants.records.workspace import Denied, NoSingleMatch, NotFound, Workspace
from atlas.tenants.tenant import Tenant, TenantTransaction

LONGEST_RESULT = 12_000
SEARCH_HITS = 8
LONGEST_HIT = 600
# The best hits are shown at length. Of the rest, enough to tell whether to fetch one.
LEADING_HITS = 3
LONGEST_LATER_HIT = 240


class _RuleStands(Exception):
    """Its text tells the model why its edit has not changed one of the trader's rules."""


class Toolbox:
    def __init__(self, tenant: Tenant, context: TurnContext, memory: Memory) -> None:
        self._tenant = tenant
        self._context = context
        self._memory = memory
        self._say = context.release.lines.say
        self._reasons: list[str] = []
        self._deferred: tuple[Dated, ...] = ()
        self.workspace = Workspace(context.release, Actor.COACH, context.today, FigureFiles(context).by_path)
        self.events: list[Event] = []
        self.evidence: list[str] = []
        """What the calls showed of the trader's own record, which a reply may then quote."""

    def run(self, call: ToolCall) -> ToolResult:
        try:
            return ToolResult(call.id, self._answer(call.name, call.arguments))
        except Denied:
            self.events.append(Event(EventKind.DENIED_CALL, call.name if call.name in tuple(Tool) else "unknown_tool"))
            problem = self._say("tools.refused")
        except NotFound:
            problem = self._say("tools.not_found")
        except NoSingleMatch:
            problem = self._say("tools.no_single_match")
        except _RuleStands as stands:
            problem = str(stands)
        except ProfileError as error:
            problem = as_data(str(error))
        return ToolResult(call.id, problem, is_error=True)

    def form_change(self) -> tuple[Dated, ...]:
        edited = self.workspace.changes.get(USER_MD, self._context.user_md)
        return (*logged_change(self._context, edited, " ".join(dict.fromkeys(self._reasons))), *self._deferred)

    def _answer(self, name: str, arguments: Mapping[str, object]) -> str:
        if name == Tool.MEMORY_SEARCH:
            return self._search(_text(arguments, "query"))
        if name not in (Tool.READ, Tool.MEMORY_GET, Tool.WRITE, Tool.EDIT):
            raise Denied(name)
        path = _text(arguments, "path")
        with self._tenant.reading() as tx:
            require_none_under_way(tx)
            if name in (Tool.WRITE, Tool.EDIT):
                self._change(tx, name, arguments)
                return self._say("tools.done")
            around = surroundings(tx, path) if name == Tool.MEMORY_GET else None
            text = self.workspace.read(tx, path) if around is None else ""
        if around is None:
            return self._shown_file(path, text)
        if not (calm := self._memory.calm_hits(self._tenant, around)):
            raise NotFound(path)
        return self._shown(calm, "", repeat(LONGEST_RESULT // len(calm)))

    def _shown_file(self, path: str, text: str) -> str:
        if len(text) > LONGEST_RESULT:
            half = LONGEST_RESULT // 2
            text = f"{text[:half]}\n{self._say('prompt.clipped')}\n{text[-half:]}"
        if path not in self._context.release.files:
            # USER.md is in every prompt as it stands, and must be read exactly to be edited.
            text = text if self.workspace.is_form(path) else self._memory.calm_text(self._tenant, text)
            self.evidence.append(text)
        return as_data(text)

    def _change(self, tx: TenantTransaction, name: str, arguments: Mapping[str, object]) -> None:
        path, given = _text(arguments, "path"), arguments.get("reason")
        reason = given.strip() if isinstance(given, str) else ""
        # That the trader asked is reason enough, but they can only have asked in a turn that answers them.
        reason = reason or (self._say("tools.trader_asked") if self._context.unread else "")
        is_form = self.workspace.is_form(path)
        if is_form and not reason:
            raise Denied(path)
        before = self.workspace.changes.get(USER_MD, self._context.user_md)
        if name == Tool.WRITE:
            self.workspace.write(tx, path, _text(arguments, "content"))
        else:
            self.workspace.edit(tx, path, _text(arguments, "old"), _text(arguments, "new"))
        if is_form:
            self._reasons.append(reason)
            edit = checked_edit(self._context, before, self.workspace.changes[USER_MD], reason)
            self.workspace.changes[USER_MD] = edit.form
            self._deferred = tuple(dict.fromkeys((*self._deferred, *edit.facts)))
            if edit.problem:
                raise _RuleStands(edit.problem)

    def _search(self, query: str) -> str:
        context, asking = self._context, [message.id for message in self._context.unread]
        found = self._memory.search(
            self._tenant, context.release, query, SEARCH_HITS, today=context.today, besides=asking
        )
        rooms = chain(repeat(LONGEST_HIT, LEADING_HITS), repeat(LONGEST_LATER_HIT))
        return self._shown(self._memory.calm_hits(self._tenant, found), query, rooms) or self._say("tools.no_hits")

    def _shown(self, found: list[SearchResult], query: str, rooms: Iterable[int]) -> str:
        self.evidence += [f"{hit.day} {hit.text}" for hit in found if hit.quotable]
        parts = (
            (hit.place, hit.day, hit.role, as_data(excerpt(hit.text, query, room)))
            for hit, room in zip(found, rooms, strict=False)
        )
        return "\n".join(" ".join(map(str, filter(None, each))) for each in parts)


def _text(arguments: Mapping[str, object], name: str) -> str:
    value = arguments.get(name)
    if not isinstance(value, str):
        raise Denied(name)
    return value
