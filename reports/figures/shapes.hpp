// Every subject's histogram for one context, on shared bins.
#pragma once

#include "reports/figures/figure_data.hpp"

namespace headbench::reports {

struct Shapes {
  // Step 0 pools the horizon, and needs a truth.
  Shapes(const FigureData& data, size_t kept, size_t at_step);

  size_t example, step;
  Range range;
  std::vector<std::vector<double>> chances;  // subjects x bins
  double ceiling;                            // taller bins are cut, or a point would flatten all
  std::string description;                   // "values at step 1 after test context 17"
};

// The kept contexts, from the one where subjects differ most to the one where they differ least.
// Without a step, it is the first.
std::vector<Shapes> shapes_by_contrast(const FigureData& data, size_t step);

// The first of those, in block letters for a terminal.
std::string print_shapes(const FigureData& data, size_t step);

}  // namespace headbench::reports
