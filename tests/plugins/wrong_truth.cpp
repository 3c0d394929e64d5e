#include "headbench/simulator.hpp"

namespace headbench::testing {

// x' = 0.8 x + 0.6 z, whose truth is 15% too narrow or ignores the context, or whose slice throws.
struct WrongTruth {
  static constexpr const char* name = "wrong-truth";
  static constexpr const char* summary = "faulty on purpose";
  static constexpr uint32_t data_version = 1;

  enum class Fault { narrow, blind, slice } fault = Fault::narrow;

  void declare(Options& options) {
    options.choice("fault", fault, {"narrow", "blind", "slice"}, "");
  }

  std::vector<Slice> slices() const {
    if (fault != Fault::slice) return {};
    return {{"high", [](std::span<const double>) -> bool {
               throw std::runtime_error("thrown on purpose");
             }}};
  }

  // The value, and the deviation of its noise.
  static size_t state_size() { return 2; }

  static void start(Tile state, Streams& streams) {
    state[0] = streams.normal();
    state[1].fill(0.6F);
  }

  void resume(std::span<const double> context, Tile state, Streams& streams) const {
    if (fault == Fault::blind) return start(state, streams);
    state[0].fill(static_cast<float>(context.back()));
    state[1].fill(0.85F * 0.6F);
  }

  static Lanes step(Tile state, Streams& streams) {
    const Lanes normals = streams.normal();
    for (size_t lane = 0; lane < lane_count; ++lane) {
      state[0][lane] = 0.8F * state[0][lane] + state[1][lane] * normals[lane];
    }
    return state[0];
  }
};

}  // namespace headbench::testing

HEADBENCH_SIMULATOR(headbench::testing::WrongTruth)
