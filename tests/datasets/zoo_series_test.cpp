// What the simulators' series have in common: they follow the truth, and are stationary.
#include <algorithm>
#include <array>
#include <cmath>

#include "headbench/simd/random.hpp"
#include "support/catch.hpp"
#include "support/loaded_plugin.hpp"
#include "support/sample_mean.hpp"

using namespace headbench::testing;

namespace {

using Settings = std::map<std::string, std::string>;

// The test series alone.
std::vector<Series> simulate(const std::string& name, Settings settings, size_t context,
                             size_t horizon) {
  constexpr size_t count = 3000;
  settings["series"] = "1";
  auto series = LoadedPlugin(name, settings).load(context, horizon, count);
  std::erase_if(series, [](const Series& one) { return one.test_start > 0; });
  REQUIRE(series.size() == count);
  return series;
}

// Under the right truth, a rank is uniform on (0, 1) whatever the context.
class Ranks {
 public:
  void add(double rank, double last_reading) {
    for (size_t i = 0; i < levels.size(); ++i) excess_below_[i].add((rank < levels[i]) - levels[i]);
    // Climatology has uniform ranks too, but they follow the context.
    covariance_.add((rank - 0.5) * std::tanh(last_reading));
  }

  double errors_from_uniform() const {
    double worst = covariance_.errors_from(0);
    for (const SampleMean& excess : excess_below_) worst = std::max(worst, excess.errors_from(0));
    return worst;
  }

 private:
  static constexpr std::array levels{0.05, 0.25, 0.5, 0.75, 0.95};
  std::array<SampleMean, levels.size()> excess_below_;
  SampleMean covariance_;
};

// The ranks of the realised futures among the truth's draws, for each step.
std::vector<Ranks> rank_futures(const std::vector<Series>& series, LoadedPlugin& simulator,
                                size_t context) {
  constexpr size_t draws = 64;
  const size_t horizon = series[0].values.size() - context;
  std::vector<Ranks> ranks(horizon);
  for (size_t index = 0; index < series.size(); ++index) {
    const std::span values(series[index].values);
    const auto paths = simulator.truth(values.first(context), horizon, draws, index);
    for (size_t step = 0; step < horizon; ++step) {
      double below = 0, tied = 1;
      for (size_t draw = 0; draw < draws; ++draw) {
        below += paths[draw * horizon + step] < values[context + step];
        tied += paths[draw * horizon + step] == values[context + step];
      }
      const double share_of_ties = (headbench::Key(index) / "ties" / step).uniform();
      ranks[step].add((below + share_of_ties * tied) / (draws + 1), values[context - 1]);
    }
  }
  return ranks;
}

}  // namespace

TEST_CASE("realised futures rank uniformly among the truth's draws") {
  const std::string name = GENERATE("double-well", "two-bumps", "ar", "arch", "jumps", "many-modes",
                                    "regimes", "censored");
  const size_t context = GENERATE(1, 32);
  CAPTURE(name, context);
  LoadedPlugin simulator(name);
  const auto ranks = rank_futures(simulate(name, {}, context, 16), simulator, context);
  CHECK(ranks.front().errors_from_uniform() < allowed_errors);
  CHECK(ranks.back().errors_from_uniform() < allowed_errors);
}

TEST_CASE("the ranks expose a wrong truth") {
  const auto [name, wrong] = GENERATE(table<std::string, Settings>({
      {"two-bumps", {{"noise", "0.2"}}},
      {"ar", {{"persistence", "0"}}},
      {"regimes", {{"rate", "0.25"}}},
  }));
  CAPTURE(name);
  LoadedPlugin simulator(name, wrong);
  const auto ranks = rank_futures(simulate(name, {}, 32, 1), simulator, 32);
  CHECK(ranks.front().errors_from_uniform() > allowed_errors);
}

TEST_CASE("series are finite and stationary from their first reading, at the hardest options") {
  const auto [name, settings] = GENERATE(table<std::string, Settings>({
      {"two-bumps", {{"noise", "1"}, {"weight", "0.99"}}},
      {"ar", {{"persistence", "0.99"}}},
      {"ar", {{"persistence", "-0.99"}}},
      {"arch", {{"feedback", "0.95"}}},
      {"jumps", {{"rate", "1"}, {"size", "100"}, {"persistence", "0.95"}}},
      {"many-modes", {{"modes", "64"}, {"decay", "0.1"}}},
      {"many-modes", {{"modes", "2"}, {"decay", "0.99"}, {"noise", "0.5"}}},
      {"regimes", {{"rate", "0.001"}, {"noise", "0.05"}}},
      {"censored", {{"drift", "2"}, {"persistence", "0.95"}}},
      {"censored", {{"drift", "-2"}}},
  }));
  CAPTURE(name, settings);
  // asinh tames heavy tails, and passes on a value that is not finite to fail the checks.
  SampleMean change_of_level, change_of_size;
  for (const Series& series : simulate(name, settings, 100, 1)) {
    const double first = std::asinh(series.values.front());
    const double last = std::asinh(series.values.back());
    change_of_level.add(last - first);
    change_of_size.add(std::abs(last) - std::abs(first));
  }
  CHECK(change_of_level.errors_from(0) < allowed_errors);
  CHECK(change_of_size.errors_from(0) < allowed_errors);
}
