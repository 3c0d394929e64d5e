#include "headbench/nn/diffusion.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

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

Lanes Sampler::draw(const Denoise& denoise, Streams& streams) const {
  Lanes values = streams.normal();
  std::array<Lanes, 8> normals;
  for (size_t done = 0; done < schedule.size(); ++done) {
    if (done % normals.size() == 0) {
      streams.fill_normal({normals.data(), std::min(normals.size(), schedule.size() - done)});
    }
    const size_t number = schedule.size() - 1 - done;
    const NoiseLevel level = schedule[number];
    const bool predicts_noise = prediction == Prediction::noise;
    const float from_noisy = predicts_noise ? 1 / level.signal : level.signal;
    const float from_guess = predicts_noise ? level.noise / level.signal : level.noise;
    const Lanes guesses = denoise(number, values);
    for (size_t lane = 0; lane < lane_count; ++lane) {
      const float estimate = from_noisy * values[lane] - from_guess * guesses[lane];
      const float clean = std::min(std::max(estimate, lowest), highest);
      values[lane] = level.on_noisy * values[lane] + level.on_clean * clean +
                     level.deviation * normals[done % normals.size()][lane];
    }
  }
  return values;
}

}  // namespace headbench::nn
