"""The CPU for a turn, everything included, over that of 0.1.0.

    git worktree add ../atlas-0.1.0 COMMIT && uv sync --project ../atlas-0.1.0
    python -m benchmarks.fleet.against ../atlas-0.1.0 [--database postgres]

Two installations run side by side, so that both meet the same host. In each, every trader's morning falls due within
one minute on real timers, and half of them reply. The model takes 3 s, and the burst wait is the default 1.5 s. 0.1.0
runs without embeddings, and this tree without the encoder unless `--encoder` is given. About two minutes.
"""

import json
import os
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.fleet.rig import options
from benchmarks.fleet.scoring import Score

SIDE = Path(__file__).resolve().with_name("one_minute.py")
MOST = {"sqlite": 0.6, "postgres": 0.5}


def begin(python, tree, arguments):
    env = os.environ | {"PYTHONPATH": str(tree)}
    return subprocess.Popen([python, "-P", SIDE, *arguments], cwd=tree, env=env, stdout=subprocess.PIPE, text=True)


def milliseconds_a_turn(name, side):
    *remarks, last = ["", *side.communicate()[0].splitlines()]
    if side.returncode:
        raise SystemExit(f"The run of {name} failed.")
    measured = json.loads(last)
    print(f"{name}: {measured['turns']} turns", *filter(None, remarks), sep="; ")
    return {part: 1000 * seconds / measured["turns"] for part, seconds in measured["cpu"].items()}


def main():
    parser = options(__doc__, traders=240)
    parser.add_argument("earlier", type=Path, help="a checkout of 0.1.0, with its .venv")
    parser.add_argument("--lead", type=float, default=60, help="seconds to allow for setting up")
    chosen, score = parser.parse_args(), Score()
    earlier = chosen.earlier.resolve()
    if not (python := earlier / ".venv/bin/python").exists():
        raise SystemExit(f"{python} is missing. Run `uv sync` in {earlier}.")
    first = datetime.now(UTC) + timedelta(seconds=chosen.lead)
    shared = [f"--database={chosen.database}", f"--traders={chosen.traders}", f"--days={chosen.days}"]
    shared += [f"--first={first.isoformat()}", *["--polling"] * chosen.polling]
    with (
        begin(python, earlier, shared) as old,
        begin(sys.executable, SIDE.parents[2], [*shared, *["--encoder"] * chosen.encoder]) as new,
    ):
        before, now = milliseconds_a_turn("0.1.0", old), milliseconds_a_turn("this tree", new)
    score.show_parts("CPU for a turn, 0.1.0", before, "ms")
    score.show_parts("CPU for a turn, this tree", now, "ms")
    score.show("this tree over 0.1.0", sum(now.values()) / sum(before.values()), "x", most=MOST[chosen.database])
    return bool(score.missed)


if __name__ == "__main__":
    sys.exit(main())
