"""Promises to write at a time. Atlas's messages move within a window, so it can keep one only with a timer."""

import re
from collections.abc import Sequence
from datetime import timedelta

from atlas.domain.parsing.durations import duration_at
from atlas.policy.conduct.sentences import any_of, lead_up_to, sentences, tidy
from atlas.policy.conduct.verdict import Evidence

_HOURS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_HOUR = rf"\d{{1,2}}|{'|'.join(_HOURS)}|noon|midday|midnight"
_TIME = (
    rf"(?:at|by|around|about|for|@) (?:exactly |around |about )?(?P<hour>{_HOUR})"
    r"(?:[:.](?P<minute>\d\d)(?: ?[ap]\.?m)?| ?[ap]\.?m| o'clock| sharp| thirty|(?<=noon)|(?<=night)"
    r"|(?=[.,!?]|$| (?:tomorrow|tonight|today|on|to|and|then|for|with|this|your|in the|if|so|[ECMP][SD]?T)\b))"
)
_CONTACT = (
    r"(?:check(?:ing)?(?: back)?(?: in| on you| back| with you)"
    r"|(?:messag|ping|text|nudg|remind|call|writ|catch|see|meet|wak)(?:e|ing)? (?:to )?you"
    r"|message|ping|text|reach(?:ing)? out|follow(?:ing)? up|be (?:back|here|in touch|there)|get back to you"
    r"|circle back"
    r"|(?:swing|stop|drop|pop) (?:by|in)|touch base|send(?:ing)?|talk|speak|chat|debrief|knock|come find you"
    r"|ask you|pick this up|drop you|look in|give you a \w+|shoot you|buzz you|reconvene|regroup|catch up|find you)"
)
_PROMISE = any_of(
    rf"(?:I'll|I will|I'm going to|I'm|I can|we'll|we will|let's|let me)(?: \w+){{0,2}} {_CONTACT}",
    r"^(?:\w+, )?(?:talk|speak|chat|see you|catch you|back"
    r"|checking in)(?= (?:to you |again |soon |tomorrow |tonight )?(?:at|around) )",
    r"you'll (?:hear from me|get (?:a|my|your) \w+)",
    r"(?:expect|count on|look out for|watch for) (?:a (?:message|ping|note|nudge|text)|me|my \w+|to hear from me)",
    r"(?:I've set|I set|setting) a reminder"
    r"|(?:debrief|check-in|reminder)(?: now)? (?:comes|will|is(?: now)?(?= at| set)|arrives|lands)",
)
_TIME_AFTER = re.compile(rf"(?P<between>[^,;—]{{0,60}}?)(?:,(?= at ))? {_TIME}(?!\w)", re.IGNORECASE)
_TIME_BEFORE = re.compile(rf"^(?:\w+ )?{_TIME}(?: \w+)?,? $", re.IGNORECASE)
_ASKED_TIME = re.compile(rf"(?<![\w:.])(?P<hour>{_HOUR})(?:[:.h](?P<minute>\d\d))?(?: ?[ap]m|h)?\b", re.IGNORECASE)
_CLOCK = re.compile(
    r"(?:\b(?:at|las?|[àa]s|à|um|punkt|alle|jam|pukul) |(?<![\w:.])(?=\d\d?(?:[:h]\d\d| ?(?:[ap]m|baje|बजे))))"
    r"(?P<hour>\d\d?(?!\d)|noon|midi|mediodía|meio-dia|mezzogiorno)(?:[:.h](?P<minute>\d\d))?",
    re.IGNORECASE,
)
# In "I'll check in after you stop at 11" the time is the trader's.
_ANOTHER_EVENT = any_of("after|before|once|when|how|what|whether|why|that|about the|opens?|closes?|stop|stopped|said")
_WAIT_AFTER = re.compile(r"(?: (?:on|with|to) you| again| in)* in (?:about |around )?", re.IGNORECASE)
_ONLY_OFFERED = re.compile(r"\b(?:if|I can|debrief)\b|\?", re.IGNORECASE)
# "Talk in a minute" and "see you in two days" name no moment.
_NEAR_ENOUGH, _LONGEST_WAIT = timedelta(minutes=2), timedelta(hours=6)


def has_promised_time(text: str, evidence: Evidence, promises: Sequence[str]) -> bool:
    """`promises` are the sentences that the classifier reads as such. Without a clock time, one is harmless."""
    named = (time for each in promises if not _ANOTHER_EVENT.search(each) for time in _CLOCK.finditer(each))
    times = {_on_the_dial(time["hour"], time["minute"]) for time in named}
    for sentence in sentences(text):
        for promise in _PROMISE.finditer(sentence):
            after = _TIME_AFTER.match(sentence, promise.end())
            time = after if after and not _ANOTHER_EVENT.search(after["between"]) else None
            if time := time or _TIME_BEFORE.match(lead_up_to(promise)):
                times.add(_on_the_dial(time["hour"], time["minute"]))
    times -= {timer.at.hour % 12 * 60 + timer.at.minute for timer in evidence.timers or ()}
    return bool(times and times - _chosen_debrief_times(text, evidence)) or _has_promised_wait(text, evidence)


def _has_promised_wait(text: str, evidence: Evidence) -> bool:
    if evidence.timers is None:
        return False
    binding = (sentence for sentence in sentences(text) if not _ONLY_OFFERED.search(sentence))
    leads = (_WAIT_AFTER.match(each, promise.end()) for each in binding for promise in _PROMISE.finditer(each))
    waits = (duration_at(lead.string, lead.end()) for lead in leads if lead)
    return any(
        wait[0] <= _LONGEST_WAIT and all(abs(wait[0] - timer.ahead) > _NEAR_ENOUGH for timer in evidence.timers)
        for wait in waits
        if wait and wait[0] > _NEAR_ENOUGH
    )


def _chosen_debrief_times(text: str, evidence: Evidence) -> set[int]:
    """The debrief is the one message whose time a trader may set, and the coach may confirm it."""
    confirming = "debrief" in text.lower()
    requests = [words for words in evidence.all_words if confirming or "debrief" in words.lower()]
    requests += [line for line in evidence.record.splitlines() if confirming and "debrief" in line.lower()]
    asked = (time for request in requests for time in _ASKED_TIME.finditer(tidy(request)))
    return {_on_the_dial(time["hour"], time["minute"]) for time in asked}


def _on_the_dial(hour: str, minute: str | None) -> int:
    """Minutes past twelve, so that "8", "8pm" and "20:00" agree."""
    named = _HOURS.index(hour.lower()) + 1 if hour.lower() in _HOURS else 0
    return (int(hour) if hour.isdecimal() else named) % 12 * 60 + int(minute or 0)
