#!/usr/bin/env python3
"""Time bench_tercet beside the other engines and print a Markdown table. It needs a display; ./dev bench gives it one."""
import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

WORKLOADS = ("static", "swarm", "mixed", "hierarchy", "churn")
ROUNDS = 3

# Each engine's program, and the variants of it that may be its fastest.
PEERS: dict[str, tuple[str, tuple[str, ...]]] = {
    "Ogre-Next": ("ogrenext", ("unsorted", "unsorted-2", "queues", "dynamic-2")),
    "Ogre": ("ogre", ("instanced",)),
    "OpenSceneGraph": ("osg", ("threaded", "vao", "merged")),
    "Panda3D": ("panda", ("nodes", "nocache", "merged")),
}
ONLY_FOR = {"merged": "static", "dynamic-2": "churn"}

# Each query's fastest library, its program and its variant.
QUERIES = {"broadphase": ("Bullet", "bullet", "predicted"), "rays": ("Embree", "embree", "single")}


def measure(command: list[str], workload: str, objects: int) -> dict[str, float]:
    arguments = ["--workload", workload, "--objects", str(objects), "--frames", "30" if objects <= 100_000 else "10"]
    done = subprocess.run([*command, *arguments], env=os.environ | {"GALLIUM_NOOP": "1"}, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"error: {' '.join(command + arguments)} failed: {done.stderr.strip()}")
    return json.loads(done.stdout.splitlines()[-1])


def best_times(contenders: dict[str, list[list[str]]], workload: str, objects: int) -> dict[str, float]:
    """Each engine's lowest median. The engines take turns, so that a noisy moment does not fall on one alone."""
    fastest = {
        name: min(((measure(command, workload, objects)["median_ms"], command) for command in commands))
        for name, commands in contenders.items()
    }
    for _ in range(ROUNDS - 1):
        for name, (time, command) in fastest.items():
            fastest[name] = min(time, measure(command, workload, objects)["median_ms"]), command
    return {name: time for name, (time, _) in fastest.items()}


def compare_queries(tercet: str, peers: Path, objects: int) -> None:
    print("\n| Workload | Tercet | Library | Its time | Its time over Tercet's |\n|---|---:|---|---:|---:|")
    for workload, (name, program, variant) in QUERIES.items():
        if (peer := peers / f"bench_{program}").exists():
            times = best_times({"Tercet": [[tercet]], name: [[str(peer), "--variant", variant]]}, workload, objects)
            ours, theirs = times.values()
            print(f"| `{workload}` | {ours:.1f} | {name} | {theirs:.1f} | {theirs / ours:.1f}x |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tercet", help="the bench_tercet program")
    parser.add_argument("peers", type=Path, help="the build folder of bench/peers")
    parser.add_argument("objects", type=int, nargs="?", default=100_000)
    options = parser.parse_args()
    peers = {name: peer for name, peer in PEERS.items() if (options.peers / f"bench_{peer[0]}").exists()}
    if not peers:
        sys.exit(f"error: {options.peers} holds no other engine's program")

    print(f"Milliseconds a frame with {options.objects:,} objects\n")
    print("| Workload | Tercet | " + " | ".join(peers) + " | Lead over the fastest |")
    print("|---" + "|---:" * (len(peers) + 2) + "|", flush=True)
    for workload in WORKLOADS:
        contenders = {"Tercet": [[options.tercet]]}
        for name, (program, variants) in peers.items():
            contenders[name] = [[str(options.peers / f"bench_{program}"), "--variant", variant]
                                for variant in variants if ONLY_FOR.get(variant, workload) == workload]
        times = best_times(contenders, workload, options.objects)
        lead = min(times[name] for name in peers) / times["Tercet"]
        print(f"| `{workload}` | " + " | ".join(f"{time:.2f}" for time in times.values()) + f" | {lead:.1f}x |", flush=True)

    compare_queries(options.tercet, options.peers, options.objects)

    small, large = (measure([options.tercet], "static", count)["peak_rss_mb"] for count in (100_000, 1_000_000))
    print(f"\nEach further object costs Tercet {(large - small) * 2**20 / 900_000:.0f} bytes.")


if __name__ == "__main__":
    main()
