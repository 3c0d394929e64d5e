from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@dataclass(eq=False)
class Windows:
    """Windows of scaled series. Each array is gathered when first used, and then kept."""

    context_length: int
    horizon: int
    season: int
    week: int
    lower: float  # this and the next are in the data's units, and infinite without a bound
    upper: float
    _starts: NDArray[np.int64] = field(repr=False)
    _columns: Floats = field(repr=False)  # the values, the past covariates, the known ones
    _past_count: int = field(repr=False)
    _clock: NDArray[np.uint32] = field(repr=False)
    _series_starts: NDArray[np.int64] = field(repr=False)
    _scales: NDArray[np.float64] = field(repr=False)  # the series' means, and their deviations

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, index: Any) -> Windows:
        """The windows picked by a slice, indices or a mask. Copies no values."""
        return replace(self, _starts=np.atleast_1d(self._starts[index]))

    @cached_property
    def context(self) -> Floats:
        """windows x context_length"""
        return self._gather(self._columns[0], self.context_length)

    @cached_property
    def future(self) -> Floats:
        """windows x horizon; NaN in `sample`"""
        return self._gather(self._columns[0, self.context_length :], self.horizon)

    @cached_property
    def past(self) -> Floats:
        """windows x covariates x context_length"""
        return self._gather(self._columns[1 : 1 + self._past_count], self.context_length)

    @cached_property
    def known(self) -> Floats:
        """windows x covariates x (context_length + horizon)"""
        columns = self._columns[1 + self._past_count :]
        return self._gather(columns, self.context_length + self.horizon)

    @cached_property
    def observed(self) -> NDArray[np.bool_]:
        """windows x context_length: where `context` is not NaN"""
        return ~np.isnan(self.context)

    @cached_property
    def future_observed(self) -> NDArray[np.bool_]:
        """windows x horizon"""
        return ~np.isnan(self.future)

    @cached_property
    def clock(self) -> NDArray[np.int64]:
        """windows x (context_length + horizon): local time in steps; 0 without a season"""
        return self._gather(self._clock, self.context_length + self.horizon).astype(np.int64)

    @cached_property
    def mean(self) -> NDArray[np.float64]:
        """For each window. In the data's units, a value is mean + deviation * value."""
        return self._scales[0, self._series()]

    @cached_property
    def deviation(self) -> NDArray[np.float64]:
        return self._scales[1, self._series()]

    def _series(self) -> NDArray[np.intp]:
        return np.searchsorted(self._series_starts, self._starts, side="right") - 1

    def _gather(self, columns: NDArray[Any], length: int) -> NDArray[Any]:
        if len(self) == 0:
            return np.empty((0, *columns.shape[:-1], length), columns.dtype)
        from_each_row = sliding_window_view(columns.T, length, axis=0)
        return np.ascontiguousarray(from_each_row[self._starts])
