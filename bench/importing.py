"""Importing beside sqlite3's own `.import`, which parses nothing."""

from pathlib import Path

import stores
from harness import KALIMATI, Bench, Timing, timed


def compare(bench: Bench, name: str, file: Path, key: str, runs: int) -> Timing:
    """The best of `runs`, by the clock."""
    with file.open() as lines:
        columns = next(lines).strip()
    script = [f"CREATE TABLE q ({columns})", f"CREATE INDEX i ON q ({key})", f".import --csv --skip 1 {file} q"]
    ours, theirs = [], []
    for _ in range(runs):
        store = bench.store("ours")
        ours.append(bench.cropdesk(store, "import", "prices", file))
        theirs.append(timed(["sqlite3", str(bench.store("theirs")), *script]).wall)
    best = min(ours, key=lambda timing: timing.wall)
    bench.ratio(f"Import {name}", best.wall, "sqlite3 .import, indexed", min(theirs), 2)
    sizes = f"{store.stat().st_size / 1e6:.1f} MB from a CSV of {file.stat().st_size / 1e6:.1f} MB"
    bench.figure(f"Store of {name}", f"{sizes}; the import peaks at {best.megabytes:.0f} MiB", "no larger than the CSV")
    bench.store("theirs")
    return best


def run(bench: Bench) -> None:
    """Small, middling and national files."""
    compare(bench, "Kalimati", bench.data(KALIMATI), "commodities, date", 5)
    compare(bench, "1 million quotes", stores.archive(bench, 10), "product, market, date", 2)
    compare(bench, "10 million quotes", stores.archive(bench, 100), "product, market, date", 1)
