#pragma once

#include "harness/metrics/scorer.hpp"

namespace headbench::metrics {

// The sums of contexts' terms by block, from which come values and standard errors.
class Tally {
 public:
  // `contexts` counts all of the run's, of which a slice's tally gets only some.
  Tally(const Scorer& scorer, size_t contexts);

  // Add contexts in order: the sums then do not depend on threads or chunks.
  void add(size_t context, std::span<const double> terms);

  struct Reading {
    double value;  // NaN where the metric has none
    std::vector<double> mean_terms;
    // The jackknife's pseudo-values, which average to the value. For a plain mean over blocks of
    // one size they are the blocks' means. Empty if the value rests on a single block.
    std::vector<double> blocks;
  };

  // Step 0 is the whole horizon.
  Reading read(size_t metric, size_t step) const;

 private:
  const Scorer& scorer_;
  size_t contexts_;
  std::vector<double> sums_;  // blocks x terms
};

}  // namespace headbench::metrics
