#pragma once

#include "reports/leaderboard.hpp"
#include "reports/table.hpp"

namespace headbench::reports {

struct View {
  std::vector<std::string> metrics = {};  // none for the headline ones; "all" for every one
  std::string slice = "all";
  size_t step = 0;
};

// Throws InputError if no leaderboard has a metric, the slice or the step.
void check_view(const View& view, const std::vector<Leaderboard>& leaderboards);

Table leaderboard_table(const Leaderboard& leaderboard, const View& view);

}  // namespace headbench::reports
