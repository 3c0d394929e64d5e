#include <fmt/format.h>

#include <random>

#include "harness/store/store.hpp"
#include "support/outcomes.hpp"

using namespace headbench;
using namespace headbench::testing;

namespace {

// Writes nights of made-up cells, whose crps differs between seeds by 1%.
struct Nights : Workspace {
  store::Store store{path("results.db"), store::Access::create};
  Cell cell{{{"", "data", "h"}, TaskId{}}, {}, {}, {.fit_seconds = 1}};
  std::mt19937 random{1};
  int count = 0;

  void add(double crps, int seeds = 3) {
    cell.key.label = fmt::format("n{:02}", ++count);
    extend(crps, seeds);
  }

  void add_trial(double crps) {
    store.begin_trial(fmt::format("n{:02}", count + 1));
    add(crps);
  }

  // Adds to the latest night.
  void extend(double crps, int seeds = 3, const std::string& head = "h") {
    cell.key.head = head;
    for (int i = 0; i < seeds; ++i, ++cell.key.seed) {
      const double value = std::normal_distribution(crps, 0.01)(random);
      const MetricScores scores{
          "crps", 1, {Goal::Kind::lower}, {{"all", 0, value, 0.01}}, std::vector(10, value)};
      if (!cell.failure()) cell.outcome = Scores{{scores}, 9};
      store.write(cell);
    }
  }

  void expect_alarm(const std::string& words) const {
    expect(headbench("check"), 1, words);
    expect(headbench("check --format junit"), 1, "<failure");
  }

  void add_quiet(int nights) {
    for (int i = 0; i < nights; ++i) add(1);
  }
};

}  // namespace

TEST_CASE("nothing to compare is never a pass") {
  Nights nights;
  expect(nights.headbench("check"), 3);
  nights.add(1, 1);
  expect(nights.headbench("check"), 3, "no night before");
  nights.add(1, 1);
  expect(nights.headbench("check"), 3, "too few seeds");
  expect(nights.headbench("check --candidate absent"), 3);
  expect(nights.headbench("check --baseline n02"), 3);
  expect(nights.headbench("check --baseline absent"), 2);
  nights.cell.task->sizes.window.horizon = 8;
  nights.add(1);
  expect(nights.headbench("check"), 3, "horizon 8");
  expect(nights.headbench("check --format junit"), 3, "<error message=\"not compared");
  nights.store.begin_night("ran nothing", {}, std::array<CellInputs, 1>{nights.cell});
  nights.expect_alarm("never finished");
}

TEST_CASE("a regression raises the alarm until it is accepted") {
  Nights nights;
  nights.add_quiet(5);
  expect(nights.headbench("check"), 0, "Passed");
  nights.cell.recipe.options = {{"levels", "<10>"}};
  nights.add(1.1);
  nights.add(1.1);
  expect(nights.headbench("check"), 1, "option levels <10>");
  expect(nights.headbench("check --format markdown"), 1, "regression");
  expect(nights.headbench("check --format junit"), 1, "levels &lt;10&gt;");
  expect(nights.headbench("check --min-effect 0.2"), 0);
  expect(nights.headbench("check --metrics crsp"), 2, "crps");
  expect(nights.headbench("check --baseline n06 --candidate n01"), 0, "improvement");
  expect(nights.headbench("history h"), 0, "n06: regression (crps). Changed that night: option");
  expect(nights.headbench("accept g"), 2);
  expect(nights.headbench("accept h"), 0);
  expect(nights.headbench("check"), 0, "accepted");
  nights.add(1.1);
  expect(nights.headbench("check"), 0, "unchanged 1");
}

TEST_CASE("slow drift is caught against a pinned night") {
  Nights nights;
  for (int night = 0; night < 95; ++night) nights.add(1 + 0.0007 * night);
  expect(nights.headbench("check"), 0);
  expect(nights.headbench("check --baseline n01"), 1);
  expect(nights.headbench("accept --label n01"), 0);
  expect(nights.headbench("check"), 1, "drift since n01");
}

TEST_CASE("wild seeds raise the alarm however much they differ, and do not blind the gate") {
  Nights nights;
  nights.add_quiet(5);
  nights.add(1, 2);
  nights.extend(1000, 1);
  nights.expect_alarm("regression");
  nights.add(50, 1);
  nights.extend(1e6, 1);
  nights.extend(1e16, 1);
  nights.expect_alarm("regression");
  nights.add(1.1);
  nights.expect_alarm("regression");
  nights.add(1);
  expect(nights.headbench("check"), 0, "Passed");
}

TEST_CASE("a missing head raises the alarm until it is accepted, and a new one does not") {
  Nights nights;
  nights.add_quiet(3);
  nights.extend(1, 3, "other");
  expect(nights.headbench("check"), 0, "new 1");
  nights.add_quiet(2);
  nights.expect_alarm("it is missing, and n03 had it");
  expect(nights.headbench("accept other"), 0);
  expect(nights.headbench("check"), 0, "accepted");
  nights.add(1);
  expect(nights.headbench("check"), 0, "unchanged 1.");
}

TEST_CASE("a night that was killed half way does not pass") {
  Nights nights;
  nights.add_quiet(3);
  std::vector<CellInputs> planned(3, nights.cell);
  for (int64_t seed = nights.cell.key.seed; CellInputs & cell : planned)
    cell.key = {"n04", "data", "h", seed++};
  nights.store.begin_night("n04", {}, planned);
  nights.add(1, 2);
  nights.expect_alarm("1 planned cell(s) never finished");
  nights.extend(1, 1);
  expect(nights.headbench("check"), 0, "Passed");
}

TEST_CASE("neither a trial nor a run at other sizes ends a baseline or hides a bad night") {
  Nights nights;
  nights.add_quiet(3);
  nights.cell.task->sizes.contexts = 10;
  nights.add_trial(1);
  nights.add(1);
  nights.cell.task = TaskId{};
  nights.add(1.1);
  nights.expect_alarm("regression");
  nights.add_trial(1);
  nights.expect_alarm("n07 had no --label");
  expect(nights.headbench("check --candidate n07"), 0, "Passed");
  expect(nights.headbench("accept --label n07"), 2, "trial");
  for (int i = 0; i < 10; ++i) nights.add_trial(0.5);
  nights.add(1);
  expect(nights.headbench("check"), 0, "unchanged 1");
}

TEST_CASE("a regression is never forgotten by age") {
  Nights nights;
  nights.add_quiet(3);
  for (int night = 0; night < 45; ++night) nights.add(1.1);
  nights.expect_alarm("regression");
}

TEST_CASE("history gives the leaderboard's interval, and the report marks older scores") {
  Nights nights;
  nights.cell.task->sizes.truth_samples = 0;
  nights.add(1);
  nights.extend(2, 3, "other");
  nights.add(1);
  const auto first_interval = [&](const std::string& command, const std::string& row) {
    const std::string text = nights.headbench(command).out;
    CAPTURE(text);
    return std::stod(text.substr(text.find("±", text.find(row)) + std::string("±").size()));
  };
  CHECK(first_interval("history h", "n02") == first_interval("report", " h "));
  expect(nights.headbench("report"), 0, "Older scores, from n01");
}

TEST_CASE("check tells of failures, of fewer seeds, and of times on like hardware") {
  Nights nights;
  nights.add_quiet(2);
  nights.cell.cost.fit_seconds = 3;
  nights.add(1, 2);
  expect(nights.headbench("check"), 0, "3.00 s a cell");
  expect(nights.headbench("check"), 0, "fewer seeds");
  nights.cell.origin.platform.processor = "other";
  nights.add(1);
  CHECK_THAT(nights.headbench("check").out, !CONTAINS("slower"));
  nights.cell.outcome = Failure{Failure::Kind::crashed};
  nights.add(1);
  expect(nights.headbench("check"), 1, "new failure");
  nights.add(1);
  nights.expect_alarm("still failing");
  expect(nights.headbench("accept h"), 0);
  nights.add(1);
  expect(nights.headbench("check"), 0, "accepted");
}

TEST_CASE("a night keeps its suite's commit and choice of metrics, and a narrow head is caught") {
  const Workspace work;
  work.write("suite.toml", "seeds = 3\ndataset = 'ar'\n[check]\nmetrics = ['spread_ratio']");
  expect(
      work.shell("git init -q && git -c user.name=t -c user.email=t@t commit -qm m --allow-empty"),
      0);
  const std::string run =
      "run suite.toml --context 1 --horizon 2 --contexts 300 --truth-samples 100";
  const std::string options = ":name=h,steps=1500,width=8";
  expect(work.headbench(run + " --label a --head gaussian" + options), 0);
  expect(work.headbench(run + " --label b --seed 3 --head gaussian" + options), 0);
  expect(work.headbench("check"), 0, "Tested: spread_ratio.");
  expect(work.headbench(run + " --label c --seed 6 --head $PLUGINS/narrow.so" + options), 0);
  expect(work.headbench("check"), 1, "plugin narrow");
  CHECK(
      work.query("SELECT DISTINCT json_extract(environment, '$.commit') || char(10) FROM cells") ==
      Rows{{work.shell("git rev-parse HEAD").out}});
}
