"""The default model against LightGBM, the paper's recipe against its Python peers, and a new day's calls."""

import io
import json
from typing import Any

import numpy as np
import pandas as pd
from lightgbm import LGBMClassifier, LGBMRegressor
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from vmdpy import VMD
from xgboost import XGBClassifier

from harness import Bench, seconds

Floats = NDArray[np.float64]
# One more than the paper's 39, because vmdpy drops the newest sample of an odd window.
WINDOW = 40


def modes(window: Floats) -> Floats:
    return np.asarray(VMD(window / window.mean(), 2000, 0, 2, 0, 1, 1e-7)[0] * window.mean())


def features(window: Floats) -> list[float]:
    slow, fast = modes(window)
    changes = window[-3:] / window[-4:-1] - 1
    place = (slow[-1] - slow.min()) / np.ptp(slow)
    return [*changes, slow[-1] / slow[0] - 1, place, window[-1] / slow[-1] - 1, fast.var() / (slow.var() + fast.var())]


def recipe(means: Floats) -> None:
    """Two classes for one series: decompose every window, fit on 70% of the weeks and call the rest."""
    filled = pd.Series(means).ffill().to_numpy()
    change = np.round(means[1:] / means[:-1] - 1, 9)
    known = np.flatnonzero(np.isfinite(change))
    quoted = np.convolve(np.isfinite(means), np.ones(WINDOW - 1))
    weeks = np.array([week for week in known if week >= WINDOW - 1 and change[week] and quoted[week] >= 26])
    if not len(weeks):
        return
    rows = np.nan_to_num([features(filled[week + 1 - WINDOW : week + 1]) for week in weeks])
    labels, train = change[weeks] > 0, weeks < known[len(known) * 7 // 10]
    if train.sum() < 26 or train.all():
        return
    rows = StandardScaler().fit(rows[train]).transform(rows)
    trees = XGBClassifier(n_estimators=100, max_depth=3, n_jobs=1)
    for model in (LogisticRegression(C=100), SVC(C=100, gamma=0.01), trees):
        model.fit(rows[train], labels[train]).predict(rows[~train])


def boosted(table: NDArray[np.float32], origins: int) -> None:
    """The least that gives a direction and a size at three horizons, with the default model's rounds and leaves."""
    rows = table[:, 3:]
    shared: dict[str, Any] = {"num_leaves": 32, "max_depth": 5, "max_bin": 31, "min_child_samples": 60, "verbose": -1}
    shared |= {"colsample_bytree": 0.2, "subsample": 0.5, "subsample_freq": 1, "n_jobs": 1}
    for moves in table[:, :3].T:
        moved = np.isfinite(moves) & (moves != 0)
        direction = LGBMClassifier(n_estimators=150, **shared).fit(rows[moved], moves[moved] > 0)
        size = LGBMRegressor(n_estimators=40, **shared).fit(rows[moved], np.abs(moves[moved]))
        direction.predict_proba(rows[:origins])
        size.predict(rows[:origins])


def run(bench: Bench) -> None:
    store = bench.kalimati()
    quotes = pd.read_csv(io.StringIO(bench.cropdesk(store, "prices", "--format", "csv").output), parse_dates=["date"])
    weekly = [rows.set_index("date").price.resample("W").mean().to_numpy() for _, rows in quotes.groupby("series")]

    every = np.concatenate([sliding_window_view(means, WINDOW) for means in weekly if len(means) >= WINDOW])
    windows = every[np.ptp(every, axis=1) > 0][::40]
    file = bench.scratch / "windows.json"
    file.write_text(json.dumps(windows.tolist()))
    theirs = bench.cpu(lambda: [modes(window) for window in windows]) / len(windows)
    bench.ratio("VMD of a 40-week window", bench.example("time_trend", "vmd", file)["seconds"], "vmdpy", theirs)

    ours = bench.cropdesk(store, "backtest", "trend", "--classes", 2, "--experiments=recipe", threads=1).cpu
    with np.errstate(invalid="ignore"):
        theirs = bench.cpu(lambda: list(map(recipe, weekly)))
    bench.ratio("The trend paper's recipe, all of Kalimati", ours, "vmdpy, scikit-learn, XGBoost", theirs)

    file = bench.scratch / "features.f32"
    fit = bench.example("time_trend", "fit", store, "2023-01-01", file)
    table = np.fromfile(file, dtype="<f4").reshape(fit["rows"], -1)
    theirs = bench.cpu(lambda: boosted(table, fit["origins"]))
    bench.ratio("The default model's features, fit and a year's backtest", fit["seconds"], "LightGBM", theirs)

    bench.figure("Kalimati's trend calls from nothing", seconds(bench.cropdesk(store, "trend").wall))
    newest = quotes[quotes.date == quotes.date.max()]
    file = bench.scratch / "next-day.csv"
    day = newest.assign(date=newest.date + pd.Timedelta(days=1))
    day[["date", "product", "unit", "currency", "price", "low", "high"]].to_csv(file, index=False)
    bench.cropdesk(store, "import", "prices", file)
    bench.figure("Kalimati's trend calls after a new day", seconds(bench.cropdesk(store, "trend").wall))
