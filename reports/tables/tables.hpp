// What analysis and the gate have decided, as tables. Those for people have display names, and no
// column that is empty.
#pragma once

#include "harness/analysis/curve.hpp"
#include "harness/analysis/head_to_head.hpp"
#include "harness/analysis/summary.hpp"
#include "harness/gate/check.hpp"
#include "harness/gate/history.hpp"
#include "reports/tables/view.hpp"

namespace headbench::reports {

// Without notes on its heads, and without footnotes.
Table leaderboard_table(const Leaderboard& leaderboard, const View& view, bool for_people);

// One for each dataset. For people and several datasets, the matrix comes first and a summary last.
std::vector<Table> leaderboard_tables(const std::vector<Leaderboard>& leaderboards,
                                      const View& view, bool for_people);

// Heads by datasets, with a note on who leads. Each score links to its dataset's `section_id`.
// Throws InputError for a baseline that is not among the heads.
Table matrix_table(std::span<const Leaderboard> leaderboards, const View& view, bool for_people);
// The same, with all that must be said where no leaderboards follow.
Table lone_matrix(std::span<const Leaderboard> leaderboards, const View& view, bool for_people);

inline std::string section_id(size_t leaderboard) {
  return "dataset-" + std::to_string(leaderboard + 1);
}

// For people a row for each line, and for programs one for each point.
Table curve_table(const analysis::Curve& curve, const NamedMeasure& measure, const View& view,
                  bool for_people);
// By default the one that ranks its leaderboards.
std::vector<NamedMeasure> curve_measures(const analysis::Curve& curve, const View& view);
// Those to show, in the view's order.
std::vector<const analysis::Line*> shown_lines(const analysis::Curve& curve,
                                               const NamedMeasure& measure, const View& view);

// Nothing unless there are several datasets, all of one night.
std::optional<Table> summary_table(const std::vector<Leaderboard>& leaderboards, const View& view);
Table comparison_table(const analysis::HeadToHead& result);
// Such as "Pairs of dataset and head: unchanged 4."
std::string check_counts(const gate::Check& check);
Table check_table(const gate::Check& check);
Table history_table(const gate::History& history);

}  // namespace headbench::reports
