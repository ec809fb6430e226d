"""What the trader's record costs a turn, and a full rebuild, as the journal grows: python -m benchmarks.record"""

import timeit
from collections.abc import Callable
from datetime import timedelta

from atlas.domain.journal.facts import Dated
from atlas.insight.record.chronicle import Chronicle
from atlas.insight.record.record import Record
from atlas.insight.render.digest import digest_of
from tests.insight.journals import GOOD, day, lifelike


def best_ms(job: Callable[[], object]) -> float:
    return 1000 * min(timeit.repeat(job, number=1, repeat=15))


def measure(days: int) -> str:
    entries, today = lifelike(days).entries, day(days - 1)
    settled_on = today - timedelta(days=8)
    snapshot = Chronicle(Record(), entries).settled_through(settled_on).model_dump_json()
    recent = tuple(entry for entry in entries if entry.day > settled_on)

    def load() -> Chronicle:
        return Chronicle(Record.model_validate_json(snapshot), recent)

    def turn() -> object:
        chronicle = load()
        return (
            chronicle.record,
            digest_of(chronicle, today).whole,
            chronicle.plus([Dated(today, GOOD)], recent[-1].at).record,
        )

    timings = (lambda: load().record, turn, lambda: Chronicle(Record(), entries).record)
    cells = [str(days), f"{len(snapshot) // 1000} kB", *(f"{best_ms(job):.1f} ms" for job in timings)]
    return f"| {' | '.join(cells)} | {len(digest_of(load(), today).whole)} |"


if __name__ == "__main__":
    print("| days | snapshot | parse and fold 8 days | whole turn | full rebuild | digest characters |")
    for length in (30, 365, 1460):
        print(measure(length))
