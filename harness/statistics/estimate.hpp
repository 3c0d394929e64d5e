// Values with their errors. Those come from scores by block: up to 100 runs of contexts that are
// neighbours in time.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

namespace headbench::statistics {

// A value whose error, in standard errors, follows Student's t.
struct Estimate {
  double value = NAN;
  double std_error = NAN;  // NaN where the data cannot give one
  double dof = NAN;

  double half_width(double level = 0.95) const;

  // Two-sided; 1 without a standard error.
  double p_value(double null = 0) const;
};

// Adds an independent error.
Estimate with_error(const Estimate& estimate, const Estimate& error);

// Adds the error of a mean over training seeds, whose values are given. One seed adds nothing.
Estimate with_seed_variation(const Estimate& estimate, std::span<const double> seed_values);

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
