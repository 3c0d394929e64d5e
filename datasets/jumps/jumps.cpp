// A quiet AR(1) with rare upward jumps. A symmetric head pays for that tail with one that is false.
#include <cmath>

#include "headbench/markov.hpp"

namespace headbench::jumps {

struct Jumps : Markov {
  static constexpr const char* name = "jumps";
  static constexpr const char* summary = "rare upward jumps that decay: a long, one-sided tail";
  static constexpr uint32_t data_version = 1;

  float rate = 0.05F;
  float size = 2;
  float persistence = 0.7F;
  float noise = 0.2F;

  void declare(Options& options) {
    options.number("rate", rate, {0.001, 1}, "probability of a jump at each step");
    options.number("size", size, {0.1, 100}, "mean of a jump, which is exponential");
    options.number("persistence", persistence, {0, 0.95}, "share of a reading left a step later");
    options.number("noise", noise, {0.01, 1}, "standard deviation of a step without a jump");
  }

  std::vector<Region> regions() const {
    return {{"spike", size, HUGE_VAL}, {"dip", -HUGE_VAL, -quiet_limit()}};
  }

  std::vector<Slice> slices() const {
    return {{"after_jump", [this](auto context) { return context.back() > quiet_limit(); }}};
  }

  // Three standard deviations of the series without its jumps.
  double quiet_limit() const { return 3 * noise / std::sqrt(1 - persistence * persistence); }

  void start(Tile state, Streams& streams) const { burn_in(*this, state, streams); }

  Lanes step(Tile state, Streams& streams) const {
    const Lanes coin = streams.uniform();
    const Lanes normal = streams.normal();
    Lanes& x = state[0];
    for (size_t lane = 0; lane < lane_count; ++lane) {
      // Given a jump, coin / rate is uniform again.
      const float jump = coin[lane] < rate ? -size * std::log(coin[lane] / rate) : 0;
      x[lane] = persistence * x[lane] + noise * normal[lane] + jump;
    }
    return x;
  }
};

}  // namespace headbench::jumps

HEADBENCH_SIMULATOR(headbench::jumps::Jumps)
