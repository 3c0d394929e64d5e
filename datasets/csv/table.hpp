// Reads the chosen columns from every row below the header.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "columns.hpp"
#include "text_column.hpp"

namespace headbench::csv {

// One series' rows, as indices into the table's columns.
using Rows = std::vector<uint32_t>;

struct Table {
  TextColumn values, times;  // no times without a time column
  std::vector<TextColumn> covariates;
  std::vector<std::string> ids;  // of the series
  std::vector<Rows> series;      // in the order of their ids, each in the file's order
  size_t empty_rows = 0;         // skipped between rows of data
};

Table read_table(const std::string& path, const Layout& layout, const Columns& columns);

}  // namespace headbench::csv
