#include "reports/leaderboard.hpp"

#include "reports/summary_table.hpp"
#include "support/catch.hpp"
#include "support/random_tiles.hpp"

using namespace headbench;

namespace {

// All cells share a large effect of the contexts, and differ by `level` and a little noise.
store::Cell cell(const std::string& head, double level, uint64_t seed = 0) {
  const auto shared = testing::normals(100, Key(1));
  const auto own = testing::normals(100, Key(seed) / head);
  store::MetricScores crps{"crps", 1, "lower", 0, {{"all", 0, 0, 0.1}}};
  for (size_t block = 0; block < 100; ++block) {
    crps.blocks.push_back(level + shared[block] + 0.01 * own[block]);
    crps.scores[0].value += crps.blocks.back() / 100;
  }
  return {.head = head, .status = "ok", .dof = 99, .metrics = {crps}};
}

store::Cell failed(const std::string& head) { return {.head = head, .status = "crashed"}; }

using Groups = std::vector<std::pair<std::string, size_t>>;

Groups groups_of(const reports::Leaderboard& leaderboard) {
  Groups groups;
  groups.reserve(leaderboard.entries.size());
  for (const reports::Entry& entry : leaderboard.entries)
    groups.emplace_back(entry.head, entry.group);
  return groups;
}

}  // namespace

TEST_CASE("pairing tells heads apart that their own errors could not") {
  const reports::Leaderboard leaderboard({{cell("worse", 5.02), cell("a", 5), cell("b", 5)}});
  CHECK(leaderboard.find("a")->group == 1);
  CHECK(leaderboard.find("b")->group == 1);
  CHECK(leaderboard.find("worse")->group == 2);
}

TEST_CASE("a difference within the variation between seeds is no difference") {
  const auto groups = [](double spread) {
    return groups_of(
        reports::Leaderboard({{cell("a", 5 - spread, 0), cell("a", 5, 1), cell("a", 5 + spread, 2),
                               cell("b", 5.02, 0), cell("b", 5.02, 1), cell("b", 5.02, 2)}}));
  };
  CHECK(groups(0) == Groups{{"a", 1}, {"b", 2}});
  CHECK(groups(0.05) == Groups{{"a", 1}, {"b", 1}});
}

TEST_CASE("a failed seed or untrusted draws leave a head unranked, below honest losers") {
  store::Cell stratified = cell("stratified", 1);
  stratified.unranked = "its draws are not independent";
  const reports::Leaderboard leaderboard(
      {{cell("flaky", 2), failed("flaky"), stratified, cell("loser", 9)}});
  CHECK(groups_of(leaderboard) == Groups{{"loser", 1}, {"stratified", 0}, {"flaky", 0}});
  CHECK(std::isnan(leaderboard.find("flaky")->estimate("crps").value));
}

TEST_CASE("a sweep's variant is chosen on validation, whatever its test score") {
  store::Standing standing{{cell("lucky", 4), cell("sound", 5), cell("other", 6)}};
  standing.cells[0].sweep = standing.cells[1].sweep = "mdn";
  standing.cells[0].validation_score = 5.5;
  standing.cells[1].validation_score = 5;
  const reports::Leaderboard leaderboard(standing, reports::Selection::best_on_validation);
  CHECK(groups_of(leaderboard) == Groups{{"sound", 1}, {"other", 2}});
  CHECK(leaderboard.variants_tried.at("mdn") == 2);
}

TEST_CASE("across datasets, failing on the hard one never helps a head") {
  const auto row_of_head = [](const store::Cell& on_hard) {
    const reports::Table table =
        reports::summary_table({reports::Leaderboard({{cell("climatology", 10), cell("head", 5)}}),
                                reports::Leaderboard({{cell("climatology", 10), on_hard}})});
    return table.rows[table.rows[0][0].text == "head" ? 0 : 1];
  };
  constexpr size_t win_rate = 2;
  constexpr size_t skill = 5;
  const auto honest = row_of_head(cell("head", 20));
  const auto crashed = row_of_head(failed("head"));
  CHECK(honest[win_rate].value == 0.5);
  CHECK(honest[skill].value == Approx(0).margin(0.02));
  CHECK(crashed[win_rate].value == 0.5);
  CHECK(std::isnan(crashed[skill].value));
}
