"""The sections that set Tercet beside other engines."""

from . import checks, contenders
from .page import Table, at_least
from .running import FRAMES, ROUNDS, Program, Result, Setup, lowest, take_turns

# The least that Tercet should lead by, at 100,000 objects and at a million.
TARGETS = {"static": 3, "swarm": 6, "mixed": 4, "hierarchy": 8, "churn": 15, "broadphase": 10, "rays": 1}
TARGETS |= dict.fromkeys(contenders.HARDER, 3)
TARGETS_AT_A_MILLION = TARGETS | {"mixed": 6, "hierarchy": 10, "churn": 12}

# A variant that takes this many times as long as the fastest peer in the first round has no further ones.
OUT_OF_THE_RACE = 1.5


def race(tercet: Program, peers: list[Program], workload: str, objects: int) -> dict[Program, Result]:
    """The fastest variant of each engine, with its best run."""
    results = {program: program.run(workload, objects) for program in (tercet, *peers)}
    checks.check_counts(workload, results)
    cut = OUT_OF_THE_RACE * min(results[peer].median_ms for peer in peers)
    finalists = [tercet, *(peer for peer in peers if results[peer].median_ms <= cut)]
    for program, result in zip(finalists, take_turns(finalists, workload, objects, rounds=ROUNDS - 1)):
        results[program] = lowest([results[program], result])
    checks.check_counts(workload, results)
    engines = dict.fromkeys(program.engine for program in results)
    winners = [min((program for program in results if program.engine == engine), key=lambda p: results[p].median_ms)
               for engine in engines]
    return {program: results[program] for program in winners}


def rendered(setup: Setup, workloads: dict[str, str]) -> Table:
    rows = []
    for workload, description in workloads.items():
        winners = race(setup.tercet(), contenders.rivals(setup, workload), workload, setup.objects)
        for program in winners:
            checks.check_picture(workload, program, contenders.reference(setup))
        (_, ours), *theirs = winners.items()
        lead = min(result.median_ms for _, result in theirs) / ours.median_ms
        rows.append([f"`{workload}`: {description}", f"{ours.median_ms:.2f}",
                     *(f"{result.median_ms:.2f} `{peer.variant}`" for peer, result in theirs),
                     *at_least(lead, TARGETS[workload])])
    return Table(["Workload", *(program.engine for program in winners), "Lead", "At least"], rows)


def basic(setup: Setup) -> Table:
    return rendered(setup, contenders.BASIC)


def harder(setup: Setup) -> Table:
    return rendered(setup, contenders.HARDER)


DUEL_HEADINGS = ["Workload", "Tercet", "Fastest peer", "Its time", "Lead", "At least"]


def duel(setup: Setup, workload: str, objects: int, frames: int, rounds: int, target: float) -> list[str]:
    peers = contenders.front_runners(setup, workload)
    ours, *results = take_turns([setup.tercet(), *peers], workload, objects, frames, rounds)
    theirs = lowest(results)
    peer = peers[results.index(theirs)]
    if workload in contenders.QUERIES:
        checks.check_answers(workload, ours, theirs)
    else:
        checks.check_counts(workload, {setup.tercet(): ours, peer: theirs})
    return [f"`{workload}`", f"{ours.median_ms:.2f}", str(peer), f"{theirs.median_ms:.2f}",
            *at_least(theirs.median_ms / ours.median_ms, target)]


def queries(setup: Setup) -> Table:
    return Table(DUEL_HEADINGS, [duel(setup, workload, setup.objects, FRAMES, ROUNDS, TARGETS[workload])
                                 for workload in contenders.QUERIES])


def million(setup: Setup) -> Table:
    """One round: Ogre-Next takes ten seconds to build each scene, and Bullet longer."""
    return Table(DUEL_HEADINGS, [duel(setup, workload, setup.many_objects, 10, 1, TARGETS_AT_A_MILLION[workload])
                                 for workload in (*contenders.BASIC, *contenders.QUERIES)])


def building(setup: Setup) -> Table:
    rows = []
    for workload in ("static", "swarm"):
        results = {program: program.run(workload, setup.many_objects, 1)
                   for program in (setup.tercet(), *contenders.quick_builders(setup))}
        checks.check_counts(workload, results)
        times = {program: result.build_ms + result.first_frame_ms for program, result in results.items()}
        ours = times.pop(setup.tercet())
        peer = min(times, key=times.__getitem__)
        rows.append([f"`{workload}`", f"{ours:.0f}", str(peer), f"{times[peer]:.0f}", *at_least(times[peer] / ours, 1)])
    return Table(DUEL_HEADINGS, rows)
