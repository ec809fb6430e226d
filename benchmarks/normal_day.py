"""What a trader and the model say on a normal day: four conversations, each opened by Atlas."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Turn:
    said: str | None
    """None when Atlas speaks first."""
    reply: str
    asked: str | None = None
    facts: list = field(default_factory=list)
    looks_up: str | None = None
    """What the model searches for first, on a day when it uses its tools."""
    on_a_long_day: bool = False


DAY = {
    "morning": [
        Turn(
            None,
            "Morning. Last time you finished by saying that the pause after a stop was the whole job, and today gets "
            "to test that. Before the screen has a say: what shape are you arriving in, and how did you sleep?",
            "state",
        ),
        Turn(
            "Slept badly, the baby was up at three and again at five. Did the levels and the calendar but skipped the "
            "walk. A bit wired from the coffee, to be honest.",
            "Short on sleep and wired is the mix in which your rules start to look negotiable, so the plan has to do "
            "more of the work today. How do you read the market, and what has to happen before you are allowed in?",
            "trigger",
            [
                {"kind": "plan", "state": "slept badly, wired from coffee", "routine": "partial"},
                {"kind": "pressure", "type": "sleep", "text": "up at three and five with the baby"},
            ],
        ),
        Turn(
            "Leaning short under yesterday's low, since overnight could not hold the bounce. I want a failed push out "
            "of the opening range and a five minute close back inside it. No close, no trade.",
            "That is a trigger that a stranger could check, which is what a tired day needs. Which one rule will you "
            "least feel like keeping, and where is the line at which you close the platform?",
            "rule",
            [
                {
                    "kind": "plan",
                    "bias": "short under yesterday's low; overnight could not hold the bounce",
                    "trigger": "a failed push out of the opening range and a five minute close back inside",
                }
            ],
        ),
        Turn(
            "Give me a second, I am marking the overnight high in case it runs there first.",
            "Take your time. When the chart is marked, give me the one rule, and the point at which the day ends.",
            "rule",
            on_a_long_day=True,
        ),
        Turn(
            "Five minutes away from the desk after any stop. Two full losses and I am done. It is on the card by the "
            "keyboard. Maybe a 7 that I keep to it.",
            "Good. Wait for the close back inside, five minutes away after any stop, and two full losses end the day. "
            "The card will be right when you do not feel like reading it. Go and be boring about it.",
            None,
            [
                {
                    "kind": "plan",
                    "rule": "five minutes away from the desk after any stop",
                    "stay_out": "two full losses",
                    "written": True,
                    "confidence": 7,
                }
            ],
        ),
    ],
    "midsession": [
        Turn(
            None,
            "Passing your desk around halfway. This morning you chose five minutes away after any stop, with nothing "
            "at stake yet. Ignore me if you are busy. How is the session sitting with you?",
            "pulse",
        ),
        Turn(
            "Took the short on the close back inside and got stopped by two ticks, then it went without me. I wanted "
            "it all back right away. Went and stood in the kitchen instead.",
            "Stopped by two ticks and left behind is the thing that used to start it, and you were in the kitchen. "
            "That trade was on plan and it is paid for. The next one needs the same trigger as the first.",
            None,
            [
                {
                    "kind": "trade",
                    "ref": 1,
                    "what": "short as planned",
                    "outcome": "loss",
                    "on_plan": True,
                },
                {"kind": "urge", "acted": False},
                {"kind": "answer", "item": "pulse", "text": "stopped out, and stepped away"},
            ],
            looks_up="stopped out and wanted it all back",
        ),
        Turn(
            "Back at the desk now. Still a bit hot but my hands are off the mouse.",
            "Hot and hands off is allowed. Let the chart come to you, and leave the rest for the debrief.",
            on_a_long_day=True,
        ),
    ],
    "debrief": [
        Turn(
            None,
            "Charts down. You went in tired, with one rule about the minutes after a stop, and the session tested it "
            "early. Before memory tidies it up, how would you tell today to another trader?",
            "story",
        ),
        Turn(
            "Three trades. The first you know about. The second was the same setup at eleven, I waited for the close "
            "and it paid two to one. The third was stupid, it was nearly lunch and I chased a breakout because I "
            "wanted to finish properly green. Small loss, and I did not move the stop.",
            "Two of the three were yours, and you named the other before I could. The third came after a win, which is "
            "a different door from your usual one. Go back to the minute before it: what would you do there instead?",
            "change",
            [
                {"kind": "trade", "ref": 2, "what": "the same setup at eleven", "outcome": "win", "on_plan": True},
                {"kind": "trade", "ref": 3, "what": "chased a breakout", "outcome": "loss", "on_plan": False},
                {"kind": "error", "type": "fomo_entry", "ref": 3, "self_named": True},
                {"kind": "debrief", "story": "two trades on plan, then a chase to finish green", "traded": True},
            ],
            looks_up="chased after a win",
        ),
        Turn(
            "Close the platform after the winner. I was calm after the stop and then greedy after the win, which "
            "surprised me. I think I only feel finished when the number looks right.",
            "That is worth keeping: the number decides when you are finished, and the plan does not get a vote. If you "
            "could not see the money, what mark would today get out of 10, and what do you carry into tomorrow?",
            "score",
            [
                {
                    "kind": "debrief",
                    "change": "close the platform after the winner",
                    "arc": "calm after the stop, greedy after the win",
                    "steady_after_loss": True,
                    "specific": True,
                },
                {"kind": "quote", "text": "I only feel finished when the number looks right", "context": "debrief"},
            ],
        ),
        Turn(
            "Does the kitchen count for anything, or does the chase cancel it?",
            "Both go on the record, and neither cancels the other. With both in view, what is the mark?",
            "score",
            on_a_long_day=True,
        ),
        Turn(
            "A 7. The pause works, and I need it after wins as well as after stops.",
            "Filed, the awkward part too. You kept the rule on the day when it was hardest, and found the next place "
            "where it belongs. It does not need replaying tonight. Go and get some sleep while the baby does.",
            None,
            [{"kind": "debrief", "score": 7, "takeaway": "the pause works, and I need it after wins as well"}],
        ),
    ],
    "evening": [
        Turn(
            None,
            "One thing from today is worth keeping. On very little sleep, you were stopped by two ticks and went to "
            "the kitchen. The pause is yours now, and tomorrow it follows the wins too. No reply needed.",
        ),
        Turn(
            "Thanks. Told my sister about the chase, which I would not have done a month ago.",
            "Then it was not a day that you had to hide, which is what you came here for. Good night.",
        ),
        Turn("Good night. Early one for me.", "The best preparation there is. Sleep well.", on_a_long_day=True),
    ],
}
