// Flow matching of the next value (Lipman et al., 2023): a network learns the velocity of straight
// paths from noise at time 0 to the value at time 1. It is trained only at the times that the
// solver visits, level / calls, where the paper draws times from the whole interval.
#pragma once

#include "headbench/nn/diffusion/denoiser.hpp"
#include "headbench/nn/forecaster.hpp"

namespace headbench::heads {

// By the midpoint rule: one call looks half a step ahead, and the next takes the whole step.
inline Lanes follow_flow(const nn::Denoise& velocity, size_t calls, Lanes values) {
  const float half_step = 1 / static_cast<float>(calls);
  Lanes start{};
  for (size_t level = 0; level < calls; ++level) {
    const bool looks_ahead = level % 2 == 0;
    if (looks_ahead) start = values;
    const Lanes speeds = velocity(level, values);
    const float time = looks_ahead ? half_step : 2 * half_step;
    for (size_t lane = 0; lane < lane_count; ++lane)
      values[lane] = start[lane] + time * speeds[lane];
  }
  return values;
}

class FlowMatching : public nn::DenoisingDecoder {
 public:
  static constexpr const char* name = "flow-matching";
  static constexpr const char* summary =
      "a flow from noise to the next value, in a few network calls";
  static constexpr bool reads_training = false;

  void declare(Options& options) override {
    options.number("calls", calls_, {1, 1000},
                   "network calls in a draw, two for each midpoint step");
    options.number("flow_width", width_, {0, 2048},
                   "units in a layer of the flow; 0 for half of width, at least 32");
  }

  nn::TrainerOptions default_training() const override {
    return {.steps = 20000, .learning_rate = 0.005, .weight_decay = 0.1, .average = 1000};
  }

  void build(const nn::DecoderInputs& inputs, nn::Parameters& parameters) override {
    const size_t width = width_ > 0 ? width_ : std::max<size_t>(32, inputs.encoder.width / 2);
    denoiser_.emplace(nn::Denoiser::Shape{inputs.summary_width, width, calls_,
                                          inputs.encoder.activation, nn::Embedding::sinusoidal},
                      parameters);
  }

  Lanes loss(nn::Pass& pass, const nn::Node& encoded, const Lanes& targets,
             Streams& streams) const override {
    const nn::Levels levels = nn::levels_from(streams.uniform(), calls_);
    const Lanes normals = streams.normal();
    Lanes between;
    for (size_t lane = 0; lane < lane_count; ++lane) {
      const float time = static_cast<float>(levels[lane]) / static_cast<float>(calls_);
      between[lane] = normals[lane] + time * (targets[lane] - normals[lane]);
    }
    const nn::Node speeds =
        denoiser_->predict(pass, denoiser_->summary_share(pass, encoded), levels, between);
    Lanes& gradient = pass.gradient_of(speeds)[0];
    Lanes losses;
    for (size_t lane = 0; lane < lane_count; ++lane) {
      const float error = speeds.value[0][lane] - (targets[lane] - normals[lane]);
      losses[lane] = error * error;
      gradient[lane] = 2 * error;
    }
    return losses;
  }

 private:
  Lanes draw_by(const nn::Denoise& velocity, Streams& streams) const override {
    return follow_flow(velocity, calls_, streams.normal());
  }

  size_t calls_ = 10;
  size_t width_ = 0;
};

}  // namespace headbench::heads
