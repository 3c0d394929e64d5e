// What analysis and the gate have decided, as tables.
#pragma once

#include "harness/analysis/head_to_head.hpp"
#include "harness/analysis/summary.hpp"
#include "harness/gate/check.hpp"
#include "harness/gate/history.hpp"
#include "reports/formats/table.hpp"

namespace headbench::reports {

using analysis::Entry;
using analysis::Leaderboard;
using analysis::Placing;
using statistics::Estimate;

// Which scores a report shows, and how they are laid out.
struct View {
  // None for the headline ones; "all" for every one; NAME@SLICE@STEP for a slice or step of its
  // own.
  std::vector<std::string> metrics = {};
  std::string slice = all_contexts;
  size_t step = 0;
  bool details = false;                   // each head's parameters, updates and encoder
  std::vector<std::string> options = {};  // of heads, a column each
  std::string group_by = {};              // one of the options
};

// What one column holds.
struct NamedMeasure : Measure {
  std::string name;  // as it was asked for
};

// Those that the leaderboard has.
std::vector<NamedMeasure> shown_measures(const Leaderboard& leaderboard, const View& view);

// Throws InputError if no leaderboard has a metric, slice, step or option that is asked for.
void check_view(const View& view, const std::vector<Leaderboard>& leaderboards);

// A table for each dataset and, for people, one across them if there are several. Throws
// InputError as check_view does.
std::vector<Table> leaderboard_tables(const std::vector<Leaderboard>& leaderboards,
                                      const View& view, bool for_people);

Table summary_table(const std::vector<analysis::Summary>& summaries, size_t datasets);
Table comparison_table(const analysis::HeadToHead& result);
Table check_table(const gate::Check& check);
Table history_table(const gate::History& history);

}  // namespace headbench::reports
