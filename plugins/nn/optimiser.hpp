// AdamW's updates of a model, and the moving average of its weights.
#pragma once

#include "headbench/nn/trainer.hpp"

namespace headbench::nn {

class Optimiser {
 public:
  Optimiser(const Host& host, const TrainerOptions& options, Parameters parameters);

  // Updates until `last` have been made in all.
  void advance(size_t last, const Examples& examples, Key key);

  size_t updates() const { return updates_; }
  const Parameters& result() const { return options_.average > 0 ? averaged_ : parameters_; }

 private:
  void take_gradient(const Examples& examples, Key key);
  double sum_parts();
  void update();
  size_t task_count() const;

  const Host& host_;
  const TrainerOptions& options_;
  Parameters parameters_, averaged_;
  TileBuffer means_, squares_;
  std::vector<TileBuffer> parts_;
  size_t updates_ = 0;
};

}  // namespace headbench::nn
