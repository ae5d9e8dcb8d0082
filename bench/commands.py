"""Every command on the demo, Kalimati, Kenya, India and the simulated archive, then the console on each."""

import shutil

import console
import stores
from harness import Bench, seconds


def time_commands(bench: Bench, desk: stores.Desk) -> dict[str, str]:
    """From nothing, after a new day, and with the results current."""
    times: dict[str, str] = {}
    out = bench.scratch / "out"
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()

    def run(label: str, *args: object) -> None:
        timing = bench.cropdesk(desk.store, *(args or label.split()))
        times[label] = f"{seconds(timing.wall)}, {timing.megabytes:.0f} MiB"
        print(f"{desk.name} | {label} | {times[label]} {timing.output if 'update' in label else ''}", flush=True)

    run("update, from nothing", "update")
    run("import prices, one day", "import", "prices", desk.next_day)
    run("update, after that day", "update")
    run("update, unchanged", "update")
    for command in ("series", "today", "bulletin", "trend", "outlook", "groups", "coverage", "batches", "check"):
        run(command)
    for command in ("prices", "trend", "outlook", "backtest trend", "backtest outlook", "markets"):
        run(f"{command} SERIES", *command.split(), desk.series)
    product = desk.series.split(",")[0]
    run("basket", "basket", "timed", f"{product}=1")
    if desk.name not in ("demo", "Kalimati"):
        run("leaders PRODUCT", "leaders", product)
        run("prices PRODUCT --by all", "prices", product, "--by", "all")
    if desk.name in ("demo", "archive"):
        run("sentiment index SERIES", "sentiment", "index", desk.series)
        run("impulse SERIES", "impulse", desk.series)
    if desk.name == "demo":
        run("consumers")
    run("backup", "backup", out / "copy.db")
    run("send", "send", out / "all.cropdesk")
    timing = bench.cropdesk(out / "far.db", "receive", out / "all.cropdesk")
    times["receive, into an empty store"] = f"{seconds(timing.wall)}, {timing.megabytes:.0f} MiB"
    return times


def run(bench: Bench) -> None:
    """A column for each store."""
    for make in (stores.demo, stores.kalimati, stores.kenya, stores.india, lambda b: stores.simulated(b, 100)):
        desk = make(bench)
        busy = console.time_keys_while_busy(bench, desk)
        bench.columns[desk.name] = time_commands(bench, desk) | console.time_console(bench, desk) | busy
