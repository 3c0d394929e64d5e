// Verdicts without a truth, on awkward series.
#include <numbers>

#include <fmt/ranges.h>

#include "statistics/planted.hpp"
#include "support/catch.hpp"
#include "support/random_tiles.hpp"
#include "support/sample_mean.hpp"

using namespace headbench;
using namespace headbench::testing;

namespace {

std::vector<double> white_noise(size_t length, uint64_t seed) {
  const std::vector<float> values = normals(length, Key(seed));
  return {values.begin(), values.end()};
}

std::string all_notes(const std::vector<Cell>& cells) {
  return fmt::to_string(fmt::join(notes(leaderboard_of(cells)), "\n"));
}

}  // namespace

TEST_CASE("on spiky data, a head with a vast crps is last and is said to diverge") {
  std::vector<double> prices = white_noise(1000, 1);
  prices[700] = prices[900] = 40;
  const Task task("data", dataset_of({prices}), {{1, 4}, 300, 20, 0});
  const auto leaderboard =
      leaderboard_of({normal_forecast("sound", task, 0, 1), normal_forecast("wide", task, 0, 10),
                      normal_forecast("wild", task, 0, 1, {.width = 1e16})});
  REQUIRE(leaderboard.find("wild")->estimate({"crps"}).value > 1e15);
  CHECK(leaderboard.find("wild")->group == 3);
  CHECK_THAT(verdict(*leaderboard.find("wild")), CONTAINS("diverges") && CONTAINS("at step 1"));
  CHECK(!leaderboard.find("wide")->diverges());
}

TEST_CASE("a panel's contexts spread over dates, and its interval allows for shared shocks") {
  const std::vector<double> shocks = white_noise(400, 1);
  std::vector<std::vector<double>> panel;
  for (uint64_t series = 0; series < 1000; ++series) {
    std::vector<double>& own = panel.emplace_back(white_noise(shocks.size(), 2 + series));
    for (size_t row = 0; row < own.size(); ++row) own[row] = shocks[row] + 0.3 * own[row];
  }
  const Task task("data", dataset_of(panel), {{1, 2}, 1000, 10, 0});
  std::set<size_t> dates;
  for (size_t i = 0; const uint64_t start : task.test().starts)
    dates.insert(start - task.dataset().series[task.test().series[i++]].begin);
  CHECK(dates.size() > 200);
  CHECK(std::set(task.test().series.begin(), task.test().series.end()).size() == 1000);

  const double deviation = std::sqrt(1.09);
  const auto crps =
      leaderboard_of({normal_forecast("head", task, 0, deviation)}).entries[0].estimate({"crps"});
  CHECK(std::abs(crps.value - deviation * std::numbers::inv_sqrtpi) <
        allowed_errors * crps.std_error);
  // The 240 shocks give 0.026, and 2,000 independent values would give 0.009.
  CHECK(crps.std_error > 0.015);
}

TEST_CASE("a test period of one horizon gives no interval, and says so") {
  const Task task("data", dataset_of({white_noise(100, 1)}), {{1, 19}, 1, 10, 0});
  const Cell cell = normal_forecast("head", task, 0, 1);
  CHECK(std::isnan(cell.scores().find({"crps"})->std_error));
  CHECK_THAT(all_notes({cell}), CONTAINS("too little to judge"));
}

TEST_CASE("a perfect forecast of a constant series gets no finding") {
  const Task task("data", dataset_of({std::vector(500, 3.0)}), {{1, 4}, 200, 100, 0});
  CHECK(leaderboard_of({normal_forecast("head", task, 1, 0)}).entries[0].findings.empty());
}

TEST_CASE("mase comes from the series that change, with a count of the others") {
  const std::vector<double> live = white_noise(100, 1), dead(100);
  const Sizes sizes{{1, 2}, 1000, 10, 0};
  const Cell both = normal_forecast("head", Task("data", dataset_of({live, dead}), sizes), 1, 0);
  const Cell alone = normal_forecast("head", Task("data", dataset_of({live}), sizes), 1, 0);
  CHECK(both.scores().find({"mase"})->value == Approx(alone.scores().find({"mase"})->value));
  CHECK_THAT(all_notes({both}), CONTAINS("mase and sql leave out 59 window(s) in 1 of 2 series"));
}

TEST_CASE("wql is undefined where every observed value is zero") {
  std::vector<double> values = white_noise(500, 1);
  for (size_t row = 0; row < values.size(); ++row) values[row] = row < 150 ? 7 + values[row] : 0;
  const Cell cell =
      normal_forecast("head", Task("data", dataset_of({values}), {{1, 2}, 100, 10, 0}), 1, 1);
  CHECK(!cell.scores().find({"wql"}));
  CHECK_THAT(all_notes({cell}), CONTAINS("wql is undefined, since every observed value is 0"));
}
