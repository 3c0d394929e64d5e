"""Hands over real series. Put your own in place of these made-up ones.

For a Parquet file, take `path` in the constructor and return pandas.read_parquet(self.path).
"""

from typing import Any

import numpy as np


class Loader:
    # A default for any option of the dataset csv, such as value, time, id, known or windows.
    season = 7

    # Each argument is an option, as in python:file=@NAME@.py,days=2000
    def __init__(self, days: int = 1000) -> None:
        self.days = days

    def load(self) -> Any:
        """A DataFrame, a Series, an array, or a list or dict of those last two."""
        rng = np.random.default_rng(0)
        is_weekend = np.arange(self.days) % 7 >= 5
        return {shop: rng.poisson(20 + 10 * is_weekend) for shop in ("north", "south")}
