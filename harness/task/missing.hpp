// Missing values: padding for short histories, and filling in for those who cannot take them.
#pragma once

#include <algorithm>

#include "harness/model/dataset.hpp"

namespace headbench {

enum class Missing { kept, filled };

// Puts so many empty rows before each series.
void pad(Dataset& dataset, size_t rows);

template <class Value>
size_t count_missing(const std::vector<Value>& column, size_t first, size_t rows) {
  return std::ranges::count_if(std::span(column).subspan(first, rows),
                               [](Value value) { return !std::isfinite(value); });
}

// Each missing value takes the one before, or the one a season before where that is the better
// guess. Those at the start take the first, and `fallback` if there is none.
template <class Value>
void fill_missing(std::span<Value> values, size_t season, Value fallback) {
  const auto is_there = [](Value value) { return std::isfinite(value); };
  if (std::ranges::all_of(values, is_there)) return;
  const std::vector<Value> given(values.begin(), values.end());
  double advantage = 0;
  for (size_t row = std::max<size_t>(season, 1); row < given.size() && season > 1; ++row) {
    const double gain =
        std::abs(given[row] - given[row - 1]) - std::abs(given[row] - given[row - season]);
    if (std::isfinite(gain)) advantage += gain;
  }
  const auto first = std::ranges::find_if(given, is_there);
  Value last = first == given.end() ? fallback : *first;
  for (size_t row = 0; row < given.size(); ++row) {
    const bool has_twin = advantage > 0 && row >= season && is_there(given[row - season]);
    last = values[row] = is_there(given[row]) ? given[row] : has_twin ? given[row - season] : last;
  }
}

// The windows to learn from once their values are filled in: those that lack none or, where these
// are rare, those that lack none in their horizon, or else all.
std::vector<uint64_t> best_observed(const std::vector<uint64_t>& starts,
                                    const std::vector<double>& target, WindowSize size);

}  // namespace headbench
