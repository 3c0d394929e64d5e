// What analysis and the gate have decided, as tables.
#pragma once

#include "harness/analysis/head_to_head.hpp"
#include "harness/analysis/summary.hpp"
#include "harness/gate/check.hpp"
#include "harness/gate/history.hpp"
#include "reports/formats/table.hpp"
#include "reports/tables/view.hpp"

namespace headbench::reports {

// A table for each dataset and, for people, one across them if there are several. Throws
// InputError as check_view does.
std::vector<Table> leaderboard_tables(const std::vector<Leaderboard>& leaderboards,
                                      const View& view, bool for_people);

Table summary_table(const std::vector<analysis::Summary>& summaries, size_t datasets);
Table comparison_table(const analysis::HeadToHead& result);
Table check_table(const gate::Check& check);
Table history_table(const gate::History& history);

}  // namespace headbench::reports
