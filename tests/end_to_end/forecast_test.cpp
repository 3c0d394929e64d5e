#include <algorithm>

#include "end_to_end/hourly_file.hpp"
#include "support/catch.hpp"
#include "support/workspace.hpp"

using namespace headbench::testing;

namespace {

const std::string forecast = "forecast --out out.csv --samples 3 --dataset csv:path=a.csv";

}  // namespace

TEST_CASE("a forecast runs on in local time, through a gap and a clock change") {
  const Workspace work;
  work.write("a.csv", hourly_file("y", 30 * 24 - 1, hour_of_day));
  REQUIRE(
      work.headbench(
              forecast +
              ",timezone=Europe/Brussels,gap=2 --head climatology --horizon 2 --quantiles 0.25+0.5")
          .status == 0);
  const std::string text = work.read("out.csv");
  CHECK(text.starts_with("time,q0.25,q0.5\n2024-03-31T01:00:00+01:00,"));
  CHECK_THAT(text, CONTAINS("\n2024-03-31T03:00:00+02:00,"));
  CHECK(std::stod(text.substr(text.rfind(',') + 1)) == Approx(3));
}

TEST_CASE("months and business days run on by the calendar, and names stay text") {
  const Workspace work;
  const bool months = GENERATE(true, false);
  std::string text = "id,date,y\n";
  for (int i = 0; i < 20; ++i) {
    const std::string date = months ? fmt::format("{}-{:02}-01", 2020 + i / 12, 1 + i % 12)
                                    : fmt::format("2024-01-{:02}", 1 + i + i / 5 * 2);
    text += fmt::format("=1+1,{0},7\nb,{0},9000\n", date);
  }
  work.write("a.csv", text);
  REQUIRE(
      work.headbench(forecast + ",id=id --head seasonal-naive --context 1 --horizon 1").status ==
      0);
  CHECK(work.read("out.csv") == fmt::format("series,time,scenario_1,scenario_2,scenario_3\n\"'=1+"
                                            "1\",{0},7,7,7\nb,{0},9000,9000,9000\n",
                                            months ? "2021-09-01" : "2024-01-29"));
}

TEST_CASE("known covariates come from the rows that have no value yet") {
  const Workspace work;
  work.write("a.csv", hourly_file("y,plan", 602, [](int row, int) {
               const int plan = row * row % 101;
               return fmt::format("{},{}", row < 600 ? std::to_string(plan) : "", plan);
             }));
  const std::string command =
      forecast + ",known=plan --context 1 --head mse:depth=0,learning_rate=0.02,steps=500";
  REQUIRE(work.headbench(command + " --horizon 2").status == 0);
  const std::string text = work.read("out.csv");
  CHECK(std::ranges::count(text, '\n') == 3);
  CHECK(std::stod(text.substr(text.rfind(',') + 1)) == Approx(601 * 601 % 101).margin(1));

  const Outcome too_far = work.headbench(command + " --horizon 3");
  CHECK(too_far.status == 2);
  CHECK_THAT(too_far.err, CONTAINS("'plan' is missing in 1 of the 3 steps"));
  CHECK(work.read("out.csv") == text);
  CHECK(work.headbench(command + ",covariates=none --horizon 3").status == 0);
}

TEST_CASE("a forecast that cannot be made is refused with its remedy") {
  const Workspace work;
  work.write("a.csv", hourly_file("y", 600, [](int row, int) { return row == 595 ? "NA" : "1"; }));
  const auto [arguments, message] = GENERATE(table<std::string, std::string>(
      {{"csv:path=a.csv", "--out is missing"},
       {"csv:path=a.csv --out ./a.csv", "overwrite"},
       {"csv:path=a.csv --out no/b.csv", "cannot write"},

       {"csv:path=a.csv --out b.csv --quantiles 95", "must be a number"},
       {"csv:path=a.csv --out b.csv --quantiles 0.001", "raise --samples to 999"},
       {"imbalance:days=7 --out b.csv", "no future to forecast"}}));
  const Outcome outcome = work.headbench("forecast --head climatology --dataset " + arguments);
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, CONTAINS(message));
  CHECK(!std::filesystem::exists(work.path("b.csv")));
}
