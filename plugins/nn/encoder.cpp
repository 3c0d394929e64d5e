#include "headbench/nn/encoder.hpp"

namespace headbench::nn {

void EncoderOptions::declare(Options& options) {
  options.number("width", width, {1, 2048}, "units in a hidden layer");
  options.number("depth", depth, {0, 8}, "hidden layers of the encoder; 0 for a linear model");
  options.number("summary", summary, {0, 2048},
                 "units in one more, last encoder layer; 0 for none");
  options.choice("activation", activation, {"relu", "silu"}, "after each hidden layer");
}

Encoder::Encoder(const EncoderOptions& options, size_t inputs, Parameters& parameters)
    : inputs_(inputs) {
  std::vector<size_t> widths(options.depth, options.width);
  if (options.summary > 0) widths.push_back(options.summary);
  for (const size_t width : widths) {
    layers_.push_back(parameters.add({inputs, width, options.activation}));
    inputs = width;
  }
}

Node Encoder::summarise(Pass& pass, Tile inputs) const {
  Node node{inputs};
  for (const Layer& layer : layers_) node = pass.dense(layer, node);
  return node;
}

std::string Encoder::describe() const {
  std::string text = (layers_.empty() ? "linear " : "mlp ") + std::to_string(inputs_);
  for (const Layer& layer : layers_) text += '-' + std::to_string(layer.outputs);
  return text;
}

}  // namespace headbench::nn
