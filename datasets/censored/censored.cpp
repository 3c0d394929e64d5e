// An AR(1) held at zero from below, like rain. It goes on from the censored value, so no state is
// hidden during a dry spell.
#include <algorithm>
#include <cmath>

#include "headbench/markov.hpp"

namespace headbench::censored {

struct Censored : Markov {
  static constexpr const char* name = "censored";
  static constexpr const char* summary = "a point mass at zero and nothing below it, like rain";
  static constexpr uint32_t data_version = 1;

  // A zero that passes through a head's scaled float32 comes back only nearly zero.
  static constexpr double rounding = 1e-4;

  float drift = -0.3F;
  float persistence = 0.7F;

  void declare(Options& options) {
    options.number("drift", drift, {-2, 2}, "added at each step; lower is drier");
    options.number("persistence", persistence, {0, 0.95}, "share of a reading left a step later");
  }

  static std::vector<Region> regions() {
    return {{"dry", -rounding, rounding}, {"negative", -HUGE_VAL, -rounding}};
  }

  static std::vector<Slice> slices() {
    return {{"after_dry", [](auto context) { return context.back() < rounding; }}};
  }

  void start(Tile state, Streams& streams) const { burn_in(*this, state, streams); }

  Lanes step(Tile state, Streams& streams) const {
    const Lanes normal = streams.normal();
    Lanes& x = state[0];
    for (size_t lane = 0; lane < lane_count; ++lane) {
      x[lane] = std::max(0.0F, drift + persistence * x[lane] + normal[lane]);
    }
    return x;
  }
};

}  // namespace headbench::censored

HEADBENCH_SIMULATOR(headbench::censored::Censored)
