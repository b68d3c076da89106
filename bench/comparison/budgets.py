"""The sections that hold Tercet to a budget of its own."""

from pathlib import Path

from . import checks, contenders
from .page import Table, at_most, verdict
from .running import BenchError, Program, Setup, take_turns

EFFECT = Path(__file__).resolve().parents[1] / "diffuse.fx"
FULL_TURN = 360  # frames, for the camera; the shortest frames need this many for a steady median

MOST_OVER_FLOOR = 4
MOST_OVER_MEDIAN = 3
MOST_WITH_IDLE = 1.2
MOST_BYTES = 256
MOST_WITH_EFFECT = 1.3


def medians(programs: list[Program], workload: str, objects: int) -> list[float]:
    results = take_turns(programs, workload, objects, FULL_TURN)
    checks.check_counts(workload, dict(zip(programs, results)))
    return [result.median_ms for result in results]


def floor(setup: Setup) -> Table:
    ours, bare = medians([setup.tercet(), contenders.peer(setup, "floor", "lazy")], "swarm", setup.objects)
    return Table(["Workload", "Tercet", "`floor lazy`", "Ratio", "At most"],
                 [["`swarm`", f"{ours:.2f}", f"{bare:.2f}", *at_most(ours / bare, MOST_OVER_FLOOR)]])


def stalls(setup: Setup) -> Table:
    rows = []
    for workload in (*contenders.BASIC, *contenders.HARDER, *contenders.QUERIES):
        result = setup.tercet().run(workload, setup.objects, 1000)
        if workload not in contenders.QUERIES:
            checks.check_drawn(workload, setup.tercet(), result)
        rows.append([f"`{workload}`", f"{result.median_ms:.2f}", f"{result.p99_ms:.2f}",
                     *at_most(result.p99_ms / result.median_ms, MOST_OVER_MEDIAN)])
    return Table(["Workload", "Median", "99th percentile", "Ratio", "At most"], rows)


def with_idle_objects(setup: Setup) -> Program:
    return setup.tercet(TERCET_BENCH_IDLE=str(setup.many_objects - setup.objects))


def idle(setup: Setup) -> Table:
    rows = []
    for workload in ("static", "mixed"):
        few, many = take_turns([setup.tercet(), with_idle_objects(setup)], workload, setup.objects, FULL_TURN)
        checks.check_drawn(workload, setup.tercet(), few)
        if many.visible != few.visible:
            raise BenchError(f"{workload}: idle objects changed the number drawn from {few.visible} to {many.visible}")
        rows.append([f"`{workload}`", f"{few.median_ms:.3f}", f"{many.median_ms:.3f}",
                     *at_most(many.median_ms / few.median_ms, MOST_WITH_IDLE)])
    return Table(["Workload", f"{setup.objects:,} objects", f"{setup.many_objects:,}", "Ratio", "At most"], rows)


def memory(setup: Setup) -> Table:
    cases = {
        "`static`": ("static", setup.tercet(), setup.many_objects),
        "`swarm`": ("swarm", setup.tercet(), setup.many_objects),
        "idle and out of sight": ("static", with_idle_objects(setup), setup.objects),
    }
    rows = []
    for name, (workload, program, objects) in cases.items():
        small, large = setup.tercet().run(workload, setup.objects), program.run(workload, objects)
        each = (large.peak_rss_mb - small.peak_rss_mb) * 2**20 / (setup.many_objects - setup.objects)
        rows.append([name, f"{small.peak_rss_mb:.0f}", f"{large.peak_rss_mb:.0f}", f"{each:.0f}",
                     verdict(str(MOST_BYTES), each <= MOST_BYTES) if workload == "static" else ""])
    return Table(["Further objects", f"MiB with {setup.objects:,}", f"With {setup.many_objects:,}", "Bytes each",
                  "At most"], rows)


def effect(setup: Setup) -> Table:
    with_effect = setup.tercet(TERCET_BENCH_EFFECT=str(EFFECT))
    checks.check_picture("swarm", with_effect, contenders.reference(setup))
    built_in, loaded = medians([setup.tercet(), with_effect], "swarm", setup.objects)
    return Table(["Workload", "Built-in material", f"`{EFFECT.name}`", "Ratio", "At most"],
                 [["`swarm`", f"{built_in:.2f}", f"{loaded:.2f}", *at_most(loaded / built_in, MOST_WITH_EFFECT)]])
