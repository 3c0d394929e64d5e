// One dataset's heads in order of merit.
#pragma once

#include "harness/store/store.hpp"
#include "reports/entry.hpp"

namespace headbench::reports {

// Which of a sweep's variants to keep.
enum class Selection { all, best_on_validation };

struct Leaderboard {
  explicit Leaderboard(store::Standing standing, Selection selection = Selection::all);

  std::string dataset;
  std::string title;  // the dataset, and its label where several labels are shown
  store::Properties task;
  std::string ranking_metric;
  std::vector<Entry> entries;  // the truth, the ranked heads, then the rest
  std::vector<store::Cell> outdated;
  std::map<std::string, size_t> variants_tried;  // by sweep, where only the best is kept

  const Entry* find(const std::string& head) const;

  // Null on real data, and if the simulator failed.
  const Entry* truth() const;

  // Of all entries, in the registry's order.
  std::vector<std::string> metric_names() const;
};

}  // namespace headbench::reports
