// A file's numbers and their places in time: layout, columns, table, numbers and times, grid.
#pragma once

#include "grid.hpp"
#include "numbers.hpp"

namespace headbench::csv {

struct ReadOptions {
  std::string path;
  ColumnNames names;
  DecimalMark decimal = DecimalMark::automatic;
  DateOrder dates = DateOrder::automatic;
  std::string timezone;
};

struct NumberColumn {
  std::string name;
  std::vector<double> values;  // by the table's row
};

struct Reading {
  std::vector<NumberColumn> columns;  // the target, the past-only covariates, those known ahead
  size_t past_count;
  std::vector<std::string> ids;
  Grid grid;
};

Reading read_file(const ReadOptions& options);

}  // namespace headbench::csv
