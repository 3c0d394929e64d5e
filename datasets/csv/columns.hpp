// Decides which columns hold the values, the times and the series' names.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "layout.hpp"

namespace headbench::csv {

// As the user gave them; empty where left out.
struct ColumnNames {
  std::string value, time, id;
  std::string past, known;  // lists, as in a+b
};

struct Columns {
  size_t value = 0;
  std::vector<size_t> time;  // none, one, or parts such as a date and a time of day
  std::optional<size_t> id;
  std::vector<size_t> covariates;  // those known only for the past come first
  size_t past_count = 0;
};

Columns choose_columns(const Layout& layout, const ColumnNames& names);

}  // namespace headbench::csv
