#include "headbench/nn/encoder.hpp"

#include <stdexcept>

#include "headbench/nn/inputs.hpp"

namespace headbench::nn {

void EncoderOptions::declare(Options& options) {
  options.choice("encoder", kind, {"mlp", "gru"}, "gru makes the first hidden layer recurrent");
  options.number("width", width, {1, 2048}, "units in a hidden layer");
  options.number("depth", depth, {0, 8}, "hidden layers of the encoder; 0 for a linear model");
  options.number("summary", summary, {0, 2048},
                 "units in one more, last encoder layer; 0 for none");
  options.choice("activation", activation, {"relu", "silu"}, "after each hidden layer");
}

Encoder::Encoder(const EncoderOptions& options, size_t inputs, Parameters& parameters,
                 size_t features)
    : inputs_(inputs), summary_width_(inputs) {
  std::vector<size_t> widths(options.depth, options.width);
  if (options.kind == EncoderKind::gru) {
    if (widths.empty())
      throw std::runtime_error("encoder=gru is a hidden layer; set depth to 1 or more");
    widths.pop_back();
    gru_.emplace(inputs - features, options.width, parameters);
    summary_width_ = options.width + features;
  }
  if (options.summary > 0) widths.push_back(options.summary);
  for (const size_t width : widths) {
    layers_.push_back(parameters.add({summary_width_, width, options.activation}));
    summary_width_ = width;
  }
}

Encoder::Encoder(const EncoderOptions& options, const hb_windows& windows, size_t ahead,
                 Parameters& parameters)
    : Encoder(options, input_count(windows, ahead), parameters,
              input_count(windows, ahead) - windows.context) {}

Node Encoder::summarise(Pass& pass, Tile inputs) const {
  Node node = gru_ ? gru_->read(pass, inputs) : Node{inputs};
  for (const Layer& layer : layers_) node = pass.dense(layer, node);
  return node;
}

std::string Encoder::describe() const {
  std::string text = gru_ ? "gru " : layers_.empty() ? "linear " : "mlp ";
  text += std::to_string(inputs_);
  if (gru_) text += '-' + std::to_string(gru_->width());
  for (const Layer& layer : layers_) text += '-' + std::to_string(layer.outputs);
  return text;
}

}  // namespace headbench::nn
