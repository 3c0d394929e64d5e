// Reads a time column: dates, Unix times, serial days or counts.
#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>
#include <vector>

#include "text_column.hpp"

namespace headbench::csv {

// Since 1970-01-01 00:00 on some clock. Where times are mere counts, a second stands for 1.
using Time = std::chrono::microseconds;

enum class DateOrder { automatic, day_first, month_first };

using Offset = std::chrono::duration<int16_t, std::ratio<60>>;  // from UTC

struct Times {
  std::vector<Time> written;
  std::vector<Offset> offsets;  // may be empty
  bool counts = false;          // steps rather than dates
};

// Spelled as a date, with or without a time of day; a bare number is not.
bool is_date(std::string_view cell);

bool is_time_of_day(std::string_view cell);

Times parse_times(const TextColumn& cells, DateOrder order);

}  // namespace headbench::csv
