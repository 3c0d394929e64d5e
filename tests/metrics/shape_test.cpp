#include <algorithm>
#include <fstream>
#include <iterator>
#include <numbers>
#include <sstream>

#include "harness/metrics/evidence.hpp"
#include "harness/metrics/formulas/wql.hpp"
#include "support/catch.hpp"
#include "support/instruction_sets.hpp"
#include "support/random_tiles.hpp"
#include "support/sample_mean.hpp"
#include "support/scoring.hpp"

using namespace headbench;
using namespace headbench::testing;

namespace {

// Each metric's mean over repeats, for a head that draws from `head` where the truth is `law`.
// Both turn a normal and a uniform into a value; steps are independent.
std::map<std::string, SampleMean> mean_scores(size_t draws, size_t horizon, const auto& head,
                                              const auto& law) {
  std::map<std::string, SampleMean> means;
  for (uint64_t repeat = 0; repeat < 2000; ++repeat) {
    const auto sample = [&](size_t count, const char* purpose, const auto& shape) {
      const Key key = Key(repeat) / purpose;
      auto values = normals(count * horizon, key);
      for (size_t i = 0; i < values.size(); ++i) {
        values[i] = static_cast<float>(shape(values[i], (key / "uniform" / i).uniform()));
      }
      return values;
    };
    for (const auto& [name, value] :
         scores_of({sample(draws, "head", head), sample(1, "observed", law)},
                   sample(299, "truth", law))) {
      means[name].add(value);
    }
  }
  return means;
}

double normal(double z, double /*uniform*/) { return z; }
double censored(double z, double /*uniform*/) { return std::max(z, 0.0); }
double two_bumps(double z, double uniform) { return (uniform < 0.5 ? -1 : 1) + 0.1 * z; }

}  // namespace

TEST_CASE("scores agree with scoringrules, SciPy and NumPy on each instruction set") {
  const InstructionSet set(GENERATE(from_range(instruction_sets())));
  std::ifstream file(HEADBENCH_SOURCE_DIR "/tests/data/reference_scores.txt");
  const auto next_line = [&] {
    std::string line;
    std::getline(file, line);
    return std::istringstream(line);
  };
  const auto numbers = [&] {
    auto line = next_line();
    return std::vector<float>(std::istream_iterator<float>(line), {});
  };
  size_t checked = 0;
  for (auto observed = numbers(); !observed.empty(); observed = numbers()) {
    const auto draws = numbers();
    const auto scores = scores_of({draws, observed}, numbers());
    auto line = next_line();
    std::string name;
    for (double expected = 0; line >> name >> expected; ++checked) {
      CAPTURE(set.name(), draws.size(), name);
      CHECK(scores.at(name) == Approx(expected).epsilon(1e-6));
    }
  }
  CHECK(checked == 65);
}

TEST_CASE("a perfect head meets every target, at a point mass too") {
  const auto law = GENERATE(&normal, &censored, &two_bumps);
  auto means = mean_scores(100, 2, law, law);
  for (const auto& [name, target] : std::map<std::string, double>{{"coverage_50", 0.5},
                                                                  {"coverage_90", 0.9},
                                                                  {"lower_tail", 0.01},
                                                                  {"upper_tail", 0.01},
                                                                  {"excess_variogram", 0}}) {
    CAPTURE(name);
    CHECK(means.at(name).errors_from(target) < allowed_errors);
  }
  // A new point has one more possible neighbour than a draw has, so 1% is an upper bound.
  for (const SampleMean& outside : {means.at("stray_mass"), means.at("missed_mass")}) {
    CHECK(outside.mean() < 0.01 + allowed_errors * outside.std_error());
    CHECK(outside.mean() > 0.005);
  }
  CHECK(means.at("modes").mean() == Approx(law == two_bumps ? 2 : 1).margin(0.05));
}

TEST_CASE("stray_mass finds values between the bumps, and missed_mass a bump left out") {
  const auto one_bump = [](double z, double /*uniform*/) { return 1 + 0.1 * z; };
  // The exact region is within 0.258 of either bump. One from 299 draws has blurred edges, which
  // lie between the exact 98% and 99.8% regions.
  const auto outside = [](double reach) {
    return 1 - std::erf((1 + reach) / std::numbers::sqrt2) +
           std::erf((1 - reach) / std::numbers::sqrt2);
  };
  const double stray = mean_scores(100, 1, normal, two_bumps).at("stray_mass").mean();
  CHECK(stray < outside(0.233));
  CHECK(stray > outside(0.309));
  auto dropped = mean_scores(100, 1, one_bump, two_bumps);
  CHECK(dropped.at("missed_mass").errors_from(0.505) < allowed_errors);
  CHECK(dropped.at("stray_mass").mean() < 0.012);
}

TEST_CASE("energy stays unbiased where it does not use all pairs, and is crps for one step") {
  SampleMean gap;
  for (uint64_t repeat = 0; repeat < 200; ++repeat) {
    const auto scores = scores_of(normals(2000, Key(repeat)), 0.3F);
    gap.add(scores.at("energy") - scores.at("crps"));
  }
  CHECK(gap.errors_from(0) < allowed_errors);
  const auto few = scores_of(normals(200, Key(1)), 0.3F);
  CHECK(few.at("energy") == Approx(few.at("crps")).epsilon(1e-6));
}

TEST_CASE("pinball loss takes its arguments the right way round") {
  CHECK(metrics::pinball(0.9, 0, 1) == Approx(0.9));
  CHECK(metrics::pinball(0.9, 1, 0) == Approx(0.1));
}

TEST_CASE("the loss at nine quantiles is not crps") {
  const auto draws = normals(2000, Key(1));
  SampleMean crps;
  SampleMean loss;
  for (const float observed : normals(10000, Key(2))) {
    metrics::Sorted sorted;
    sorted.assign(metrics::sort_steps(draws, 1));
    std::array<double, 2> terms{};
    metrics::wql().of_step({sorted, observed, {}, {}, sorted}, terms);
    loss.add(terms[0]);
    crps.add(sorted.mean_distance(observed) - sorted.half_spread);
  }
  CHECK(crps.errors_from(0.5642) < allowed_errors);
  CHECK(loss.errors_from(0.6173) < allowed_errors);
}

TEST_CASE("mase divides by the naive error, and a value outside all draws fills one rank bin") {
  const std::vector<float> draws = normals(99, Key(1));
  const float observed = 10;
  const auto scores = scores_of({draws, {&observed, 1}, {}, 4});
  CHECK(scores.at("mase") == Approx(scores.at("mae") / 4));
  CHECK(scores.at("calibration_error") == Approx(0.9));
  CHECK(scores.at("coverage_90") == 0);
}
