// A diffusion model of the whole horizon, after Victor Mylle's thesis on Belgium's grid imbalance,
// with the classifier-free guidance of Ho and Salimans (2022).
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "headbench/nn/diffusion/diffusion.hpp"
#include "headbench/nn/forecasting/ensemble.hpp"
#include "joint_denoiser.hpp"

namespace headbench::heads {

class DdpmJoint final : public nn::Model {
 public:
  static constexpr const char* name = "ddpm-joint";
  static constexpr const char* summary = "a diffusion model of the whole horizon in one draw";
  static constexpr bool reads_training = false;

  void declare(Options& options) override {
    options_.declare(options);
    options.number("layers", layers_, {1, 8}, "hidden layers");
    options.number("width", width_, {0, 4096}, "units in each; 0 follows the horizon (256 for 96)");
    options.number("guidance", guidance_, {0, 10},
                   "classifier-free, at twice the cost; 0 for none");
    options.for_sampling();
    options.number("unconditioned", unconditioned_, {0, 0.9},
                   "share of training examples whose conditioning is hidden");
    options.number("fade", fade_, {0, 4}, "a context value k steps old is weighted by k^-fade");
    options.require(guidance_ == 0 || unconditioned_ > 0,
                    "guidance needs a model without conditioning; set unconditioned=0.1");
    training = {.steps = 3000, .batch = 128, .weight_decay = 1, .average = 300, .patience = 3};
    training.declare(options);
  }

  void build(const hb_windows& /*train*/, const nn::Framing& framing,
             nn::Parameters& parameters) override {
    horizon_ = framing.ahead;
    input_weights_ = input_weights(framing, fade_);
    denoiser_.emplace(
        JointDenoiser::Shape{horizon_, input_weights_.size() + 1, layers_,
                             width_ > 0 ? width_ : width_for(horizon_), options_.levels},
        parameters);
    diffusion_ = {options_, framing.reach};
  }

  Lanes loss(nn::Pass& pass, const nn::Batch& batch, Streams& streams) const override {
    Lanes shown = streams.uniform();
    for (float& lane : shown) lane = lane > unconditioned_ ? 1 : 0;
    const nn::Levels levels = nn::levels_from(streams.uniform(), options_.levels);
    const Tile normals = pass.tile(horizon_);
    const Tile noisy = pass.tile(horizon_);
    streams.fill_normal(normals);
    std::vector<nn::Batch::Target> future;
    future.reserve(horizon_);
    for (size_t step = 0; step < horizon_; ++step) {
      noisy[step] =
          diffusion_.noisy(levels, future.emplace_back(batch.target(step)).value, normals[step]);
    }
    const auto shares =
        denoiser_->conditioning_shares(pass, conditioning_from(pass, batch.inputs(), shown));
    const nn::Node guess = denoiser_->predict(pass, shares, levels, noisy);
    const Tile gradient = pass.gradient_of(guess);
    Lanes losses{};
    for (size_t step = 0; step < horizon_; ++step) {
      Lanes own{};
      gradient[step] =
          diffusion_.add_loss(levels, future[step].value, normals[step], guess.value[step],
                              1 / static_cast<float>(horizon_), own);
      for (size_t lane = 0; lane < lane_count; ++lane) {
        gradient[step][lane] *= future[step].weight[lane];
        losses[lane] += own[lane] * future[step].weight[lane];
      }
    }
    return losses;
  }

  void prepare_to_draw(const nn::Parameters& trained) override {
    denoiser_->prepare_to_draw(trained);
  }

  Tile draw(nn::Pass& pass, const nn::Batch& batch, Streams& streams) const override {
    return trace(pass, batch, 1, streams);
  }

  Tile trace(nn::Pass& pass, const nn::Batch& batch, size_t stages, Streams& streams) const {
    return denoise(pass, batch.inputs(), stages, streams);
  }

 private:
  // The noisy path must fit through every layer with room to spare: 256 units for 96 steps.
  static size_t width_for(size_t horizon) { return std::max<size_t>(64, (horizon + 11) / 12 * 32); }

  // At full weight, a long context lets the network learn a few months' days by heart, and hundreds
  // of covariate values drown the noisy path, which makes the draws too wide.
  static std::vector<float> input_weights(const nn::Framing& framing, float fade) {
    const size_t count = framing.input_count;
    const float features = std::max(static_cast<float>(count - framing.recent), 16.0F);
    std::vector<float> weights(count, std::sqrt(16 / features));
    for (size_t age = 1; age <= framing.recent; ++age) {
      weights[framing.recent - age] = std::pow(static_cast<float>(age), -fade);
    }
    return weights;
  }

  // The weighted inputs, zeroed in lanes where `shown` is 0, and `shown` itself.
  Tile conditioning_from(nn::Pass& pass, ConstTile inputs, const Lanes& shown) const {
    const Tile conditioning = pass.tile(inputs.size() + 1);
    for (size_t row = 0; row < inputs.size(); ++row) {
      std::ranges::transform(
          inputs[row], shown, conditioning[row].begin(),
          [weight = input_weights_[row]](float input, float on) { return weight * input * on; });
    }
    conditioning.back() = shown;
    return conditioning;
  }

  // Returns stages x horizon rows, of which the last stage is the draw.
  Tile denoise(nn::Pass& pass, Tile inputs, size_t stages, Streams& streams) const {
    const auto shares_if = [&](float is_shown) {
      Lanes shown;
      shown.fill(is_shown);
      return denoiser_->conditioning_shares(pass, conditioning_from(pass, inputs, shown));
    };
    const JointDenoiser::Shares conditioned = shares_if(1);
    const JointDenoiser::Shares blind = guidance_ > 0 ? shares_if(0) : JointDenoiser::Shares{};
    const Tile traced = pass.tile(stages * horizon_);
    const Tile values = traced.last(horizon_);
    const Tile normals = pass.tile(horizon_);
    const Tile estimates = pass.tile(horizon_);
    std::ranges::fill(normals, Lanes{});
    std::ranges::fill(estimates, Lanes{});
    streams.fill_normal(values);
    const std::vector<nn::ReverseStep>& steps = diffusion_.steps();
    for (size_t done = 0, stage = 0; done < steps.size(); ++done) {
      for (; stage + 1 < stages && stage * steps.size() / (stages - 1) == done; ++stage) {
        std::ranges::copy(values, &traced[stage * horizon_]);
      }
      const size_t level = steps[done].level;
      nn::Pass call(pass.parameters());
      const Tile guesses = denoiser_->predict(call, conditioned, level, values);
      if (guidance_ > 0) {
        const Tile blind_guesses = denoiser_->predict(call, blind, level, values);
        for (size_t step = 0; step < horizon_; ++step) {
          std::ranges::transform(guesses[step], blind_guesses[step], guesses[step].begin(),
                                 [push = guidance_](float guess, float blindly) {
                                   return guess + push * (guess - blindly);
                                 });
        }
      }
      if (diffusion_.needs_fresh_noise()) streams.fill_normal(normals);
      for (size_t step = 0; step < horizon_; ++step) {
        diffusion_.take(steps[done], guesses[step], normals[step], estimates[step], values[step]);
      }
    }
    return traced;
  }

  nn::DiffusionOptions options_{.levels = 300};
  size_t layers_ = 2;
  size_t width_ = 0;
  float guidance_ = 0;
  float unconditioned_ = 0.1F;
  float fade_ = 1;

  size_t horizon_ = 0;
  std::vector<float> input_weights_;
  std::optional<JointDenoiser> denoiser_;
  nn::Diffusion diffusion_;
};

}  // namespace headbench::heads
