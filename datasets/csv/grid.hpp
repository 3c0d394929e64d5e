// Finds the spacing of the rows, and gives each its place in an evenly spaced series.
#pragma once

#include <string>
#include <vector>

#include "clock.hpp"
#include "spacing.hpp"
#include "table.hpp"

namespace headbench::csv {

// Stands for a row that the file lacks.
inline constexpr uint32_t absent = UINT32_MAX;

struct Series {
  Rows rows;         // the table's row at each place, oldest first
  size_t start = 0;  // in steps from the oldest row of any series
};

struct Grid {
  std::vector<Series> series;
  std::string description;  // of the spacing and the dates
  Spacing spacing;
  Timeline timeline;  // empty without a time column

  bool is_timed() const { return !timeline.times.empty(); }
  bool is_dated() const { return spacing.unit != Unit::count; }
};

Grid place_by_time(const Table& table, Timeline timeline);

Grid place_by_row(const Table& table);

}  // namespace headbench::csv
