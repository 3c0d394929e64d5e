// Reads numbers with either decimal mark, and the spellings of a missing value.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "parse/records.hpp"

namespace headbench::csv {

enum class DecimalMark { automatic, point, comma };

bool is_missing(std::string_view cell);

// With either decimal mark.
bool is_number(std::string_view cell);

// A finite number, whose thousands marks, if any, stand where they should.
std::optional<double> parse_number(std::string_view cell, DecimalMark mark);

// NaN where a value is missing. `option` is the one that named the column.
std::vector<double> parse_values(const TextColumn& cells, DecimalMark mark, char separator,
                                 std::string_view option);

}  // namespace headbench::csv
