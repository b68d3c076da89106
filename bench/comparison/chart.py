"""Draws the chart from the tables that are in the page, so that the two cannot disagree."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from .page import Table

# With no background, these have to stand out from both a white and a near-black page.
TEXT, OURS, THEIRS = "#767d86", "#2f81f7", "#c9812b"

STYLE = {
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "tercet",  # the same figures give the same file
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": 10,
    "text.color": TEXT,
    "ytick.labelcolor": TEXT,
}


def bars(tables: list[Table]) -> list[tuple[str, float, float, str, str]]:
    """Each workload, Tercet's time, the fastest peer's time and name, and the lead."""
    found = []
    for table in tables:
        for row in table.rows:
            ours, lead = table.headings.index("Tercet"), table.headings.index("Lead")
            theirs, peer = min((float(row[k].split()[0]), table.headings[k]) for k in range(ours + 1, lead))
            found.append((row[0].split("`")[1], float(row[ours]), theirs, peer, row[lead]))
    return found


def draw(tables: list[Table], path: Path) -> None:
    workloads, ours, theirs, peers, leads = zip(*bars(tables))
    places = range(len(workloads))
    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(8, 0.6 + 0.48 * len(workloads)), layout="constrained")
        axes = figure.subplots()
        our_bars = axes.barh([place - 0.2 for place in places], ours, 0.36, color=OURS)
        their_bars = axes.barh([place + 0.2 for place in places], theirs, 0.36, color=THEIRS)
        axes.bar_label(our_bars, [f"{time:.2f}  Tercet, {lead} as fast" for time, lead in zip(ours, leads)],
                       padding=4, color=OURS)
        axes.bar_label(their_bars, [f"{time:.2f}  {peer}" for time, peer in zip(theirs, peers)], padding=4)
        axes.set_title("Milliseconds a frame for 100,000 objects, with draws discarded. Shorter is better.",
                       loc="left", fontsize=10)
        axes.set_yticks(places, workloads, fontweight="bold")
        axes.set(xticks=[], xlim=(0, 1.4 * max(ours + theirs)), ylim=(len(workloads) - 0.5, -0.6), frame_on=False)
        axes.tick_params(length=0)
        figure.savefig(path, transparent=True, metadata={"Date": None})
