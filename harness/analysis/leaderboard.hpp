// One dataset's heads in order of merit, and what that says in words.
#pragma once

#include "harness/analysis/comparison.hpp"
#include "harness/store/store.hpp"

namespace headbench::analysis {

struct Placing : Entry {
  size_t rank = 0;   // from 1; 0 for the truth, and for a head that failed or is unranked
  size_t group = 0;  // from 1; shared by the heads that cannot be told from the first of them
  std::vector<Finding> findings;
  bool is_like_truth = false;
};

// Which of a sweep's variants to keep.
enum class Selection { all, best_on_validation };

struct Leaderboard {
  explicit Leaderboard(store::Standing standing, Selection selection = Selection::all);

  std::string dataset;
  std::string title;  // the dataset, and its label where several labels are shown
  std::optional<TaskId> task;
  std::string ranking_metric;
  std::vector<Placing> entries;  // the truth, the ranked heads, then the rest
  std::vector<CellInputs> left_out;
  std::map<std::string, size_t> variants_tried;  // by sweep, where only the best is kept

  const Placing* find(const std::string& head) const;
  // Null on real data, and if the simulator failed.
  const Placing* truth() const;
  // Of all entries, in the registry's order.
  std::vector<std::string> metric_names() const;
  Goal goal(const std::string& metric) const;

  // The best of the ranked rivals, and those that cannot be told from it.
  std::vector<const Placing*> best_of(std::vector<const Placing*> rivals,
                                      const Measure& measure) const;
};

// What most needs saying about a head, to follow its name; or nothing.
std::string verdict(const Placing& entry);

// Each head's verdict, and any caveats.
Words notes(const Leaderboard& leaderboard);

// Who leads, as a sentence.
std::string headline(const Leaderboard& leaderboard);

// What the errors of these entries cover, as a sentence.
std::string seeds_note(const std::vector<const Entry*>& entries);

}  // namespace headbench::analysis
