// Finds the separator and the header from a file's first rows.
#pragma once

#include "parse/records.hpp"

namespace headbench::csv {

struct Layout {
  char separator;
  Record header;
  std::vector<Record> sample;  // the first rows below the header
};

// `value` is the column asked for, if any: it tells the header from a title or a row of units.
// Over series in rows, the header may hold dates or numbers.
Layout find_layout(const std::string& path, std::string_view value, bool series_in_rows);

// What is left of a column's name without case, spaces, underscores or a leading #.
std::string name_key(std::string_view name);

// Whether some cell is a number, a date or a time of day.
bool has_data(const Record& record);

// Neither data nor a missing value.
bool is_text(std::string_view cell);

}  // namespace headbench::csv
