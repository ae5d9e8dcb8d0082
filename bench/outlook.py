"""The outlook's accuracy and bands on real prices, and its ARIMA beside statsforecast's AutoARIMA.

AutoARIMA takes minutes over the 308 fits. OUTLOOK_FITS=20 gives both sides a sample.
"""

import io
import json
import os
import statistics
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from statsforecast.models import AutoARIMA

from harness import Bench

ORIGINS = pd.date_range("2022-06-30", "2023-12-31", freq="QE")
MODELS = ["default", "pooled", "structural", "arima", "svr", "arima-svr", "ets", "latest", "last", "last-year"]
# Settings were chosen on the first six.
SCORED_FILES = [
    "countries/fews-nigeria.xlsx",
    "countries/wfp-bangladesh.csv.gz",
    "countries/wfp-ethiopia.csv.gz",
    "countries/wfp-pakistan.csv.gz",
    "prices/kalimati-2014-2024.csv",
    "prices/xinfadi-2013-2016.xlsx",
    "countries/wfp-congo.csv.gz",
    "countries/wfp-kenya.csv.gz",
    "countries/wfp-palestine.csv.gz",
    "countries/wfp-sri-lanka.csv.gz",
    "prices/korea-5veg-daily.csv",
    "prices/us-farm-retail-weekly.csv",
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
        bench.figure(what, errors)
    rows = trials(bench, store, series, "default", "2018-01-01")
    for level in [80, 95]:
        held = rows["actual"].between(rows[f"low{level}"], rows[f"high{level}"]).mean()
        bench.figure(f"Outcomes inside the {level}% band, 2018 to 2023", f"{held:.1%}")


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
    bench.ratio("One automatic seasonal ARIMA fit", ours["seconds"], "statsforecast", spent / len(pasts))
    errors = [np.nanmean(np.abs(np.array(side) - outcomes)) for side in (ours["forecasts"], theirs)]
    bench.figure(f"Error of those {len(pasts)} fits, and AutoARIMA's", f"{errors[0]:.4f}, {errors[1]:.4f}")


def against_no_change(bench: Bench) -> None:
    """Each file's error and bands, by a scorer that takes the outcomes from the prices and not from the backtest."""
    ratios = []
    for file in SCORED_FILES:
        store = bench.store("outlook")
        bench.cropdesk(store, "import", "prices", bench.data(file))
        quotes, forecasts = bench.scratch / "quotes.csv", bench.scratch / "forecasts.csv"
        quotes.write_text(bench.cropdesk(store, "prices", "--format", "csv").output)
        backtest = ["backtest", "outlook", "--from", "2008-01-01", "--detail", "--format", "csv"]
        forecasts.write_text(bench.cropdesk(store, *backtest).output)
        scorer = [sys.executable, bench.shared / "tools" / "score.py", "outlook", quotes, forecasts]
        score = json.loads(subprocess.check_output(list(map(str, scorer))))
        ratios.append(score["error_to_no_change"])
        figures = f"{ratios[-1]:.3f}; {score['above_80']:.0%}, {score['below_80']:.0%}"
        bench.figure(f"Outlook error against no change on {file}; above and below the 80% band", figures)
    bench.figure("The geometric mean of those errors", f"{statistics.geometric_mean(ratios):.3f}")


def run(bench: Bench) -> None:
    """Everything above, and the time that all of Kalimati takes."""
    store = bench.kalimati()
    bench.figure("Outlook of all Kalimati from nothing, CPU", f"{bench.cropdesk(store, 'outlook').cpu:.2f} s")
    series = steady_series(bench, store)
    accuracy(bench, store, series)
    against_autoarima(bench, store, series)
    against_no_change(bench)
