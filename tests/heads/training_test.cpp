// The built heads, trained through the ABI on series whose law is known.
#include <algorithm>

#include "heads/windows.hpp"
#include "support/catch.hpp"
#include "support/loaded_plugin.hpp"
#include "support/random_tiles.hpp"
#include "support/sample_mean.hpp"

using namespace headbench;
using namespace headbench::testing;

TEST_CASE("ddpm trained on N(0, 1) draws a deviation near 1 at any number of levels") {
  const std::string levels = GENERATE("50", "200", "1000");
  const Windows data(normals(20000, Key(1)), 1);
  LoadedPlugin head("ddpm", {{"levels", levels}, {"steps", "600"}, {"width", "16"}});
  head.fit(data.view, data.view);
  const SampleMean draws = at_step(head.sample(data.part(0, 40), 100), 1, 0);
  // The sampler itself is 4.5% short at 50 levels, and 4,000 draws add an error of 1.1%.
  CHECK(std::sqrt(draws.variance()) == Approx(1).margin(0.045 + allowed_errors * 0.011));
}

TEST_CASE("ddpm's default clipping keeps the tails of the training data") {
  std::vector<float> values = normals(20000, Key(1));
  for (size_t i = 0; i < values.size(); ++i) values[i] += (Key(2) / i).uniform() < 0.05 ? 8 : 0;
  const Windows data(values, 1);
  const auto far_share = [&](const std::string& clip) {
    LoadedPlugin head("ddpm", {{"clip", clip}, {"steps", "2000"}, {"width", "32"}});
    head.fit(data.view, data.view);
    const auto draws = head.sample(data.part(0, 40), 100);
    return static_cast<double>(std::ranges::count_if(draws, [](float x) { return x > 5; })) / 4000;
  };
  CHECK(far_share("0") > 0.025);
  CHECK(far_share("3") == 0);
}

TEST_CASE("feeding back the mean understates the spread that feeding back draws gets right") {
  std::vector<float> values = normals(40000, Key(1));
  for (size_t i = 1; i < values.size(); ++i) values[i] = 0.8F * values[i - 1] + 0.6F * values[i];
  const Windows data(values, 8);
  const auto [feedback, variance] =
      GENERATE(std::pair("draw", 1 - std::pow(0.8, 16)), std::pair("mean", 0.36));
  LoadedPlugin head("gaussian", {{"feedback", feedback}, {"steps", "1000"}, {"width", "8"}});
  head.fit(data.view, data.view);
  const SampleMean last = at_step(head.sample(data.part(0, 1), 20000), 8, 7);
  // A variance has an error of 1% from 20,000 draws, and of 1.5% from the correlated training data.
  CHECK(last.variance() == Approx(variance).epsilon(allowed_errors * 0.018));
}

TEST_CASE("training keeps the weights that were best on validation") {
  // So little data that the last weights know it by heart, and are sure of wrong values elsewhere.
  const Windows train = Windows(normals(12, Key(1)), 1).apart();
  const Windows validation(normals(500, Key(2)), 1);
  const auto mean_density = [&](const hb_windows& chosen_on) {
    LoadedPlugin head("gaussian", {{"steps", "2000"}, {"batch", "64"}});
    head.fit(train.view, chosen_on);
    SampleMean density;
    for (size_t i = 0; i < validation.view.count; ++i) {
      density.add(head.log_density(validation.part(i, 1), validation.values[i + 1]));
    }
    return density.mean();
  };
  CHECK(mean_density(validation.view) > -2.5);
  CHECK(mean_density(train.view) < -10);
}

TEST_CASE("a context's draws do not depend on the others in the call") {
  const std::string name =
      GENERATE("climatology", "gaussian", "mdn", "ddpm", "ddpm-joint", "quantile", "seasonal-naive",
               "student-t", "spline-flow", "flow-matching", "ets");
  const Windows data(normals(500, Key(1)), 3, GENERATE(1, 12));
  LoadedPlugin head(name, name == "climatology" || name == "seasonal-naive" || name == "ets"

                              ? std::map<std::string, std::string>{}
                              : std::map<std::string, std::string>{
                                    {"steps", "5"}, {"members", GENERATE("1", "3")}});
  head.fit(data.view, data.view);
  const auto together = head.sample(data.part(0, 9), 21);
  const auto alone = head.sample(data.part(8, 1), 21, 8);
  CHECK(std::ranges::equal(alone, std::span(together).last(alone.size())));
  CHECK(alone != head.sample(data.part(8, 1), 21, 7));
}

TEST_CASE("options that do not go together are refused before there is any data") {
  CHECK_THROWS_WITH(LoadedPlugin("ddpm", {{"calls", "51"}}), CONTAINS("levels, which is 50"));
  CHECK_THROWS_WITH(LoadedPlugin("ddpm-joint", {{"levels", "5"}, {"calls", "6"}}),
                    CONTAINS("levels, which is 5"));
  CHECK_THROWS_WITH(LoadedPlugin("ddpm-joint", {{"guidance", "1"}, {"unconditioned", "0"}}),
                    CONTAINS("set unconditioned"));
  CHECK_NOTHROW(LoadedPlugin("ddpm", {{"calls", "50"}}));
}

TEST_CASE("a spike just past the training range is not taken for a new level") {
  const Windows data(normals(30000, Key(1)), 16, 16);
  LoadedPlugin head("gaussian", {{"steps", "500"}, {"width", "8"}});
  head.fit(data.view, data.view);
  std::vector<float> spiked = normals(32, Key(2));
  std::fill_n(&spiked[12], 4, 5.5F);
  const Windows context(spiked, 16, 16);
  CHECK(at_step(head.sample(context.view, 1000), 16, 15).mean() == Approx(0).margin(0.5));
}
