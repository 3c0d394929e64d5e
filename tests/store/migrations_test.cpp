// How the first format's files are taken over, and the way in which later formats will follow.
#include "harness/store/results_file.hpp"
#include "support/catch.hpp"
#include "support/workspace.hpp"

using namespace headbench;

namespace {

// Rebuilds a table that others hang off, as a change of its key would.
constexpr const char* rebuilds_metrics = R"sql(
  CREATE TABLE wider (id INTEGER PRIMARY KEY, cell, name, version, goal, target, terms, blocks, note);
  INSERT INTO wider SELECT *, 'migrated' FROM metric;
  DROP TABLE metric;
  PRAGMA legacy_alter_table = ON;
  ALTER TABLE wider RENAME TO metric)sql";

struct OlderFile : testing::Workspace {
  OlderFile() {
    std::filesystem::copy(HEADBENCH_SOURCE_DIR "/tests/data/format_1.db", path("results.db"));
  }

  store::Database open(store::Access access, std::vector<const char*> later_steps) const {
    later_steps.insert(later_steps.begin(), store::migrations().begin(), store::migrations().end());
    return store::open_results(path("results.db"), access, later_steps);
  }

  size_t format() const { return static_cast<size_t>(number("PRAGMA user_version")); }
  testing::Rows scores() const {
    return query(
        "SELECT label, dataset, head, seed, metric, slice, step, value, std_error, fingerprint, "
        "metric_version FROM results ORDER BY 1, 2, 3, 4, 5, 6, 7");
  }
};

}  // namespace

TEST_CASE("a writer migrates an older file, and keeps every row") {
  const OlderFile file;
  const testing::Rows before = file.scores();
  file.open(store::Access::write, {rebuilds_metrics});
  CHECK(file.format() == store::migrations().size() + 1);
  CHECK(file.query("SELECT DISTINCT note FROM metric") == testing::Rows{{"migrated"}});
  CHECK((file.scores() == before));
}

TEST_CASE("a migration that fails leaves the file in the last whole format") {
  const OlderFile file;
  const testing::Rows before = file.scores();
  const char* broken = GENERATE("DELETE FROM score; SELECT no_such_column", "DELETE FROM cell");
  CHECK_THROWS(file.open(store::Access::write, {rebuilds_metrics, broken}));
  CHECK(file.format() == store::migrations().size() + 1);
  CHECK((file.scores() == before));
}

TEST_CASE("a reader sees an older file in the latest format, and does not write to it") {
  const OlderFile file;
  const std::string bytes = file.read("results.db");
  std::filesystem::permissions(file.path("results.db"), std::filesystem::perms::owner_read);
  // Root may write whatever the permissions, but nobody can while another reads.
  const store::Database other(file.path("results.db"), false);
  other.execute("BEGIN; SELECT * FROM cell");
  std::string copy;
  {
    const store::Database database = file.open(store::Access::read, {rebuilds_metrics});
    CHECK(database.texts("SELECT DISTINCT note FROM metric") ==
          std::vector<std::string>{"migrated"});
    CHECK(static_cast<size_t>(database.integer("SELECT count(*) FROM results")) ==
          file.scores().size());
    copy = database.path();
  }
  CHECK((file.read("results.db") == bytes));
  CHECK(!std::filesystem::exists(copy));
}

TEST_CASE("format 2 keeps pins, plans and users' views, and finds data seeds and trials") {
  const OlderFile file;
  const std::string stamp = "2026-01-01T00:00:00.000Z";
  for (const char* table : {"night", "planned", "cell"})
    file.query(std::string("UPDATE ") + table + " SET label = '" + stamp +
               "' WHERE label = 'second'");
  file.query(
      "UPDATE cell SET task = json_set(task, '$.data_seed', '7'), environment = "
      "json_set(environment, '$.command', 'run') WHERE label != 'first'");
  file.query("CREATE VIEW mine AS SELECT head FROM cells");
  file.open(store::Access::write, {});
  CHECK(file.query("SELECT label, trial FROM night ORDER BY 1") ==
        testing::Rows{{stamp, "1"}, {"first", "0"}});
  CHECK(file.query("SELECT DISTINCT label, data_seed FROM results ORDER BY 1") ==
        testing::Rows{{stamp, "7"}, {"first", "0"}});
  CHECK(file.query("SELECT label FROM accepted WHERE head = 'climatology'") ==
        testing::Rows{{"first"}});
  CHECK(
      file.number(
          "SELECT count(*) FROM planned JOIN cell USING (label, dataset, head, seed, data_seed)") ==
      4);
  CHECK(file.number("SELECT count(*) FROM mine") == 4);
}
