// The part of Store that deals in cells.
#include "harness/store/store.hpp"

#include "harness/common/errors.hpp"
#include "harness/store/conflicts.hpp"
#include "harness/store/fields.hpp"
#include "harness/store/rows.hpp"

namespace headbench::store {

bool Store::write(const Cell& cell, const Examples& examples,
                  std::span<const CellInputs> replaceable) {
  const auto& [label, dataset, head, seed] = cell.key;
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
  for (const CellInputs& old : other_tasks.read(label, dataset, fingerprint)) {
    if (const auto clash = task_conflict({&old, 1}, incoming); clash && !may_go(old))
      throw refusal(*clash);
  }

  const bool is_accepted =
      database_.integer("SELECT count(*) FROM cell WHERE accepted AND (label, head) = (?, ?)",
                        label, head) > 0;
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
  if (is_accepted) accept(label, head);
  transaction.commit();
  return true;
}

std::vector<Standing> Store::standings(const std::optional<std::string>& label) const {
  const Transaction snapshot(database_, Transaction::Mode::read);
  // Each head's newest cell on each task, the newest first. Beside max(), SQLite takes the other
  // columns from the row that has it.
  Statement rows = database_.query(
      "SELECT dataset, head, fingerprint, label, max(finished) AS newest FROM cell "
      "WHERE ?1 OR label = ?2 GROUP BY dataset, head, fingerprint "
      "ORDER BY dataset, newest DESC, id DESC",
      !label, label.value_or(""));
  const std::string same_run =
      "cell WHERE (dataset, head, +fingerprint, label) = (?, ?, ?, ?) ORDER BY +finished DESC";
  CellReader with_scores(database_, same_run), without_scores(database_, same_run, Words{});
  std::vector<Standing> standings;
  std::string dataset, head, fingerprint, run, latest_task;
  std::set<std::string> seen_heads;
  while (rows.next(dataset, head, fingerprint, run)) {
    if (standings.empty() || standings.back().cells[0].key.dataset != dataset) {
      standings.emplace_back();
      latest_task = fingerprint;
      seen_heads.clear();
    }
    auto& [cells, left_out] = standings.back();
    const bool is_new = seen_heads.insert(head).second;
    if (fingerprint != latest_task) {
      if (is_new) left_out.push_back(without_scores.read(dataset, head, fingerprint, run).front());
      continue;
    }
    std::erase_if(left_out, [&](const CellInputs& cell) { return cell.key.head == head; });
    std::vector<Cell> seeds = with_scores.read(dataset, head, fingerprint, run);
    // Nothing in format 1 keeps a file from holding two recipes under a name.
    const auto is_stale = [newest = seeds[0].recipe](const Cell& cell) {
      return !cell.recipe.is_same_head(newest);
    };
    if (const auto stale = std::ranges::find_if(seeds, is_stale); stale != seeds.end())
      left_out.push_back(*stale);
    std::erase_if(seeds, is_stale);
    std::ranges::sort(seeds, {}, &Cell::key);
    std::ranges::move(seeds, std::back_inserter(cells));
  }
  return standings;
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
