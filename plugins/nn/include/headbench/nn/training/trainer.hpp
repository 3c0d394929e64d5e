// AdamW with cosine decay and gradient clipping, keeping the weights that were best on validation.
#pragma once

#include <functional>

#include "headbench/abi/head.h"
#include "headbench/host.hpp"
#include "headbench/nn/core/pass.hpp"
#include "headbench/options.hpp"

namespace headbench::nn {

struct TrainerOptions {
  size_t steps = automatic<size_t>;
  size_t batch = automatic<size_t>;
  double learning_rate = 0.002;
  double weight_decay = automatic<double>;
  double clip_norm = 1;
  size_t average = automatic<size_t>;
  size_t patience = 0;
  bool check_gradient = false;
  // For little data, and no option: validates sooner, and takes later weights only on a clear gain.
  bool is_cautious = false;

  void declare(Options& options);
};

// The number of the example in each lane.
using ExampleNumbers = std::array<size_t, lane_count>;

struct Examples {
  size_t count;
  // Each lane's loss. In a learning pass it also writes the gradient at the network's output.
  std::function<Lanes(Pass&, const ExampleNumbers&, Streams&)> loss;
  // The first value that an example predicts, by which the gradient check finds the unusual ones.
  std::function<float(size_t)> value = [](size_t) { return 0.0F; };
};

using ExamplesOf = std::function<Examples(const hb_windows&)>;

struct TrainingFacts {
  size_t updates = 0, best_update = 0;
  double validation_loss = INFINITY;
};

// No option may be automatic. Where there is `training.all`, it then starts afresh on those
// windows, and stops where validation was best. The result is the same to the bit on any number of
// threads.
TrainingFacts train(const Host& host, const TrainerOptions& options, const hb_training& training,
                    const ExamplesOf& examples_of, Key key, Parameters& parameters);

// Throws unless the gradient is right on usual examples, on each end and extreme of their values,
// and on the most frequent value.
void check_gradient(const Examples& examples, Key key, Parameters& parameters);

// Compares backpropagation with finite differences of the loss summed over lanes, for up to 64
// weights of each layer. Returns the largest distance in a layer, relative to the gradient's norm.
// `loss` must use the same noise on every call.
double gradient_error(Parameters& parameters, const std::function<Lanes(Pass&)>& loss);

}  // namespace headbench::nn
