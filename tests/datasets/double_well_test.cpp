#include <algorithm>
#include <fstream>
#include <sstream>

#include "support/catch.hpp"
#include "support/loaded_plugin.hpp"
#include "support/sample_mean.hpp"

using namespace headbench::testing;

// The file holds the readings' exact law, from powers of the Euler-Maruyama kernel on a fine grid.
TEST_CASE("the double well's truth follows its exact law") {
  LoadedPlugin well("double-well");
  std::ifstream file(HEADBENCH_SOURCE_DIR "/tests/data/double_well_law.csv");
  std::string line;
  std::getline(file, line);
  uint64_t rows = 0;
  for (; std::getline(file, line); ++rows) {
    CAPTURE(line);
    std::ranges::replace(line, ',', ' ');
    double start = 0, mean = 0, deviation = 0, positive = 0, barrier = 0, crps = 0;
    size_t step = 0;
    std::array<double, 4> quantiles{};
    std::istringstream(line) >> start >> step >> mean >> deviation >> positive >> barrier >>
        quantiles[0] >> quantiles[1] >> quantiles[2] >> quantiles[3] >> crps;

    constexpr size_t draws = 100'000;
    const auto paths = well.truth({&start, 1}, step, draws, rows);
    const auto value = [&](size_t draw) { return paths[draw * step + step - 1]; };
    const auto check = [&](double expected, const auto& statistic) {
      SampleMean sample;
      for (size_t draw = 0; draw < draws; ++draw) sample.add(statistic(value(draw)));
      CHECK(sample.errors_from(expected) < allowed_errors);
    };
    check(mean, [](double x) { return x; });
    check(deviation * deviation, [&](double x) { return (x - mean) * (x - mean); });
    check(positive, [](double x) { return x > 0; });
    check(barrier, [](double x) { return std::abs(x) < 0.3; });
    for (size_t i = 0; const double level : {0.05, 0.25, 0.75, 0.95}) {
      check(level, [&](double x) { return x < quantiles.at(i); });
      ++i;
    }
    SampleMean half_distance;
    for (size_t draw = 0; draw < draws; draw += 2) {
      half_distance.add(std::abs(value(draw) - value(draw + 1)) / 2);
    }
    CHECK(half_distance.errors_from(crps) < allowed_errors);
  }
  CHECK(rows == 20);
}

TEST_CASE("a simulator's series do not depend on how many are asked for") {
  const auto few = LoadedPlugin("double-well", {{"series", "3"}}).load(4, 2, 5);
  const auto many = LoadedPlugin("double-well", {{"series", "3"}}).load(4, 2, 101);
  REQUIRE(few.size() == 3 + 1000 + 5);
  REQUIRE(many.size() == 3 + 1000 + 101);
  for (size_t i = 0; i < few.size(); ++i) REQUIRE(few[i].values == many[i].values);
  CHECK(few[0].values != few[3].values);
  CHECK(few[0].values != few[1003].values);
}

TEST_CASE("a diverging double well says what to change") {
  LoadedPlugin well("double-well", {{"dt", "0.2"}, {"noise", "3"}});
  CHECK_THROWS_WITH(well.load(32, 16, 10), CONTAINS("smaller dt"));
}
