"""The workloads, and which variants of which engines are worth timing on each.

The variants left out were slower in trials. bench/peers/run.sh runs them all.
"""

from .running import BenchError, Program, Setup

BASIC = {
    "static": "nothing moves",
    "swarm": "everything moves",
    "mixed": "a tenth moves",
    "hierarchy": "parents move their trees",
    "churn": "objects come and go",
}
HARDER = {
    "shuffled": "moved in random order",
    "flight": "flying across the world",
    "crowd": "packed, and of all sizes",
    "variety": "2,000 meshes, 500 materials",
    "driven": "velocities and `update`",
}
QUERIES = ("broadphase", "rays")

ENGINES = {"ogrenext": "Ogre-Next", "ogre": "Ogre", "osg": "OpenSceneGraph", "panda": "Panda3D", "bullet": "Bullet",
           "embree": "Embree", "floor": "no engine"}

# For each workload and program, its variants. The programs are in the order of the tables' columns.
VARIANTS = {
    "static": {"ogrenext": "unsorted unsorted-2 queues", "ogre": "instanced", "osg": "merged", "panda": "merged"},
    "swarm": {"ogrenext": "unsorted-2 unsorted", "ogre": "instanced", "osg": "threaded", "panda": "nocache"},
    "mixed": {"ogrenext": "unsorted-2 unsorted queues", "ogre": "instanced", "osg": "threaded", "panda": "nocache"},
    "hierarchy": {"ogrenext": "unsorted-2 unsorted", "ogre": "instanced", "osg": "threaded", "panda": "nocache"},
    "churn": {"ogrenext": "unsorted-2 dynamic-2", "ogre": "instanced", "osg": "threaded", "panda": "nocache"},
    "shuffled": {"ogrenext": "grouped-2 morton-2", "osg": "flat threaded"},
    "flight": {"ogrenext": "unlit-2 unsorted-2", "osg": "flat"},
    "crowd": {"ogrenext": "grouped-2 unsorted-2", "osg": "baked-flat"},
    "variety": {"ogrenext": "morton-2 morton", "osg": "baked-flat"},
    "driven": {"ogrenext": "unsorted-2 grouped-2 morton-2", "osg": "flat"},
}

# Those that may be the fastest of all at a million objects, where a run is dear. The queries' serve at any size.
FRONT_RUNNERS = {
    "static": {"osg": "merged"},
    "swarm": {"ogrenext": "unsorted-2"},
    "mixed": {"ogrenext": "unsorted-2"},
    "hierarchy": {"ogrenext": "unsorted-2", "osg": "threaded"},
    "churn": {"ogrenext": "unsorted-2", "osg": "threaded"},
    "broadphase": {"bullet": "predicted"},
    "rays": {"embree": "single"},
}

# Ogre-Next takes several times as long as these to build a million objects, in any variant.
QUICK_BUILDERS = {"osg": "nodes", "ogre": "instanced"}


def peer(setup: Setup, program: str, variant: str) -> Program:
    return Program(ENGINES[program], setup.peer_path(program), variant)


def installed(setup: Setup, variants: dict[str, str]) -> list[Program]:
    found = [peer(setup, program, variant)
             for program in variants if setup.has(program) for variant in variants[program].split()]
    if not found:
        raise BenchError(f"{setup.peers_folder} has no program for {' or '.join(ENGINES[name] for name in variants)}")
    return found


def rivals(setup: Setup, workload: str) -> list[Program]:
    return installed(setup, VARIANTS[workload])


def front_runners(setup: Setup, workload: str) -> list[Program]:
    """Without them, the other engines that there are."""
    if workload in VARIANTS and not any(setup.has(program) for program in FRONT_RUNNERS[workload]):
        return rivals(setup, workload)
    return installed(setup, FRONT_RUNNERS[workload])


def quick_builders(setup: Setup) -> list[Program]:
    return installed(setup, QUICK_BUILDERS)


def reference(setup: Setup) -> Program:
    """The program whose pictures the others must match."""
    return peer(setup, "osg", "nodes")
