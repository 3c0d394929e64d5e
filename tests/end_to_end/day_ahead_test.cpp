// Calendars, splits and covariates, from the file to the score.
#include <nlohmann/json.hpp>

#include "end_to_end/hourly_file.hpp"
#include "support/catch.hpp"
#include "support/random_tiles.hpp"
#include "support/sample_mean.hpp"
#include "support/workspace.hpp"

using namespace headbench;
using namespace headbench::testing;

namespace {

nlohmann::json describe(const Workspace& work, const std::string& arguments) {
  const Outcome outcome = work.headbench("describe --format json --dataset " + arguments);
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  return nlohmann::json::parse(outcome.out);
}

}  // namespace

TEST_CASE("days start at local midnight on both sides of a clock change") {
  const Workspace work;
  work.write("a.csv", hourly_file("y", 50 * 24 - 1, hour_of_day, GENERATE(true, false)));
  const auto json = describe(work, "csv:path=a.csv" + whole_days);
  CHECK(json["frequency"] == "1 hour");
  CHECK(json["season"] == 24);
  CHECK(json["splits"][0]["first"] == "2024-03-01T00:00:00+01:00");
  CHECK(json["splits"][2]["first"] == "2024-04-10T00:00:00+02:00");
  CHECK(json["splits"][2]["windows"] == 10);
  CHECK(json["splits"][0]["windows"] == json["splits"][0]["rows"].get<int>() - 24);

  const std::string gap = GENERATE("0", "5");
  REQUIRE(work.headbench("run --head climatology --dataset csv:path=a.csv,gap=" + gap + whole_days)
              .status == 0);
  CHECK(work.score("climatology", "crps") == Approx(0).margin(1e-5));
}

TEST_CASE("describe counts what is missing and the windows that it costs") {
  const Workspace work;
  work.write("a.csv", hourly_file("y,sun", 600, [](int row, int) {
               return fmt::format("{},{}", row == 100 || row == 101 || row == 590 ? "" : "2",
                                  row == 7 ? "NA" : "1");
             }));
  const std::string spec =
      "csv:path=a.csv,known=Sun,validation=2024-03-15,test=2024-03-20 --context 4 --horizon 2 "
      "--contexts 9";
  const auto json = describe(work, spec);
  CHECK(json["series"] == 1);
  CHECK(json["values"] == 597);
  CHECK(json["missing"] == 3);
  CHECK(json["gaps"] == 2);
  CHECK(json["mean"] == 2);
  CHECK(json["covariates"][0]["missing"] == 1);
  CHECK(json["splits"][0]["left_out"] == 1);
  CHECK(json["splits"][1]["rows"] == 5 * 24);
  CHECK(json["splits"][1]["last"] == "2024-03-19T23:00:00+01:00");
  CHECK_THAT(work.headbench("describe --dataset " + spec).out,
             CONTAINS("scores 9 of the 143 test windows"));
  CHECK(describe(work, "csv:path=a.csv,value=y,validation=0.25,test=0.5")["splits"][0]["rows"] ==
        150);
}

TEST_CASE("a file that grows stays comparable once its split dates are pinned") {
  const Workspace work;
  for (const int rows : {600, 700}) {
    work.write("a.csv",
               hourly_file("y", rows, [](int row, int) { return fmt::format("{}", row % 7); }));
    const std::string dates = "csv:path=a.csv,validation=2024-03-15,test=2024-03-20";
    REQUIRE(work.headbench(fmt::format("run --head climatology --dataset {0},name=open --dataset "
                                       "{0},end=2024-03-25,name=pinned --label {1}",
                                       dates, rows))
                .status == 0);
  }
  CHECK(
      work.query("SELECT dataset, count(DISTINCT fingerprint) FROM cells GROUP BY 1 ORDER BY 1") ==
      Rows{{"open", "2"}, {"pinned", "1"}});
  const Outcome check = work.headbench("check");
  CHECK(check.status == 3);
  CHECK_THAT(check.out, CONTAINS("not compared 1, unchanged 1"));
}

TEST_CASE("bad splits and covariates are refused with their remedy") {
  const Workspace work;
  work.write("a.csv",
             hourly_file("y,sun", 600, [](int, int hour) { return fmt::format("{0},{0}", hour); }));
  const auto [options, message] = GENERATE(table<std::string, std::string>(
      {{"test=20", "neither a share"},
       {"test=01/02/2024", "neither a share"},
       {"test=2030-01-01", "choose a date within"},
       {"end=2020-01-01", "before the first row"},
       {"test=0.95", "nothing for training"},
       {"validation=2024-03-20,test=2024-03-10", "nothing for validation"},
       {"time=none,test=2024-03-10", "needs a column of dates"},
       {"past=y", "named twice"},
       {"known=sum", "the nearest is \"sun\""},
       {"known=sun --head mse:covariates=sum", "'sun'"}}));
  const Outcome outcome = work.headbench("run --dataset csv:path=a.csv,value=y," + options);
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, CONTAINS(message));
}

TEST_CASE("a head sees the covariates that it is given, and the past-only ones never ahead") {
  const Workspace work;
  const auto noise = normals(2400, Key(1));
  work.write("a.csv", hourly_file("y,leak,plan", 1200, [&](int row, int) {
               return fmt::format("{0},{0},{1}", noise[row], noise[row] + 0.1 * noise[1200 + row]);
             }));
  const std::string head = GENERATE("gaussian:steps=500,width=16",
                                    "quantile:steps=500,mode=whole,depth=0,learning_rate=0.02",
                                    "ddpm-joint:steps=500,levels=20");
  const std::string run = fmt::format(
      "run --dataset csv:path=a.csv,value=y,past=leak,known=plan --context 2 --horizon 2 --samples "
      "20"
      " --head {0},name=all --head {0},covariates=leak,name=leak",
      head);
  REQUIRE(work.headbench(run + " --threads 1").status == 0);
  // Without the plan, a perfect head scores 0.56, with a standard error of 0.026.
  CHECK(work.score("leak", "crps") > 0.564 - allowed_errors * 0.026);
  CHECK(work.score("all", "crps") < 0.2);
  REQUIRE(work.headbench(run + " --threads 3 --db three.db").status == 0);
  const std::string scores = "SELECT value FROM results ORDER BY head, metric, slice, step";
  CHECK(work.query(scores) == work.query(scores, "three.db"));
}

TEST_CASE("seasonal-naive is exact on a repeating day with a trend") {
  const Workspace work;
  work.write("a.csv", hourly_file("y", 600, [](int row, int hour) {
               return std::to_string(row + hour * hour);
             }));
  const std::string run = "run --dataset csv:path=a.csv --head seasonal-naive";
  REQUIRE(work.headbench(run + whole_days).status == 0);
  CHECK(work.score("seasonal-naive", "crps") == Approx(0).margin(1e-3));
  CHECK_THAT(work.headbench(run + " --context 5").err, CONTAINS("raise --context to 24"));
}

TEST_CASE("imbalance brings its own sizes, and a truth that fits its series") {
  const Workspace work;
  const auto json = describe(work, "imbalance:days=7 --context 5");
  CHECK(json["context"] == 5);
  CHECK(json["horizon"] == 96);
  CHECK(json["covariates"].size() == 5);
  REQUIRE(work.headbench("run --dataset imbalance:days=7,strength=3 --head climatology --context 1"
                         " --horizon 8 --contexts 2000 --samples 40 --truth-samples 10")
              .status == 0);
  for (const char* step : {"1", "8"}) {
    CHECK(work.number(fmt::format(
              "SELECT abs(value - 0.9) / std_error FROM results WHERE head = 'truth' AND "
              "metric = 'coverage_90' AND slice = 'all' AND step = {}",
              step)) < allowed_errors);
  }
}
