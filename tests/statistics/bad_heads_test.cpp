// A head's own noise must never protect it.
#include "statistics/planted.hpp"
#include "support/catch.hpp"
#include "support/random_tiles.hpp"

#include "harness/gate/gate.hpp"

using namespace headbench;
using namespace headbench::testing;

namespace {

const std::string quick_ar = HEADBENCH_PLUGIN_DIR "/ar.so:series=100";

std::vector<Cell> joined(std::initializer_list<std::vector<Cell>> heads) {
  std::vector<Cell> all;
  for (const std::vector<Cell>& cells : heads) all.insert(all.end(), cells.begin(), cells.end());
  return all;
}

bool is_bold(const analysis::Leaderboard& leaderboard, const std::string& head) {
  std::vector<const analysis::Placing*> all;
  all.reserve(leaderboard.entries.size());
  for (const analysis::Placing& entry : leaderboard.entries) all.push_back(&entry);
  return std::ranges::count(leaderboard.best_of(all, {leaderboard.ranking_metric}),
                            leaderboard.find(head)) > 0;
}

}  // namespace

TEST_CASE("a head with one wild seed is told from a steady one") {
  Trial trial(quick_ar, {{1, 4}, 200, 50, 200});
  const auto leaderboard = leaderboard_of(
      joined({trial.cells(truth_head, {{}}), trial.cells("steady", {{}, {}, {}}),
              trial.cells("erratic", {{.shift = 0.03}, {.width = 3}, {.shift = 0.03}})}));
  const analysis::Placing& erratic = *leaderboard.find("erratic");
  CHECK(erratic.group == 2);
  CHECK(!is_bold(leaderboard, "erratic"));
  CHECK(is_bold(leaderboard, "steady"));
  CHECK_THAT(verdict(erratic), CONTAINS("is unstable") && CONTAINS("with seed 1"));
}

TEST_CASE("a perfect forecast with one draw of 1e30 diverges, and ranks below a poor one") {
  Trial trial(quick_ar, {{1, 4}, 200, 50, 200});
  const auto leaderboard =
      leaderboard_of({trial.cell(truth_head, 0), trial.cell("poor", 0, {.shift = 1}),
                      trial.cell("wild", 0, {.wild_value = 1e30, .wild_contexts = 1})});
  const analysis::Placing& wild = *leaderboard.find("wild");
  CHECK(wild.rank == 2);
  CHECK(wild.group == 2);
  CHECK(!wild.is_like_truth);
  // Three of its 200 x 50 x 4 values.
  CHECK(verdict(wild) ==
        "diverges: 0.0075% of its draws lie far outside the data, the first at step 2");
}

TEST_CASE("seeds that all miss a point mass, each by its own amount, get a diagnosis") {
  Trial trial(HEADBENCH_PLUGIN_DIR "/censored.so:series=100", {{1, 4}, 200, 50, 200});
  const auto leaderboard = leaderboard_of(joined(
      {trial.cells(truth_head, {{}, {}, {}}),
       trial.cells("head", {{.shift = 0.01}, {.shift = 0.005, .swing = 0.005}, {.shift = 0.01}})}));
  const analysis::Placing& head = *leaderboard.find("head");
  const std::vector<double> shares = head.runs({"share_dry"});
  REQUIRE(shares[0] < 0.02);
  REQUIRE(shares[1] > 0.1);
  CHECK(!head.is_like_truth);
  CHECK(std::ranges::count(head.findings, "share_dry", &analysis::Finding::metric) == 1);
}

TEST_CASE("the star needs evidence, and its lack names what would settle it") {
  const auto verdict_at = [](size_t contexts) {
    Trial trial(quick_ar, {{1, 16}, contexts});
    return verdict(
        *leaderboard_of({trial.cell(truth_head, 0), trial.cell("head", 0)}).find("head"));
  };
  CHECK_THAT(verdict_at(8), CONTAINS("cannot tell") && CONTAINS("more --contexts"));
  CHECK_THAT(verdict_at(3000), CONTAINS("(*) is within 0.1%"));
}

TEST_CASE("a finding must matter, and the largest comes first") {
  Trial trial(quick_ar, {{1, 4}, 3000, 100, 200});
  const auto leaderboard =
      leaderboard_of({trial.cell(truth_head, 0), trial.cell("nudged", 0, {.shift = 0.013}),
                      trial.cell("narrow", 0, {.shift = 0.08, .width = 0.7})});
  const analysis::Placing& nudged = *leaderboard.find("nudged");
  REQUIRE(difference(nudged, *leaderboard.truth(), {"bias"}).p_value() < 0.001);
  CHECK(nudged.findings.empty());
  const auto& findings = leaderboard.find("narrow")->findings;
  CHECK(findings.at(0).metric == "spread_ratio");
  CHECK(std::ranges::count(findings, "bias", &analysis::Finding::metric) == 1);
}

TEST_CASE("a head that is level with a poor baseline, or behind it, is told so") {
  Trial trial(quick_ar, {{1, 4}, 200, 50, 200});
  const auto leaderboard =
      leaderboard_of({trial.cell(truth_head, 0), trial.cell("climatology", 0, {.width = 1.5}),
                      trial.cell("better", 0), trial.cell("level", 0, {.width = 1.5}),
                      trial.cell("worse", 0, {.width = 2})});
  CHECK_THAT(verdict(*leaderboard.find("better")), !CONTAINS("baseline"));
  CHECK_THAT(verdict(*leaderboard.find("level")),
             CONTAINS("no better than the baseline climatology"));
  CHECK_THAT(verdict(*leaderboard.find("worse")), CONTAINS("and clearly worse"));
}

TEST_CASE("groups, bold and compare give one answer") {
  using enum analysis::Comparison::Outcome;
  for (uint64_t repeat = 0; repeat < 30; ++repeat) {
    Trial trial(quick_ar, {{1, 2}, 100, 20, 50, repeat});
    std::vector<Cell> cells;
    for (const std::string head : {"a", "b", "c", "d", "e"}) {
      const Key key = Key(repeat) / head;
      for (int64_t seed = 0; seed < (repeat % 2 == 0 ? 1 : 3); ++seed)
        cells.push_back(
            trial.cell(head, seed, {.shift = 0.4 * key.uniform() + 0.1 * (key / seed).uniform()}));
    }
    const auto leaderboard = leaderboard_of(cells);
    const analysis::Placing* group_leader = leaderboard.entries.data();
    for (const analysis::Placing& entry : leaderboard.entries) {
      CAPTURE(repeat, entry.head);
      CHECK(is_bold(leaderboard, entry.head) == (entry.group == 1));
      for (const analysis::Placing& other : leaderboard.entries) {
        if (&other == &entry) break;
        const auto outcome = leaderboard.compare(other, entry, {"excess_crps"}).outcome;
        CHECK(outcome != second_better);
        if (other.group == entry.group) CHECK(outcome == level);
        if (&other == group_leader && other.group < entry.group) CHECK(outcome == first_better);
      }
      if (entry.group > group_leader->group) group_leader = &entry;
    }
  }
}

TEST_CASE("making draws clearly wider, shifted or wild never improves any verdict") {
  struct Verdicts {
    size_t group;
    bool is_bold, has_star, passes_gate;
  };
  size_t groups_lost = 0, alarms_raised = 0;
  for (uint64_t repeat = 0; repeat < 80; ++repeat) {
    const Key key(repeat);
    const size_t seeds = repeat % 2 == 0 ? 1 : 3;
    Trial trial(quick_ar, {{1, 2}, 150, 20, 50, repeat});
    const std::vector<Cell> truth = trial.cells(truth_head, {{}});
    const std::vector<Cell> leader = trial.cells("leader", std::vector<Harm>(seeds));
    const auto verdicts_on = [&](const std::vector<Harm>& harms) {
      const std::vector<Cell> cells = trial.cells("head", harms);
      const auto leaderboard = leaderboard_of(joined({truth, leader, cells}));
      const gate::TrackedNight first(leader, {}, false), second(cells, {}, false);
      gate::Gate gate({});
      gate.advance(first);
      const analysis::Placing& head = *leaderboard.find("head");
      return Verdicts{head.group, is_bold(leaderboard, "head"), head.is_like_truth,
                      !is_alarm(gate.advance(second).verdict())};
    };

    std::vector harms(seeds, Harm{.shift = 0.4 * std::pow(key.uniform(), 4)});
    Verdicts before = verdicts_on(harms);
    for (uint64_t round = 0; round < 4; ++round) {
      const Key own = key / round;
      Harm& harm = harms[(own / "seed").below(seeds)];
      const double size = 0.3 * std::pow(10, 4 * std::pow(own.uniform(), 3));
      switch ((own / "kind").below(3)) {
        case 0:
          // Somewhat wider draws make up for a shift, and are no harm.
          harm.width *= 1 + size + 10 * harm.shift;
          break;
        case 1:
          harm.shift += size;
          break;
        default:
          harm.wild_value += std::pow(10, 4 + 20 * own.uniform());
          ++harm.wild_contexts;
      }
      const Verdicts after = verdicts_on(harms);
      CAPTURE(repeat, round);
      CHECK(after.group >= before.group);
      CHECK(after.is_bold <= before.is_bold);
      CHECK(after.has_star <= before.has_star);
      CHECK(after.passes_gate <= before.passes_gate);
      groups_lost += after.group > before.group ? 1 : 0;
      alarms_raised += after.passes_gate < before.passes_gate ? 1 : 0;
      before = after;
    }
  }
  CHECK(groups_lost > 20);
  CHECK(alarms_raised > 20);
}
