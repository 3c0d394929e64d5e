#include <algorithm>
#include <chrono>
#include <random>

#include "support/outcomes.hpp"

using namespace headbench::testing;

namespace {

const std::string arguments = "run --label n" + two_heads;
const std::string run = "headbench " + arguments;

void check_sound(const Workspace& work) {
  CHECK(work.query("PRAGMA integrity_check") == Rows{{"ok"}});
  CHECK(work.query("PRAGMA foreign_key_check").empty());
}

Rows finished_cells(const Workspace& work) {
  if (work.query("SELECT 1 FROM sqlite_schema").empty()) return {};
  return work.query("SELECT head, seed, finished FROM cells WHERE status = 'ok' ORDER BY 1, 2");
}

void check_equals_unbroken(const Workspace& work) {
  check_sound(work);
  CHECK((all_scores(work, "results.db") == all_scores(work, "unbroken.db")));
}

void survive_kills(int kills) {
  const Workspace work;
  const auto start = std::chrono::steady_clock::now();
  expect(work.shell(run + "--db unbroken.db"), 0);
  const std::chrono::duration<double> whole = std::chrono::steady_clock::now() - start;
  std::mt19937 random(1);
  std::uniform_real_distribution moment(0.001, whole.count());
  Rows before;
  while (kills > 0) {
    const Outcome outcome = work.kill_after(moment(random), arguments);
    REQUIRE((outcome.status == 0 || outcome.status == 137));
    check_sound(work);
    const Rows after = finished_cells(work);
    CHECK(std::ranges::includes(after, before));
    before = after;
    if (outcome.status != 0) {
      --kills;
      continue;
    }
    check_equals_unbroken(work);
    std::filesystem::remove(work.path("results.db"));
    before.clear();
  }
  expect(work.shell(run), 0);
  check_equals_unbroken(work);
}

}  // namespace

TEST_CASE("a killed run loses no finished cell, and resumes to the same bits") { survive_kills(8); }

TEST_CASE("200 kills lose no finished cell", "[.kills]") { survive_kills(200); }

TEST_CASE("a file that cannot grow keeps its finished cells") {
  const Workspace work;
  expect(work.shell(run + "--db unbroken.db"), 0);
  const auto half_in_blocks = std::filesystem::file_size(work.path("unbroken.db")) / 2 / 512;
  expect(work.shell("trap '' XFSZ; ulimit -f " + std::to_string(half_in_blocks) + "; " + run), 2,
         "cannot use the results file");
  check_sound(work);
  const Rows before = finished_cells(work);
  CHECK(!before.empty());
  expect(work.shell(run), 0);
  CHECK(std::ranges::includes(finished_cells(work), before));
  check_equals_unbroken(work);
}

TEST_CASE("four runs write one file at once") {
  const Workspace work;
  expect(work.shell(run + "--db unbroken.db"), 0);
  expect(work.shell("seq 4 | xargs -P 4 -I @ " + run + "--shard @/4"), 0);
  check_equals_unbroken(work);
}

TEST_CASE("merged shards equal a single run, and merge says what is missing") {
  const Workspace work;
  expect(work.shell(run + "--db unbroken.db"), 0);
  expect(work.shell("seq 3 | xargs -I @ " + run + "--shard @/3 --db @.db && touch empty.db"), 0);
  expect(work.headbench("merge results.db 1.db 3.db empty.db"), 1,
         "missing from n: g on well, seed 1");
  expect(work.headbench("merge results.db 1.db 2.db 3.db"), 0, "2.db: 3 new cell(s)");
  expect(work.headbench("merge results.db 2.db unbroken.db results.db"), 0, "unbroken.db: 0 new");
  check_equals_unbroken(work);
  for (const auto& table : work.query("SELECT name FROM sqlite_schema WHERE type = 'table'")) {
    const std::string count = "SELECT count(*) FROM " + table[0];
    CHECK(work.query(count) == work.query(count, "unbroken.db"));
  }

  expect(work.headbench("run --label n --head climatology --dataset "
                        "double-well:series=400,name=well --db other.db" +
                        small_sizes),
         0);
  expect(work.headbench("merge results.db other.db"), 2, "400, not 500");
  expect(work.headbench("merge results.db absent.db"), 2, "absent.db");
  check_equals_unbroken(work);
  expect(work.headbench("run --shard 1/2"), 2, "--label");
  for (const char* shard : {"0/2", "3/2", "1", "1/2x"})
    expect(work.shell(run + "--shard " + shard), 2, "I/N");
}

TEST_CASE("in a merge a finished cell replaces a failed one, and never the reverse") {
  const Workspace work;
  const std::string start = "run --label n" + small_well;
  expect(work.headbench(start + "--head $PLUGINS/faulty/throws.so:name=h --db failed.db"), 1);
  expect(work.headbench(start + "--head climatology:name=h --db unbroken.db"), 0);
  expect(work.headbench("merge results.db failed.db unbroken.db failed.db"), 0);
  check_equals_unbroken(work);
}

TEST_CASE("the frozen results files open, and a newer format is refused untouched") {
  const Workspace work;
  const std::string frozen = GENERATE("format_1.db", "format_2.db", "format_3.db");
  std::filesystem::copy(HEADBENCH_SOURCE_DIR "/tests/data/" + frozen, work.path("results.db"));
  expect(work.headbench("report"), 0, "climatology");
  expect(work.headbench("check"), 0, "Passed");
  expect(work.headbench("history climatology"), 0, "second");
  expect(work.headbench("merge copy.db results.db"), 0);
  expect(work.headbench("accept"), 0);  // a writer, which migrates
  CHECK((all_scores(work, "copy.db") == all_scores(work, "results.db")));
  expect(work.shell(run), 0);

  work.query("PRAGMA user_version = 1000");
  const std::string bytes = work.read("results.db");
  for (const char* command :
       {"check", "accept", "history g", "merge results.db copy.db", "merge copy.db results.db"}) {
    expect(work.headbench(command), 2, "upgrade headbench");
  }
  CHECK((work.read("results.db") == bytes));
}

TEST_CASE("submit's commands keep a label as text, and give a single run's results") {
  const Workspace work;
  work.write("suite.toml", "seed = 0");
  work.write("bin/sbatch", R"sh(#!/bin/sh
    for word; do case $word in --wrap=*) script=${word#--wrap=};; esac; done
    for task in 1 2; do SLURM_ARRAY_TASK_ID=$task sh -c "$script" >&2; done; echo '7;cluster')sh");
  const std::string options = R"sh( suite.toml --label "it's \$(touch oops) %j/..")sh" + two_heads;
  expect(work.headbench("run" + options + "--db unbroken.db"), 0);
  const Outcome dry = work.headbench("submit" + options + "--shards 2 --dry-run -- --time=5");
  expect(dry, 0, "--time=5 --array=1-2");
  CHECK(!std::filesystem::exists(work.path("results.db")));
  work.write("submit.sh", dry.out);
  expect(work.shell("chmod +x bin/sbatch && PATH=$PWD/bin:$PATH sh -e submit.sh"), 0);
  check_equals_unbroken(work);
  CHECK(!std::filesystem::exists(work.path("oops")));
  expect(work.headbench("submit suite.toml --head nonesuch --dry-run"), 2, "nonesuch");
}
