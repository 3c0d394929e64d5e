// Tables are found from the schema, so a new one is merged without a change here. One that hangs
// off a cell needs a single foreign key that cascades; any other is joined on its primary key.
#include <fmt/ranges.h>

#include "harness/common/errors.hpp"
#include "harness/store/conflicts.hpp"
#include "harness/store/rows.hpp"
#include "harness/store/store.hpp"

namespace headbench::store {
namespace {

constexpr const char* choose_cells = R"sql(
CREATE TEMP TABLE incoming AS
  SELECT new.id, old.id AS replaces
  FROM source.cell new LEFT JOIN main.cell old USING (label, dataset, head, seed, data_seed)
  WHERE old.id IS NULL OR (old.status != 'ok' AND (new.status = 'ok' OR new.finished > old.finished))
)sql";

constexpr const char* join_nights = R"sql(
UPDATE main.night AS old SET started = min(old.started, new.started), trial = max(old.trial, new.trial),
    metrics = coalesce(old.metrics, new.metrics), min_effect = coalesce(old.min_effect, new.min_effect)
  FROM source.night new WHERE old.label = new.label
)sql";

const std::string finished_cells = ".cell WHERE label = ? AND status = 'ok'";

void refuse_conflicts(const Database& database, const std::string& label,
                      const std::string& source) {
  const auto refuse = [&](const Clash& clash) {
    throw InputError("in {}, {}; run it again with the same inputs, or under another label", source,
                     clash.describe());
  };
  const std::vector<CellInputs> ours = read_inputs(database, "main" + finished_cells, label);
  const std::vector<CellInputs> finished = read_inputs(database, "source" + finished_cells, label);
  const std::vector<CellInputs> all = read_inputs(database, "source.cell WHERE label = ?", label);
  for (const Clash& clash : clashes(finished, ours)) refuse(clash);
  if (const auto clash = task_conflict(all, ours)) refuse(*clash);
}

// A failure of another recipe says nothing of the head that has finished under its name.
void drop_stale_failures(const Database& database, const std::string& label) {
  const auto failed = read_inputs(database, "main.cell WHERE label = ? AND status != 'ok'", label);
  if (failed.empty()) return;
  const std::vector<CellInputs> finished = read_inputs(database, "main" + finished_cells, label);
  for (const Clash& clash : clashes(failed, finished)) delete_cell(database, clash.stored.key);
}

void copy_free_tables(const Database& database) {
  const Words tables = database.texts(
      "SELECT name FROM main.sqlite_schema t WHERE type = 'table' AND name != 'cell' AND name NOT "
      "LIKE 'sqlite%' AND NOT EXISTS (SELECT 1 FROM pragma_foreign_key_list(t.name, 'main'))");
  for (const std::string& table : tables) {
    database.execute(
        fmt::format(R"(INSERT OR IGNORE INTO main."{0}" SELECT * FROM source."{0}")", table));
  }
}

// Copies the rows that meet `condition`, then those that hang off them. `offsets` moves ids past
// the ones in use.
void copy_rows(const Database& database, const std::string& table, const std::string& condition,
               std::map<std::string, int64_t> offsets) {
  std::vector<std::string> values;
  for (const std::string& column :
       database.texts("SELECT name FROM pragma_table_info(?, 'main')", table)) {
    if (column == "id") {
      offsets["id"] = database.integer(fmt::format(R"(SELECT max(id) FROM main."{}")", table));
    }
    values.push_back(offsets.contains(column) ? fmt::format(R"("{}" + {})", column, offsets[column])
                                              : fmt::format(R"("{}")", column));
  }
  const std::string rows = fmt::format(R"(FROM source."{}" WHERE {})", table, condition);
  database.execute(
      fmt::format(R"(INSERT INTO main."{}" SELECT {} {})", table, fmt::join(values, ", "), rows));

  Statement children = database.query(
      R"(SELECT t.name, k."from" FROM main.sqlite_schema t, pragma_foreign_key_list(t.name, 'main') k
         WHERE t.type = 'table' AND k."table" = ?)",
      table);
  for (std::string child, key; children.next(child, key);) {
    copy_rows(database, child, fmt::format(R"("{}" IN (SELECT id {}))", key, rows),
              {{key, offsets["id"]}});
  }
}

}  // namespace

size_t Store::merge(const Store& source) {
  if (std::filesystem::equivalent(database_.path(), source.database_.path())) return 0;
  database_.run("ATTACH ? AS source", source.database_.path());
  // Locks this file alone for writing, with a write that changes nothing: the source may be in use.
  Transaction transaction(database_, Transaction::Mode::read);
  database_.execute("DELETE FROM main.night WHERE false");
  const Words shared =
      database_.texts("SELECT label FROM source.night INTERSECT SELECT label FROM main.night");
  for (const std::string& label : shared)
    refuse_conflicts(database_, label, source.database_.path());
  database_.execute(choose_cells);
  database_.execute(join_nights);
  copy_free_tables(database_);
  database_.execute("DELETE FROM main.cell WHERE id IN (SELECT replaces FROM incoming)");
  copy_rows(database_, "cell", "id IN (SELECT id FROM incoming)", {});
  const int64_t copied = database_.integer("SELECT count(*) FROM incoming");
  database_.execute("DROP TABLE incoming");
  for (const std::string& label : shared) drop_stale_failures(database_, label);
  transaction.commit();
  database_.execute("DETACH source");
  return static_cast<size_t>(copied);
}

}  // namespace headbench::store
