// The spellings of one day and one time of day, read by Howard Hinnant's date library.
#pragma once

#include <chrono>
#include <optional>
#include <string_view>

#include "times.hpp"

namespace headbench::csv {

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

}  // namespace headbench::csv
