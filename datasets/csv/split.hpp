// Cuts series by time into 70% for training, 10% for validation and 20% for testing.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "grid.hpp"

namespace headbench::csv {

struct Split {
  size_t validation_start, test_start;
};

Split split_by_length(size_t length);

// One pair of dates for all, so that no series is trained on another's test period. Nothing if that
// leaves some series with less than half its due share of some part.
std::optional<std::vector<Split>> split_at_shared_dates(std::span<const Series> series);

}  // namespace headbench::csv
