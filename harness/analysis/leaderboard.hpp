// One dataset's heads in order of merit, and what that says in words.
#pragma once

#include "harness/analysis/comparison.hpp"
#include "harness/analysis/diagnosis.hpp"
#include "harness/store/store.hpp"

namespace headbench::analysis {

struct Placing : Entry {
  size_t rank = 0;       // from 1; 0 for the truth, and for a head that failed or is unranked
  size_t group = 0;      // from 1; no head in one is clearly better than another
  size_t beaten_by = 0;  // this many heads, from the first on
  std::vector<Finding> findings;  // those of the head as a whole come first
  bool is_like_truth = false;
  std::string doubt;      // on a simulator, why it has neither a finding nor the star
  bool is_older = false;  // from another run than the leaderboard's latest
};

// Each head is tested against no more of those above it that are not yet known to beat it.
inline constexpr size_t most_rivals = 24;

inline constexpr const char* flattery_note =
    "The best of a sweep on these scores is flattered; use report --select validation.";

// Which of a sweep's variants to keep.
enum class Selection { all, best_on_validation };

struct Leaderboard {
  explicit Leaderboard(store::Standing standing, Selection selection = Selection::all);

  std::string dataset;
  std::string title;           // the dataset, and its label where several labels are shown
  std::optional<TaskId> task;  // at the first data seed
  size_t data_seeds = 1;
  std::string ranking_metric;
  double level;                  // that any verdict on two of its heads needs
  std::vector<Placing> entries;  // the truth, the ranked heads, then the rest
  std::vector<CellInputs> left_out;
  std::map<std::string, size_t> variants_tried;  // by sweep, where only the best is kept

  const Placing* find(const std::string& head) const;
  // The head of this name, or the sweep's best variant on validation.
  const Placing* find_or_choose(const std::string& name) const;
  // Null on real data, and if the simulator failed.
  const Placing* truth() const;
  // Whether it is one of several variants of a sweep that are all shown.
  bool is_unselected(const Entry& entry) const {
    return !entry.cells[0].sweep.empty() && !variants_tried.contains(entry.cells[0].sweep);
  }
  // Of all entries, in the registry's order.
  std::vector<std::string> metric_names() const;
  Goal goal(const std::string& metric) const;
  const Cell& newest_cell() const;

  // As analysis::compare, but ranked heads keep one order: a head that scores worse than one that
  // is beaten is beaten too. Such a verdict has no p-value.
  Comparison compare(const Placing& first, const Placing& second, const Measure& measure) const;

  // The first group of these rivals on any measure, without those that diverge. None where the
  // data gives no errors.
  std::vector<const Placing*> best_of(std::vector<const Placing*> rivals,
                                      const Measure& measure) const;

 private:
  using Heads = std::vector<const Placing*>;

  // Those that can be best, in order of merit.
  Heads in_order(const Heads& heads, const Measure& measure) const;
  // How many heads from the first on beat the one at `place`, given that `known` beat the one
  // before.
  size_t count_beaters(const Heads& order, size_t place, size_t known,
                       const Measure& measure) const;
  void rank_entries();
  void diagnose_entries();
  std::string against_baseline(const Placing& entry) const;
};

// What most needs saying about a head, to follow its name; or nothing.
std::string verdict(const Placing& entry);

// All that there is to say about it, each to follow its name.
Words findings(const Placing& entry);

// Whether it failed, is unranked or diverges.
bool is_in_trouble(const Placing& entry);

// What bears on the leaderboard as a whole: sweeps, caveats, and older or other runs.
Words remarks(const Leaderboard& leaderboard);

// Each head's verdict, and the remarks.
Words notes(const Leaderboard& leaderboard);

// What limits the scores of these entries, which are the leaderboard's.
Words caveats(const std::vector<const Entry*>& entries, const Leaderboard& leaderboard);

const Cell& newest_cell(std::span<const Leaderboard* const> leaderboards);

// If all of its scores are older than the run of the `latest` cell, a sentence that says so.
std::string age_note(const Leaderboard& leaderboard, const Cell& latest);

// Who leads, as a sentence.
std::string headline(const Leaderboard& leaderboard);

// What the errors of these entries cover, as a sentence.
std::string seeds_note(const std::vector<const Entry*>& entries);

}  // namespace headbench::analysis
