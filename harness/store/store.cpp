// The part of Store that deals in cells.
#include "harness/store/store.hpp"

#include "harness/common/errors.hpp"
#include "harness/common/hash.hpp"
#include "harness/store/conflicts.hpp"
#include "harness/store/fields.hpp"
#include "harness/store/rows.hpp"

namespace headbench::store {

bool Store::write(const Cell& cell, const Examples& examples,
                  std::span<const CellInputs> replaceable) {
  const auto& [label, dataset, head, seed, data_seed] = cell.key;
  const std::span<const CellInputs> incoming(static_cast<const CellInputs*>(&cell), 1);
  const std::string fingerprint = fingerprint_of(cell.task);
  const auto may_go = [&](const CellInputs& old) {
    return std::ranges::count(replaceable, old) > 0;
  };
  const auto refusal = [](const Clash& clash) {
    return InputError("another run got there first: {}; choose another --label", clash.describe());
  };
  Transaction transaction(database_, Transaction::Mode::write);

  // The first cell of a task finds those of other tasks, which only --replace leaves behind.
  CellReader other_tasks(
      database_,
      "cell WHERE (label, dataset, status) = (?1, ?2, 'ok') AND NOT EXISTS (SELECT 1 FROM cell "
      "WHERE (label, dataset, status, +fingerprint) = (?1, ?2, 'ok', ?3))",
      Words{});
  std::vector<CellInputs> staying;
  for (const CellInputs& old : other_tasks.read(label, dataset, fingerprint)) {
    if (!may_go(old)) staying.push_back(old);
  }
  if (const auto clash = task_conflict(staying, incoming)) throw refusal(*clash);

  CellReader rivals(database_,
                    "cell WHERE (label, head) = (?, ?) AND (recipe != ? OR dataset = ? AND "
                    "(fingerprint != ? OR seed = ?))",
                    Words{});
  for (const Cell& old :
       rivals.read(label, head, json_text(fields_of(cell.recipe)), dataset, fingerprint, seed)) {
    const std::vector<Clash> clash = clashes({static_cast<const CellInputs*>(&old), 1}, incoming);
    if (clash.empty() && old.key != cell.key) continue;
    if (!old.failure()) {
      if (clash.empty() ? !may_go(old) : cell.failure() != nullptr) return false;
      if (!may_go(old)) throw refusal(clash[0]);
    }
    delete_cell(database_, old.key);
  }
  insert_cell(database_, cell, examples);

  transaction.commit();
  return true;
}

std::vector<CellInputs> Store::finished_under(const std::string& label) const {
  return read_inputs(database_, "cell WHERE label = ? AND status = 'ok'", label);
}

Examples Store::examples(const CellKey& key) const { return read_examples(database_, key); }

std::vector<std::pair<CellKey, Origin>> Store::origins() const {
  Statement rows = database_.query(
      "SELECT dataset, head, environment, max(finished) FROM cell GROUP BY dataset, head, "
      "coalesce(json_extract(environment, '$.files'), environment) ORDER BY 4");
  std::vector<std::pair<CellKey, Origin>> all;
  std::map<std::string, Origin> known;
  CellKey key;
  for (std::string text; rows.next(key.dataset, key.head, text);) {
    const auto [origin, is_new] = known.try_emplace(text);
    if (is_new) {
      read_fields(nlohmann::json::parse(text).get<Fields>(), origin->second);
      InputFiles files;
      for (const auto& file : origin->second.files) files.insert(folder_ / file);
      origin->second.files = resolved(files);
    }
    all.emplace_back(key, origin->second);
  }
  return all;
}

std::map<std::string, TaskId> Store::latest_tasks() const {
  Statement rows = database_.query(
      "SELECT dataset, task, max(finished) FROM cell WHERE task != '{}' GROUP BY dataset");
  std::map<std::string, TaskId> tasks;
  for (std::string dataset, text; rows.next(dataset, text);) {
    std::optional<TaskId> task;
    read_fields(nlohmann::json::parse(text).get<Fields>(), task);
    tasks[dataset] = *task;
  }
  return tasks;
}

std::string Store::keep_suite(const std::string& text) {
  std::string hash = hex(hash_of(text));
  database_.run("INSERT OR IGNORE INTO suite VALUES (?, ?)", hash, text);
  return hash;
}

std::string Store::suite(const std::string& hash) const {
  const Words found = database_.texts("SELECT text FROM suite WHERE hash = ?", hash);
  return found.empty() ? "" : found[0];
}

InputFiles Store::to_record(const InputFiles& files) const {
  InputFiles paths = resolved(files);
  for (const std::filesystem::path& file : InputFiles(paths)) {
    const std::filesystem::path relative = file.lexically_relative(folder_);
    if (*relative.begin() != "..") paths.insert(relative);
  }
  return paths;
}

Words Store::labels() const {
  return database_.texts("SELECT label FROM cell GROUP BY label ORDER BY max(id) DESC");
}

Words Store::heads() const {
  return database_.texts("SELECT DISTINCT head FROM cell ORDER BY head");
}

Words Store::heads_by_age() const {
  return database_.texts(
      "SELECT head FROM cell JOIN (SELECT label, min(id) AS start FROM cell GROUP BY label) "
      "USING (label) WHERE head != ? GROUP BY head ORDER BY min(start), head",
      truth_head);
}

Words Store::datasets_of(const std::string& head) const {
  return database_.texts("SELECT DISTINCT dataset FROM cell WHERE head = ? ORDER BY 1", head);
}

}  // namespace headbench::store
