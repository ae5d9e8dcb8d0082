"""Importing beside DuckDB's `read_csv` into a stored table, which checks nothing."""

import time
from pathlib import Path

import duckdb

import stores
from harness import KALIMATI, Bench


def peer(store: Path, file: Path) -> float:
    """By the clock, on two threads as ours is, and without the time that Python takes to start."""
    arguments = [str(file), '"', ["", "NR"]]
    started = time.perf_counter()
    with duckdb.connect(store, config={"threads": 2}) as connection:
        connection.execute("CREATE TABLE quotes AS SELECT * FROM read_csv(?, quote = ?, nullstr = ?)", arguments)
    return time.perf_counter() - started


def compare(bench: Bench, name: str, file: Path, runs: int) -> None:
    """The best of `runs`, by the clock."""
    ours, theirs = [], []
    for _ in range(runs):
        store = bench.store("ours")
        ours.append(bench.cropdesk(store, "import", "prices", file))
        theirs.append(peer(bench.store("theirs"), file))
    best = min(ours, key=lambda timing: timing.wall)
    bench.ratio(f"Import {name}", best.wall, "DuckDB", min(theirs))
    sizes = f"{store.stat().st_size / 1e6:.1f} MB from a CSV of {file.stat().st_size / 1e6:.1f} MB"
    bench.figure(f"Store of {name}", f"{sizes}; the import peaks at {best.megabytes:.0f} MiB")
    bench.store("theirs")


def run(bench: Bench) -> None:
    """A market's file, a country's, and a simulated one."""
    compare(bench, "Kalimati", bench.data(KALIMATI), 5)
    compare(bench, "India's potatoes", stores.india_files(bench)[0][1], 3)
    compare(bench, "1 million simulated quotes", stores.archive(bench, 10), 2)
