#include "headbench/nn/encoders/encoder.hpp"

#include "gru.hpp"
#include "mlp.hpp"

namespace headbench::nn {

void EncoderOptions::declare(Options& options) {
  options.choice("encoder", kind, {"mlp", "gru"}, "gru makes the first hidden layer recurrent");
  options.number("width", width, {1, 2048}, "units in a hidden layer");
  options.number("depth", depth, {0, 8}, "hidden layers of the encoder; 0 for a linear model");
  options.number("summary", summary, {0, 2048},
                 "units in one more, last encoder layer; 0 for none");
  options.choice("activation", activation, {"relu", "silu"}, "after each hidden layer");
  options.require(kind != EncoderKind::gru || depth > 0,
                  "encoder=gru is a hidden layer; set depth to 1 or more");
}

Encoder::Encoder(const EncoderOptions& options, size_t inputs, size_t values,
                 Parameters& parameters) {
  if (options.kind == EncoderKind::gru) {
    architecture_ = std::make_shared<Gru>(options, values, inputs - values, parameters);
  } else {
    architecture_ = std::make_shared<Mlp>(options, inputs, options.depth, parameters);
  }
}

}  // namespace headbench::nn
