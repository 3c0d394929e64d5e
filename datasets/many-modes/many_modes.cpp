// Bumps at 0, 1, ..., modes - 1, taken as a ring. The bump nearest the last reading is the
// heaviest, and the weights fall geometrically from there round the ring.
#include <cmath>

#include "headbench/markov.hpp"

namespace headbench::many_modes {

struct ManyModes : Markov {
  static constexpr const char* name = "many-modes";
  static constexpr const char* summary = "many bumps, whose weights follow the context";
  static constexpr uint32_t data_version = 1;

  size_t modes = 8;
  float decay = 0.8F;
  float noise = 0.08F;

  void declare(Options& options) {
    options.number("modes", modes, {2, 64}, "number of bumps, one unit apart");
    options.number("decay", decay, {0.1, 0.99}, "ratio of a bump's weight to the one before");
    options.number("noise", noise, {0.01, 0.5}, "standard deviation of each bump");
  }

  std::vector<Region> regions() const {
    const double middle = std::floor(static_cast<double>(modes) / 2) - 0.5;
    return {{"gap", middle - 0.25, middle + 0.25}};
  }

  // No place on the ring is special, so the stationary weights are equal.
  void start(Tile state, Streams& streams) const {
    std::ranges::transform(streams.uniform(), state[0].begin(), [&](float coin) {
      return std::floor(coin * static_cast<float>(modes));
    });
  }

  Lanes step(Tile state, Streams& streams) const {
    const auto ring = static_cast<float>(modes);
    const float mass_on_ring = 1 - std::pow(decay, ring);
    const float log_decay = std::log(decay);
    const Lanes coin = streams.uniform();
    const Lanes normal = streams.normal();
    Lanes& x = state[0];
    for (size_t lane = 0; lane < lane_count; ++lane) {
      // The quantile function of the geometric law, cut off after one turn.
      const float hop = std::floor(std::log(1 - coin[lane] * mass_on_ring) / log_decay);
      const float place = std::rint(x[lane]) + hop;
      const float mode = place - ring * std::floor(place / ring);
      x[lane] = mode + noise * normal[lane];
    }
    return x;
  }
};

}  // namespace headbench::many_modes

HEADBENCH_SIMULATOR(headbench::many_modes::ManyModes)
