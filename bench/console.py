"""The console on a pty at 80x24: its speed beside htop's, and its bytes on a slow link."""

import json
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import stores
from harness import Bench, seconds

TABS = "2 3 4 5 6 7 8 1"
# Each tab's main views, and the moves within them.
ACTIONS = (
    "Down Down Enter 2 Esc Down*3 Enter Left + - y t Down Esc / type:on Enter Esc 3 Down*3 b Esc 4 Down*3 d Esc "
    "5 Down Enter Esc 6 Down*2 Enter Esc 7 Down Enter Esc 8 Down ? Esc : Esc 1"
)


def meter(bench: Bench, keys: str, command: list[Any], *flags: str) -> Any:
    """The pty meter's report."""
    tool = [sys.executable, bench.shared / "tools/ptymeter.py", "--keys", keys, *flags, "--", *command]
    return json.loads(subprocess.run(list(map(str, tool)), capture_output=True, check=True).stdout)


def console(bench: Bench, store: Path) -> list[Any]:
    """As a new user each time, so that it opens on Today."""
    return ["env", f"CROPDESK_USER=bench-{time.time_ns()}", bench.build / "cropdesk", "--db", store]


def answers(report: Any) -> str:
    """How soon keys were answered. A lone Esc is left out: it waits to see whether a sequence follows."""
    steps = [step for step in report["steps"][1:] if step["step"] not in ("Esc", "q")]
    waits = [step["first_byte_ms"] for step in steps if step.get("first_byte_ms") is not None]
    return f"median {statistics.median(waits):.1f} ms, worst {max(waits):.1f} ms"


def time_keys_while_busy(bench: Bench, desk: stores.Desk) -> dict[str, str]:
    """On a copy with nothing computed, while both cores are at it."""
    copy = Path(shutil.copy(desk.store, bench.store("busy")))
    report = meter(bench, "2 Down*8 Enter Left*3 Esc 3 Down 4 Down 8 2 q", console(bench, copy), "--quiet-ms", "30")
    bench.store("busy")
    return {"Console: keys while recomputing": answers(report)}


def time_console(bench: Bench, desk: stores.Desk) -> dict[str, str]:
    """With the results current."""
    ours = [meter(bench, "q", console(bench, desk.store), "--wait-for", "help") for _ in range(5)]
    theirs = [meter(bench, "q", ["htop"], "--wait-for", "PID") for _ in range(5)]
    first, htop = (statistics.median(run["first_frame"]["ms"] for run in runs) / 1e3 for runs in (ours, theirs))
    bench.ratio(f"First frame, {desk.name}", first, "htop", htop)
    report = meter(bench, f"{ACTIONS} q", console(bench, desk.store), "--quiet-ms", "100")
    return {
        "Console: first frame": f"{seconds(first)}, {ours[0]['peak_rss_kb'] / 1024:.0f} MiB",
        "Console: keys on every tab": f"{answers(report)}, {report['peak_rss_kb'] / 1024:.0f} MiB",
    }


def time_new_day(bench: Bench, desk: stores.Desk) -> None:
    """From the start of another process's import until the open console shows it."""
    for tab, what in (("2", "price"), ("3", "selected series' call")):
        copy = Path(shutil.copy(desk.store, bench.store("live")))
        importer = f"(sleep 3; '{bench.build}/cropdesk' --db '{copy}' import prices '{desk.next_day}' >/dev/null 2>&1)"
        command = ["sh", "-c", f'{importer} & exec "$@"', "sh", *console(bench, copy)]
        keys = f"{tab} / 'type:{desk.series}' Enter idle:1 'wait:30 Jul' q"
        started = time.perf_counter()
        meter(bench, keys, command, "--quiet-ms", "30")
        bench.figure(f"Another process's new day shows as a {what}", seconds(time.perf_counter() - started - 3))


def time_demo(bench: Bench) -> None:
    """From the start of the program, with no store, until the Trend tab has a call."""
    waits = []
    for _ in range(3):
        started = time.perf_counter()
        meter(bench, "3 wait:band q", [*console(bench, bench.store("first-look")), "demo"], "--quiet-ms", "30")
        waits.append(time.perf_counter() - started)
    bench.figure("The demo's first calls", seconds(statistics.median(waits)))


def memory_at_rest(bench: Bench) -> None:
    """Once the console itself has computed everything, and shown every tab."""
    status = bench.scratch / "status"
    command = [
        "sh",
        "-c",
        f"(sleep 18; cat /proc/$$/status >'{status}') & exec \"$@\"",
        "sh",
        *console(bench, bench.kalimati()),
    ]
    meter(bench, f"idle:12 {TABS} idle:7 q", command, "--quiet-ms", "100")
    kilobytes = status.read_text().split("VmRSS:")[1].split()[0]
    bench.figure("Memory at rest, after a full recompute", f"{int(kilobytes) / 1024:.0f} MiB")


def steps(bench: Bench, command: list[Any], before: str, keys: str, *flags: str) -> Any:
    """The meter's figures for each of `keys`, pressed after those of `before`."""
    return meter(bench, f"{before} {keys} q", command, *flags)["steps"][1 + len(before.split()) : -1]


def count_bytes(bench: Bench, desk: stores.Desk, flags: list[str]) -> None:
    """What the first frame and each kind of key cost."""

    def command() -> list[Any]:
        return [*console(bench, desk.store), *flags]

    def spread(before: str, keys: str) -> str:
        sizes = [step["bytes"] for step in steps(bench, command(), before, keys)]
        return f"mean {statistics.mean(sizes):,.0f} bytes, most {max(sizes):,}"

    mode = "".join(f", {flag}" for flag in flags)
    first = meter(bench, "q", command())["first_frame"]["bytes"]
    bench.figure(f"First frame{mode}", f"{first:,} bytes")
    bench.figure(f"Tab switch{mode}", spread("", TABS))
    bench.figure(f"Cursor move with no chart{mode}", spread("2 t", "Down*15"))
    for tab, name in (("2", "Prices"), ("3", "Trend"), ("4", "Outlook")):
        moves = spread(f"{tab} Home", "Down*100")
        bench.figure(f"Cursor move that redraws a chart, {name}{mode}", moves)


def run(bench: Bench) -> None:
    """Bytes and delays on Kalimati with the default theme."""
    desk = stores.kalimati(bench)
    bench.cropdesk(desk.store, "update")
    time_new_day(bench, desk)
    time_demo(bench)
    memory_at_rest(bench)

    report = meter(bench, "idle:30 hangup", console(bench, desk.store), "--grace", "1")
    idle = report["steps"][1]
    bench.figure("Idle", f"{idle['bytes']} bytes, {idle['cpu_ms'] / 300:.2f}% of a core")
    count_bytes(bench, desk, [])
    count_bytes(bench, desk, ["--lean"])
    slow = ("--rate", "9600", "--quiet-ms", "1000")
    held = [
        (keys, steps(bench, [*console(bench, desk.store), "--lean"], "2", f"burst:Down*{keys}", *slow)[0])
        for keys in (30, 60, 90)
    ]
    slowest = max(step["settle_ms"] / 1e3 - (keys - 1) / 30 for keys, step in held)
    bench.figure("Up to date after a held key at 9,600 bit/s, lean", seconds(slowest))
    busy = meter(bench, "idle:1 hangup", console(bench, bench.kalimati()), "--grace", "1")
    ended = ["no" if run["exit"]["killed"] else "yes" for run in (report, busy)]
    bench.figure("Ends within a second of a hang-up: at rest, and in a job", ", ".join(ended))
