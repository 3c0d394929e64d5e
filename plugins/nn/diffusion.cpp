#include "headbench/nn/diffusion.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "headbench/head.hpp"

namespace headbench::nn {
namespace {

// The share of the variance that a level replaces by noise.
double beta(ScheduleKind kind, double level, double levels) {
  if (kind == ScheduleKind::linear) return std::lerp(1e-4, 0.02, level / std::max(levels - 1, 1.0));
  const auto kept = [&](double done) {
    constexpr double offset = 0.008;
    return std::pow(std::cos((done / levels + offset) / (1 + offset) * std::numbers::pi / 2), 2);
  };
  return std::min(1 - kept(level + 1) / kept(level), 0.999);
}

}  // namespace

std::vector<NoiseLevel> noise_schedule(ScheduleKind kind, size_t levels) {
  std::vector<NoiseLevel> schedule;
  double before = 1;  // alpha-bar of the level below
  for (size_t level = 0; level < levels; ++level) {
    const double added = beta(kind, static_cast<double>(level), static_cast<double>(levels));
    const double kept = before * (1 - added);
    const double older_share = (1 - before) / (1 - kept);
    schedule.push_back({.signal = static_cast<float>(std::sqrt(kept)),
                        .noise = static_cast<float>(std::sqrt(1 - kept)),
                        .on_noisy = static_cast<float>(std::sqrt(1 - added) * older_share),
                        .on_clean = static_cast<float>(std::sqrt(before) * added / (1 - kept)),
                        .deviation = static_cast<float>(std::sqrt(added * older_share))});
    before = kept;
  }
  return schedule;
}

Levels levels_from(const Lanes& uniforms, size_t level_count) {
  Levels levels;
  for (size_t lane = 0; lane < lane_count; ++lane) {
    levels[lane] = static_cast<size_t>(double{uniforms[lane]} * static_cast<double>(level_count));
  }
  return levels;
}

LevelEncoding::LevelEncoding(size_t level_count) : sinusoids_(level_count) {
  constexpr size_t frequencies = width / 2;
  for (size_t level = 0; level < level_count; ++level) {
    for (size_t k = 0; k < frequencies; ++k) {
      const double period = std::pow(1000, static_cast<double>(k) / (frequencies - 1));
      const double angle = static_cast<double>(level + 1) / period;
      sinusoids_[level][k] = static_cast<float>(std::sin(angle));
      sinusoids_[level][frequencies + k] = static_cast<float>(std::cos(angle));
    }
  }
}

void LevelEncoding::write(const Levels& levels, Tile out) const {
  for (size_t lane = 0; lane < lane_count; ++lane) {
    for (size_t k = 0; k < width; ++k) out[k][lane] = sinusoids_[levels[lane]][k];
  }
}

std::pair<float, float> reach(const hb_windows& train) {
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

Lanes Sampler::draw(const Denoise& denoise, Streams& streams) const {
  Lanes values = streams.normal();
  std::array<Lanes, 8> normals;
  for (size_t done = 0; done < schedule.size(); ++done) {
    if (done % normals.size() == 0) {
      streams.fill_normal({normals.data(), std::min(normals.size(), schedule.size() - done)});
    }
    const size_t number = schedule.size() - 1 - done;
    step_down(number, denoise(number, values), normals[done % normals.size()], values);
  }
  return values;
}

void Sampler::step_down(size_t number, const Lanes& guesses, const Lanes& normals,
                        Lanes& values) const {
  const NoiseLevel level = schedule[number];
  const bool predicts_noise = prediction == Prediction::noise;
  const float from_noisy = predicts_noise ? 1 / level.signal : level.signal;
  const float from_guess = predicts_noise ? level.noise / level.signal : level.noise;
  const auto [low, high] = std::pair(lowest, highest);  // copies, which `values` cannot alias
  for (size_t lane = 0; lane < lane_count; ++lane) {
    const float estimate = from_noisy * values[lane] - from_guess * guesses[lane];
    const float clean = std::min(std::max(estimate, low), high);
    values[lane] =
        level.on_noisy * values[lane] + level.on_clean * clean + level.deviation * normals[lane];
  }
}

Lanes Sampler::noisy(const Levels& levels, const Lanes& clean, const Lanes& normals) const {
  Lanes values;
  for (size_t lane = 0; lane < lane_count; ++lane) {
    values[lane] = schedule[levels[lane]].noisy(clean[lane], normals[lane]);
  }
  return values;
}

Lanes Sampler::add_loss(const Levels& levels, const Lanes& clean, const Lanes& normals,
                        const Lanes& guesses, float weight, Lanes& losses) const {
  Lanes gradient;
  for (size_t lane = 0; lane < lane_count; ++lane) {
    const float error =
        guesses[lane] - schedule[levels[lane]].target(prediction, clean[lane], normals[lane]);
    losses[lane] += weight * error * error;
    gradient[lane] = weight * 2 * error;
  }
  return gradient;
}

}  // namespace headbench::nn
