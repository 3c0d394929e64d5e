// Decides which columns hold the values, the times and the series' names, and reads them from every
// row below the header.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "parse/layout.hpp"

namespace headbench::csv {

// As the user gave them; empty where left out.
struct ColumnNames {
  std::string value, time, id;
  std::string past, known;  // lists, as in a+b
};

struct Columns {
  std::vector<size_t> values;  // one, unless each holds a series
  std::vector<size_t> time;    // none, one, or parts such as a date and a time of day
  std::optional<size_t> id;
  std::vector<size_t> covariates;  // those known only for the past come first
  size_t past_count = 0;
};

Columns choose_columns(const Layout& layout, const ColumnNames& names, bool series_in_columns);

// `option` is the one that gave the name.
size_t find_column(const Record& header, std::string_view option, std::string_view name);

// One series' rows, as indices into the table's columns.
using Rows = std::vector<uint32_t>;

struct Table {
  TextColumn values, times;  // no times without a time column
  std::vector<TextColumn> covariates;
  size_t past_count = 0;
  std::vector<std::string> titles;  // of the values and the covariates
  std::vector<std::string> ids;     // of the series
  std::vector<Rows> series;         // in the order of their ids, each in the file's order
  size_t empty_rows = 0;            // skipped between rows of data

  void set_series(std::unordered_map<std::string, Rows> by_id);
};

Table read_table(const std::string& path, const Layout& layout, const Columns& columns);

// For a file with a series in each row, which labels precede.
Table read_series_rows(const std::string& path, const Layout& layout, const ColumnNames& names);

// Whether a record is no row of data: it is in or above the header, empty or a comment.
bool is_skipped(const Record& record, const Record& header);

}  // namespace headbench::csv
