// How often verdicts on planted forecasts are right, over seeded repeats. The tests run a few, and
// tests/benchmarks/calibration.cpp many.
#pragma once

#include "statistics/planted.hpp"

namespace headbench::testing {

struct Rate {
  double hits = 0, count = 0;

  void add(bool hit) {
    hits += hit ? 1 : 0;
    count += 1;
  }
  double share() const { return hits / count; }
};

using Rates = std::map<std::string, Rate>;

// Names begin with "equal", for a head that is put in a worse group than an equal one, or with
// "bad", for one that shares the first group with a sound one.
Rates group_rates(size_t seeds, size_t repeats);

// Of "the truth" and of a head "outside the margin", with "1 seed" and "3 seeds". Twenty repeats
// share a data seed.
Rates star_rates(const Sizes& sizes, size_t repeats);

// Of 95% intervals, where each seed or data seed shifts the draws at random.
Rates coverage_over_runs(size_t repeats);

// Of 95% intervals for crps on real data. Names that begin with "drifting" count a caveat as a hit.
Rates coverage_on_real_data(size_t repeats);

}  // namespace headbench::testing
