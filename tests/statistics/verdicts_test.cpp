// Quick versions of tests/benchmarks/calibration.cpp.
#include <algorithm>

#include "statistics/studies.hpp"
#include "support/catch.hpp"
#include "support/sample_mean.hpp"

using namespace headbench;
using namespace headbench::testing;

TEST_CASE("each planted fault is found by the metric meant for it") {
  Trial trial(HEADBENCH_PLUGIN_DIR "/double-well.so:series=100,substeps=20,dt=0.1",
              {.window{4, 8}, .contexts = 300, .truth_samples = 400});
  const analysis::Entry truth = trial.truth_row();
  for (const Planted& planted : planted_faults) {
    CAPTURE(planted.description);
    const analysis::Entry head = trial.score(planted.fault);
    const auto findings = diagnose(head, &truth);
    const auto found = std::ranges::find(findings, planted.metric, &analysis::Finding::metric);
    REQUIRE(found != findings.end());
    CHECK_THAT(found->text, CONTAINS(planted.words));
    CHECK(head.unranked().empty());
  }
  CHECK_THAT(trial.score(Fault::stratified).unranked(),
             CONTAINS("better than the truth") && CONTAINS("stratified"));
}

TEST_CASE(
    "the unharmed truth is seldom diagnosed, and intervals cover, on overlapping windows too") {
  const std::string dataset = GENERATE(HEADBENCH_PLUGIN_DIR "/ar.so:series=100",
                                       HEADBENCH_BINARY_DIR "/tests/plugins/long-ar.so");
  constexpr size_t repeats = 150;
  const ErrorRates rates = error_rates(dataset, true, {{1, 4}, 200, 10, 20}, repeats);
  const double most_errors = 0.05 * repeats + allowed_errors * std::sqrt(0.05 * 0.95 * repeats);
  CAPTURE(dataset);
  CHECK(static_cast<double>(rates.diagnosed) <= most_errors);
  CHECK(static_cast<double>(rates.diagnosed_without_truth) <= most_errors);
  CHECK(rates.unranked <= 1);
  size_t missed = 0;
  for (const auto& [name, covered] : rates.covered) {
    CAPTURE(name);
    CHECK(static_cast<double>(repeats - covered) <= most_errors);
    missed += repeats - covered;
  }
  CHECK(missed > rates.covered.size() * repeats / 100);  // nor are they far too wide
}

namespace {

// Within the noise of so few repeats.
void check_at_most(double rate, double repeats, double most) {
  CHECK(rate <= most + allowed_errors * std::sqrt(most * (1 - most) / repeats));
}

}  // namespace

TEST_CASE("equal heads seldom part, and bad ones seldom share the first group") {
  const size_t seeds = GENERATE(1, 3);
  constexpr size_t repeats = 60;
  for (const auto& [name, rate] : group_rates(seeds, repeats)) {
    CAPTURE(seeds, name);
    check_at_most(rate.share(), repeats, name.starts_with("equal") ? 0.07 : 0.01);
  }
}

TEST_CASE("intervals cover over seeds and data seeds, on panels and on persistent series") {
  constexpr size_t repeats = 100;
  Rates rates = coverage_over_runs(repeats);
  rates.merge(coverage_on_real_data(repeats));
  double missed = 0;
  for (const auto& [name, rate] : rates) {
    CAPTURE(name);
    check_at_most(1 - rate.share(), repeats, 0.05);
    missed += 1 - rate.share();
  }
  CHECK(missed > 0.01 * static_cast<double>(rates.size()));  // nor are they far too wide
}
