// A hidden regime of -1 or +1, seen through noise. One reading says little about it, so a head has
// to weigh the whole context.
#include <cmath>

#include "headbench/simulator.hpp"

namespace headbench::regimes {

struct Regimes {
  static constexpr const char* name = "regimes";
  static constexpr const char* summary =
      "a hidden switching state, to be inferred from the context";
  static constexpr uint32_t data_version = 1;

  float rate = 0.05F;
  float noise = 0.8F;

  void declare(Options& options) {
    options.number("rate", rate, {0.001, 0.5}, "probability of a switch at each step");
    options.number("noise", noise, {0.05, 5}, "standard deviation of a reading about its regime");
  }

  static std::vector<Region> regions() { return {{"between", -0.3, 0.3}}; }

  std::vector<Slice> slices() const {
    return {{"uncertain", [this](auto context) { return std::abs(mean_regime(context)) < 0.6; }}};
  }

  // The exact filter, from the stationary mean of 0. atanh(mean) is half the log odds of +1, to
  // which each reading adds half its log likelihood ratio.
  double mean_regime(std::span<const double> context) const {
    double mean = 0;
    for (const double reading : context) {
      mean = std::tanh(std::atanh((1 - 2.0 * rate) * mean) + reading / noise / noise);
    }
    return mean;
  }

  static size_t state_size() { return 1; }

  void start(Tile state, Streams& streams) const { resume({}, state, streams); }

  void resume(std::span<const double> context, Tile state, Streams& streams) const {
    const double upper_chance = (1 + mean_regime(context)) / 2;
    std::ranges::transform(streams.uniform(), state[0].begin(),
                           [&](float coin) { return coin < upper_chance ? 1.0F : -1.0F; });
  }

  Lanes step(Tile state, Streams& streams) const {
    const Lanes coin = streams.uniform();
    const Lanes normal = streams.normal();
    Lanes& regime = state[0];
    Lanes reading;
    for (size_t lane = 0; lane < lane_count; ++lane) {
      if (coin[lane] < rate) regime[lane] = -regime[lane];
      reading[lane] = regime[lane] + noise * normal[lane];
    }
    return reading;
  }
};

}  // namespace headbench::regimes

HEADBENCH_SIMULATOR(headbench::regimes::Regimes)
