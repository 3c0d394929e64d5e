// ddpm-joint, quantile, and the inputs and training that they add to the toolkit.
#include "headbench/nn/forecasting/quantile_paths.hpp"
#include "heads/windows.hpp"
#include "plugins/ddpm-joint/ddpm_joint.hpp"

#include "support/catch.hpp"
#include "support/loaded_plugin.hpp"
#include "support/random_tiles.hpp"

using namespace headbench;
using namespace headbench::testing;

TEST_CASE("whole-horizon gradients match finite differences") {
  std::vector<float> values = normals(200, Key(1));
  values[50] = NAN;
  const Windows data(values, 3, 10);
  const auto [name, option, setting] =
      GENERATE(std::tuple("ddpm-joint", "layers", "2"), std::tuple("quantile", "depth", "0"),
               std::tuple("quantile", "depth", "2"));
  std::map<std::string, std::string> options{{option, setting},
                                             {"steps", "5"},
                                             {"width", "9"},
                                             {"check_gradient", "yes"},
                                             {"members", "1"}};
  if (name == std::string("quantile")) options["mode"] = "whole";
  CHECK_NOTHROW(LoadedPlugin(name, options).fit(data.view, data.view));
}

TEST_CASE("the joint denoiser predicts the same in sampling as in training") {
  nn::Parameters parameters(Key(1));
  heads::JointDenoiser denoiser(
      {.horizon = 7, .conditioning = 4, .layers = 3, .width = 20, .levels = 70}, parameters);
  denoiser.prepare_to_draw(parameters);
  auto data = random_tile(11, 2, 3);
  nn::Pass pass(parameters);
  const auto shares = denoiser.conditioning_shares(pass, Tile(data).first(4));
  const size_t level = GENERATE(0, 69);
  nn::Levels levels;
  levels.fill(level);
  const Tile trained = denoiser.predict(pass, shares, levels, Tile(data).last(7)).value;
  const Tile sampled = denoiser.predict(pass, shares, level, Tile(data).last(7));
  for (size_t i = 0; i < 7 * lane_count; ++i) {
    REQUIRE(sampled[i % 7][i / 7] == Approx(trained[i % 7][i / 7]).margin(1e-5));
  }
}

TEST_CASE("ddpm-joint learns how steps hang together, and guidance leans on the context") {
  std::vector<float> values = normals(40000, Key(1));
  for (size_t i = 1; i < values.size(); ++i) values[i] = 0.8F * values[i - 1] + 0.6F * values[i];
  const Windows data(values, 2);
  const Windows high({1, NAN, NAN}, 2);
  const std::string sampler = GENERATE("ancestral", "dpm-solver");
  const auto draws_with = [&](const char* guidance) {
    LoadedPlugin head("ddpm-joint",
                      {{"steps", "1500"}, {"guidance", guidance}, {"sampler", sampler}});
    head.fit(data.view, data.view);
    return head.sample(high.view, 2000);
  };
  const std::vector<float> draws = draws_with("0");
  SampleMean surprise;
  for (size_t i = 0; i < draws.size(); i += 2) surprise.add(draws[i + 1] - 0.8 * draws[i]);
  // Independent steps would give 0.82. The margins allow a tenth for a short training.
  CHECK(surprise.variance() == Approx(0.36).epsilon(0.1 + allowed_errors * std::sqrt(2.0 / 2000)));
  const SampleMean first = at_step(draws, 2, 0);
  CHECK(first.mean() == Approx(0.8).margin(0.08 + allowed_errors * first.std_error()));
  const SampleMean guided = at_step(draws_with("2"), 2, 0);
  CHECK(guided.mean() > first.mean() + allowed_errors * first.std_error());
  CHECK(guided.variance() < first.variance());
}

TEST_CASE("a trace runs from noise to the very draws") {
  std::vector<float> values = normals(100, Key(1));
  for (float& value : values) value = 5 + 2 * value;
  const Windows data = Windows(values, 2).apart();
  LoadedPlugin head("ddpm-joint", {{"steps", "5"},
                                   {"levels", GENERATE("2", "30")},
                                   {"sampler", GENERATE("ancestral", "dpm-solver")}});
  head.fit(data.view, data.view);
  const auto draws = head.sample(data.part(0, 2), 500);
  const auto traced = head.trace(data.part(0, 2), 500, 4);
  CHECK(at_step(traced, 8, 0).errors_from(0) < allowed_errors);
  CHECK(std::ranges::all_of(traced, [](float value) { return std::isfinite(value); }));
  for (size_t i = 0; i < draws.size(); ++i) REQUIRE(draws[i] == traced[i / 2 * 8 + 6 + i % 2]);
  CHECK_THROWS_WITH(head.trace(data.part(0, 1), 1, 1), CONTAINS("two stages"));
}

TEST_CASE("quantiles never cross, and their tails run on") {
  nn::Quantiles quantiles;
  std::ranges::copy(normals(quantiles.size(), Key(1)), quantiles.begin());
  std::ranges::sort(quantiles);
  float before = -INFINITY;
  for (int i = 1; i < 1000; ++i) {
    const float value = nn::quantile_at(quantiles, static_cast<float>(i) / 1000);
    REQUIRE(value > before);
    before = value;
  }
}

TEST_CASE("quantile regression finds the quantiles of a skewed law") {
  const auto [mode, depth] = GENERATE(std::pair("rollout", "0"), std::pair("whole", "1"));
  std::vector<float> values(40000);
  for (size_t i = 0; i < values.size(); ++i)
    values[i] = static_cast<float>(-std::log((Key(1) / i).uniform()) - 1);
  const Windows data(values, 2);
  LoadedPlugin head("quantile", {{"mode", mode},
                                 {"depth", depth},
                                 {"width", "8"},
                                 {"steps", "2000"},
                                 {"learning_rate", "0.01"}});
  head.fit(data.view, data.view);
  const auto draws = head.sample(data.part(0, 50), 50);
  for (const double level : {0.1, 0.5, 0.9, 0.99}) {
    SampleMean below;
    for (const float draw : draws) below.add(draw < -std::log(1 - level) - 1);
    CHECK(below.errors_from(level) < allowed_errors);
  }
}

TEST_CASE("a rollout sees known covariates move on, and past ones stay as they were") {
  const std::vector<float> values{1, 2, NAN, NAN}, past{-1, -2, NAN, NAN}, known{0, 1, 2, 3};
  const std::array columns{past.data(), known.data()};
  const std::array<uint32_t, 4> clock{0, 1, 2, 3};
  const uint64_t start = 0;
  const hb_windows windows{
      sizeof(hb_windows), 1, 2, 2, &start, values.data(), 1, 1, columns.data(), &columns[1],
      clock.data(),       2};
  const nn::Parameters parameters(Key(0));
  nn::Pass pass(parameters);
  nn::Places places{};
  places[1].step = 1;
  std::vector<Lanes> context(2);
  std::vector<float> whole{1, 2, 1, 2};
  hb_windows train = windows;
  train.values = whole.data();
  const nn::Framing framing(train, 1, true);
  const Tile inputs = nn::Batch(pass, framing, windows, places, context).inputs();
  const auto features = [&](size_t lane) {
    std::vector<float> rounded;
    for (const Lanes& row : inputs.subspan(2)) rounded.push_back(std::round(100 * row[lane]) / 100);
    return rounded;
  };
  CHECK(features(0) == std::vector<float>{-2, -1, 1, 1, 0, 2, 0, 1});
  CHECK(features(1) == std::vector<float>{-2, -1, 0.5, 2, 1, 3, 0, -1});
}

TEST_CASE("for a real forecast, the toolkit trains again on all windows") {
  const Windows old(std::vector<float>(50, 1), 1);
  const Windows all(std::vector<float>(50, -1), 1);
  LoadedPlugin head("mse", {{"steps", "300"}});
  head.fit(old.view, old.view, 0, &all.view);
  CHECK(head.sample(all.part(0, 1), 1)[0] < -0.5);
}
