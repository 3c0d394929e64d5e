// The draws of one context sit in neighbouring lanes, and share the inputs that come from it.
#pragma once

#include <cstdint>

#include "headbench/simd/tile.hpp"

namespace headbench::simd {

struct LaneRuns {
  static constexpr int most = 16;

  size_t rows = 0;      // in which all lanes of a run are equal
  uint64_t starts = 1;  // a bit for the first lane of each run
};

// As many of the first rows as fall into few runs.
LaneRuns leading_runs(ConstTile in);

}  // namespace headbench::simd
