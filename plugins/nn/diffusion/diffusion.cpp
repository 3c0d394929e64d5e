#include "headbench/nn/diffusion/diffusion.hpp"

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

std::string too_many_calls(size_t levels) {
  return "calls cannot exceed levels, which is " + std::to_string(levels);
}

}  // namespace

void DiffusionOptions::declare(Options& options) {
  options.number("levels", levels, {1, 4000}, "noise levels");
  options.choice("schedule", schedule, {"cosine", "linear"}, "how noise grows with the level");
  options.choice("predict", prediction, {"v", "noise"}, "what the denoiser outputs");
  options.choice("sampler", solver, {"ancestral", "ddim", "dpm-solver"},
                 "how a draw is denoised; dpm-solver is the best at few calls");
  options.for_sampling();
  options.number("calls", calls, {0, 4000},
                 "network calls in a draw; 0 is every level for ancestral, else 10");
  options.for_sampling();
  options.require(calls <= levels, too_many_calls(levels));
}

Diffusion::Diffusion(const DiffusionOptions& options, std::pair<float, float> bounds)
    : prediction_(options.prediction), solver_(options.solver), bounds_(bounds) {
  if (options.calls > options.levels) throw std::runtime_error(too_many_calls(options.levels));
  const auto count = static_cast<double>(options.levels);
  std::vector<double> kept(options.levels);
  for (size_t level = 0; level < kept.size(); ++level) {
    const double below = level == 0 ? 1 : kept[level - 1];
    kept[level] = below * (1 - beta(options.schedule, static_cast<double>(level), count));
    schedule_.push_back({static_cast<float>(std::sqrt(kept[level])),
                         static_cast<float>(std::sqrt(1 - kept[level]))});
  }
  const size_t usual = needs_fresh_noise() ? kept.size() : std::min<size_t>(kept.size(), 10);
  steps_ = reverse_steps(solver_, kept, options.calls > 0 ? options.calls : usual);
}

Lanes Diffusion::draw(const Denoise& denoise, Streams& streams) const {
  Lanes values = streams.normal();
  Lanes estimates{};
  std::array<Lanes, 8> normals{};
  for (size_t done = 0; done < steps_.size(); ++done) {
    if (needs_fresh_noise() && done % normals.size() == 0) {
      streams.fill_normal({normals.data(), std::min(normals.size(), steps_.size() - done)});
    }
    const ReverseStep& step = steps_[done];
    take(step, denoise(step.level, values), normals[done % normals.size()], estimates, values);
  }
  return values;
}

void Diffusion::take(const ReverseStep& step, const Lanes& guesses, const Lanes& normals,
                     Lanes& estimates, Lanes& values) const {
  const auto [signal, noise] = schedule_[step.level];
  const bool predicts_noise = prediction_ == Prediction::noise;
  const float from_noisy = predicts_noise ? 1 / signal : signal;
  const float from_guess = predicts_noise ? noise / signal : noise;
  // Copies, which the lanes cannot alias.
  const auto [low, high] = bounds_;
  const ReverseStep own = step;
  for (size_t lane = 0; lane < lane_count; ++lane) {
    const float estimate = from_noisy * values[lane] - from_guess * guesses[lane];
    const float clean = std::min(std::max(estimate, low), high);
    values[lane] = own.on_noisy * values[lane] + own.on_clean * clean +
                   own.on_last_clean * estimates[lane] + own.deviation * normals[lane];
    estimates[lane] = clean;
  }
}

Lanes Diffusion::noisy(const Levels& levels, const Lanes& clean, const Lanes& normals) const {
  Lanes values;
  for (size_t lane = 0; lane < lane_count; ++lane) {
    values[lane] = schedule_[levels[lane]].noisy(clean[lane], normals[lane]);
  }
  return values;
}

Lanes Diffusion::add_loss(const Levels& levels, const Lanes& clean, const Lanes& normals,
                          const Lanes& guesses, float weight, Lanes& losses) const {
  Lanes gradient;
  for (size_t lane = 0; lane < lane_count; ++lane) {
    const float error =
        guesses[lane] - schedule_[levels[lane]].target(prediction_, clean[lane], normals[lane]);
    losses[lane] += weight * error * error;
    gradient[lane] = weight * 2 * error;
  }
  return gradient;
}

}  // namespace headbench::nn
