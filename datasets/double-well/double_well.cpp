// A ball in two wells: dx = (x - x^3) dt + noise dW. Near the barrier its future has two bumps.
#include <algorithm>
#include <cmath>

#include "euler_maruyama.hpp"
#include "headbench/markov.hpp"

namespace headbench::double_well {

struct DoubleWell : Markov {
  static constexpr const char* name = "double-well";
  static constexpr const char* summary = "a ball in two wells, whose future splits at the barrier";
  static constexpr uint32_t data_version = 1;

  float noise = 0.5F;
  float dt = 0.02F;
  size_t substeps = 100;

  void declare(Options& options) {
    options.number("noise", noise, {0.01, 3}, "strength of the random force");
    options.number("dt", dt, {1e-4, 0.2}, "length of an Euler-Maruyama sub-step");
    options.number("substeps", substeps, {1, 10000}, "sub-steps between two readings");
  }

  static std::vector<Region> regions() { return {{"barrier", -0.3, 0.3}}; }

  static std::vector<Slice> slices() {
    return {{"near_barrier", [](auto context) { return std::abs(context.back()) < 0.5; }}};
  }

  static void start(Tile state, Streams& streams) {
    std::ranges::transform(streams.uniform(), state[0].begin(),
                           [](float coin) { return coin < 0.5F ? -1.0F : 1.0F; });
  }

  Lanes step(Tile state, Streams& streams) const {
    alignas(64) std::array<Lanes, 20> buffer;
    for (size_t done = 0; done < substeps; done += buffer.size()) {
      const Tile normals(buffer.data(), std::min(buffer.size(), substeps - done));
      streams.fill_normal(normals);
      euler_maruyama(dt, noise * std::sqrt(dt), normals, state[0]);
    }
    if (!std::ranges::all_of(state[0], [](float x) { return std::isfinite(x); })) {
      throw std::runtime_error("the simulation diverged; choose a smaller dt or less noise");
    }
    return state[0];
  }
};

}  // namespace headbench::double_well

HEADBENCH_SIMULATOR(headbench::double_well::DoubleWell)
