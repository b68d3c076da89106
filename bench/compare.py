#!/usr/bin/python3
"""Times bench_tercet beside the other engines, prints the tables and puts them in docs/performance.md.

It needs a display; ./dev bench gives it one. The exit status is 1 if a program fails, or if a count or a picture is
wrong. A target that is missed is marked in its table.
"""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path

from comparison import budgets, chart, leads, page
from comparison.running import BenchError, Setup

PAGE = Path(__file__).resolve().parents[1] / "docs" / "performance.md"
PAGE_OBJECTS = 100_000

SECTIONS: dict[str, Callable[[Setup], page.Table]] = {
    "basic": leads.basic,
    "harder": leads.harder,
    "queries": leads.queries,
    "million": leads.million,
    "building": leads.building,
    "floor": budgets.floor,
    "stalls": budgets.stalls,
    "idle": budgets.idle,
    "memory": budgets.memory,
    "effect": budgets.effect,
}
CHARTED = ("basic", "harder")


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tercet", type=Path, help="the bench_tercet program")
    parser.add_argument("peers", type=Path, help="the build folder of bench/peers")
    parser.add_argument("objects", type=int, nargs="?", default=PAGE_OBJECTS,
                        help=f"the size of a scene; the page is left alone unless it is {PAGE_OBJECTS}")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS), metavar="SECTION",
                        help=f"some of: {', '.join(SECTIONS)}")
    return parser.parse_args()


def reason_to_leave_page(setup: Setup) -> str | None:
    if setup.objects != PAGE_OBJECTS:
        return f"its figures are for {PAGE_OBJECTS:,} objects"
    if not setup.has("ogrenext"):
        return "Ogre-Next is missing, so the leads are too high"
    return None


def run_section(setup: Setup, name: str) -> None:
    start = time.monotonic()
    table = SECTIONS[name](setup)
    print(f"\n{name} ({time.monotonic() - start:.0f} s)\n\n{page.markdown(table)}", flush=True)
    if reason_to_leave_page(setup):
        return
    page.write(PAGE, name, table)
    if name in CHARTED:
        chart.draw([page.read(PAGE, charted) for charted in CHARTED], PAGE.with_suffix(".svg"))


def main() -> None:
    arguments = read_arguments()
    setup = Setup(arguments.tercet.resolve(), arguments.peers.resolve(), arguments.objects)
    if reason := reason_to_leave_page(setup):
        print(f"{PAGE} will be left as it is: {reason}.")
    failed = []
    for name in arguments.only:
        try:
            run_section(setup, name)
        except BenchError as error:
            print(f"\nerror: {error}", file=sys.stderr, flush=True)
            failed.append(name)
    if failed:
        sys.exit(f"\nerror: these sections failed, and keep their old tables: {', '.join(failed)}")


if __name__ == "__main__":
    main()
