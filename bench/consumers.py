"""The growing map against MiniSom, and a million consumers from file to segments."""

import json
from functools import partial
from pathlib import Path

import numpy as np
import numpy.typing as npt
import pandas as pd
from minisom import MiniSom

from harness import Bench

PASSES = 20
AGREEMENT = np.array(["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"])


def compare(bench: Bench, name: str, table: pd.DataFrame, side: int) -> None:
    """Both sides get the same rows, scaled to 0..1, and the same number of nodes."""
    rows: npt.NDArray[np.float64] = ((table - table.min()) / (table.max() - table.min())).to_numpy()
    path = bench.scratch / f"{name}.txt"
    np.savetxt(path, rows)
    ours = bench.example("time_consumers", path, side * side)
    peer = MiniSom(side, side, rows.shape[1], sigma=side / 4, learning_rate=0.5, random_seed=1)
    peer.random_weights_init(rows)
    theirs = bench.cpu(partial(peer.train, rows, PASSES * len(rows), random_order=True))
    bench.ratio(f"Map of {name}, {ours['nodes']} nodes", ours["seconds"], "MiniSom", theirs)
    bench.figure(
        f"Quantisation and topographic error, {name}",
        f"{ours['quantisation']:.3f} and {ours['topographic']:.3f}",
    )


def simulate(path: Path, count: int) -> None:
    """Twenty columns, with five segments planted in the amounts, the scales and the income."""
    random = np.random.default_rng(0)
    planted = random.integers(0, 5, count)
    columns: dict[str, object] = {"id": np.char.add("C", np.arange(count).astype(str))}
    for at, centres in enumerate(random.uniform(2, 5, (14, 5))):
        columns[f"spend {at}"] = random.lognormal(centres[planted], 0.3).round(2)
    for at in range(3):
        columns[f"view {at}"] = AGREEMENT[random.normal((planted + at) % 5).round().clip(0, 4).astype(int)]
    columns["region"] = random.choice(["North", "East", "South", "West"], count)
    columns["income"] = random.lognormal(10 + planted / 5, 0.3).round()
    pd.DataFrame(columns).to_csv(path, index=False)


def run(bench: Bench) -> None:
    compare(bench, "wholesale customers", pd.read_csv(bench.data("consumers/wholesale-customers.csv")).iloc[:, 2:], 10)
    marketing = pd.read_csv(bench.data("consumers/marketing-campaign.csv"), sep=";").dropna()
    compare(bench, "marketing campaign", marketing.filter(regex="^Income$|^Mnt|Purchases$"), 15)

    path, store = bench.scratch / "million.csv", bench.store("million")
    simulate(path, 1_000_000)
    steps = [bench.cropdesk(store, "import", "consumers", path), bench.cropdesk(store, "consumers", "--format", "json")]
    found = len(json.loads(steps[1].output)["segments"])
    wall, memory = sum(step.wall for step in steps), max(step.megabytes for step in steps)
    bench.figure(
        "A million simulated consumers by 20 columns, imported and mapped",
        f"{wall:.1f} s, {memory:.0f} MB, {found} of 5 segments",
    )
