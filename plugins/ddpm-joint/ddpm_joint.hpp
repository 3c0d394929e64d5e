// A diffusion model of the whole horizon, after Victor Mylle's thesis on Belgium's grid imbalance,
// with the classifier-free guidance of Ho and Salimans (2022).
#pragma once

#include <optional>

#include "headbench/head.hpp"
#include "headbench/nn/diffusion.hpp"
#include "headbench/nn/trainer.hpp"
#include "joint_denoiser.hpp"

namespace headbench::heads {

class DdpmJoint {
 public:
  static constexpr const char* name = "ddpm-joint";
  static constexpr const char* summary = "a diffusion model of the whole horizon in one draw";
  static constexpr uint32_t flags = HB_HEAD_CONCURRENT | HB_HEAD_BATCH_INVARIANT;

  void declare(Options& options);
  void fit(const Host& host, const hb_training& training);
  void sample(const Host& host, const hb_sampling& sampling) const { draw(host, sampling, 1); }
  void trace(const Host& host, const hb_sampling& sampling, size_t stages) const;

  // The steps of `fit`.
  nn::Parameters& build(const hb_windows& train, Key key);
  Lanes loss(nn::Pass& pass, Tile inputs, ConstTile future, Streams& streams) const;

 private:
  Tile conditioning_from(nn::Pass& pass, ConstTile inputs, const Lanes& shown) const;
  void draw(const Host& host, const hb_sampling& sampling, size_t stages) const;
  Tile denoise(nn::Pass& pass, Tile inputs, size_t stages, Streams& streams) const;

  nn::DiffusionOptions options_{.levels = 300};
  size_t layers_ = 2;
  size_t width_ = 0;
  float guidance_ = 0;
  float unconditioned_ = 0.1F;
  float fade_ = 1;
  nn::TrainerOptions trainer_{
      .steps = 3000, .batch = 128, .weight_decay = 1, .average = 300, .patience = 3};

  size_t horizon_ = 0;
  std::vector<float> input_weights_;
  nn::Parameters parameters_{Key(0)};
  std::optional<JointDenoiser> denoiser_;
  nn::Diffusion diffusion_;
};

}  // namespace headbench::heads
