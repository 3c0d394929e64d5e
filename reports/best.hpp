// What counts as good in a column, and who is best at it.
#pragma once

#include "reports/view.hpp"

namespace headbench::reports {

// "↓", "→ 0.9", "→ truth", or nothing for a metric that ranks no one.
std::string goal_of(const Leaderboard& leaderboard, const std::string& metric);

// The best of the ranked rivals, and those that cannot be told from it.
std::vector<const Entry*> best_of(std::vector<const Entry*> rivals, const Leaderboard& leaderboard,
                                  const Measure& measure);

}  // namespace headbench::reports
