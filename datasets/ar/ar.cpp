// A Gaussian AR(1) of unit variance. It is the control: a Gaussian head is the right model.
#include <cmath>

#include "headbench/markov.hpp"

namespace headbench::ar {

struct Autoregression : Markov {
  static constexpr const char* name = "ar";
  static constexpr const char* summary = "linear and Gaussian, where a fancier head can only lose";
  static constexpr uint32_t data_version = 1;

  float persistence = 0.8F;

  void declare(Options& options) {
    options.number("persistence", persistence, {-0.99, 0.99}, "correlation of successive readings");
  }

  static std::vector<Region> regions() { return {{"high", 2, HUGE_VAL}}; }

  static std::vector<Slice> slices() {
    return {{"far_out", [](auto context) { return std::abs(context.back()) > 1.5; }}};
  }

  static void start(Tile state, Streams& streams) { state[0] = streams.normal(); }

  Lanes step(Tile state, Streams& streams) const {
    const float deviation = std::sqrt(1 - persistence * persistence);
    const Lanes normal = streams.normal();
    Lanes& x = state[0];
    for (size_t lane = 0; lane < lane_count; ++lane) {
      x[lane] = persistence * x[lane] + deviation * normal[lane];
    }
    return x;
  }
};

}  // namespace headbench::ar

HEADBENCH_SIMULATOR(headbench::ar::Autoregression)
