// The noise schedule and the ancestral sampler of Ho, Jain and Abbeel (2020).
#pragma once

#include <functional>
#include <vector>

#include "headbench/abi/head.h"
#include "headbench/simd/random.hpp"

namespace headbench::nn {

// Cosine is Nichol and Dhariwal's (2021). Linear runs from 0.0001 to 0.02 at any number of levels,
// so it needs several hundred of them to end in pure noise.
enum class ScheduleKind { cosine, linear };

// What a denoiser outputs. From v (Salimans and Ho, 2022) the clean value follows without dividing
// by a signal that is near zero at the last levels.
enum class Prediction { v, noise };

struct NoiseLevel {
  float signal, noise;  // noisy = signal * clean + noise * N(0, 1)
  // One level down: on_noisy * noisy + on_clean * clean + deviation * N(0, 1)
  float on_noisy, on_clean, deviation;

  float noisy(float clean, float normal) const { return signal * clean + noise * normal; }

  float target(Prediction prediction, float clean, float normal) const {
    return prediction == Prediction::noise ? normal : signal * normal - noise * clean;
  }
};

// From the cleanest level to the noisiest.
std::vector<NoiseLevel> noise_schedule(ScheduleKind kind, size_t levels);

// Each lane's level, for training.
using Levels = std::array<size_t, lane_count>;

Levels levels_from(const Lanes& uniforms, size_t level_count);

// The sines and cosines by which a denoiser knows the level.
class LevelEncoding {
 public:
  static constexpr size_t width = 16;

  explicit LevelEncoding(size_t level_count);

  void write(const Levels& levels, Tile out) const;

 private:
  std::vector<std::array<float, width>> sinusoids_;
};

// The range of the training futures, and a quarter more on each side for values not yet seen.
std::pair<float, float> reach(const hb_windows& train);

struct Sampler {
  std::vector<NoiseLevel> schedule;
  Prediction prediction;
  float lowest, highest;  // each estimate of the clean value is clipped to these

  using Denoise = std::function<Lanes(size_t level, const Lanes& noisy)>;
  Lanes draw(const Denoise& denoise, Streams& streams) const;

  // One reverse step, from level `number`, given the denoiser's guesses and fresh noise.
  void step_down(size_t number, const Lanes& guesses, const Lanes& normals, Lanes& values) const;

  Lanes noisy(const Levels& levels, const Lanes& clean, const Lanes& normals) const;

  // Adds `weight` times the squared error of each guess to `losses`, and returns its gradient.
  Lanes add_loss(const Levels& levels, const Lanes& clean, const Lanes& normals,
                 const Lanes& guesses, float weight, Lanes& losses) const;
};

}  // namespace headbench::nn
