// Cuts series by time into parts for training, validation and testing.
#pragma once

#include "series/grid.hpp"

namespace headbench::csv {

// Each is the part's share of the time, or the date on which it starts.
struct SplitOptions {
  std::string validation = "0.1", test = "0.2";
  size_t windows = 0;  // if not 0, the test is each series' last so many horizons
};

// Drops all from a local date on, so that a file that grows gives the same task.
void drop_from(const std::string& end, Grid& grid);

// One pair of dates for all, so that no series is trained on another's test period, unless shares
// would then leave some series with less than half its due of some part. A cut by share moves back
// to where the clock is a multiple of `stride`. Returns whether the dates are the same.
bool split_series(Grid& grid, const SplitOptions& options, size_t stride);

// By `windows`, with a share of each series before them for validation, and a horizon at least. A
// short series gives as many as follow its first row. Returns how many series are that short.
size_t split_by_windows(Grid& grid, const SplitOptions& options, size_t horizon);

}  // namespace headbench::csv
