// A gated recurrent unit (Cho et al., 2014) that reads a context from its oldest value. As in
// PyTorch, the reset gate applies after the state's matrix product.
#pragma once

#include "headbench/nn/pass.hpp"

namespace headbench::nn {

class Gru {
 public:
  Gru(size_t length, size_t width, Parameters& parameters);

  // The state after the first `length` rows, followed by the other rows as they are.
  Node read(Pass& pass, Tile inputs) const;

  size_t width() const { return from_state_.inputs; }

 private:
  void backpropagate(const Parameters& parameters, ConstTile values, ConstTile records,
                     Tile state_gradient, float* gradient) const;

  size_t length_;
  Layer from_value_, from_state_;
};

}  // namespace headbench::nn
