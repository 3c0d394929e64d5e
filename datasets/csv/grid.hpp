// Finds the spacing of the rows, and gives each its place in an evenly spaced series.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "clock.hpp"
#include "table.hpp"

namespace headbench::csv {

struct Series {
  std::vector<double> values;  // oldest first, NaN where missing
  size_t start = 0;            // in steps from the oldest row of any series
};

struct Grid {
  std::vector<Series> series;
  std::string description;  // of the spacing and the dates
};

Grid place_by_time(const Table& table, std::span<const double> values, const Timeline& timeline);

Grid place_by_row(const Table& table, std::span<const double> values);

}  // namespace headbench::csv
