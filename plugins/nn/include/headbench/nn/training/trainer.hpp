// AdamW with cosine decay and gradient clipping, keeping the weights that were best on validation.
#pragma once

#include <functional>

#include "headbench/abi/head.h"
#include "headbench/host.hpp"
#include "headbench/nn/core/pass.hpp"
#include "headbench/options.hpp"

namespace headbench::nn {

struct TrainerOptions {
  size_t steps = 4000;
  size_t batch = 256;
  double learning_rate = 0.002;
  double weight_decay = 0.0001;
  double clip_norm = 1;
  size_t average = 0;
  size_t patience = 0;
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

using ExamplesOf = std::function<Examples(const hb_windows&)>;

// For a real forecast it then starts afresh on all windows, and stops where validation was best.
// The result is the same to the bit on any number of threads.
void train(const Host& host, const TrainerOptions& options, const hb_training& training,
           const ExamplesOf& examples_of, Key key, Parameters& parameters);

// Compares backpropagation with finite differences of the loss summed over lanes, for up to 64
// weights of each layer. Returns the largest distance in a layer, relative to the gradient's norm.
// `loss` must use the same noise on every call.
double gradient_error(Parameters& parameters, const std::function<Lanes(Pass&)>& loss);

}  // namespace headbench::nn
