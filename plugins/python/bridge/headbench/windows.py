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
    _starts: NDArray[np.int64] = field(repr=False)
    _columns: Floats = field(repr=False)  # the values, the past covariates, the known ones
    _past_count: int = field(repr=False)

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

    def _gather(self, columns: Floats, length: int) -> Floats:
        if len(self) == 0:
            return np.empty((0, *columns.shape[:-1], length), np.float32)
        from_each_row = sliding_window_view(columns.T, length, axis=0)
        return np.ascontiguousarray(from_each_row[self._starts])
