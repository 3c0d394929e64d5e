#include "heads/windows.hpp"
#include "plugins/flow-matching/flow_matching.hpp"
#include "support/catch.hpp"
#include "support/loaded_plugin.hpp"
#include "support/random_tiles.hpp"

using namespace headbench;
using namespace headbench::testing;

TEST_CASE("the midpoint rule follows an exact flow, with an error of second order or better") {
  // To N(2, 0.4^2), where the exact flow takes z to 2 + 0.4 z.
  const auto error_at = [](size_t calls) {
    const auto velocity = [&](size_t level, Lanes values) {
      const float t = static_cast<float>(level) / static_cast<float>(calls);
      const float pull = (0.16F * t - (1 - t)) / (0.16F * t * t + (1 - t) * (1 - t));
      for (float& value : values) value = 2 + pull * (value - 2 * t);
      return values;
    };
    return std::abs(heads::follow_flow(velocity, calls, {1})[0] - 2.4);
  };
  CHECK(error_at(10) < 0.005);
  CHECK(error_at(20) < error_at(10) / 3.5);
  CHECK(error_at(11) < 0.02);
}

TEST_CASE("heads that can split two bumps do") {
  using Settings = std::map<std::string, std::string>;
  const auto [name, settings] = GENERATE(
      table<std::string, Settings>({{"mdn", {{"steps", "500"}, {"width", "16"}}},
                                    {"spline-flow", {{"steps", "500"}, {"width", "16"}}},
                                    {"flow-matching", {{"steps", "2000"}, {"width", "16"}}},
                                    {"ddpm",
                                     {{"steps", "2000"},
                                      {"width", "32"},
                                      {"learning_rate", "0.01"},
                                      {"sampler", "dpm-solver"}}}}));
  CAPTURE(name);
  std::vector<float> values = normals(20000, Key(1));
  for (float& value : values) value = std::copysign(1.0F, value) + 0.1F * std::sin(100 * value);
  const Windows data = Windows(values, 1).apart();
  LoadedPlugin head(name, settings);
  head.fit(data.view, data.view);
  const auto draws = head.sample(data.part(0, 40), 100);
  // A Gaussian puts 1,500 of the 4,000 there.
  CHECK(std::ranges::count_if(draws, [](float x) { return std::abs(x) < 0.5; }) < 80);
  CHECK(std::ranges::count_if(draws, [](float x) { return x > 0; }) == Approx(2000).margin(400));
}

TEST_CASE("spline-flow keeps the rare values beside a point mass") {
  std::vector<float> values(20000);
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = static_cast<float>(std::max(0.0, -2 * std::log(10 * (Key(1) / i).uniform())));
  }
  const Windows data(values, 1);
  LoadedPlugin head("spline-flow", {{"steps", "2000"}, {"width", "16"}});
  head.fit(data.view, data.view);
  SampleMean large;
  for (const float draw : head.sample(data.part(0, 40), 100)) large.add(draw > 1);
  CHECK(large.errors_from(0.1 * std::exp(-0.5)) < allowed_errors);
}
