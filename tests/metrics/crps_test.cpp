#include <algorithm>
#include <numbers>

#include "harness/metrics/evidence.hpp"
#include "harness/metrics/tally.hpp"
#include "harness/statistics/blocks.hpp"
#include "support/catch.hpp"
#include "support/instruction_sets.hpp"
#include "support/random_tiles.hpp"
#include "support/sample_mean.hpp"
#include "support/scoring.hpp"

using namespace headbench;
using namespace headbench::testing;

namespace {

// Over all pairs, or over those of different draws where both are the same sample.
double brute_distance(const std::vector<float>& a, const std::vector<float>& b) {
  double sum = 0;
  for (const double x : a) {
    for (const double y : b) sum += std::abs(x - y);
  }
  return sum / static_cast<double>(a.size() * (b.size() - (&a == &b)));
}

double brute_wasserstein(std::vector<float> a, std::vector<float> b) {
  std::ranges::sort(a);
  std::ranges::sort(b);
  double sum = 0;
  for (size_t i = 0; i < a.size() * b.size(); ++i)
    sum += std::abs(double{a[i / b.size()]} - b[i / a.size()]);
  return sum / static_cast<double>(a.size() * b.size());
}

}  // namespace

TEST_CASE("crps does not count a draw's distance to itself") {
  CHECK(scores_of({1, 2, 3}, 2).at("crps") == Approx(0).margin(1e-15));
}

TEST_CASE("crps is right outside the forecast's range, with 100,000 draws") {
  std::vector<float> uniform(100'000);
  for (size_t i = 0; i < uniform.size(); ++i)
    uniform[i] = (static_cast<float>(i) + 0.5F) / 50'000 - 1;
  CHECK(scores_of(uniform, -2).at("crps") == Approx(5.0 / 3).epsilon(1e-5));
  CHECK(scores_of(uniform, 2).at("crps") == Approx(5.0 / 3).epsilon(1e-5));
}

TEST_CASE("scores equal brute force at any sizes, with ties too") {
  for (uint64_t seed = 0; seed < 60; ++seed) {
    const Key key(seed);
    auto draws = normals(2 + (key / 0).below(40), key / 1);
    auto truth = normals(2 + (key / 2).below(40), key / 3);
    for (auto* values : {&draws, &truth}) {
      if (seed % 2 == 0) std::ranges::for_each(*values, [](float& x) { x = std::round(x); });
    }
    CAPTURE(seed);
    const auto scores = scores_of(draws, 1, truth);
    const double spread = brute_distance(draws, draws) / 2;
    CHECK(scores.at("crps") == Approx(brute_distance(draws, {1}) - spread).margin(1e-12));
    CHECK(scores.at("excess_crps") ==
          Approx(brute_distance(draws, truth) - spread - brute_distance(truth, truth) / 2)
              .margin(1e-12));
    CHECK(scores.at("wasserstein") == Approx(brute_wasserstein(draws, truth)).margin(1e-12));
    const auto inside = std::ranges::count_if(draws, [](float x) { return x >= -1 && x < 1; });
    CHECK(scores.at("share_middle") * static_cast<double>(draws.size()) == Approx(inside));
  }
}

TEST_CASE("crps and excess_crps are unbiased with few draws") {
  SampleMean crps, excess, shifted_excess;
  for (uint64_t repeat = 0; repeat < 20000; ++repeat) {
    auto draws = normals(3, Key(repeat) / 0);
    const auto truth = normals(4, Key(repeat) / 1);
    const auto scores = scores_of(draws, normals(1, Key(repeat) / 2)[0], truth);
    crps.add(scores.at("crps"));
    excess.add(scores.at("excess_crps"));
    for (float& draw : draws) draw += 1;
    shifted_excess.add(scores_of(draws, 0, truth).at("excess_crps"));
  }
  const double own = std::numbers::inv_sqrtpi;  // 0.5642
  CHECK(crps.errors_from(own) < allowed_errors);
  CHECK(excess.errors_from(0) < allowed_errors);
  CHECK(shifted_excess.errors_from(2 * own * std::exp(-0.25) + std::erf(0.5) - 2 * own) <
        allowed_errors);
}

TEST_CASE("scores are in the data's units, however far from zero") {
  const auto draws = normals(50, Key(1));
  const auto truth = normals(70, Key(2));
  const float observed = 0.3F;
  const auto plain = scores_of(draws, observed, truth);
  const auto moved = scores_of({draws, {&observed, 1}, {1e9, 20}}, truth);
  for (const char* metric : {"crps", "excess_crps", "wasserstein"}) {
    CHECK(moved.at(metric) == Approx(20 * plain.at(metric)).margin(1e-6));
  }
  CHECK(moved.at("mse") == Approx(400 * plain.at("mse")));
}

TEST_CASE("a tally gives the mean and its textbook standard error") {
  const metrics::Scorer scorer({{"x", metrics::lower, 1, {}, {}}}, 1);
  metrics::Tally tally(scorer, 37);
  SampleMean expected;
  for (size_t context = 0; const double value : normals(37, Key(1))) {
    tally.add(context++, std::array{1.0, 1.0, value, 1.0, 0.0, value});
    expected.add(value);
  }
  const auto reading = tally.read(0, 0);
  CHECK(reading.value == Approx(expected.mean()));
  CHECK(statistics::mean_of_blocks(reading.blocks, 36).std_error == Approx(expected.std_error()));

  metrics::Tally lonely(scorer, 37);
  CHECK(std::isnan(lonely.read(0, 0).value));
  lonely.add(5, std::array{1.0, 1.0, 2.0, 1.0, 0.0, 2.0});
  CHECK(lonely.read(0, 0).value == 2);
  CHECK(lonely.read(0, 0).blocks.empty());
}

TEST_CASE("each step is sorted, at any number of draws and steps") {
  const InstructionSet set(GENERATE(from_range(instruction_sets())));
  for (uint64_t trial = 0; trial < 150; ++trial) {
    const size_t draws = trial < 130 ? 1 + trial : (Key(trial) / 0).below(2500) + 1;
    const size_t horizon = 1 + (Key(trial) / 1).below(20);
    CAPTURE(set.name(), draws, horizon);
    std::vector<float> values = normals(draws * horizon, Key(trial));
    for (float& value : values) value = std::max(value, -1.0F);
    std::vector<float> expected(values.size());
    for (size_t i = 0; i < values.size(); ++i)
      expected[i % horizon * draws + i / horizon] = values[i];
    for (size_t step = 0; step < horizon; ++step) {
      std::ranges::sort(std::span(expected).subspan(step * draws, draws));
    }
    REQUIRE((metrics::sort_steps(values, horizon) == expected));
  }
}
