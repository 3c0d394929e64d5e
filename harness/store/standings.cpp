// The part of Store that chooses the cells for a report.
#include <tuple>

#include "harness/store/rows.hpp"
#include "harness/store/store.hpp"

namespace headbench::store {
namespace {

// A head's newest run on one task.
struct Latest {
  std::string head, fingerprint, label;
  uint64_t data_seed = 0;
};

// By dataset, the newest first.
std::map<std::string, std::vector<Latest>> latest_runs(const Database& database,
                                                       const std::optional<std::string>& label,
                                                       const Words& excluded) {
  // Beside max(), SQLite takes the other columns from the row that has it.
  Statement rows = database.query(
      "SELECT dataset, head, fingerprint, label, data_seed, max(finished) AS newest FROM cell "
      "WHERE ?1 OR label = ?2 GROUP BY dataset, head, fingerprint, data_seed "
      "ORDER BY newest DESC, id DESC",
      !label, label.value_or(""));
  std::map<std::string, std::vector<Latest>> runs;
  std::string dataset;
  for (Latest run; rows.next(dataset, run.head, run.fingerprint, run.label, run.data_seed);)
    runs[dataset].push_back(run);
  if (excluded.empty()) return runs;
  for (auto& [name, own] : runs) {
    std::erase_if(own,
                  [&](const Latest& run) { return std::ranges::count(excluded, run.head) > 0; });
    // A task that only they ran on must not stay the latest by its truth.
    std::set<std::string> tasks;
    for (const Latest& run : own) {
      if (run.head != truth_head) tasks.insert(run.fingerprint);
    }
    std::erase_if(own, [&](const Latest& run) { return !tasks.contains(run.fingerprint); });
    std::ranges::stable_partition(own, [](const Latest& run) { return run.head != truth_head; });
  }
  std::erase_if(runs, [](const auto& entry) { return entry.second.empty(); });
  return runs;
}

class StandingReader {
 public:
  explicit StandingReader(const Database& database)
      : with_scores_(database, of_run), without_scores_(database, of_run, Words{}) {}

  Standing read(const std::string& dataset, const std::vector<Latest>& runs) {
    const auto read_run = [&](CellReader& reader, const Latest& run) {
      return reader.read(dataset, run.head, run.fingerprint, run.label, run.data_seed);
    };
    const auto newest_cell = [&](const Latest& run) { return read_run(without_scores_, run)[0]; };
    const std::optional<TaskId> task = newest_cell(runs[0]).task;
    const auto pools = [&](const CellInputs& cell) {
      return !task || !cell.task || task->pools_with(*cell.task);
    };
    std::map<uint64_t, std::string> fingerprints;  // of the latest label's tasks, by data seed
    for (const Latest& run : runs) {
      if (run.label == runs[0].label && !fingerprints.contains(run.data_seed) &&
          pools(newest_cell(run)))
        fingerprints[run.data_seed] = run.fingerprint;
    }

    std::map<std::string, Recipe> recipes;  // each head's newest on those tasks
    std::map<std::string, CellInputs> left_out;
    std::vector<const Latest*> elsewhere;
    Standing standing;
    for (const Latest& run : runs) {
      const auto wanted = fingerprints.find(run.data_seed);
      if (wanted == fingerprints.end() || wanted->second != run.fingerprint) {
        elsewhere.push_back(&run);
        continue;
      }
      for (Cell& cell : read_run(with_scores_, run)) {
        if (cell.recipe.is_same_head(recipes.try_emplace(run.head, cell.recipe).first->second)) {
          standing.cells.push_back(std::move(cell));
        } else {
          left_out.try_emplace(run.head, cell);
        }
      }
    }
    for (const Latest* run : elsewhere) {
      const bool is_shown = recipes.contains(run->head);
      if (left_out.contains(run->head) || (is_shown && fingerprints.contains(run->data_seed)))
        continue;
      if (const Cell cell = newest_cell(*run); !is_shown || pools(cell))
        left_out.emplace(run->head, cell);
    }
    std::ranges::sort(standing.cells, {}, [](const Cell& cell) {
      return std::tie(cell.key.head, cell.key.data_seed, cell.key.seed);
    });
    for (const auto& [head, cell] : left_out) standing.left_out.push_back(cell);

    return standing;
  }

 private:
  static constexpr const char* of_run =
      "cell WHERE (dataset, head, +fingerprint, label, data_seed) = (?, ?, ?, ?, ?) "
      "ORDER BY +finished DESC";

  CellReader with_scores_, without_scores_;
};

}  // namespace

std::vector<Standing> Store::standings(const std::optional<std::string>& label,
                                       const Words& excluded) const {
  const Transaction snapshot(database_, Transaction::Mode::read);
  StandingReader reader(database_);
  std::vector<Standing> standings;
  for (const auto& [dataset, runs] : latest_runs(database_, label, excluded))
    standings.push_back(reader.read(dataset, runs));
  return standings;
}

}  // namespace headbench::store
