"""Writes what a loader returns as CSV, for the one reader that knows dates and splits."""

import csv
import sys
from collections.abc import Mapping
from typing import Any

import numpy as np
from headbench_channel import UsageError

Columns = dict[str, str]  # by the option that would name them


def write_table(loaded: Any, path: str) -> Columns:
    """Returns the columns that it has made up."""
    if hasattr(loaded, "to_pandas"):
        loaded = loaded.to_pandas()
    if hasattr(loaded, "to_csv"):
        return write_frame(loaded, path)
    if isinstance(loaded, Mapping):
        series = dict(loaded)
    elif not isinstance(loaded, (list, tuple, np.ndarray)) or len(loaded) == 0:
        series = {}
    elif np.ndim(loaded[0]) == 0:
        series = {"": loaded}
    else:
        series = dict(enumerate(loaded, 1))
    if not series:
        raise UsageError(
            "load must return a DataFrame, a Series, an array, or a list or dict of series, "
            f"but returned {loaded!r:.60}"
        )
    if all(hasattr(one, "to_csv") and one.ndim == 1 and has_labels(one) for one in series.values()):
        frame = sys.modules["pandas"].concat(series, names=["id", "time"]).rename("value")
        return write_frame(frame, path) | {"id": "id", "time": "time"}
    return write_arrays(series, path)


def has_labels(frame: Any) -> bool:
    """Whether its index says more than the rows' numbers."""
    return any(frame.index.names) or frame.index.dtype.kind != "i"


def write_frame(frame: Any, path: str) -> Columns:
    made = {}
    if frame.ndim == 1:
        made["value"] = str(frame.name or "value")
        frame = frame.to_frame(made["value"])
    labels = [name or "time" for name in frame.index.names]
    frame.to_csv(path, index=has_labels(frame), index_label=labels, na_rep="nan")
    return made


def write_arrays(series: dict[Any, Any], path: str) -> Columns:
    has_ids = list(series) != [""]
    with open(path, "w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["id"] * has_ids + ["value"])
        for name, values in series.items():
            if np.ndim(values) != 1:
                raise UsageError(f"a series must have one axis, not the shape {np.shape(values)}")
            numbers = np.asarray(values, float).tolist()
            table.writerows([name] * has_ids + [number] for number in numbers)
    return {"value": "value", "time": "none"} | ({"id": "id"} if has_ids else {})
