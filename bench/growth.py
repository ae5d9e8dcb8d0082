"""Work that must grow no faster than its input: each kind at one size and at four times that, on simulated data."""

import datetime
import itertools
import math
import random
import shutil
import subprocess
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from harness import Bench, seconds

FIRST_DAY = datetime.date(2000, 1, 1)


def write(path: Path, header: str, rows: Iterable[str]) -> Path:
    """A CSV file."""
    path.write_text("\n".join([header, *rows, ""]))
    return path


def day(number: int) -> datetime.date:
    """Counted from the first."""
    return FIRST_DAY + datetime.timedelta(number)


def with_prices(bench: Bench, rows: Iterable[str]) -> Path:
    """A new store."""
    store = bench.store("growth")
    bench.cropdesk(store, "import", "prices", write(bench.scratch / "growth.csv", "date,product,market,price", rows))
    return store


def markets(bench: Bench, count: int) -> float:
    """One product, five days."""
    rows = (f"{day(at)},Onion,M{market}x,4{market % 7}" for market in range(count) for at in range(5))
    return bench.cropdesk(with_prices(bench, rows), "markets", "Onion").wall


def purchases(bench: Bench, days: int) -> float:
    """The last day's file of 100 purchases."""
    store, draw, spent = bench.store("growth"), random.Random(1), 0.0
    for at in range(days):
        crops = ["apple", "pear", "kale", "leek", "fig"]
        rows = (f"C{draw.randrange(60)},{day(at)},{draw.choice(crops)},{draw.randrange(10, 90)}" for _ in range(100))
        file = write(bench.scratch / "growth.csv", "Customer ID,date,product,amount", rows)
        spent = bench.cropdesk(store, "import", "consumers", file, "--name", "till").wall
    return spent


def watched_files(bench: Bench, count: int) -> float:
    """A day's five prices in each."""
    folder = bench.scratch / "inbox"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for at in range(count):
        rows = (f"{day(at)},Crop {crop},{40 + (at * crop) % 9}" for crop in range(1, 6))
        write(folder / f"{day(at)}.csv", "date,product,price", rows)
    store = bench.store("growth")
    started = time.perf_counter()
    command: list[str | Path] = [bench.build / "cropdesk", "--db", store, "watch", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as watcher:
        imported = (line for line in watcher.stdout or [] if "added" in line)
        if sum(1 for _ in itertools.islice(imported, count)) < count:
            raise RuntimeError("the watcher stopped early")
        watcher.terminate()
    return time.perf_counter() - started


def renames(bench: Bench, count: int) -> float:
    """As many series, each renamed once."""
    store = with_prices(bench, (f"{day(at)},Crop {crop},A,{40 + at}" for crop in range(count) for at in range(20)))
    for crop in range(count):
        bench.cropdesk(store, "edit", "rename", f"Crop {crop}", "--product", f"Good {crop}")
    return bench.cropdesk(store, "prices", "--format", "csv").wall


def backtest(bench: Bench, years: int) -> float:
    """One daily series, from its start."""
    draw, level, rows = random.Random(1), 0.0, []
    for at in range(-365 * years, 0):
        level = 0.98 * level + draw.gauss(0, 0.03)
        rows.append(f"{day(at)},Onion,A,{40 * math.exp(level):.2f}")
    return bench.cropdesk(with_prices(bench, rows), "backtest", "trend", "--from", day(-365 * years)).cpu


def run(bench: Bench) -> None:
    """Linear work takes four times as long, or less."""
    kinds: list[tuple[str, Callable[[Bench, int], float], int]] = [
        ("`markets`, by markets", markets, 2000),
        ("A day's purchases, by days stored", purchases, 100),
        ("A watched folder, by files", watched_files, 1000),
        ("`prices`, by renamed series", renames, 250),
        ("One series' backtest's CPU, by years", backtest, 25),
    ]
    for what, work, size in kinds:
        times = [seconds(work(bench, count)) for count in (size, 4 * size)]
        bench.figure(f"{what}: {size:,} and {4 * size:,}", ", ".join(times))
