// Quick versions of tests/benchmarks/calibration.cpp.
#include <algorithm>

#include "harness/analysis/comparison.hpp"
#include "statistics/planted.hpp"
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
