// The noise schedule and training loss of Ho, Jain and Abbeel (2020), and samplers for their model.
#pragma once

#include "headbench/abi/head.h"
#include "headbench/nn/diffusion/levels.hpp"
#include "headbench/options.hpp"
#include "headbench/simd/random.hpp"

namespace headbench::nn {

// Cosine is Nichol and Dhariwal's (2021). Linear runs from 0.0001 to 0.02 at any number of levels,
// so it needs several hundred of them to end in pure noise.
enum class ScheduleKind { cosine, linear };

// What a denoiser outputs. From v (Salimans and Ho, 2022) the clean value follows without dividing
// by a signal that is near zero at the last levels.
enum class Prediction { v, noise };

// Ways down from noise to a draw. They differ only in the weights of a ReverseStep.
enum class Solver {
  ancestral,  // Ho, Jain and Abbeel (2020), with levels left out as in Nichol and Dhariwal (2021)
  ddim,       // Song, Meng and Ermon (2021), with no fresh noise
  dpm,        // DPM-Solver++(2M) of Lu et al. (2022)
};

// The denoiser estimates the clean value at `level`, and the value becomes
// on_noisy * noisy + on_clean * clean + on_last_clean * the step before's + deviation * N(0, 1).
struct ReverseStep {
  size_t level;
  float on_noisy, on_clean, on_last_clean = 0, deviation = 0;
};

// `kept` is the signal's share of the variance at each level, from the cleanest.
std::vector<ReverseStep> reverse_steps(Solver solver, std::span<const double> kept, size_t calls);

struct DiffusionOptions {
  size_t levels;
  ScheduleKind schedule = ScheduleKind::cosine;
  Prediction prediction = Prediction::v;
  Solver solver = Solver::ancestral;
  size_t calls = 0;

  void declare(Options& options);
};

struct NoiseLevel {
  float signal, noise;  // noisy = signal * clean + noise * N(0, 1)

  float noisy(float clean, float normal) const { return signal * clean + noise * normal; }

  float target(Prediction prediction, float clean, float normal) const {
    return prediction == Prediction::noise ? normal : signal * normal - noise * clean;
  }
};

class Diffusion {
 public:
  Diffusion() = default;

  // Each estimate of the clean value is clipped to `bounds`.
  Diffusion(const DiffusionOptions& options, std::pair<float, float> bounds);

  // From the cleanest level to the noisiest.
  const std::vector<NoiseLevel>& schedule() const { return schedule_; }

  Lanes noisy(const Levels& levels, const Lanes& clean, const Lanes& normals) const;

  // Adds `weight` times the squared error of each guess to `losses`, and returns its gradient.
  Lanes add_loss(const Levels& levels, const Lanes& clean, const Lanes& normals,
                 const Lanes& guesses, float weight, Lanes& losses) const;

  Lanes draw(const Denoise& denoise, Streams& streams) const;

  // The parts of a draw, for a denoiser of many values.
  const std::vector<ReverseStep>& steps() const { return steps_; }
  bool needs_fresh_noise() const { return solver_ == Solver::ancestral; }

  // `estimates` holds the last step's estimates of the clean value, and is left with this one's.
  void take(const ReverseStep& step, const Lanes& guesses, const Lanes& normals, Lanes& estimates,
            Lanes& values) const;

 private:
  std::vector<NoiseLevel> schedule_;
  std::vector<ReverseStep> steps_;
  Prediction prediction_{};
  Solver solver_{};
  std::pair<float, float> bounds_;
};

}  // namespace headbench::nn
