// Finds the spacing of the rows, and gives each its place in an evenly spaced series.
#pragma once

#include "time/spacing.hpp"
#include "time/timeline.hpp"

namespace headbench::csv {

// Stands for a row that the file lacks.
inline constexpr uint32_t absent = UINT32_MAX;

struct Split {
  size_t validation_start, test_start;
};

struct Series {
  std::string id;
  Rows rows;         // the table's row at each place, oldest first
  size_t start = 0;  // in steps from the oldest row of any series
  Split split{};
};

struct Grid {
  std::vector<Series> series;
  std::string description;  // of the spacing and the dates
  Spacing spacing;
  Timeline timeline;  // empty without a time column

  bool is_timed() const { return !timeline.times.empty(); }
  bool is_dated() const { return spacing.unit != Unit::count; }

  // The local time of any place, whether or not the file has a row there. Needs a time column.
  std::pair<Time, Offset> local_time(const Rows& rows, size_t place) const;
  std::pair<Time, Offset> local_time(uint32_t row, size_t steps_later) const;

  // As in hb_series, with seasons that start at local midnight, on Monday or in January.
  std::vector<uint32_t> clock(const Rows& rows) const;

  // As hb_series.times; without a time column, the rows' numbers from 1.
  std::vector<double> seconds(const Rows& rows) const;

  // In ISO 8601; without a time column, the row's number from 1.
  std::string label(const Rows& rows, size_t place) const;
};

Grid place_by_time(const Table& table, Timeline timeline);
Grid place_by_row(const Table& table);

}  // namespace headbench::csv
