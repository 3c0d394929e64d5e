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

// Calls visit(start, series) for each window whose horizon lies in the split, and returns how many
// are left out for missing values. In a padded dataset those are the windows without any value in
// their context or their horizon. Test windows keep to the stride; heads learn at every offset.
size_t for_each_window(const Dataset& dataset, WindowSize size, Split split, const auto& visit,
                       bool on_stride = false) {
  const Calendar& calendar = dataset.calendar;
  const bool back_to_back = split == Split::test && calendar.windows > 0;
  const size_t stride = !back_to_back && (on_stride || split == Split::test) ? calendar.stride : 1;
  size_t left_out = 0;
  std::vector<uint32_t> values_before;
  for (size_t series = 0; series < dataset.series.size(); ++series) {
    const SeriesRows& rows = dataset.series[series];
    const auto [begin, end] = rows_of(rows, split);
    const size_t earliest = rows.begin + (dataset.is_padded ? 1 + size.gap : size.lead());
    const size_t first =
        (back_to_back && dataset.is_padded ? begin : std::max(begin, earliest)) - size.lead();
    values_before.assign(1, 0);
    for (size_t row = first; row < end; ++row)
      values_before.push_back(values_before.back() +
                              (std::isfinite(dataset.table.target[row]) ? 1 : 0));
    for (size_t start = first; start + size.length() <= end;
         start += back_to_back ? size.horizon : 1) {
      if (stride > 1 && dataset.table.clock[start + size.lead()] % stride != 0) continue;
      const uint32_t* before = &values_before[start - first];
      if (dataset.is_padded
              ? before[size.context] > before[0] && before[size.length()] > before[size.lead()]
              : before[size.length()] - before[0] == size.length()) {
        visit(start, series);
      } else {
        ++left_out;
      }
    }
  }
  return left_out;
}

}  // namespace headbench
