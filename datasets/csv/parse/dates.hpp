// The spellings of one day and one time of day, read by Howard Hinnant's date library.
#pragma once

#include <chrono>
#include <optional>
#include <string_view>

namespace headbench::csv {

// Since 1970-01-01 00:00 on some clock. Where times are mere counts, a second stands for 1.
using Time = std::chrono::microseconds;

inline std::chrono::sys_days day_of(Time time) {
  return std::chrono::sys_days(std::chrono::floor<std::chrono::days>(time));
}

enum class DateOrder { automatic, day_first, month_first };

// Either part may be empty.
struct Stamp {
  std::string_view day, clock;
};

struct Clock {
  Time time{};  // since midnight
  std::optional<std::chrono::minutes> offset;
};

// Of a period such as "00:00 - 00:15", the start.
Stamp split_stamp(std::string_view cell);

// A month, quarter or year gives its first day.
std::optional<Time> parse_day(std::string_view text, DateOrder order);

// No text is midnight.
std::optional<Clock> parse_clock(std::string_view text);

// Spelled as a date, with or without a time of day; a bare number is not.
bool is_date(std::string_view cell);

bool is_time_of_day(std::string_view cell);

}  // namespace headbench::csv
