// Options for all heads, sweeps over datasets, and the tables that come of them.
#include "support/outcomes.hpp"

using namespace headbench::testing;

TEST_CASE("the study in docs/fair.md gives a tuned comparison, an ablation and a learning curve") {
  const Workspace work;
  expect(
      work.shell("sed 's/200, 2000, 20000/50, 500/; s/0.001, 0.003, 0.01, 0.03/0.00001, "
                 "0.01/' " HEADBENCH_SOURCE_DIR "/docs/examples/study.toml >study.toml && sed -n "
                 "'/^```sh$/,/^```$/{/^```/!p}' " HEADBENCH_SOURCE_DIR
                 "/docs/fair.md | sed 's/20000/500/; s/^headbench run .*/& --all "
                 "steps=60,width=8,average=0" +
                 small_sizes + "/' >commands && sh -e commands"),
      0, "is the best of mdn on validation");
  CHECK(
      work.query(
          "SELECT count(*), count(DISTINCT data_seed), count(DISTINCT facts ->> 'encoder'), "
          "max(facts ->> 'updates') = min(facts ->> 'updates') FROM cells WHERE head != 'truth'") ==
      Rows{{"60", "3", "1", "1"}});
  for (const auto& [file, rows] :
       {std::pair("main.tex", 3), {"ablation.tex", 3}, {"curve.csv", 10}}) {
    CAPTURE(work.read(file));
    CHECK(work.shell(fmt::format("grep -c '^[^%].*rate=0.01.*[0-9]\\.[0-9]' {}", file)).out ==
          fmt::format("{}\n", rows));
    CHECK_THAT(work.read(file), !CONTAINS("0.00001") && !CONTAINS("e-05,d"));
  }
}

TEST_CASE("the suite fair gives its heads, and one that is added, equal terms") {
  const Workspace work;
  expect(work.headbench(
             "run fair --head mse --head ets --data-seeds 1 --all steps=10,width=4,series=1"),
         2, "no head has that option");
  expect(work.headbench(
             "run fair --head mse --head ets --data-seeds 1 --all steps=10,width=4,levels=5" +
             small_sizes),
         0);
  CHECK(work.query("SELECT count(*), facts ->> 'updates', facts ->> 'encoder' FROM cells WHERE "
                   "validation_score IS NOT NULL GROUP BY 2, 3") ==
        Rows{{"32", "10", "mlp 8-4-4"}});
  expect(work.headbench("compare mdn ets"), 0, "the best of mdn on validation");
}

TEST_CASE("options for all go to the heads that have them, and a head's own come first") {
  const Workspace work;
  expect(work.headbench("run --head all:steps=3,Width=4,levels=5 --head mdn:steps=5" + small_well),
         0);
  CHECK(work.query("SELECT recipe ->> 'option steps', recipe ->> 'option width', count(*) FROM "
                   "cells GROUP BY 1, 2") ==
        Rows{{"NULL", "NULL", "4"}, {"3", "4", "9"}, {"5", "4", "1"}});
  expect(work.headbench("run --head all:stepz=3"), 2, "did you mean 'steps'?");
  expect(work.headbench("run --head all:steps=3 --head all:steps=4"), 2, "twice");
  expect(work.headbench("run --head all:steps=0"), 2, "steps must be");
}

TEST_CASE("sizes are swept for all datasets or for one, and show in their names") {
  const Workspace work;
  work.write("y.csv", counting_csv(200));
  work.write("sizes.toml", R"(
    head = "climatology"
    contexts = 20
    truth_samples = 20
    sweep.context = [4, 8]
    [[dataset]]
    plugin = "ar"
    name = "ar"
    series = 50
    context = 2
    sweep.horizon = [1, 3]
    [[dataset]]
    plugin = "csv"
    path = "y.csv"
  )");
  const Rows expected{{"ar:horizon=1", "2", "1"},
                      {"ar:horizon=3", "2", "3"},
                      {"y:context=4", "4", "2"},
                      {"y:context=8", "8", "2"}};
  for (const std::string label : {"first", "second"}) {
    expect(work.headbench("run sizes.toml --horizon 2 --label " + label), 0);
    CHECK(work.query("SELECT DISTINCT dataset, task ->> 'context', task ->> 'horizon' FROM cells "
                     "ORDER BY 1") == expected);
  }
  const std::string compared =
      work.headbench("compare climatology truth --dataset ar:horizon=3").out;
  CHECK_THAT(compared, CONTAINS("ar:horizon=3") && !CONTAINS("ar:horizon=1"));
  CHECK_THAT(work.headbench("report --dataset y").out,
             CONTAINS("y:context=4") && CONTAINS("y:context=8") && !CONTAINS("ar:"));
  expect(work.headbench("run --dataset ar:context=0"), 2, "context must be");
}
