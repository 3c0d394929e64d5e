// A denoising diffusion model of the next value (Ho, Jain and Abbeel, 2020).
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "denoiser.hpp"
#include "headbench/nn/forecaster.hpp"

namespace headbench::heads {

class Ddpm : public nn::Decoder {
 public:
  static constexpr const char* name = "ddpm";
  static constexpr const char* summary = "a diffusion model of the next value";

  void declare(Options& options) override {
    options.number("levels", levels_, {1, 4000}, "noise levels, each a network call in a draw");
    options.choice("schedule", schedule_, {"cosine", "linear"}, "how noise grows with the level");
    options.choice("predict", prediction_, {"v", "noise"}, "what the denoiser outputs");
    options.number("clip", clip_, {0, 1e6},
                   "bound on clean estimates, in deviations; 0 follows the data");
    options.number("denoiser_width", width_, {0, 2048}, "units in a denoiser layer; 0 for width");
    options.choice("embedding", embedding_, {"sinusoidal", "learned"}, "of the noise level");
    options.number("noise_draws", noise_draws_, {1, 64}, "noisy copies of each training example");
  }

  nn::TrainerOptions default_training() const override { return {.steps = 20000}; }

  void build(const nn::DecoderInputs& inputs, nn::Parameters& parameters) override {
    const size_t width = width_ > 0 ? width_ : inputs.encoder.width;
    denoiser_.emplace(Denoiser::Shape{inputs.summary_width, width, levels_,
                                      inputs.encoder.activation, embedding_},
                      parameters);
    const auto [lowest, highest] = clip_ > 0 ? std::pair(-clip_, clip_) : reach(inputs.train);
    sampler_ = {nn::noise_schedule(schedule_, levels_), prediction_, lowest, highest};
  }

  Lanes loss(nn::Pass& pass, const nn::Node& encoded, const Lanes& targets,
             Streams& streams) const override {
    const nn::Node conditioning = denoiser_->summary_share(pass, encoded);
    const float weight = 1 / static_cast<float>(noise_draws_);
    Lanes losses{};
    for (size_t copy = 0; copy < noise_draws_; ++copy) {
      const Lanes uniforms = streams.uniform();
      const Lanes normals = streams.normal();
      Denoiser::Levels levels;
      Lanes noisy;
      for (size_t lane = 0; lane < lane_count; ++lane) {
        levels[lane] = static_cast<size_t>(double{uniforms[lane]} * static_cast<double>(levels_));
        noisy[lane] = sampler_.schedule[levels[lane]].noisy(targets[lane], normals[lane]);
      }
      const nn::Node guess = denoiser_->predict(pass, conditioning, levels, noisy);
      Lanes& gradient = pass.gradient_of(guess)[0];
      for (size_t lane = 0; lane < lane_count; ++lane) {
        const nn::NoiseLevel& level = sampler_.schedule[levels[lane]];
        const float error =
            guess.value[0][lane] - level.target(prediction_, targets[lane], normals[lane]);
        losses[lane] += weight * error * error;
        gradient[lane] = weight * 2 * error;
      }
    }
    return losses;
  }

  void prepare_to_draw(const nn::Parameters& parameters) override {
    denoiser_->prepare_to_draw(parameters);
  }

  Lanes draw(nn::Pass& pass, const nn::Node& encoded, Streams& streams) const override {
    const nn::Node conditioning = denoiser_->summary_share(pass, encoded);
    return sampler_.draw(denoiser_->conditioned_on(pass, conditioning), streams);
  }

 private:
  // The range of the training futures, and a quarter more on each side for values not yet seen.
  static std::pair<float, float> reach(const hb_windows& train) {
    float lowest = INFINITY;
    float highest = -INFINITY;
    for (size_t window = 0; window < train.count; ++window) {
      const auto [low, high] = std::ranges::minmax(future_of(train, window));
      lowest = std::min(lowest, low);
      highest = std::max(highest, high);
    }
    const float margin = (highest - lowest) / 4;
    return {lowest - margin, highest + margin};
  }

  size_t levels_ = 50;
  nn::ScheduleKind schedule_ = nn::ScheduleKind::cosine;
  nn::Prediction prediction_ = nn::Prediction::v;
  float clip_ = 0;
  size_t width_ = 0;
  Embedding embedding_ = Embedding::sinusoidal;
  size_t noise_draws_ = 1;

  std::optional<Denoiser> denoiser_;
  nn::Sampler sampler_{};
};

}  // namespace headbench::heads
