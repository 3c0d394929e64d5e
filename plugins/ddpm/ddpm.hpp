// A denoising diffusion model of the next value (Ho, Jain and Abbeel, 2020).
#pragma once

#include "headbench/nn/diffusion/denoiser.hpp"
#include "headbench/nn/diffusion/diffusion.hpp"
#include "headbench/nn/forecaster.hpp"

namespace headbench::heads {

class Ddpm : public nn::DenoisingDecoder {
 public:
  static constexpr const char* name = "ddpm";
  static constexpr const char* summary = "a diffusion model of the next value";
  static constexpr bool reads_training = false;

  void declare(Options& options) override {
    options_.declare(options);
    options.number("clip", clip_, {0, 1e6},
                   "bound on clean estimates, in deviations; 0 follows the data");
    options.for_sampling();
    options.number("denoiser_width", width_, {0, 2048}, "units in a denoiser layer; 0 for width");
    options.choice("embedding", embedding_, {"sinusoidal", "learned"}, "of the noise level");
    options.number("noise_draws", noise_draws_, {1, 64}, "noisy copies of each training example");
  }

  nn::TrainerOptions default_training() const override { return {.steps = 20000}; }

  void build(const nn::DecoderInputs& inputs, nn::Parameters& parameters) override {
    const size_t width = width_ > 0 ? width_ : inputs.encoder.width;
    denoiser_.emplace(nn::Denoiser::Shape{inputs.summary_width, width, options_.levels,
                                          inputs.encoder.activation, embedding_},
                      parameters);
    diffusion_ = {options_, clip_ > 0 ? std::pair(-clip_, clip_) : inputs.framing.reach};
  }

  Lanes loss(nn::Pass& pass, const nn::Node& encoded, const Lanes& targets,
             Streams& streams) const override {
    const nn::Node conditioning = denoiser_->summary_share(pass, encoded);
    const float weight = 1 / static_cast<float>(noise_draws_);
    Lanes losses{};
    for (size_t copy = 0; copy < noise_draws_; ++copy) {
      const nn::Levels levels = nn::levels_from(streams.uniform(), options_.levels);
      const Lanes normals = streams.normal();
      const nn::Node guess = denoiser_->predict(pass, conditioning, levels,
                                                diffusion_.noisy(levels, targets, normals));
      pass.gradient_of(guess)[0] =
          diffusion_.add_loss(levels, targets, normals, guess.value[0], weight, losses);
    }
    return losses;
  }

 private:
  Lanes draw_by(const nn::Denoise& denoise, Streams& streams) const override {
    return diffusion_.draw(denoise, streams);
  }

  nn::DiffusionOptions options_{.levels = 50};
  float clip_ = 0;
  size_t width_ = 0;
  nn::Embedding embedding_ = nn::Embedding::sinusoidal;
  size_t noise_draws_ = 1;

  nn::Diffusion diffusion_;
};

}  // namespace headbench::heads
