// A forecast's distribution at each step, from its stored quantiles and in the data's units.
#pragma once

#include "harness/model/examples.hpp"
#include "reports/figures/plot.hpp"

namespace headbench::reports {

// Steps count from 1, and step 0 stands for all of them pooled.
class Marginals {
 public:
  explicit Marginals(const Example& example) : Marginals(example, example.quantiles) {}
  Marginals(const Example& example, std::span<const float> quantiles);

  size_t horizon() const { return steps_.size() - 1; }
  size_t count(size_t step) const { return steps_[step].size(); }
  double quantile(size_t step, double level) const;

  // The chance of each of `bins` equal parts of the range.
  std::vector<double> histogram(size_t step, Range range, size_t bins) const;

 private:
  double chance_below(size_t step, double value) const;

  std::vector<std::vector<double>> steps_;  // each ascending
};

}  // namespace headbench::reports
