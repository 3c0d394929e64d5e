// The little that figures need of a cell's draws.
#pragma once

#include <algorithm>

#include "harness/model/dataset.hpp"

namespace headbench {

// The forecast for one test context, with values as heads see them.
struct Example {
  size_t context = 0;
  Scale scale;
  size_t gap = 0;                   // steps between past and future
  std::vector<float> past, future;  // observed
  std::vector<float> paths;         // the first few draws x steps
  std::vector<float> quantiles;     // steps x levels, where level i of n is (i + 1/2) / n
  std::vector<float> denoising;     // stages x steps x levels, for one context of a tracing head
  size_t draws = 0;                 // that the quantiles come from; 0 if unknown
  bool is_worst = false;            // of this cell's forecasts on real data

  // Where the dataset gives them:
  std::string series, variable;
  std::vector<double> times;  // of the past and then of the future, as in hb_series
  bool is_dated = false;
};

// Of a real series, before each horizon.
constexpr size_t past_to_show(size_t horizon) { return std::max<size_t>(2 * horizon, 24); }

inline constexpr size_t denoising_stages = 5;

struct Examples {
  std::vector<Example> contexts;  // the same ones for every head, then its worst if that is another
  std::vector<Region> regions;
};

}  // namespace headbench
