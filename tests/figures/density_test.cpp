#include <numbers>

#include "harness/metrics/metric.hpp"
#include "harness/statistics/shape.hpp"
#include "reports/figures/marginals.hpp"
#include "reports/page/parts.hpp"
#include "support/catch.hpp"
#include "support/random_tiles.hpp"

using namespace headbench;

namespace {

constexpr size_t kept_draws = 2500;

// One step, as a cell keeps it. `shape` turns a draw's number and a normal into a value.
Example example_of(const std::function<double(size_t, double)>& shape, uint64_t seed) {
  std::vector<double> draws;
  for (const float normal : testing::normals(kept_draws, Key(seed)))
    draws.push_back(shape(draws.size(), normal));
  std::ranges::sort(draws);
  Example example{.future = {0}, .draws = kept_draws};
  for (size_t level = 0; level < 200; ++level)
    example.quantiles.push_back(static_cast<float>(draws[(2 * level + 1) * kept_draws / 400]));
  return example;
}

reports::Density density_of(const Example& example) {
  const reports::Marginals marginals(example);
  return marginals.density(1, marginals.bulk(1).padded(0.2));
}

double area_under(const reports::Points& curve) {
  double area = 0;
  for (size_t i = 1; i < curve.size(); ++i)
    area += (curve[i].x - curve[i - 1].x) * (curve[i].y + curve[i - 1].y) / 2;
  return area;
}

}  // namespace

TEST_CASE("a density is smooth, and keeps every bump") {
  const size_t bumps = GENERATE(1, 2, 8);
  const uint64_t seed = GENERATE(range(0, 5));
  const auto [curve, atoms] = density_of(example_of(
      [&](size_t draw, double normal) { return 8.0 * static_cast<double>(draw % bumps) + normal; },
      seed));
  CHECK(atoms.empty());
  CHECK(area_under(curve) == Approx(1).margin(0.01));
  const double peak = 1 / std::sqrt(2 * std::numbers::pi) / static_cast<double>(bumps);
  size_t found = 0;
  for (size_t i = 1; i + 1 < curve.size(); ++i)
    found += curve[i].y > peak / 2 && curve[i].y > curve[i - 1].y && curve[i].y >= curve[i + 1].y;
  CHECK(found == bumps);
}

TEST_CASE("a point mass is no part of the curve, which stops at it") {
  const auto [curve, atoms] =
      density_of(example_of([](size_t, double normal) { return std::max(normal, 0.0); }, 0));
  REQUIRE(atoms.size() == 1);
  CHECK(atoms[0].x == 0);
  CHECK(atoms[0].y == Approx(0.5).margin(4 * 0.5 / std::sqrt(kept_draws)));
  CHECK(curve[0].x == 0);
  CHECK(area_under(curve) + atoms[0].y == Approx(1).margin(0.01));
  CHECK(density_of(example_of([](size_t, double) { return 3; }, 0)).curve.empty());
}

TEST_CASE("two even bumps are less like a bell than lopsided ones, and those than any bell") {
  const uint64_t seed = GENERATE(range(0, 5));
  const auto unlikeness = [&](size_t one_in, double gap, double unit) {
    return statistics::unlikeness_to_bell(
        example_of([&](size_t draw,
                       double normal) { return unit * (normal + (draw % one_in == 0 ? gap : 0)); },
                   seed)
            .quantiles);
  };
  CHECK(unlikeness(2, 5, 1) > unlikeness(10, 5, 1));
  CHECK(unlikeness(10, 5, 1) > unlikeness(2, 0, 1000));
}

TEST_CASE("an axis holds its scores and has ticks, whatever their size and sign") {
  const uint64_t seed = GENERATE(range(0, 200));
  const auto noise = testing::normals(8, Key(seed));
  const double unit = std::pow(10, 4 * noise[6]), offset = seed % 3 == 0   ? 1000
                                                           : seed % 3 == 1 ? 0
                                                                           : -1;
  reports::Points points;
  for (size_t i = 0; i < 1 + seed % 5; ++i) {
    const double value = unit * (offset + std::exp(3 * noise[i] * noise[7]));
    points.push_back({0, value, value - unit / 10, value + unit / 10});
  }
  const reports::Axis axis = reports::fitted_axis("", points);
  CHECK(axis.ticks.size() >= 2);
  for (const reports::Point& point : points) CHECK(std::abs(axis.place(point.y) - 0.5) <= 0.5);
  for (const reports::Tick& tick : axis.ticks) CHECK(std::stod(tick.text) == Approx(tick.value));
}

TEST_CASE("dates have a few ticks over seconds and over centuries") {
  const double start = GENERATE(-3e9, 1.7e9 + 1234);
  for (int power = 0; power < 50; ++power) {
    const double span = 10 * std::pow(1.5, power);
    CAPTURE(span);
    const size_t count = reports::date_axis({start, start + span}, false).ticks.size();
    CHECK((count >= 2 && count <= 10));
  }
  CHECK(reports::date_text(-86400 + 60, false) == "1969-12-31 00:01:00");
}

TEST_CASE("the manual explains every metric and every alarm of the gate") {
  for (const metrics::Metric& metric : metrics::all_metrics(2, {{"gap", 0, 1}})) {
    CAPTURE(metric.name);
    CHECK_FALSE(reports::page::explain({metric.name}).empty());
  }
  for (int verdict = 0; verdict < static_cast<int>(gate::Verdict::unchanged); ++verdict) {
    CAPTURE(verdict);
    CHECK_FALSE(reports::page::explain({name_of(static_cast<gate::Verdict>(verdict))}).empty());
  }
}

TEST_CASE("values that differ by rounding are one point mass") {
  const auto [curve, atoms] = density_of(example_of(
      [](size_t draw, double) {
        return (draw % 2 == 0 ? 2 : 0) + 2e-7 * static_cast<double>(draw % 3);
      },
      0));
  REQUIRE(atoms.size() == 2);
  CHECK(atoms[0].x == 0);
  CHECK(atoms[1].y == 0.5);
}

TEST_CASE("variants with long names go by what tells them apart") {
  const std::string rest = ",members=1,steps=100,width=16";
  Words names{"mdn:activation=relu,components=2" + rest, "mdn:activation=silu" + rest,
              "mse:width=8", "mse"};
  CHECK(reports::abbreviate(names) == " Variants of mdn go by their activation, components.");
  CHECK(names == Words{"mdn: relu, 2", "mdn: silu, default", "mse:width=8", "mse"});
}
