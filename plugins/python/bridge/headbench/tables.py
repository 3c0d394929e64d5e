"""Writes what a loader returns as CSV, for the one reader that knows dates and splits."""

import csv
import sys
from collections.abc import Mapping
from typing import Any

import numpy as np
from headbench_channel import UsageError

Options = dict[str, str]  # of the reader


def write_table(loaded: Any, path: str) -> Options:
    """Returns the options that follow from what was loaded."""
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
    index = frame.index
    if any(index.names) or index.dtype.kind != "i":
        return True
    if is_numeric(frame) and len(index) > 1 and index.is_monotonic_decreasing and index.min() > 0:
        raise UsageError(
            f"the index runs down from {index[0]} and has no name, so the rows' order is in doubt; "
            "name it if it holds times, or else use reset_index(drop=True)"
        )
    return False


def is_numeric(frame: Any) -> bool:
    types = [frame.dtype] if frame.ndim == 1 else frame.dtypes
    return all(dtype.kind in "biuf" for dtype in types)


def write_frame(frame: Any, path: str) -> Options:
    found = {}
    if frame.ndim == 1:
        found["value"] = str(frame.name or "value")
        frame = frame.to_frame(found["value"])
    if has_labels(frame):
        labels = [name or "time" for name in frame.index.names]
        frame = frame.rename_axis(labels).reset_index(allow_duplicates=True)
    frame = sys.modules["pandas"].concat([plain(column) for _, column in frame.items()], axis=1)
    zones = {zone_name(dtype) for dtype in frame.dtypes} - {""}
    if len(zones) == 1:
        found["timezone"] = zones.pop()
    # The reader skips an empty row, which here is a step without values.
    keeps_empty_rows = is_numeric(frame) and frame.isna().all(axis=1).any()
    frame.to_csv(path, index=False, na_rep="nan" if keeps_empty_rows else "")
    return found


def plain(column: Any) -> Any:
    """Flags as 0 and 1, and periods as their starts."""
    if column.dtype.kind == "b":
        return column.astype("Int8")
    return column.dt.start_time if column.dtype.name.startswith("period") else column


def zone_name(dtype: Any) -> str:
    """As zoneinfo and pytz give it. A fixed offset has none."""
    zone = getattr(dtype, "tz", None)
    return getattr(zone, "key", None) or getattr(zone, "zone", None) or ""


def write_arrays(series: dict[Any, Any], path: str) -> Options:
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
