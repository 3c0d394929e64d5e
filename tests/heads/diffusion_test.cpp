// The sampler with exact denoisers and no network.
#include "headbench/nn/diffusion.hpp"

#include "support/catch.hpp"
#include "support/sample_mean.hpp"

using namespace headbench;
using namespace headbench::testing;

namespace {

// `clean_of(level, noisy)` is the exact expectation of the clean value.
std::vector<float> sample(size_t levels, nn::Prediction prediction, const auto& clean_of) {
  const nn::Sampler sampler{nn::noise_schedule(nn::ScheduleKind::cosine, levels), prediction, -8,
                            8};
  std::vector<float> draws;
  for (size_t tile = 0; tile < 400; ++tile) {
    Streams streams(Key(5) / tile);
    const auto denoise = [&](size_t number, Lanes values) {
      const nn::NoiseLevel& level = sampler.schedule[number];
      for (float& value : values) {
        const auto clean = static_cast<float>(clean_of(level, value));
        value = level.target(prediction, clean, (value - level.signal * clean) / level.noise);
      }
      return values;
    };
    const Lanes lanes =
        sampler.draw([&](size_t n, const Lanes& y) { return denoise(n, y); }, streams);
    draws.insert(draws.end(), lanes.begin(), lanes.end());
  }
  return draws;
}

}  // namespace

TEST_CASE("the exact denoiser of two points gives two bumps") {
  const auto prediction = GENERATE(nn::Prediction::v, nn::Prediction::noise);
  SampleMean positive;
  double furthest = 0;
  for (const float draw : sample(50, prediction, [](const nn::NoiseLevel& level, double noisy) {
         return std::tanh(level.signal * noisy / (level.noise * level.noise));
       })) {
    positive.add(draw > 0);
    furthest = std::max(furthest, std::abs(std::abs(draw) - 1.0));
  }
  CHECK(positive.errors_from(0.5) < allowed_errors);
  CHECK(furthest < 1e-3);
}

TEST_CASE("the exact denoiser of a Gaussian gives one bump, too narrow at few levels") {
  constexpr double variance = 1.01;
  const auto slope = [&](const nn::NoiseLevel& level) {
    return level.signal * variance /
           (level.signal * level.signal * variance + level.noise * level.noise);
  };
  const auto [levels, published] = GENERATE(std::pair(50, 0.92), std::pair(1000, 1.01));
  // Each reverse step is linear, so the variance of the draws is known exactly.
  double exact = 1;
  const auto schedule = nn::noise_schedule(nn::ScheduleKind::cosine, levels);
  for (size_t number = schedule.size(); number-- > 0;) {
    const nn::NoiseLevel& level = schedule[number];
    exact = exact * std::pow(level.on_noisy + level.on_clean * slope(level), 2) +
            level.deviation * level.deviation;
  }
  CHECK(exact == Approx(published).margin(0.01));

  SampleMean squares;
  SampleMean central;
  for (const double draw : sample(levels, nn::Prediction::v, [&](const auto& level, double noisy) {
         return slope(level) * noisy;
       })) {
    squares.add(draw * draw);
    central.add(std::abs(draw) < 0.5);
  }
  CHECK(squares.errors_from(exact) < allowed_errors);
  CHECK(central.errors_from(std::erf(0.5 / std::sqrt(2 * exact))) < allowed_errors);
}

TEST_CASE("the linear schedule leaves 60% of the signal's variance at 50 levels") {
  const float signal = nn::noise_schedule(nn::ScheduleKind::linear, 50).back().signal;
  CHECK(signal * signal == Approx(0.60).margin(0.005));
}
