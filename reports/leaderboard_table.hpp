#pragma once

#include "reports/table.hpp"
#include "reports/view.hpp"

namespace headbench::reports {

// A table for each dataset and, for people, one across them if there are several.
// Throws InputError as check_view does.
std::vector<Table> leaderboard_tables(const std::vector<Leaderboard>& leaderboards,
                                      const View& view, bool for_people);

}  // namespace headbench::reports
