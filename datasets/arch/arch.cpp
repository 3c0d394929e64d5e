// An ARCH(1) of unit variance (Engle, 1982): the last reading sets the spread of the next.
#include <cmath>

#include "headbench/markov.hpp"

namespace headbench::arch {

struct Arch : Markov {
  static constexpr const char* name = "arch";
  static constexpr const char* summary = "a spread that follows the context, with heavy tails";
  static constexpr uint32_t data_version = 1;

  // The fourth moment, which standard errors of squared scores need, is finite below 0.577.
  float feedback = 0.5F;

  void declare(Options& options) {
    options.number("feedback", feedback, {0, 0.95}, "weight of the last square in the variance");
  }

  static std::vector<Region> regions() { return {{"high", 3, HUGE_VAL}}; }

  static std::vector<Slice> slices() {
    return {{"turbulent", [](auto context) { return std::abs(context.back()) > 1.5; }}};
  }

  void start(Tile state, Streams& streams) const { burn_in(*this, state, streams); }

  Lanes step(Tile state, Streams& streams) const {
    const Lanes normal = streams.normal();
    Lanes& x = state[0];
    for (size_t lane = 0; lane < lane_count; ++lane) {
      const float variance = 1 - feedback + feedback * x[lane] * x[lane];
      x[lane] = std::sqrt(variance) * normal[lane];
    }
    return x;
  }
};

}  // namespace headbench::arch

HEADBENCH_SIMULATOR(headbench::arch::Arch)
