#include <fmt/format.h>

#include <utility>

#include "support/catch.hpp"
#include "support/workspace.hpp"

using namespace headbench::testing;

TEST_CASE("every shipped plugin that needs no file passes validate") {
  const Workspace work;
  size_t checked = 0;
  for (const std::filesystem::path& plugin :
       std::filesystem::directory_iterator(HEADBENCH_PLUGIN_DIR)) {
    const std::string options = work.headbench("list " + plugin.string()).out;
    if (options.find("(required)") != std::string::npos) continue;
    std::string spec = plugin.string();
    char separator = ':';
    for (const auto& [name, small] : {std::pair("series", 50), {"levels", 5}, {"width", 8}}) {
      if (options.find(fmt::format("  {}=", name)) == std::string::npos) continue;
      spec += fmt::format("{}{}={}", std::exchange(separator, ','), name, small);
    }
    const Outcome outcome = work.headbench("validate " + spec);
    CAPTURE(spec, outcome.out, outcome.err);
    CHECK(outcome.status == 0);
    ++checked;
  }
  CHECK(checked >= 13);
  CHECK_THAT(work.headbench("validate gaussian").out,
             CONTAINS("ok    has the gradient of its loss"));
  CHECK(work.headbench("validate $PLUGINS/long-ar.so").status == 0);
  CHECK_THAT(work.headbench("validate $PLUGINS/wrong-gradient.so:where=nowhere").out,
             CONTAINS("ok    draws the same once it is saved") && CONTAINS("passes"));
}

TEST_CASE("validate tries a head on the data that it is for") {
  const Workspace work;
  const std::string head = "validate $PLUGINS/wrong-gradient.so:where=point-mass --dataset ";
  CHECK_THAT(work.headbench(head + "censored:series=200").out, CONTAINS("FAIL  has the gradient"));
  CHECK(work.headbench("validate gaussian --dataset censored:series=200").status == 0);
  CHECK(work.headbench("validate gaussian --dataset $PLUGINS/ramps.so --context 8 --horizon 2")
            .status == 0);
  CHECK_THAT(work.headbench("validate ar --dataset ar").err, CONTAINS("'ar' is a dataset"));
  CHECK_THAT(work.headbench("validate --dataset ar:series=50").out, CONTAINS("ar passes"));
}

TEST_CASE("validate names each fault and its remedy") {
  const auto [plugin, check, remedy] = GENERATE(table<std::string, std::string, std::string>({
      {"faulty/wrong_abi.so", "loads", "rebuild it"},
      {"faulty/crashes_loading.so", "loads", "gdb"},
      {"faulty/leaks_symbols.so", "exports", "headbench_add_plugin"},
      {"faulty/segfaults.so", "trains", "gdb"},
      {"faulty/hangs.so --timeout 0.5", "trains", "--timeout"},
      {"faulty/leaves_unwritten.so", "trains", "Fill the whole output"},
      {"faulty/draws_nan.so", "trains", "context 7, step 3"},
      {"faulty/ignores_seed.so", "repeats", "from the seeds"},
      {"faulty/counts_threads.so", "does not depend on the number of threads", "own random stream"},
      {"faulty/nan_density.so", "writes every log density as a number", "guard each exp"},
      {"faulty/misdeclares_batching.so", "does not depend on batching", "first_index"},
      {"faulty/stratifies.so", "draws independently", "Key fresh noise"},
      {"wrong-gradient.so", "has the gradient", "finite differences"},
      {"wrong-gradient.so:where=point-mass", "has the gradient", "finite differences"},
      {"wrong-gradient.so:where=high-outlier", "has the gradient", "finite differences"},
      {"wrong-gradient.so:where=low-outlier", "has the gradient", "finite differences"},
      {"wrong-truth.so:series=50,fault=narrow", "has futures that rank", "spread is wrong"},
      {"wrong-truth.so:series=50,fault=blind", "has futures that rank",
       "does not follow the context"},
  }));
  const Outcome outcome = Workspace().headbench("validate $PLUGINS/" + plugin);
  CAPTURE(plugin, outcome.err);
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, CONTAINS("FAIL  " + check) && CONTAINS(remedy));
}

TEST_CASE("a plugin built against the first ABI header loads and runs") {
  const Workspace work;
  REQUIRE(
      work.headbench("run --plugin-dir $PLUGINS/first_abi --dataset first-dataset --head first-head"
                     " --head gaussian:steps=5" +
                     small_sizes)
          .status == 0);
  // Both draw uniformly from 0 to 6, so the head is perfect, with a crps of 1.
  for (const std::string head : {"truth", "first-head"}) {
    CHECK(work.number(
              fmt::format("SELECT abs(value - 1) / std_error FROM results WHERE head = '{}' AND "
                          "metric = 'crps' AND slice = 'all' AND step = 0",
                          head)) < 4.5);
  }
  CHECK(work.score("first-head", "nll") == Approx(std::log(6)).margin(0.01));
  CHECK(work.score("first-head", "share_low") == Approx(0.5).margin(0.025));
  CHECK(work.number("SELECT count(*) FROM results WHERE slice = 'after_low'") > 0);
}
