#pragma once

#include <optional>

#include "harness/store/night.hpp"
#include "harness/store/sqlite.hpp"

namespace headbench::store {

// What a report on one dataset stands on.
struct Standing {
  std::vector<Cell> cells;     // each head's latest, on the dataset's latest task
  std::vector<Cell> outdated;  // one for each head that has only been run on other tasks
};

// A results file. Several processes may write to it at once, but only one thread of each.
class Store {
 public:
  static Store open(const std::filesystem::path& path);
  static Store open_or_create(const std::filesystem::path& path);

  // In one transaction, in place of any cell with the same label, dataset, head and seed.
  void write(const Cell& cell);

  // None for a cell that failed.
  Examples examples(const Cell& cell) const;

  // Without their scores.
  std::vector<Cell> cells_under(const std::string& label) const;

  // All but the truth, in the order of their first label and then of their names.
  std::vector<std::string> heads_by_age() const;

  // Newest first.
  std::vector<std::string> labels() const;

  // For each dataset, among the cells under `label` or else among all.
  std::vector<Standing> standings(const std::optional<std::string>& label) const;

  // Records what a run is about to compute, so that what it leaves undone can be told.
  void begin_night(const std::string& label, const GateSettings& gate,
                   const std::vector<CellKey>& planned);
  std::vector<CellKey> missing(const std::string& label) const;

  // In the order in which they began.
  std::vector<Night> nights() const;

  // In the order of `labels`, without the nights that did not run the pair.
  std::vector<PairNight> pair_nights(const std::string& dataset, const std::string& head,
                                     const std::vector<std::string>& labels,
                                     const std::vector<std::string>& metrics) const;
  std::vector<std::string> heads() const;
  std::vector<std::string> datasets_of(const std::string& head) const;

  // Makes this night the head's baseline.
  void accept(const std::string& label, const std::string& head);
  std::vector<std::string> accepted_labels(const std::string& dataset,
                                           const std::string& head) const;

 private:
  explicit Store(Database database) : database_(std::move(database)) {}

  Database database_;
};

}  // namespace headbench::store
