#include <random>

#include "harness/common/errors.hpp"
#include "harness/store/fields.hpp"
#include "harness/store/store.hpp"
#include "support/catch.hpp"
#include "support/workspace.hpp"

using namespace headbench;

namespace {

Cell made_up_cell(const std::string& dataset, int64_t seed, const std::string& version) {
  return {{{"n", dataset, "h", seed}, TaskId{}, {.plugin_hash = version}}};
}

}  // namespace

TEST_CASE("of two runs that began at once with other recipes, the second is refused") {
  const testing::Workspace work;
  store::Store one(work.path("results.db"), store::Access::create);
  store::Store other(work.path("results.db"), store::Access::create);
  one.write(made_up_cell("a", 0, "old"));
  const std::vector<CellInputs> seen_by_both = one.finished_under("n");
  one.write(made_up_cell("a", 1, "mine"), {}, seen_by_both);
  CHECK_THROWS_WITH(other.write(made_up_cell("b", 0, "yours"), {}, seen_by_both),
                    CONTAINS("mine, not yours"));
  CHECK(other.finished_under("n") == std::vector<CellInputs>{made_up_cell("a", 1, "mine")});
}

TEST_CASE("so is the second of two that have other tasks, whatever their heads") {
  const testing::Workspace work;
  store::Store store(work.path("results.db"), store::Access::create);
  Cell cell = made_up_cell("a", 0, "same");
  store.write(cell);
  cell.key.head = "other";
  cell.task->sizes.samples = 7;
  CHECK_THROWS_WITH(store.write(cell), CONTAINS("samples 100, not 7"));
}

TEST_CASE("whatever is written, a name stays one recipe, and scores go only if they may") {
  const testing::Workspace work;
  store::Store store(work.path("results.db"), store::Access::create);
  std::mt19937 random(1);
  std::vector<CellInputs> replaceable;
  size_t refusals = 0;
  for (int turn = 0; turn < 100; ++turn) {
    Cell cell = made_up_cell(random() % 2 ? "a" : "b", static_cast<int64_t>(random() % 3),
                             random() % 3 ? "usual" : "other");
    if (random() % 4 == 0) cell.outcome = Failure{};
    const std::vector<CellInputs> before = store.finished_under("n");
    if (random() % 5 == 0) replaceable = random() % 2 ? before : std::vector<CellInputs>{};
    try {
      store.write(cell, {}, replaceable);
    } catch (const InputError&) {
      ++refusals;
      REQUIRE(store.finished_under("n") == before);
    }
    REQUIRE(work.number("SELECT count(DISTINCT recipe) FROM cells") == 1);
    const std::vector<CellInputs> after = store.finished_under("n");
    for (const CellInputs& old : before)
      REQUIRE(std::ranges::count(after, old) + std::ranges::count(replaceable, old) > 0);
  }
  CHECK(refusals > 0);
}

TEST_CASE("merge does not wait for those who have its source open") {
  const testing::Workspace work;
  store::Store(work.path("shard.db"), store::Access::create).write(made_up_cell("a", 0, "only"));
  const store::Database user(work.path("shard.db"), false);
  user.execute(GENERATE("BEGIN; SELECT * FROM cell", "BEGIN IMMEDIATE"));
  store::Store merged(work.path("results.db"), store::Access::create);
  CHECK(merged.merge(store::Store(work.path("shard.db"))) == 1);
}

TEST_CASE("a released file's tasks keep their fingerprints") {
  const testing::Workspace work;
  std::filesystem::copy(HEADBENCH_SOURCE_DIR "/tests/data/format_1.db", work.path("results.db"));
  const CellInputs cell = store::Store(work.path("results.db")).finished_under("first").at(0);
  CHECK(work.query("SELECT DISTINCT fingerprint FROM cells") ==
        testing::Rows{{store::fingerprint_of(cell.task)}});
}
