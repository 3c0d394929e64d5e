#include <cmath>

#include <nlohmann/json.hpp>

#include "support/outcomes.hpp"

using namespace headbench::testing;

namespace {

const std::string two_datasets =
    " --dataset ar:series=300,name=ar --dataset two-bumps:series=300,name=bumps" + small_sizes;

// With a head that fails, and one that ran on one dataset alone.
struct MatrixResults : Workspace {
  Outcome run = headbench(
      "run --label a --head gaussian:steps=200,width=8,name=g --head climatology --head "
      "seasonal-naive "
      "--head $PLUGINS/faulty/segfaults.so:name=broken" +
      two_datasets);
  Outcome later =
      headbench("run --label a --head ets --dataset ar:series=300,name=ar" + small_sizes);

  std::map<std::string, nlohmann::json> rows(const std::string& options = "") const {
    std::map<std::string, nlohmann::json> by_head;
    const auto tables =
        nlohmann::json::parse(headbench("report --matrix --format json " + options).out);
    for (const auto& row : tables.at(0).at("rows")) by_head[row.at("head")] = row;
    return by_head;
  }
};

const MatrixResults& matrix_results() {
  static const MatrixResults results;
  return results;
}

}  // namespace

TEST_CASE("the matrix has each leaderboard's scores and bold, and says why any is missing") {
  auto rows = matrix_results().rows();
  size_t scores = 0;
  for (const auto& table :
       nlohmann::json::parse(matrix_results().headbench("report --format json").out)) {
    for (const auto& row : table.at("rows")) {
      nlohmann::json cell =
          rows.at(row.at("head")).at(row.at("dataset").get<std::string>() + "/excess_crps");
      cell.erase("remark");
      CHECK(cell == row.at("excess_crps"));
      ++scores;
    }
  }
  CHECK(scores == 11);
  CHECK(rows["broken"]["ar/excess_crps"]["remark"] == "failed");
  CHECK(rows["ets"]["bumps/excess_crps"]["remark"] == "not run");
}

TEST_CASE("mean ranks and skill are those of the results view") {
  auto ranks = matrix_results().rows(),
       skills = matrix_results().rows("--skill seasonal-naive --metric crps");
  const Rows expected = matrix_results().query(
      "SELECT head, avg(place) FROM (SELECT head, rank() OVER (PARTITION BY dataset ORDER BY "
      "value) AS place FROM results "
      "WHERE (metric, slice, step) = ('excess_crps', 'all', 0) AND head NOT IN ('truth', 'ets')) "
      "GROUP BY head");
  REQUIRE(expected.size() == 3);
  const auto product_of = [](const std::string& head) {
    double product = 1;
    for (const auto& row : matrix_results().query("SELECT value FROM results WHERE (metric, slice, "
                                                  "step) = ('crps', 'all', 0) AND head = '" +
                                                  head + "'"))
      product *= std::stod(row[0]);
    return product;
  };
  for (const auto& row : expected) {
    CHECK(ranks[row[0]]["mean_rank"] == std::stod(row[1]));
    CHECK(skills[row[0]]["skill"].get<double>() ==
          Approx(1 - std::sqrt(product_of(row[0]) / product_of("seasonal-naive"))).margin(1e-12));
  }
  CHECK(ranks["broken"]["mean_rank"] == 4);
  for (const char* head : {"ets", "truth"}) CHECK(ranks[head]["mean_rank"].is_null());
  for (const char* head : {"ets", "broken"}) CHECK(skills[head]["skill"].is_null());
}

TEST_CASE(
    "a run on several datasets prints the matrix and its failures, and a report begins with it") {
  const Outcome& run = matrix_results().run;
  CHECK_THAT(run.out, Catch::Matchers::StartsWith("excess_crps by head and dataset") &&
                          CONTAINS("• ") && CONTAINS("broken failed with seed 0") &&
                          CONTAINS("headbench report --label a") && !CONTAINS("ranked by"));
  CHECK_THAT(matrix_results().headbench("report").out,
             Catch::Matchers::StartsWith("excess_crps by head and dataset") &&
                 CONTAINS("of the 4 heads that were run on all") && CONTAINS("ar, ranked by"));
}

TEST_CASE("every format has the matrix of several metrics, with its first groups") {
  const auto [format, heading, best] = GENERATE(table<std::string, std::string, std::string>(
      {{"table", "bumps ---", "• "},
       {"markdown", "| bumps: crps ↓ | bumps: share_hilltop → truth | ar: crps ↓ |", "**"},
       {"latex", "\\multicolumn{2}{c}{bumps}", "\\textbf{0."},
       {"html", "<td colspan=2>bumps", "<b>0."},
       {"csv", "bumps/crps_low_95,bumps/crps_high_95,bumps/crps_best", ",true,"}}));
  const Outcome report = matrix_results().headbench(
      "report --matrix --metric crps --metric share_hilltop --dataset bumps --dataset ar "
      "--format " +
      format);
  CHECK_THAT(report.out,
             CONTAINS(heading) && CONTAINS(best) && CONTAINS("not run") && !CONTAINS("href=\"#"));
}

TEST_CASE("a dataset without the metric is named, and flags that have no place are refused") {
  expect(matrix_results().headbench("report --matrix --metric share_hilltop"), 0,
         "Left out, as they have no such score: ar");
  expect(matrix_results().headbench("report --matrix --option width"), 2, "no place for --option");
  expect(matrix_results().headbench("report --order given"), 2, "follows --head");
  expect(matrix_results().headbench("report --scale 0"), 2, "--scale");
}

TEST_CASE("skill says where its baseline has no loss, and one perfect score does not decide it") {
  expect(matrix_results().headbench("report --matrix --skill ets"), 0, "Skill leaves out bumps");
  expect(matrix_results().headbench("report --matrix --skill broken"), 2, "on any dataset");
  const Workspace work;
  std::string cycle = "y\n";
  for (int row = 0; row < 300; ++row) cycle += row % 2 == 0 ? "-1\n" : "1\n";
  work.write("z.csv", cycle);
  REQUIRE(
      work.headbench("run --dataset csv:path=z.csv,season=2 --head gaussian:steps=1,name=g --head "
                     "seasonal-naive --horizon 2")
          .status == 0);
  const auto row = nlohmann::json::parse(
      work.headbench("report --matrix --skill g --format json").out)[0]["rows"][0];
  CHECK(row["skill"].get<double>() == Approx(0.99));
}

TEST_CASE("a score from an earlier run is marked in the matrix") {
  const Workspace work;
  REQUIRE(work.headbench("run --label a --head ets --head climatology" + two_datasets).status == 0);
  REQUIRE(work.headbench("run --label b --head climatology" + two_datasets).status == 0);
  expect(work.headbench("report --matrix --format csv"), 0, ",older");
  expect(work.headbench("report --matrix --format latex"), 0, "$^\\dagger$0.");
}
