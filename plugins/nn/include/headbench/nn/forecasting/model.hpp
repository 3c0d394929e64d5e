#pragma once

#include "headbench/nn/forecasting/strategy.hpp"

namespace headbench::nn {

// A network with its options. An Ensemble trains it and draws from it.
class Model {
 public:
  // Set it to false if `build` reads only the sizes of `train`. A saved model then holds no
  // windows.
  static constexpr bool reads_training = true;

  virtual ~Model() = default;

  // Also sets `strategy` and `training`.
  virtual void declare(Options& options) = 0;

  // Adds the layers, which read framing.input_count inputs.
  virtual void build(const hb_windows& train, const Framing& framing, Parameters& parameters) = 0;

  // Each lane's loss on the batch's targets. In a learning pass it also writes the gradient at its
  // last layer's output.
  virtual Lanes loss(Pass& pass, const Batch& batch, Streams& streams) const = 0;
  // A row for each step ahead, in its frame. A lane's values may depend only on that lane's inputs
  // and stream.
  virtual Tile draw(Pass& pass, const Batch& batch, Streams& streams) const = 0;

  // Called once the layers are built, and once their weights are final.
  virtual void record_facts(const Host& /*host*/) const {}
  virtual void prepare_to_draw(const Parameters& /*parameters*/) {}

  Strategy strategy = Strategy::whole_horizon;
  TrainerOptions training;
};

}  // namespace headbench::nn
