#pragma once

#include "reports/leaderboard.hpp"
#include "reports/table.hpp"

namespace headbench::reports {

// For each dataset that has scores of both heads: their paired difference on every metric, and a
// diagnosis of each. Throws InputError for an unknown head, and NothingToCompare without a dataset.
std::vector<Table> comparison_tables(const std::vector<Leaderboard>& leaderboards,
                                     const std::string& first, const std::string& second);

}  // namespace headbench::reports
