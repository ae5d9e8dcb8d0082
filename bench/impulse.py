"""The TVP-VAR against R's bvarsv, by way of a yardstick: bvarsv is on CRAN only."""

import accrqa
import numpy as np

from harness import Bench

# Dates, lags, and how many times as long as the yardstick bvarsv 1.1 took for 11,000 draws.
CASES = [(72, 1, 150), (250, 2, 690)]


def yardstick(bench: Bench) -> float:
    """accrqa's determinism and laminarity of 4,500 quotes."""
    prices = np.loadtxt(bench.shared / "reference/bench-prices-4500.txt")
    settings = [np.array([value], dtype=np.intc) for value in (25, 4, 2)]
    arguments = (prices, *settings, np.array([0.157955690]), accrqa.accrqaDistance("euclidean"))
    processor = accrqa.accrqaCompPlatform("cpu")

    def measure() -> None:
        accrqa.DET(*arguments, comp_platform=processor, tidy_data=False)
        accrqa.LAM(*arguments, comp_platform=processor, tidy_data=False)

    return min(bench.cpu(measure) for _ in range(3))


def run(bench: Bench) -> None:
    """Ours includes the bands at every date and the diagnostics, which bvarsv's time does not."""
    unit = yardstick(bench)
    for dates, lags, multiple in CASES:
        for prior in ("learned", "paper"):
            ours = bench.example("time_impulse", dates, lags, prior)
            work = f"TVP-VAR, 11,000 draws, T={dates}, lags {lags}, {prior} prior"
            bench.ratio(work, ours["seconds"], f"bvarsv, as {multiple} x accrqa", multiple * unit)
            bench.figure(f"{work}: worst inefficiency", f"{ours['inefficiency']:.1f}")
