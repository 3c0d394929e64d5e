#pragma once

#include <string>
#include <vector>

#include "headbench/nn/pass.hpp"
#include "headbench/options.hpp"

namespace headbench::nn {

struct EncoderOptions {
  size_t width = 64;
  size_t depth = 2;
  size_t summary = 0;
  Activation activation = Activation::relu;

  void declare(Options& options);
};

// An MLP that turns the inputs of inputs.hpp into the summary on which a head conditions.
class Encoder {
 public:
  Encoder(const EncoderOptions& options, size_t inputs, Parameters& parameters);

  Node summarise(Pass& pass, Tile inputs) const;

  size_t summary_width() const { return layers_.empty() ? inputs_ : layers_.back().outputs; }

  // Such as "mlp 32-64-64".
  std::string describe() const;

 private:
  size_t inputs_;
  std::vector<Layer> layers_;
};

}  // namespace headbench::nn
