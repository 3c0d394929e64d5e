// Tables are found from the schema, so a new one is merged without a change here. One that hangs
// off a cell needs a single foreign key that cascades; any other is joined on its primary key.
#include "harness/store/merge.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "harness/common/errors.hpp"
#include "harness/store/cell.hpp"
#include "harness/store/schema.hpp"

namespace headbench::store {
namespace {

constexpr const char* choose_cells = R"sql(
CREATE TEMP TABLE incoming AS
  SELECT new.id, old.id AS replaces
  FROM source.cell new LEFT JOIN main.cell old USING (label, dataset, head, seed)
  WHERE old.id IS NULL OR (old.status != 'ok' AND (new.status = 'ok' OR new.finished > old.finished))
)sql";

constexpr const char* find_conflict = R"sql(
SELECT label, dataset, new.head, iif(old.task = new.task, old.recipe, old.task),
       iif(old.task = new.task, new.recipe, new.task)
FROM source.cell new JOIN main.cell old USING (label, dataset)
WHERE old.status = 'ok' AND new.status = 'ok'
  AND (new.id IN (SELECT id FROM incoming) OR (old.head, old.seed) = (new.head, new.seed))
  AND (old.fingerprint != new.fingerprint OR (old.head = new.head AND old.recipe != new.recipe))
)sql";

constexpr const char* join_marks = R"sql(
UPDATE main.night AS old SET started = new.started FROM source.night new
  WHERE old.label = new.label AND new.started < old.started;
UPDATE main.cell SET accepted = 1 WHERE (label, dataset, head, seed) IN
  (SELECT label, dataset, head, seed FROM source.cell WHERE accepted)
)sql";

void refuse_conflicts(const Database& database, const std::filesystem::path& source) {
  std::string label, dataset, head, ours, theirs;
  if (!database.prepare(find_conflict).next(label, dataset, head, ours, theirs)) return;
  throw InputError(
      "{} holds {} on {} under the label '{}' with other inputs: {}; run it again with the same "
      "inputs, or under another label",
      source.string(), head, dataset, label,
      differences(nlohmann::json::parse(theirs), nlohmann::json::parse(ours)));
}

void copy_free_tables(const Database& database) {
  Statement tables = database.prepare(
      "SELECT name FROM main.sqlite_schema t WHERE type = 'table' AND name != 'cell' AND name NOT "
      "LIKE 'sqlite%' AND NOT EXISTS (SELECT 1 FROM pragma_foreign_key_list(t.name, 'main'))");
  for (std::string table; tables.next(table);) {
    database.execute(
        fmt::format(R"(INSERT OR IGNORE INTO main."{0}" SELECT * FROM source."{0}")", table));
  }
}

// Copies the rows that meet `condition`, then those that hang off them. `offsets` moves ids past
// the ones in use.
void copy_rows(const Database& database, const std::string& table, const std::string& condition,
               std::map<std::string, int64_t> offsets) {
  std::vector<std::string> values;
  Statement columns = database.prepare("SELECT name FROM pragma_table_info(?, 'main')");
  columns.with(table);
  for (std::string column; columns.next(column);) {
    if (column == "id") {
      offsets["id"] = database.integer(fmt::format(R"(SELECT max(id) FROM main."{}")", table));
    }
    values.push_back(offsets.contains(column) ? fmt::format(R"("{}" + {})", column, offsets[column])
                                              : fmt::format(R"("{}")", column));
  }
  const std::string rows = fmt::format(R"(FROM source."{}" WHERE {})", table, condition);
  database.execute(
      fmt::format(R"(INSERT INTO main."{}" SELECT {} {})", table, fmt::join(values, ", "), rows));

  Statement children = database.prepare(
      R"(SELECT t.name, k."from" FROM main.sqlite_schema t, pragma_foreign_key_list(t.name, 'main') k
         WHERE t.type = 'table' AND k."table" = ?)");
  children.with(table);
  for (std::string child, key; children.next(child, key);) {
    copy_rows(database, child, fmt::format(R"("{}" IN (SELECT id {}))", key, rows),
              {{key, offsets["id"]}});
  }
}

}  // namespace

size_t merge(const std::filesystem::path& target, const std::filesystem::path& source) {
  open_results(source, false);
  const Database database = open_results(target, true);
  if (std::filesystem::equivalent(target, source)) return 0;
  database.prepare("ATTACH ? AS source").with(std::filesystem::absolute(source).string()).next();
  Transaction transaction(database, Transaction::Mode::write);
  database.execute(choose_cells);
  refuse_conflicts(database, source);
  copy_free_tables(database);
  database.execute("DELETE FROM main.cell WHERE id IN (SELECT replaces FROM incoming)");
  copy_rows(database, "cell", "id IN (SELECT id FROM incoming)", {});
  database.execute(join_marks);
  const int64_t copied = database.integer("SELECT count(*) FROM incoming");
  transaction.commit();
  return static_cast<size_t>(copied);
}

}  // namespace headbench::store
