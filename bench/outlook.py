"""The outlook's accuracy and bands on real prices, and its ARIMA beside statsforecast's AutoARIMA.

AutoARIMA takes minutes over the 308 fits. OUTLOOK_FITS=20 gives both sides a sample.
"""

import io
import json
import os
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from statsforecast.models import AutoARIMA

from harness import Bench

ORIGINS = pd.date_range("2022-06-30", "2023-12-31", freq="QE")
MODELS = ["default", "pooled", "structural", "arima", "svr", "arima-svr", "ets", "last", "last-year"]
TARGETS = {"default": "0.198 or less", "arima": "0.225 or less"}
OTHER_FILES = [
    ("us-produce-cpi.csv", "month"),
    ("us-farm-retail-weekly.csv", "month"),
    ("us-farm-retail-weekly.csv", "week"),
]


def read(bench: Bench, store: Path, *args: str) -> pd.DataFrame:
    """What a command prints as CSV."""
    return pd.read_csv(io.StringIO(bench.cropdesk(store, *args, "--format", "csv").output))


def steady_series(bench: Bench, store: Path) -> list[str]:
    """Those with quotes in 90% of the file's weeks."""
    weeks = read(bench, store, "prices", "--every", "week")
    counts = weeks.groupby("series")["date"].nunique()
    return sorted(counts.index[counts >= 0.9 * weeks["date"].nunique()])


def trials(bench: Bench, store: Path, series: list[str], model: str, first: str) -> pd.DataFrame:
    """The scored forecasts of these series from every month end between `first` and the end of 2023."""
    rows = read(
        bench, store, "backtest", "outlook", "--detail", "--model", model, "--from", first, "--to", "2023-12-31"
    )
    rows = rows[rows["series"].isin(series)].dropna(subset="actual")
    return rows.assign(origin=pd.to_datetime(rows["origin"]), error=np.log(rows["actual"] / rows["forecast"]).abs())


def accuracy(bench: Bench, store: Path, series: list[str]) -> None:
    """Each model's error at the seven quarter ends, and how often the default's bands held."""
    for model in MODELS:
        rows = trials(bench, store, series, model, "2022-06-30")
        rows = rows[rows["origin"].isin(ORIGINS)]
        errors = f"{rows['error'].mean():.4f} ({rows.loc[rows['horizon'] == 1, 'error'].mean():.4f})"
        what = f"Outlook error 1 to 6 months (1 month) ahead, {model}, {len(rows)} forecasts"
        bench.figure(what, errors, TARGETS.get(model, ""))
    rows = trials(bench, store, series, "default", "2018-01-01")
    for level, target in [(80, "76 to 84%"), (95, "92 to 97%")]:
        held = rows["actual"].between(rows[f"low{level}"], rows[f"high{level}"]).mean()
        bench.figure(f"Outcomes inside the {level}% band, 2018 to 2023", f"{held:.1%}", target)


def against_autoarima(bench: Bench, store: Path, series: list[str]) -> None:
    """Both sides choose orders and fit on the same log means."""
    means = read(bench, store, "prices", "--every", "month").pivot(index="date", columns="series", values="price")
    logs = np.log(means[series]).set_axis(pd.to_datetime(means.index)).asfreq("MS").interpolate(limit_area="inside")
    cases = [(name, origin) for name in series for origin in ORIGINS]
    chosen = np.random.default_rng(0).permutation(len(cases))[: int(os.environ.get("OUTLOOK_FITS", "308"))]
    pasts = [logs.loc[: cases[at][1], cases[at][0]].dropna().to_numpy() for at in chosen]
    outcomes = np.array([logs.loc[cases[at][1] :, cases[at][0]].to_numpy()[:6] for at in chosen])
    path = bench.scratch / "outlook.json"
    path.write_text(json.dumps([past.tolist() for past in pasts]))
    ours = bench.example("time_outlook", path)
    theirs: list[object] = []
    with warnings.catch_warnings(action="ignore"):
        AutoARIMA(season_length=12).forecast(pasts[0][:30], 6)
        spent = bench.cpu(lambda: theirs.extend(AutoARIMA(season_length=12).forecast(y, 6)["mean"] for y in pasts))
    bench.ratio("One automatic seasonal ARIMA fit", ours["seconds"], "statsforecast", spent / len(pasts), 20)
    errors = [np.nanmean(np.abs(np.array(side) - outcomes)) for side in (ours["forecasts"], theirs)]
    bench.figure(f"Error of those {len(pasts)} fits, and AutoARIMA's", f"{errors[0]:.4f}, {errors[1]:.4f}")


def other_markets(bench: Bench) -> None:
    """The default beside both baselines, over every origin from 2010 on."""
    for file, every in OTHER_FILES:
        store = bench.store("outlook")
        bench.cropdesk(store, "import", "prices", bench.data(f"prices/{file}"))
        scores = read(bench, store, "backtest", "outlook", "--every", every, "--from", "2010-01-01").set_index("model")
        errors = ", ".join(f"{scores.loc[model, 'error']:.4f}" for model in ["default", "last", "last-year"])
        bench.figure(f"Outlook error on {file} by {every}: default, last, last year", errors, "the first is lowest")


def run(bench: Bench) -> None:
    """Everything above, and the time that all of Kalimati takes."""
    store = bench.kalimati()
    bench.figure("Outlook of all Kalimati from nothing, CPU", f"{bench.cropdesk(store, 'outlook').cpu:.2f} s")
    series = steady_series(bench, store)
    accuracy(bench, store, series)
    against_autoarima(bench, store, series)
    other_markets(bench)
