#pragma once

#include "headbench/head.hpp"
#include "headbench/nn/forecasting/strategy.hpp"

namespace headbench::nn {

// The `fit` and `sample` of every trained head. A subclass gives the network and the strategy.
class Model {
 public:
  static constexpr uint32_t flags = HB_HEAD_CONCURRENT | HB_HEAD_BATCH_INVARIANT;

  virtual ~Model() = default;

  void fit(const Host& host, const hb_training& training);
  void sample(const Host& host, const hb_sampling& sampling) const;

  // Adds the layers, which read input_count(train, ahead) inputs.
  virtual void build(const hb_windows& train, size_t ahead, Parameters& parameters) = 0;

  // As PathLoss and DrawPath.
  virtual Lanes loss(Pass& pass, Tile inputs, ConstTile future, Streams& streams) const = 0;
  virtual Tile draw(Pass& pass, Tile inputs, Streams& streams) const = 0;

  // Called once the layers are built, and once their weights are final.
  virtual void record_facts(const Host& /*host*/) const {}
  virtual void prepare_to_draw(const Parameters& /*parameters*/) {}

 protected:
  const Parameters& parameters() const { return parameters_; }

  Strategy strategy_ = Strategy::whole_horizon;
  TrainerOptions trainer_;

 private:
  Key key_{0};
  Parameters parameters_{key_};
};

// out[i] is minus the loss of first_values[i] after context i, for a network of one step.
void negated_losses(const hb_windows& contexts, const float* first_values,
                    const Parameters& parameters, const PathLoss& loss, float* out);

}  // namespace headbench::nn
