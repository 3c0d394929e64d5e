#pragma once

#include "harness/model/examples.hpp"
#include "reports/figures/axis.hpp"

namespace headbench::reports {

struct Density {
  Points curve;  // empty if there are only point masses
  Points atoms;  // each with its chance
};

// A forecast's distribution at each step, from its stored quantiles and in the data's units. Steps
// count from 1, and step 0 stands for all of them pooled.
class Marginals {
 public:
  explicit Marginals(const Example& example) : Marginals(example, example.quantiles) {}
  Marginals(const Example& example, std::span<const float> quantiles);

  size_t horizon() const { return steps_.size() - 1; }
  double quantile(size_t step, double level) const;
  // Where nearly all values lie.
  Range bulk(size_t step) const { return {quantile(step, 0.005), quantile(step, 0.995)}; }
  double chance_within(size_t step, Range range) const;

  // Smoothed no more than its number of draws calls for.
  Density density(size_t step, Range range) const;

 private:
  double chance_below(size_t step, double value) const;

  std::vector<std::vector<double>> steps_;  // each ascending
  size_t draws_;
};

}  // namespace headbench::reports
