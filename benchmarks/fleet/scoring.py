"""Prints each figure beside its target, and remembers the misses for the exit status."""

import math
import time
from concurrent.futures import wait

from benchmarks.fleet.outside import PATIENCE_SECONDS


class Score:
    def __init__(self):
        self.missed = 0

    def show(self, label, figure, unit="", *, most=None, note=""):
        misses = most is not None and not figure <= most
        self.missed += misses
        target = "" if most is None else f"  {'MISSED:' if misses else 'met:'} at most {most:,.4g}"
        shown = f"{figure:,}" if isinstance(figure, int) else f"{figure:,.2f}"
        print(f"{label:<48}{shown:>10} {unit:<4}{target}{note and f'  ({note})'}", flush=True)

    def show_parts(self, label, parts, unit, *, times=1.0, most=None):
        note = ", ".join(f"{part} {figure * times:,.1f}" for part, figure in parts.items())
        self.show(label, sum(parts.values()) * times, unit, most=most, note=note)


def percentile(figures, share):
    """By nearest rank."""
    return sorted(figures)[math.ceil(share * len(figures)) - 1] if figures else math.inf


def seconds_of(answers):
    """An answer that never comes took for ever."""
    wait(answers, PATIENCE_SECONDS)
    return [answer.result() if answer.done() else math.inf for answer in answers]


def ask_at_random(chats, chat_ids, a_second, chance):
    """Each writes once, in a Poisson stream that does not wait for answers."""
    answers, due = [], time.monotonic()
    for chat_id in chat_ids:
        due += chance.expovariate(a_second)
        time.sleep(max(0.0, due - time.monotonic()))
        answers.append(chats.ask(chat_id))
    return seconds_of(answers)
