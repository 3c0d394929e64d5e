// For a model of simulator.hpp whose future depends on its last reading alone.
#pragma once

#include "headbench/simulator.hpp"

namespace headbench {

// A base class: the state is the last reading, so a context fixes it exactly.
struct Markov {
  static size_t state_size() { return 1; }

  static void resume(std::span<const double> context, Tile state, Streams& /*streams*/) {
    state[0].fill(static_cast<float>(context.back()));
  }
};

// Nears a stationary law that has no closed form. At a persistence of 0.95 a step, less than 1e-4
// of the starting point remains.
template <class Model>
void burn_in(const Model& model, Tile state, Streams& streams) {
  constexpr size_t steps = 200;
  state[0].fill(0);
  for (size_t step = 0; step < steps; ++step) model.step(state, streams);
}

}  // namespace headbench
