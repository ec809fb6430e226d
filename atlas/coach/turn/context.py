"""What a turn knows before it speaks, and what it proposes to commit."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime

from atlas.domain.day import DayPlan, Touchpoint
from atlas.domain.journal.facts import Dated
from atlas.domain.language.choice import LanguageSigns
from atlas.domain.messages import ChannelName, CoachMessage, Message, TraderMessage
from atlas.domain.timed_tasks import TimedTask
from atlas.domain.user_md.profile import Profile
from atlas.insight.record.chronicle import Chronicle
from atlas.memory.search.results import SearchResult
from atlas.policy.decisions import Send
from atlas.policy.rules.tally import RecordedDay, TradedDay
from atlas.shared.release import Release


@dataclass(frozen=True)
class TurnContext:
    now: datetime
    name: str
    release: Release
    user_md: str
    profile: Profile | None
    """None until USER.md has its required fields."""
    onboarded: bool
    portrait: str
    """PROFILE.md, or nothing before it is written."""
    plan: DayPlan
    chronicle: Chronicle
    conversation: tuple[Message, ...] = ()
    """The latest messages of both sides, oldest first, whatever their day. It leaves out `unread`."""
    unread: tuple[Message, ...] = ()
    occasion: Send | TimedTask | None = None
    """Why Atlas speaks first. None when it is answering."""
    owed: frozenset[Touchpoint] = frozenset()
    returning: bool = False
    """They are back today after three or more silent days."""
    on_hold: bool = False
    news: str | None = None
    """The operator's title for tomorrow, if it is a big news day."""
    statements: Mapping[int, str] = field(default_factory=dict)
    """The summaries of broker statements sent lately, by the id of the message that brought each."""
    recorded: RecordedDay = field(default_factory=RecordedDay)
    """Today's imported trades."""
    prop_days: tuple[TradedDay, ...] = ()
    """The days before today that their prop accounts are counted through."""
    rule_price: str = ""
    """In a review, what the period's trades against their rules came to."""
    recalled: tuple[SearchResult, ...] = ()
    """Their earlier words that bear on this turn, if the model is to speak."""
    channel: ChannelName | None = None
    """Where the trader wrote, if this turn answers them."""
    language: LanguageSigns = field(default_factory=LanguageSigns)
    budget_spent: bool = False
    last_heard_id: int = 0
    version: int = 0
    """The turn commits only if the tenant's version is still this."""

    @property
    def today(self) -> date:
        return self.plan.day

    @property
    def heard(self) -> tuple[TraderMessage, ...]:
        return tuple(message.body for message in self.unread if isinstance(message.body, TraderMessage))


@dataclass(frozen=True)
class Draft:
    coach_messages: tuple[CoachMessage, ...] = ()
    facts: tuple[Dated, ...] = ()
    files: Mapping[str, str] = field(default_factory=dict)
    """The new text of each workspace file that changed."""
    timed_tasks: Mapping[TimedTask, datetime | None] = field(default_factory=dict)
    """Timed tasks to set, or to cancel with None."""
    finishes_onboarding: bool = False
    ends_hold: bool = False
