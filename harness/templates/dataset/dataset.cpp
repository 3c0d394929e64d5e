// A noisy map, x' = gain sin(x) + noise z. Put your own step in its place: the series and the true
// law of the future both come from it.
#include <cmath>

#include "headbench/markov.hpp"

namespace {

using namespace headbench;

// Markov: the future depends on the last reading alone. For more state, see simulator.hpp.
struct Model : Markov {
  static constexpr const char* name = "@NAME@";
  static constexpr const char* summary = "a sine map with noise";
  static constexpr uint32_t data_version = 1;  // raise it whenever you change the data

  float gain = 2;
  float noise = 0.6F;

  // A member's initial value is the default. Set it with --dataset @NAME@:gain=3
  void declare(Options& options) {
    options.number("gain", gain, {-10, 10}, "height of the sine");
    options.number("noise", noise, {0.01, 10}, "deviation of each step's noise");
  }

  // The share of draws in this range is scored as share_middle.
  static std::vector<Region> regions() { return {{"middle", -0.5, 0.5}}; }

  void start(Tile state, Streams& streams) const { burn_in(*this, state, streams); }

  // Advances one path in each lane, and returns the readings. Take all randomness from `streams`.
  Lanes step(Tile state, Streams& streams) const {
    const Lanes normal = streams.normal();
    Lanes& x = state[0];
    for (size_t lane = 0; lane < lane_count; ++lane) {
      x[lane] = gain * std::sin(x[lane]) + noise * normal[lane];
    }
    return x;
  }
};

}  // namespace

HEADBENCH_SIMULATOR(Model)
