// Standard errors from scores by block: up to 100 runs of contexts that are neighbours in time.
#pragma once

#include <algorithm>
#include <cstddef>

#include "harness/statistics/estimate.hpp"

namespace headbench::statistics {

constexpr size_t block_count(size_t contexts) { return std::min<size_t>(contexts, 100); }

constexpr size_t block_of(size_t context, size_t contexts) {
  return context * block_count(contexts) / contexts;
}

// The degrees of freedom for contexts from one stretch of time, `horizons` horizons long.
size_t dependent_dof(size_t contexts, double horizons);

// The standard error comes from the `dof` slowest cosine waves in the blocks, which allows for
// dependence between neighbours (Lazarus, Lewis, Stock and Watson, 2018). With all of them, one
// fewer than the blocks, it is the usual one for independent values.
Estimate mean_of_blocks(std::span<const double> blocks, size_t dof);

}  // namespace headbench::statistics
