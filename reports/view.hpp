// Which scores a report shows, and how they are laid out.
#pragma once

#include "reports/leaderboard.hpp"

namespace headbench::reports {

struct View {
  // None for the headline ones; "all" for every one; NAME@SLICE@STEP for a slice or step of its
  // own.
  std::vector<std::string> metrics = {};
  std::string slice = "all";
  size_t step = 0;
  bool details = false;                   // each head's parameters, updates and encoder
  std::vector<std::string> options = {};  // of heads, a column each
  std::string group_by = {};              // one of the options
};

// What one column holds.
struct Measure {
  std::string name;  // as it was asked for
  std::string metric, slice;
  size_t step;

  statistics::Estimate of(const Entry& entry) const { return entry.estimate(metric, slice, step); }
};

// Those that the leaderboard has.
std::vector<Measure> shown_measures(const Leaderboard& leaderboard, const View& view);

// Throws InputError if no leaderboard has a metric, slice, step or option that is asked for.
void check_view(const View& view, const std::vector<Leaderboard>& leaderboards);

// The head's resolved value of an option, or nothing.
std::string option_of(const Entry& entry, const std::string& option);

}  // namespace headbench::reports
