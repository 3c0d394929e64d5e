// Each reading is independently -1 or +1 plus noise. One bump fitted to both peaks between them.
#include "headbench/simulator.hpp"

namespace headbench::two_bumps {

struct TwoBumps {
  static constexpr const char* name = "two-bumps";
  static constexpr const char* summary = "independent readings near -1 or +1, and none between";
  static constexpr uint32_t data_version = 1;

  float noise = 0.1F;
  float weight = 0.5F;

  void declare(Options& options) {
    options.number("noise", noise, {0.01, 1}, "standard deviation of each bump");
    options.number("weight", weight, {0.01, 0.99}, "probability of the bump at +1");
  }

  static std::vector<Region> regions() { return {{"hilltop", -0.5, 0.5}}; }

  static size_t state_size() { return 0; }
  static void start(Tile /*state*/, Streams& /*streams*/) {}
  static void resume(std::span<const double> /*context*/, Tile /*state*/, Streams& /*streams*/) {}

  Lanes step(Tile /*state*/, Streams& streams) const {
    const Lanes coin = streams.uniform();
    const Lanes normal = streams.normal();
    Lanes reading;
    for (size_t lane = 0; lane < lane_count; ++lane) {
      reading[lane] = (coin[lane] < weight ? 1.0F : -1.0F) + noise * normal[lane];
    }
    return reading;
  }
};

}  // namespace headbench::two_bumps

HEADBENCH_SIMULATOR(headbench::two_bumps::TwoBumps)
