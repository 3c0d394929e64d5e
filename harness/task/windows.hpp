// Where a dataset's windows lie.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "harness/model/dataset.hpp"

namespace headbench {

enum class Split { train, validation, test, before_test };

inline constexpr std::array named_splits{std::pair(Split::train, "training"),
                                         std::pair(Split::validation, "validation"),
                                         std::pair(Split::test, "test")};

// The first row, and the one past the last.
inline std::pair<size_t, size_t> rows_of(const SeriesRows& rows, Split split) {
  if (split == Split::before_test) return {rows.begin, rows.test};
  const std::array cuts{rows.begin, rows.validation, rows.test, rows.end};
  return {cuts[static_cast<size_t>(split)], cuts[static_cast<size_t>(split) + 1]};
}

// Calls visit(start, series) for each complete window whose horizon lies in the split, and returns
// how many are not complete. Test windows keep to the stride; heads learn at every offset.
size_t for_each_window(const Dataset& dataset, WindowSize size, Split split, const auto& visit,
                       bool on_stride = false) {
  const std::vector<double>& values = dataset.table.target;
  const size_t stride = on_stride || split == Split::test ? dataset.calendar.stride : 1;
  size_t incomplete = 0;
  for (size_t series = 0; series < dataset.series.size(); ++series) {
    const auto [begin, end] = rows_of(dataset.series[series], split);
    const size_t first = std::max(begin, dataset.series[series].begin + size.lead()) - size.lead();
    size_t unbroken = 0;
    for (size_t row = first; row < end; ++row) {
      unbroken = std::isfinite(values[row]) ? unbroken + 1 : 0;
      if (row + 1 < first + size.length()) continue;
      if (stride > 1 && dataset.table.clock[row + 1 - size.horizon] % stride != 0) continue;
      if (unbroken >= size.length()) {
        visit(row + 1 - size.length(), series);
      } else {
        ++incomplete;
      }
    }
  }
  return incomplete;
}

}  // namespace headbench
