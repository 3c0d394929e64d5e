#pragma once

#include "reports/leaderboard.hpp"
#include "reports/table.hpp"

namespace headbench::reports {

// Each head across two or more datasets: its win rate, and its skill against climatology.
Table summary_table(const std::vector<Leaderboard>& leaderboards);

}  // namespace headbench::reports
