"""Runs Atlas under load through seeded faults, and has an independent checker judge it. See docs/reference/faults.md.

python -m benchmarks.soak [--seed 1] [--faults 100] [--database postgres] [--upgrade-from GIT_REV]
"""

import argparse
import shutil
import signal
import subprocess
import sys
import tempfile
from multiprocessing import get_context
from pathlib import Path

from tests.soak.checker import violations
from tests.soak.deployments import THIS_CHECKOUT, Cluster, OneMachine
from tests.soak.report import report
from tests.soak.run import Plan, soak

DEPLOYMENTS = {"postgres": Cluster, "sqlite": OneMachine}


def check_out(revision, folder):
    archive = subprocess.run(["git", "archive", revision, "atlas"], cwd=THIS_CHECKOUT, capture_output=True)
    if archive.returncode:
        sys.exit(f"--upgrade-from {revision}: {archive.stderr.decode().strip()}")
    folder.mkdir()
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    return folder


def positive(kind):
    def number(text):
        if not kind(text) > 0:
            raise argparse.ArgumentTypeError("must be above 0")
        return kind(text)

    return number


def passes(database, plan, upgrade_from):
    folder = Path(tempfile.mkdtemp(prefix="atlas-soak-"))
    checkout = check_out(upgrade_from, folder / "old") if upgrade_from else THIS_CHECKOUT
    print(f"Seed {plan.seed} on {database}. Unless it passes, the logs stay in {folder}.", flush=True)
    outcome = soak(
        DEPLOYMENTS[database](folder, checkout), plan, lambda line: print(f"{database:9}{line}", file=sys.stderr)
    )
    print(f"Seed {plan.seed} on {database}:\n{report(outcome)}", end="\n\n", flush=True)
    if outcome.struck.total() < plan.faults:
        print(f"Time ran out after {outcome.struck.total()} of {plan.faults} faults.")
        return False
    if violations(outcome.evidence):
        return False
    shutil.rmtree(folder)
    return True


def run(database, plan, upgrade_from):
    def stop(*_):
        """Once, so that the processes are ended and the disk is unmounted."""
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, stop)
    sys.exit(0 if passes(database, plan, upgrade_from) else 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=positive(int), default=100, help="on each database")
    parser.add_argument("--gap", type=positive(float), default=Plan.gap_seconds, help="mean seconds between faults")
    parser.add_argument("--database", choices=DEPLOYMENTS, help="default: both, side by side")
    parser.add_argument("--upgrade-from", metavar="GIT_REV", help="the code that runs until the first rolling upgrade")
    options = parser.parse_args()
    plan = Plan(options.seed, options.faults, gap_seconds=options.gap)
    # Much of a run is spent waiting for Atlas's own timers, so two take little longer than one.
    runs = [
        get_context("fork").Process(target=run, args=(database, plan, options.upgrade_from))
        for database in ([options.database] if options.database else DEPLOYMENTS)
    ]
    for each in runs:
        each.start()
    signal.signal(signal.SIGTERM, lambda *_: [each.terminate() for each in runs])
    for each in runs:
        each.join()
    sys.exit(1 if any(each.exitcode for each in runs) else 0)


if __name__ == "__main__":
    main()
