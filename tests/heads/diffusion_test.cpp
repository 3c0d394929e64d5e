// The samplers with exact denoisers and no network.
#include "headbench/nn/diffusion/diffusion.hpp"

#include "support/catch.hpp"
#include "support/sample_mean.hpp"

using namespace headbench;
using namespace headbench::testing;

namespace {

// `clean_of(level, noisy)` is the exact expectation of the clean value.
std::vector<float> sample(const nn::DiffusionOptions& options, const auto& clean_of) {
  const nn::Diffusion sampler(options, {-8, 8});
  std::vector<float> draws;
  for (size_t tile = 0; tile < 400; ++tile) {
    Streams streams(Key(5) / tile);
    const auto denoise = [&](size_t number, Lanes values) {
      const nn::NoiseLevel& level = sampler.schedule()[number];
      for (float& value : values) {
        const auto clean = static_cast<float>(clean_of(level, value));
        value =
            level.target(options.prediction, clean, (value - level.signal * clean) / level.noise);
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
  const auto solver = GENERATE(nn::Solver::ancestral, nn::Solver::ddim, nn::Solver::dpm);
  SampleMean positive;
  double furthest = 0;
  for (const float draw :
       sample({.levels = 50, .prediction = prediction, .solver = solver, .calls = 50},
              [](const nn::NoiseLevel& level, double noisy) {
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
  const auto [levels, published] =
      GENERATE(std::pair(size_t{50}, 0.92), std::pair(size_t{1000}, 1.01));
  // Each reverse step is linear, so the variance of the draws is known exactly.
  double exact = 1;
  const nn::Diffusion diffusion({levels}, {});
  for (const nn::ReverseStep& step : diffusion.steps()) {
    const double on_noisy = step.on_noisy + step.on_clean * slope(diffusion.schedule()[step.level]);
    exact = exact * on_noisy * on_noisy + step.deviation * step.deviation;
  }
  CHECK(exact == Approx(published).margin(0.01));

  SampleMean squares;
  SampleMean central;
  for (const double draw :
       sample({levels}, [&](const auto& level, double noisy) { return slope(level) * noisy; })) {
    squares.add(draw * draw);
    central.add(std::abs(draw) < 0.5);
  }
  CHECK(squares.errors_from(exact) < allowed_errors);
  CHECK(central.errors_from(std::erf(0.5 / std::sqrt(2 * exact))) < allowed_errors);
}

TEST_CASE("the linear schedule leaves 60% of the signal's variance at 50 levels") {
  const float signal = nn::Diffusion({50, nn::ScheduleKind::linear}, {}).schedule().back().signal;
  CHECK(signal * signal == Approx(0.60).margin(0.005));
}

TEST_CASE("on a Gaussian, DDIM's error is of first order and DPM-Solver's far smaller") {
  // The exact flow scales the first noise by the law's deviation, here 0.5.
  const auto error_of = [](nn::Solver solver, size_t calls) {
    const nn::Diffusion diffusion({.levels = 1000, .solver = solver, .calls = calls}, {-8, 8});
    size_t made = 0;
    const auto denoise = [&](size_t number, Lanes values) {
      ++made;
      const auto [signal, noise] = diffusion.schedule()[number];
      const float slope = signal * 0.25F / (signal * signal * 0.25F + noise * noise);
      for (float& value : values) value *= (signal - slope) / noise;
      return values;
    };
    Streams streams(Key(1));
    const float drawn = diffusion.draw(denoise, streams)[0];
    CHECK(made == calls);
    return std::abs(drawn / Streams(Key(1)).normal()[0] / 0.5 - 1);
  };
  CHECK(error_of(nn::Solver::ddim, 40) / error_of(nn::Solver::ddim, 80) == Approx(2).margin(0.2));
  CHECK(error_of(nn::Solver::dpm, 10) < error_of(nn::Solver::ddim, 10) / 4);
  CHECK(error_of(nn::Solver::dpm, 80) < error_of(nn::Solver::ddim, 80) / 10);
}

TEST_CASE("a sampler's levels fall from the noisiest, with none twice") {
  for (uint64_t trial = 0; trial < 200; ++trial) {
    const size_t levels = 2 + (Key(trial) / 0).below(trial < 100 ? 12 : 300);
    const size_t calls = 2 + (Key(trial) / 1).below(levels - 1);
    const nn::Diffusion diffusion({.levels = levels, .solver = nn::Solver::dpm, .calls = calls},
                                  {});
    const std::vector<nn::ReverseStep>& steps = diffusion.steps();
    REQUIRE(steps.size() == calls);
    REQUIRE(steps.front().level == levels - 1);
    REQUIRE(std::ranges::adjacent_find(steps, std::less_equal(), &nn::ReverseStep::level) ==
            steps.end());
  }
  CHECK_THROWS_WITH(nn::Diffusion({.levels = 5, .calls = 6}, {}), CONTAINS("calls cannot exceed"));
}
