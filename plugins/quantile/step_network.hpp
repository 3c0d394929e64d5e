#pragma once

#include "headbench/nn/forecasting/decoder.hpp"

namespace headbench::heads {

// One small network for all steps ahead, from the summary and a step's own features. Sharing it is
// what lets a few years of data teach a long horizon. On an encoder without hidden layers it is
// linear.
class StepNetwork {
 public:
  StepNetwork(const nn::DecoderInputs& inputs, size_t outputs, nn::Parameters& parameters) {
    using enum nn::Activation;
    const size_t width = inputs.encoder.width, features = inputs.framing.step_feature_count;
    // A large fan-in starts a layer near zero.
    shortcut_ = parameters.add({features, outputs, none, false, 10'000 * features});
    if (inputs.encoder.depth == 0) {
      for (size_t step = 0; step < inputs.framing.ahead; ++step)
        linear_.push_back(parameters.add({inputs.summary_width, outputs}));
      return;
    }
    const size_t fan_in = inputs.summary_width + features;
    from_summary_ = parameters.add({inputs.summary_width, width, none, false, fan_in});
    from_step_ = parameters.add({features, width, inputs.encoder.activation, true, fan_in});
    hidden_ = parameters.add({width, width, inputs.encoder.activation});
    out_ = parameters.add({width, outputs, none, true, 16 * width});
  }

  // What all steps take from the summary.
  nn::Node summary_share(nn::Pass& pass, const nn::Node& summary) const {
    return linear_.empty() ? pass.dense(from_summary_, summary) : summary;
  }

  nn::Node predict(nn::Pass& pass, const nn::Node& summary_share, const nn::Batch& batch,
                   size_t step) const {
    const nn::Node features{batch.step_features(pass, step)};
    const nn::Node direct = pass.dense(shortcut_, features);
    if (!linear_.empty()) return pass.dense(linear_[step], summary_share, direct);
    return pass.dense(out_, pass.dense(hidden_, pass.dense(from_step_, features, summary_share)),
                      direct);
  }

 private:
  nn::Layer shortcut_{}, from_summary_{}, from_step_{}, hidden_{}, out_{};
  std::vector<nn::Layer> linear_;  // for each step
};

}  // namespace headbench::heads
