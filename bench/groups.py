"""Recurrence analysis beside accrqa, on one thread, and all of Kalimati from the stored quotes to the groups."""

import csv
import io
import math
from functools import partial
from typing import Any

import accrqa
import numpy as np
from numpy.typing import NDArray

from harness import Bench, seconds

DELAY, DIMENSION, EPOCH = 25, 4, 180
THRESHOLDS = {4_500: 0.157955690, 45_000: 0.290946731}


def peer(prices: NDArray[np.float64], threshold: float) -> dict[str, float]:
    """Every measure that cropdesk gives, which takes accrqa a diagonal and a vertical pass."""
    given = (prices, DELAY, DIMENSION, 2, threshold, accrqa.accrqaDistance("euclidean"))
    options = {"comp_platform": accrqa.accrqaCompPlatform("cpu"), "tidy_data": False}
    accrqa.DET(*given, **options)
    lam, tt, _, _, rr = accrqa.LAM(*given, **options).ravel()
    return {"lam": lam, "tt": tt, "rr": rr}


def agree(ours: dict[str, Any], theirs: dict[str, float]) -> None:
    """A ratio counts only if both did the same work."""
    for name, value in theirs.items():
        if not math.isclose(ours[name], value, rel_tol=1e-6):
            raise RuntimeError(f"{name} is {ours[name]}, and {value} by accrqa")


def clock_rate() -> float:
    """Cycles a second, as Linux reports them."""
    with open("/proc/cpuinfo", encoding="utf-8") as lines:
        return next(
            (float(line.split(":")[1]) * 1e6 for line in lines if line.startswith("cpu MHz")),
            math.nan,
        )


def kernel(bench: Bench, length: int, threshold: float) -> None:
    """The whole series, and for the shorter one every epoch too."""
    file = bench.shared / "reference" / f"bench-prices-{length}.txt"
    prices = np.loadtxt(file)
    ours = bench.example("time_groups", file, threshold)
    theirs: dict[str, float] = {}

    def whole() -> None:
        theirs.update(peer(prices, threshold))

    taken = min(bench.cpu(whole) for _ in range(3 if length < 10_000 else 1))
    agree(ours["whole"], theirs)
    bench.ratio(f"RQA of {length:,} quotes", ours["whole_seconds"], "accrqa", taken)
    cycles = ours["whole_seconds"] * clock_rate() / ours["vectors"] ** 2
    bench.figure(
        f"RQA of {length:,} quotes, cycles per pair of the whole matrix",
        f"{cycles:.2f}",
    )
    bench.figure(f"Exact threshold for 2% on {length:,} quotes", seconds(ours["search_seconds"]))
    if length < 10_000:
        windows = [prices[start : start + EPOCH] for start in range(length - EPOCH + 1)]
        taken = bench.cpu(lambda: list(map(partial(peer, threshold=threshold), windows)))
        agree(ours["last_epoch"], peer(windows[-1], threshold))
        bench.ratio(
            f"Every epoch of {length:,} quotes",
            ours["epoch_seconds"],
            "accrqa",
            taken,
        )


def run(bench: Bench) -> None:
    """Records the kernel's ratios and Kalimati's time and groups."""
    for length, threshold in THRESHOLDS.items():
        kernel(bench, length, threshold)
    timing = bench.cropdesk(bench.kalimati(), "groups", "--show", "groups", "--format", "csv", threads=1)
    sizes = [row["series"] for row in csv.DictReader(io.StringIO(timing.output)) if row["by"] == "measures"]
    bench.figure(
        "Kalimati from stored quotes to groups, one thread",
        seconds(timing.cpu),
    )
    bench.figure("Kalimati's group sizes", ", ".join(sizes))
