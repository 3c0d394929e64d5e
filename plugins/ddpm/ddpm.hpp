// A denoising diffusion model of the next value (Ho, Jain and Abbeel, 2020).
#pragma once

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
    const auto [lowest, highest] = clip_ > 0 ? std::pair(-clip_, clip_) : nn::reach(inputs.train);
    sampler_ = {nn::noise_schedule(schedule_, levels_), prediction_, lowest, highest};
  }

  Lanes loss(nn::Pass& pass, const nn::Node& encoded, const Lanes& targets,
             Streams& streams) const override {
    const nn::Node conditioning = denoiser_->summary_share(pass, encoded);
    const float weight = 1 / static_cast<float>(noise_draws_);
    Lanes losses{};
    for (size_t copy = 0; copy < noise_draws_; ++copy) {
      const nn::Levels levels = nn::levels_from(streams.uniform(), levels_);
      const Lanes normals = streams.normal();
      const nn::Node guess =
          denoiser_->predict(pass, conditioning, levels, sampler_.noisy(levels, targets, normals));
      pass.gradient_of(guess)[0] =
          sampler_.add_loss(levels, targets, normals, guess.value[0], weight, losses);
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
