#pragma once

#include "harness/common/output_file.hpp"
#include "harness/common/text.hpp"
#include "harness/model/cell.hpp"
#include "harness/model/examples.hpp"
#include "harness/model/night.hpp"
#include "harness/store/results_file.hpp"

namespace headbench::store {

// What a report on one dataset stands on.
struct Standing {
  std::vector<Cell> cells;           // each head's latest, on the tasks of the dataset's latest run
  std::vector<CellInputs> left_out;  // one for each head whose cells, or some, had other inputs
};

// That a night has cells of a head on a task.
struct Holding {
  std::string label, dataset, head, fingerprint;
};

// Cells by their names. An empty list lets all through.
struct Choice {
  Words labels, datasets, heads;
};

// Of one pair under one label.
struct Tally {
  std::string label, dataset, head;
  size_t cells = 0;
};

struct LabelSummary {
  std::string label, started;
  bool is_trial = false;
  size_t datasets = 0, heads = 0, cells = 0, failed = 0, missing = 0;
};

enum class NameKind { label, dataset, head };

// A results file. Several processes may use it at once, but only one thread of each.
class Store {
 public:
  explicit Store(const std::filesystem::path& path, Access access = Access::read)
      : database_(open_results(path, access)), folder_(behind_links(path).parent_path()) {}

  // In one transaction, in place of the failures that it retries or clashes with, and of such cells
  // among `replaceable`. Any other finished cell stays: if it clashes, this throws InputError.
  // Returns false if the cell is not stored, since it is finished already, or since it is a failure
  // that would displace another recipe's or task's scores.
  bool write(const Cell& cell, const Examples& examples = {},
             std::span<const CellInputs> replaceable = {});

  // Copies, in one transaction, the cells that this file lacks or holds as earlier failures, and
  // returns their count. Throws InputError if the two hold one label with different inputs.
  size_t merge(const Store& source);

  // For each dataset, among the cells under `label` or else among all, as if the `excluded` heads
  // had never run.
  std::vector<Standing> standings(const std::optional<std::string>& label,
                                  const Words& excluded = {}) const;
  std::vector<CellInputs> finished_under(const std::string& label) const;
  std::vector<CellKey> keys_under(const std::string& label) const;
  // None for a cell that failed.
  Examples examples(const CellKey& key) const;
  // Each pair's different origins, the newest last. Their files are those that are still there.
  std::vector<std::pair<CellKey, Origin>> origins() const;
  // Each dataset's latest task, by its name.
  std::map<std::string, TaskId> latest_tasks() const;

  // Returns the hash for a cell's origin.
  std::string keep_suite(const std::string& text);
  // Empty if the file does not hold it.
  std::string suite(const std::string& hash) const;

  // For a cell's origin. Files below this one's folder also get a path from there, as it may move.
  InputFiles to_record(const InputFiles& files) const;

  Words labels() const;  // newest first
  Words heads() const;
  Words heads_by_age() const;  // all but the truth, by their first label and then by name
  Words datasets_of(const std::string& head) const;

  // Records what a run is about to compute, so that what it leaves undone can be told. The night
  // keeps its gate unless given one, and its earlier plans for these pairs unless `afresh`.
  void begin_night(const std::string& label, const std::optional<GateSettings>& gate,
                   std::span<const CellInputs> planned, bool afresh = false);
  // Before a run whose label the user did not choose.
  void begin_trial(const std::string& label);
  std::vector<CellKey> missing(const std::string& label) const;
  std::vector<Night> nights() const;  // and trials, in the order in which they began
  std::vector<Holding> holdings() const;

  // A pair's cells on each of these nights that ran it, with the overall scores of these metrics.
  std::vector<std::vector<Cell>> pair_nights(const std::string& dataset, const std::string& head,
                                             const Words& labels, const Words& metrics) const;

  // Takes the head as it is on this night, even if it is absent, to be as intended.
  void accept(const std::string& label, const std::string& head);
  Words accepted_labels(const std::string& head) const;

  std::vector<LabelSummary> label_summaries() const;  // in the order in which they began
  // All that are in use, if only by a plan or a pin.
  Words names(NameKind kind) const;
  // The head of this name, or else the sweep's variants, or else, if `by_plugin`, the plugin's
  // heads. Throws InputError if there are none.
  Words heads_called(const std::string& name, bool by_plugin = false) const;

  // Each of these two is one transaction, and throws InputError for a name that is not in use.
  // `remove` also takes the truth's cells where no head's are left, and returns what goes or would
  // go.
  std::vector<Tally> remove(const Choice& choice, bool for_real);
  void rename(NameKind kind, const std::string& from, const std::string& to);

 private:
  Database database_;
  std::filesystem::path folder_;
};

}  // namespace headbench::store
