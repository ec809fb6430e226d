"""What the janitor costs, by the fake API's count of tokens: `python -m benchmarks.janitor`."""

import asyncio
import tempfile
import time
from datetime import timedelta
from pathlib import Path

from atlas.domain.business.money import Allowance, dollars
from atlas.runtime.platform import open_platform
from atlas.runtime.wiring.coach import build_model
from atlas.settings import Settings
from atlas.simulation.clock.stepper import SteppedClock
from tests.coach.janitor.office import MONDAY, Office, reporting
from tests.fakes.anthropic import FakeAnthropic, thinking
from tests.fakes.traders import local

LINE = "Waited for the retest, took the long at the level and it stopped me out, so now I am itching to go again."
DAY = (
    {"kind": "plan", "trigger": "a retest of the opening range", "rule": "the stop stays put", "routine": "full"},
    *({"kind": "trade", "ref": ref, "what": "long at the retest", "outcome": "loss"} for ref in (1, 2, 3)),
    {"kind": "quote", "text": "I am itching to go again"},
    {"kind": "debrief", "followed_plan": True, "score": 7, "takeaway": "waiting paid, though the trades did not"},
)


def spent(office: Office) -> float:
    days = [MONDAY + timedelta(days=n) for n in range((office.status.day - MONDAY).days + 1)]
    return dollars(office.read(lambda tx: sum(tx.ledger.spent(Allowance.JANITOR, day) for day in days)))


async def main() -> None:
    with tempfile.TemporaryDirectory() as home, FakeAnthropic() as api:
        settings = Settings(home=Path(home), anthropic_api_key=api.key, anthropic_base_url=api.url)
        model = build_model(settings)
        api.janitor_respond = lambda asked: thinking(150, reporting()(asked))
        with open_platform(settings, SteppedClock(local(f"{MONDAY} 06:00"))) as platform:
            office = Office(platform, model)
            office.hear(*[LINE] * 500)
            while office.due:
                await office.run()
            print(f"500 messages at once: {len(api.janitor_requests)} calls, ${spent(office):.3f}")

            office = Office(platform, model)
            for day in (MONDAY + timedelta(days=n) for n in range(2, 366)):
                office.at(f"{day} 13:00")
                office.record(office.hear(LINE, channel=None), *DAY)
            office.hear(*[LINE] * 15)
            started = time.process_time()
            await office.run()
            seconds = time.process_time() - started
            office.hear(*[LINE] * 3)
            await office.run()
            print(f"A day of 18 messages, in two runs, after a year: ${spent(office):.4f}; {seconds:.2f} s for a run")
        await model.claude.aclose()


if __name__ == "__main__":
    asyncio.run(main())
