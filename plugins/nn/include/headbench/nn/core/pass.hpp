#pragma once

#include <functional>
#include <vector>

#include "headbench/nn/core/parameters.hpp"

namespace headbench::nn {

// A tile of values and, if the pass is learning and they depend on weights, the loss's gradient.
struct Node {
  Tile value;
  Tile gradient = {};
};

// One run of a network over a tile. A learning pass remembers its layers, so a head writes only the
// forward direction and the gradient of its loss at the output.
// Tiles live as long as their pass. On a thread, only the newest living pass may make tiles.
class Pass {
 public:
  // With a `gradient`, shaped like the parameters, the pass learns.
  explicit Pass(const Parameters& parameters, Tile gradient = {});
  Pass(const Pass&) = delete;
  ~Pass();

  const Parameters& parameters() const { return parameters_; }
  bool is_learning() const { return !gradient_.empty(); }

  // Holds anything at first.
  Tile tile(size_t rows);

  // activation(weights in + bias + addend)
  Node dense(const Layer& layer, const Node& in, const Node& addend = {});

  // Only a pass that updates the weights drops any, so that a gradient can still be checked.
  void allow_dropout() { drops_ = true; }
  // Zeroes each unit with one chance and whole lanes with another, and scales up the rest.
  Node dropout(const Node& in, float unit_chance, float lane_chance, Streams& streams);

  // For a layer of another kind: a node for its output and, in a learning pass, a step that is
  // called with the weights' gradient once that node's gradient is complete.
  Node node(size_t rows);
  using Backward = std::function<void(float* gradient)>;
  void on_backward(const Node& out, Backward backward) {
    steps_.push_back({out, std::move(backward)});
  }

  // Where a loss writes its gradient by `node`. A pass that is not learning ignores it.
  Tile gradient_of(const Node& node) {
    return node.gradient.empty() ? tile(node.value.size()) : node.gradient;
  }

  // Adds the gradient of the loss, summed over the first `lanes` lanes.
  void backward(size_t lanes = lane_count);

 private:
  struct Step {
    Node out;
    Backward backward;
  };

  const Parameters& parameters_;
  Tile gradient_;
  size_t first_buffer_;
  bool drops_ = false;
  std::vector<Step> steps_;
};

}  // namespace headbench::nn
