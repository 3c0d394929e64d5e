// Errors from scores by block: up to 100 runs of contexts that are neighbours in time.
#pragma once

#include <algorithm>

#include "harness/statistics/estimate.hpp"

namespace headbench::statistics {

constexpr size_t block_count(size_t contexts) { return std::min<size_t>(contexts, 100); }

constexpr size_t block_of(size_t context, size_t contexts) {
  return context * block_count(contexts) / contexts;
}

inline constexpr size_t most_dependent_dof = 20;

// The degrees of freedom for contexts from one stretch of time, `horizons` horizons long.
size_t dependent_dof(size_t contexts, double horizons);

// With one fewer `dof` than blocks, these are independent. Otherwise the standard error comes from
// the `dof` slowest cosine waves in them (Lazarus, Lewis, Stock and Watson, 2018), and grows where
// the power still rises towards the slowest.
Estimate mean_of_blocks(std::span<const double> blocks, size_t dof);

// Whether it rises so steeply that the mean may lie well outside any interval from these blocks.
bool drifts(std::span<const double> blocks, size_t dof);

}  // namespace headbench::statistics
