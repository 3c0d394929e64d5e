// AdamW with cosine decay and gradient clipping, keeping the weights that were best on validation.
#pragma once

#include <functional>

#include "headbench/host.hpp"
#include "headbench/nn/pass.hpp"
#include "headbench/options.hpp"

namespace headbench::nn {

struct TrainerOptions {
  size_t steps = 4000;
  size_t batch = 256;
  double learning_rate = 0.002;
  double weight_decay = 0.0001;
  double clip_norm = 1;
  bool check_gradient = false;

  void declare(Options& options);
};

// The number of the example in each lane.
using ExampleNumbers = std::array<size_t, lane_count>;

struct Examples {
  size_t count;
  // Each lane's loss. In a learning pass it also writes the gradient at the network's output.
  std::function<Lanes(Pass&, const ExampleNumbers&, Streams&)> loss;
};

// The result is the same to the bit on any number of threads.
void train(const Host& host, const TrainerOptions& options, const Examples& training,
           const Examples& validation, Key key, Parameters& parameters);

}  // namespace headbench::nn
