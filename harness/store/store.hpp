#pragma once

#include <optional>

#include "harness/store/cell.hpp"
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

  // Without their scores.
  std::vector<Cell> cells_under(const std::string& label) const;

  // Newest first.
  std::vector<std::string> labels() const;

  // For each dataset, among the cells under `label` or else among all.
  std::vector<Standing> standings(const std::optional<std::string>& label) const;

 private:
  explicit Store(Database database) : database_(std::move(database)) {}

  Database database_;
};

}  // namespace headbench::store
