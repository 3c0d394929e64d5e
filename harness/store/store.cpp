// The part of Store that deals in cells.
#include "harness/store/store.hpp"

#include "harness/common/errors.hpp"
#include "harness/store/conflicts.hpp"
#include "harness/store/fields.hpp"
#include "harness/store/rows.hpp"

namespace headbench::store {

void Store::write(const Cell& cell, const Examples& examples,
                  std::span<const CellInputs> replaceable) {
  const auto& [label, dataset, head, seed] = cell.key;
  Transaction transaction(database_, Transaction::Mode::write);
  const bool is_accepted =
      database_.integer("SELECT count(*) FROM cell WHERE accepted AND (label, head) = (?, ?)",
                        label, head) > 0;
  CellReader rivals(database_,
                    "cell WHERE (label, head) = (?, ?) AND (recipe != ? OR dataset = ? AND "
                    "(fingerprint != ? OR seed = ?))",
                    Words{});
  for (const Cell& old : rivals.read(label, head, json_text(fields_of(cell.recipe)), dataset,
                                     fingerprint_of(cell.task), seed)) {
    if (old.key != cell.key && !clash(old, cell)) continue;
    const CellInputs& inputs = old;
    if (!old.failure() && std::ranges::count(replaceable, inputs) == 0) {
      if (!clash(old, cell)) return;  // another run has finished it
      throw InputError("another run got there first: {}; choose another --label",
                       find_conflict({&inputs, 1}, std::array<CellInputs, 1>{cell}));
    }
    database_.run("DELETE FROM cell WHERE (label, dataset, head, seed) = (?, ?, ?, ?)", label,
                  old.key.dataset, head, old.key.seed);
  }
  insert_cell(database_, cell, examples);
  if (is_accepted) accept(label, head);
  transaction.commit();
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
  return read_finished(database_, "cell", label);
}

Examples Store::examples(const CellKey& key) const { return read_examples(database_, key); }

std::map<std::string, InputFiles> Store::files_by_name() const {
  Statement rows = database_.query(
      "SELECT DISTINCT dataset, head, json_extract(environment, '$.files') FROM cell");
  std::map<std::string, InputFiles> files;
  for (std::string dataset, head, paths; rows.next(dataset, head, paths);) {
    Origin origin;
    read_fields({{"files", paths}}, origin);
    for (const std::string& name : {dataset, head})
      files[name].insert(origin.files.begin(), origin.files.end());
  }
  return files;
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
