// Each head across two or more datasets.
#pragma once

#include "harness/analysis/leaderboard.hpp"

namespace headbench::analysis {

// One head on each leaderboard. Where only a sweep's best variant is kept, that may be another one
// on each, and the record is the sweep's.
struct Record {
  std::string name;
  std::vector<const Placing*> entries;  // null where it was not run

  const Placing& any() const { return **std::ranges::find_if(entries, std::identity()); }
};

// By name, with the truth's among them.
std::vector<Record> records_of(std::span<const Leaderboard> leaderboards);

// With its 95% interval over datasets.
struct Interval {
  double value = NAN, low = NAN, high = NAN;
};

// For each leaderboard, what it is judged on; nothing leaves it out.
using Measures = std::vector<std::optional<Measure>>;

Measures ranking_measures(std::span<const Leaderboard> leaderboards);

// Of each record, by its scores alone. Those that are equal share their places, and those that
// failed, are unranked or diverge share the last. The truth takes no part, and gets NaN; so does
// one that was not run everywhere, or gives no such score.
std::vector<double> mean_ranks(std::span<const Record> records,
                               std::span<const Leaderboard> leaderboards, const Measures& measures);

// The losses behind these measures, such as crps for excess_crps, where the baseline has a sound
// and positive one.
Measures losses_of_baseline(const Record& baseline, Measures measures);

// The share of those that is saved, as a geometric mean. None unless the head is sound on them all.
Interval skill(const Record& own, const Record& baseline, const Measures& losses);

struct Summary {
  std::string head;
  size_t ranked_on = 0;
  Interval win_rate;
  Interval skill;  // against climatology
};

// The highest win rate first.
std::vector<Summary> summarise(const std::vector<Leaderboard>& leaderboards);

// Who leads over all of them and how clearly, in a sentence or two.
std::string headline(std::span<const Leaderboard> leaderboards);

}  // namespace headbench::analysis
