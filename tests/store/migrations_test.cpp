// The way in which a later format will take over today's files, tried with made-up ones.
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
    return query("SELECT * FROM results ORDER BY 1, 2, 3, 4, 5, 6, 7");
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
