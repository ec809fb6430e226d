"""How fresh a trader's feeds are, and what they show as held, for /today and for the model."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from atlas.domain.parsing.dates import day_and_month
from atlas.domain.trading.fills import FeedState
from atlas.domain.user_md.profile import Profile
from atlas.insight.wording import clip
from atlas.policy.rules.after_a_loss import TOO_LATE
from atlas.policy.rules.tally import DayTally
from atlas.shared.lines import Lines

MOST_HELD_NAMED = 5
_LONGEST_PROBLEM = 200


def feed_lines(lines: Lines, profile: Profile, tally: DayTally, now: datetime) -> Iterator[str]:
    def when(moment: datetime) -> str:
        local, minutes = moment.astimezone(profile.zone), (now - moment) // timedelta(minutes=1)
        if minutes < 60:
            return lines.say("fills.when.minutes" if minutes > 0 else "fills.when.now", number=minutes)
        is_today = local.date() == now.astimezone(profile.zone).date()
        key = "fills.when.today" if is_today else "fills.when.earlier"
        return lines.say(key, time=f"{local:%H:%M}", day=day_and_month(local.date()))

    for feed in tally.feeds:
        yield lines.say(
            f"fills.feed.{_condition(feed, now)}",
            source=lines.say(f"fills.source.{feed.source}"),
            when=when(feed.failed_at or feed.heard_at or now),
            problem=clip(feed.problem, _LONGEST_PROBLEM),
        )
    if tally.feeds and tally.held:
        named = (
            lines.say(f"fills.held.{each.side}", quantity=f"{each.held.normalize():,f}", instrument=each.instrument)
            for each in tally.held[-MOST_HELD_NAMED:]
        )
        yield lines.say("fills.held.line", positions=", ".join(dict.fromkeys(named)))


def _condition(feed: FeedState, now: datetime) -> str:
    if feed.failed_at or feed.heard_at is None:
        return "failed"
    return "fresh" if now - feed.heard_at <= TOO_LATE else "quiet"
