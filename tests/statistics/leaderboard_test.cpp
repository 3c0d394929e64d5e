#include "harness/analysis/leaderboard.hpp"

#include "harness/analysis/comparison.hpp"
#include "harness/analysis/summary.hpp"
#include "support/catch.hpp"
#include "support/random_tiles.hpp"

using namespace headbench;

namespace {

// All cells share a large effect of the contexts, and differ by `level` and a little noise.
Cell cell_at(const std::string& head, double level, uint64_t seed = 0) {
  const auto shared = testing::normals(100, Key(1));
  const auto own = testing::normals(100, Key(seed) / head);
  MetricScores crps{"crps", 1, {Goal::Kind::lower}, {{"all", 0, 0, 0.1}}};
  for (size_t block = 0; block < 100; ++block) {
    crps.blocks.push_back(level + shared[block] + 0.01 * own[block]);
    crps.scores[0].value += crps.blocks.back() / 100;
  }
  return {{{.head = head}}, Scores{{crps}, 99}};
}

Cell failed(const std::string& head) { return {{{.head = head}}, Failure{Failure::Kind::crashed}}; }

using Groups = std::vector<std::pair<std::string, size_t>>;

Groups groups_of(const analysis::Leaderboard& leaderboard) {
  Groups groups;
  groups.reserve(leaderboard.entries.size());
  for (const analysis::Placing& entry : leaderboard.entries)
    groups.emplace_back(entry.head, entry.group);
  return groups;
}

}  // namespace

TEST_CASE("pairing tells heads apart that their own errors could not") {
  const analysis::Leaderboard leaderboard(
      {{cell_at("worse", 5.02), cell_at("a", 5), cell_at("b", 5)}});
  CHECK(leaderboard.find("a")->group == 1);
  CHECK(leaderboard.find("b")->group == 1);
  CHECK(leaderboard.find("worse")->group == 2);
}

TEST_CASE("a difference within the leader's variation between seeds is no difference") {
  const auto groups = [](double spread) {
    return groups_of(analysis::Leaderboard(
        {{cell_at("a", 5 - spread, 0), cell_at("a", 5, 1), cell_at("a", 5 + spread, 2),
          cell_at("b", 5.02, 0), cell_at("b", 5.02, 1), cell_at("b", 5.02, 2)}}));
  };
  CHECK(groups(0) == Groups{{"a", 1}, {"b", 2}});
  CHECK(groups(0.05) == Groups{{"a", 1}, {"b", 1}});
}

TEST_CASE("a failed seed or untrusted draws leave a head unranked, below honest losers") {
  Cell stratified = cell_at("stratified", 1);
  std::get<Scores>(stratified.outcome).unranked = "its draws are not independent";
  const analysis::Leaderboard leaderboard(
      {{cell_at("flaky", 2), failed("flaky"), stratified, cell_at("loser", 9)}});
  CHECK(groups_of(leaderboard) == Groups{{"loser", 1}, {"stratified", 0}, {"flaky", 0}});
  CHECK(std::isnan(leaderboard.find("flaky")->estimate({"crps"}).value));
}

TEST_CASE("a sweep's variant is chosen on validation, whatever its test score") {
  store::Standing standing{{cell_at("lucky", 4), cell_at("sound", 5), cell_at("other", 6)}};
  standing.cells[0].sweep = standing.cells[1].sweep = "mdn";
  std::get<Scores>(standing.cells[0].outcome).validation_score = 5.5;
  std::get<Scores>(standing.cells[1].outcome).validation_score = 5;
  const analysis::Leaderboard leaderboard(standing, analysis::Selection::best_on_validation);
  CHECK(groups_of(leaderboard) == Groups{{"sound", 1}, {"other", 2}});
  CHECK(leaderboard.variants_tried.at("mdn") == 2);
}

TEST_CASE("across datasets, failing on the hard one never helps a head") {
  const auto row_of_head = [](const Cell& on_hard) {
    const auto summaries = analysis::summarise(
        {analysis::Leaderboard({{cell_at("climatology", 10), cell_at("head", 5)}}),
         analysis::Leaderboard({{cell_at("climatology", 10), on_hard}})});
    return summaries[summaries[0].head == "head" ? 0 : 1];
  };

  const auto honest = row_of_head(cell_at("head", 20));
  const auto crashed = row_of_head(failed("head"));
  CHECK(honest.win_rate.value == 0.5);
  CHECK(honest.skill.value == Approx(0).margin(0.02));
  CHECK(crashed.win_rate.value == 0.5);
  CHECK(std::isnan(crashed.skill.value));
}

TEST_CASE("across datasets, two recipes under one name are two heads") {
  Cell edited = cell_at("head", 5);
  edited.key.label = "later";
  edited.recipe.options["width"] = "8";
  const auto summaries = analysis::summarise(
      {analysis::Leaderboard({{cell_at("climatology", 10), cell_at("head", 5)}}),
       analysis::Leaderboard({{cell_at("climatology", 10), edited}})});
  REQUIRE(summaries.size() == 3);
  for (const analysis::Summary& summary : summaries)
    CHECK(summary.ranked_on == (summary.head == "climatology" ? 2 : 1));
}

TEST_CASE("heads that miss a target alike, from either side, differ and neither is better") {
  const auto covering = [](const std::string& head, double share) {
    return Cell{{{.head = head}},
                Scores{{{"coverage_90",
                         1,
                         {Goal::Kind::target, 0.9},
                         {{"all", 0, share, 0.001}},
                         {share - 0.001 * share, share + 0.001 * share}}},
                       1}};
  };
  const analysis::Entry low{"low", {covering("low", 0.85)}}, high{"high", {covering("high", 0.95)}},
      right{"right", {covering("right", 0.9)}};
  const Measure coverage{"coverage_90"};
  CHECK(compare(low, high, coverage, {0.05}).outcome == analysis::Comparison::Outcome::differ);
  CHECK(compare(high, right, coverage, {0.05}).outcome ==
        analysis::Comparison::Outcome::second_better);
}

TEST_CASE("nothing is ranked without its score") {
  Cell unscored = cell_at("unscored", 1);
  std::get<Scores>(unscored.outcome).metrics[0].scores.clear();
  const analysis::Leaderboard leaderboard({{cell_at("a", 5), unscored}});
  CHECK(groups_of(leaderboard) == Groups{{"a", 1}, {"unscored", 0}});
  CHECK(verdict(*leaderboard.find("unscored")) == "is unranked: it has no crps");
}

TEST_CASE("among many close heads, those that are clearly worse still start a group") {
  store::Standing standing;
  for (int head = 0; head < 200; ++head)
    standing.cells.push_back(
        cell_at("head " + std::to_string(1000 + head), head < 150 ? 10 : 10.1));
  const analysis::Leaderboard leaderboard(standing);
  CHECK(leaderboard.entries[150].group > leaderboard.entries[149].group);
  CHECK(leaderboard.entries[150].beaten_by == 150);
  CHECK_THAT(analysis::remarks(leaderboard).at(0), CONTAINS("tested against 24"));
}
