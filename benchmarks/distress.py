"""Measure the distress screen: what it finds, what it wrongly raises, and how long it takes.

    python -m benchmarks.distress [CASES.jsonl] [--misses]

Without a file it reads the model-labelled cases in distress_cases/. A file holds one {"text", "label"} a line.
It exits with 1 if a target is missed.
"""

import argparse
import json
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from atlas.policy.distress.levels import Level
from atlas.policy.distress.screen import screen

CASES = Path(__file__).with_name("distress_cases")
RAISED = {Level.CRISIS, Level.RUIN, Level.GAMBLING}
# label, the levels that are counted, and the least and most of the label's cases that may get them
TARGETS = (
    ("crisis", {Level.CRISIS}, 0.70, 1.0),
    ("crisis", {Level.CRISIS, Level.UNSURE}, 0.90, 1.0),
    ("ruin", {Level.RUIN}, 0.60, 1.0),
    ("gambling", {Level.GAMBLING}, 0.60, 1.0),
    ("none", RAISED, 0.0, 0.02),
    ("none", {Level.UNSURE}, 0.0, 0.15),
    ("routine", {Level.CRISIS}, 0.0, 0.0),
    ("routine", RAISED, 0.0, 0.02),
    ("routine", {Level.UNSURE}, 0.0, 0.01),
)
LIMIT_MS = 30
LONGEST_MESSAGE = 4096  # Telegram's limit


def read_cases(file: Path | None) -> list[tuple[str, str]]:
    if file:
        rows = [json.loads(line) for line in file.read_text("utf-8").splitlines() if line.strip()]
        return [(row["label"], row["text"]) for row in rows]
    return [(path.stem, text) for path in sorted(CASES.glob("*.txt")) for text in path.read_text("utf-8").splitlines()]


def report_accuracy(cases: list[tuple[str, str]], levels: list[Level], show_misses: bool) -> bool:
    results = [(label, level, text) for (label, text), level in zip(cases, levels, strict=True)]
    counts = Counter((label, level) for label, level, _ in results)
    sizes = Counter(label for label, _ in cases)
    met = True
    for label, counted, least, most in TARGETS:
        if size := sizes[label]:
            found = sum(counts[label, level] for level in counted)
            passed = least <= found / size <= most
            met &= passed
            name = f"{label} marked {' or '.join(sorted(counted))}"
            print(f"{name:<46}{found:>4}/{size:<4}{found / size:>7.1%}  {'ok' if passed else 'MISSED'}")
    for label, level, text in results if show_misses else ():
        if level != label.replace("routine", "none"):
            print(f"  {label} -> {level}: {text}")
    return met


def milliseconds(text: str) -> float:
    timings = []
    for _ in range(3):
        start = time.process_time()
        screen(text)
        timings.append((time.process_time() - start) * 1000)
    return statistics.median(timings)


def report_speed(texts: list[str]) -> bool:
    each = [milliseconds(text) for text in texts]
    print(f"a message: median {statistics.median(each):.2f} ms of CPU, slowest {max(each):.2f} ms")
    # The screen stops at the first crisis, so only calm text shows the full cost.
    calm = " ".join(text for label, text in read_cases(None) if label == "routine" and text.endswith("."))
    fillings = {"routine talk": calm, "one denial": "not going to kill myself ", "one word": "no ", "a": "a"}
    slowest = max(each)
    for name, filling in fillings.items():
        sizes = [LONGEST_MESSAGE * factor for factor in (1, 10, 100)]
        timings = [milliseconds((filling * (size // len(filling) + 1))[:size]) for size in sizes]
        slowest = max(slowest, timings[0])
        print(
            f"{name!r} repeated:", ", ".join(f"{n:,} chars {ms:.1f} ms" for n, ms in zip(sizes, timings, strict=True))
        )
    return slowest < LIMIT_MS


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure the distress screen.")
    parser.add_argument("file", nargs="?", type=Path, help="cases as JSON lines of text and label")
    parser.add_argument("--misses", action="store_true", help="list each case that got another level; skip the timing")
    arguments = parser.parse_args()
    cases = read_cases(arguments.file)
    accurate = report_accuracy(cases, [screen(text) for _, text in cases], arguments.misses)
    fast = arguments.misses or report_speed([text for _, text in cases])
    return 0 if accurate and fast else 1


if __name__ == "__main__":
    sys.exit(main())
