#pragma once

#include "reports/leaderboard.hpp"
#include "reports/table.hpp"

namespace headbench::reports {

struct View {
  std::vector<std::string> metrics = {};  // none for the headline ones; "all" for every one
  std::string slice = "all";
  size_t step = 0;
  bool details = false;  // each head's parameters, updates and encoder
};

// A table for each dataset and, for people, one across them if there are several.
// Throws InputError if no leaderboard has a metric, the slice or the step.
std::vector<Table> leaderboard_tables(const std::vector<Leaderboard>& leaderboards,
                                      const View& view, bool for_people);

}  // namespace headbench::reports
