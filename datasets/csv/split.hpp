// Cuts series by time into parts for training, validation and testing.
#pragma once

#include <string>
#include <vector>

#include "reading.hpp"

namespace headbench::csv {

// Each is the part's share of the time, or the date on which it starts.
struct SplitOptions {
  std::string validation = "0.1", test = "0.2";
};

struct Split {
  size_t validation_start, test_start;
};

struct Splits {
  std::vector<Split> of_series;
  bool at_same_dates;
};

// Drops all from a local date on, so that a file that grows gives the same task.
void drop_from(const std::string& end, Reading& reading);

// One pair of dates for all, so that no series is trained on another's test period, unless shares
// would then leave some series with less than half its due of some part. A cut by share moves back
// to where the clock is a multiple of `stride`.
Splits split_series(const Grid& grid, const SplitOptions& options, size_t stride);

// The same share for validation, and the last `horizon` of `length` rows for the test.
Split split_for_forecast(size_t length, size_t horizon, const Split& usual);

}  // namespace headbench::csv
