// What a report shows, and what it calls things.
#pragma once

#include "harness/analysis/leaderboard.hpp"
#include "reports/tables/names.hpp"

namespace headbench::reports {

using analysis::Entry;
using analysis::Leaderboard;
using analysis::Placing;
using statistics::Estimate;

enum class Order { rank, given, name };

struct View {
  // None for the headline ones; "all" for every one; NAME@SLICE@STEP for a slice or step of its
  // own. The costs fit_s and sample_s may be among them.
  Words metrics = {};
  std::string slice = all_contexts;
  size_t step = 0;
  bool details = false;       // each head's parameters, updates and encoder
  Words options = {};         // of heads, a column each
  std::string group_by = {};  // one of the options
  Order order = Order::rank;
  Words heads = {};  // as they were asked for
  bool shows_truth = true, shows_groups = true;
  Names names = {};
  std::map<std::string, double> scales = {};  // by metric; "" for all others
  std::string baseline = {};  // of the matrix's skill; without one it has mean ranks

  // Of rows, which are otherwise in order of merit. The truth comes first.
  bool puts_before(const Entry& one, const Entry& other) const;
};

// For a matrix that only leads to the leaderboards, where all metrics would be too many.
View for_overview(View view);

// Without the settings of these options. A sweep's best variant may go by the sweep's name.
Field shown_name(const Placing& entry, const Leaderboard& leaderboard, const View& view,
                 const Words& options = {});

// What one column holds.
struct NamedMeasure : Measure {
  std::string name;  // as it was asked for
  double scale = 1;
};

// Those that the leaderboard has.
std::vector<NamedMeasure> shown_measures(const Leaderboard& leaderboard, const View& view);
// Likewise, but by default only the one that ranks.
std::vector<NamedMeasure> main_measures(const Leaderboard& leaderboard, View view);

// Throws InputError if no leaderboard has a metric, slice, step or option that is asked for.
void check_view(const View& view, std::span<const Leaderboard> leaderboards);

}  // namespace headbench::reports
