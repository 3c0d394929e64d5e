#pragma once

#include "headbench/nn/encoders/encoder.hpp"

namespace headbench::nn {

// `depth` dense layers, and the summary layer if the options have one.
class Mlp : public Architecture {
 public:
  Mlp(const EncoderOptions& options, size_t inputs, size_t depth, Parameters& parameters)
      : inputs_(inputs) {
    std::vector<size_t> widths(depth, options.width);
    if (options.summary > 0) widths.push_back(options.summary);
    for (const size_t width : widths) {
      layers_.push_back(parameters.add({summary_width(), width, options.activation}));
    }
  }

  Node summarise(Pass& pass, const Node& inputs) const final {
    Node node = inputs;
    for (const Layer& layer : layers_) node = pass.dense(layer, node);
    return node;
  }

  size_t summary_width() const final { return layers_.empty() ? inputs_ : layers_.back().outputs; }

  std::string describe() const final {
    return (layers_.empty() ? "linear " : "mlp ") + std::to_string(inputs_) + describe_layers();
  }

  // Such as "-64-64".
  std::string describe_layers() const {
    std::string text;
    for (const Layer& layer : layers_) text += '-' + std::to_string(layer.outputs);
    return text;
  }

 private:
  size_t inputs_;
  std::vector<Layer> layers_;
};

}  // namespace headbench::nn
