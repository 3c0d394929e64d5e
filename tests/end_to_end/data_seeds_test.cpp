#include "support/outcomes.hpp"

using namespace headbench::testing;

namespace {

const std::string on_three =
    "run --label n --head climatology --head mse:steps=5,name=m --data-seeds 3" + small_well;

}  // namespace

TEST_CASE("data seeds stand on one leaderboard, and resume, shard and merge to the same bits") {
  const Workspace work;
  expect(work.headbench(on_three + "--db whole.db --save-draws draws"), 0,
         "at each of 3 data seeds");
  CHECK(work.query("SELECT count(DISTINCT value) FROM results WHERE (head, metric, slice, step) = "
                   "('climatology', 'crps', 'all', 0)",
                   "whole.db") == Rows{{"3"}});
  CHECK(std::filesystem::exists(work.path("draws/data-seed-2")));

  expect(work.headbench("run --label n --head climatology --head mse:steps=5,name=m" + small_well),
         0);
  const Rows first = work.query("SELECT finished FROM cells ORDER BY 1");
  expect(work.headbench(on_three), 0, "training sets");
  CHECK(work.query("SELECT finished FROM cells WHERE data_seed = 0 ORDER BY 1") == first);
  CHECK((all_scores(work, "results.db") == all_scores(work, "whole.db")));

  expect(work.shell("seq 2 | xargs -I @ headbench " + on_three + "--shard @/2 --db @.db"), 0);
  expect(work.headbench("merge merged.db 1.db"), 1, "at data seed");
  expect(work.headbench("merge merged.db 2.db"), 0);
  CHECK((all_scores(work, "merged.db") == all_scores(work, "whole.db")));
}

TEST_CASE("a head that lacks some data seeds is not ranked beside those that have them") {
  const Workspace work;
  expect(work.headbench(on_three), 0);
  expect(work.headbench("run --label n --head climatology:name=late" + small_well), 0);
  expect(work.headbench("report"), 0, "late is unranked: it has 1 of the 3 data seeds");
}

TEST_CASE("real data has no data seeds") {
  const Workspace work;
  work.write("y.csv", counting_csv(400));
  expect(work.headbench("run --dataset csv:path=y.csv --head climatology --data-seeds 2"), 2,
         "--seeds");
}
