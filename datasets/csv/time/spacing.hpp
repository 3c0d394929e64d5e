// The distance between neighbouring rows, in a unit in which it is even.
#pragma once

#include <string>

#include "parse/dates.hpp"

namespace headbench::csv {

enum class Unit { count, microsecond, weekday, month };

// In units since 1970, except that months count from the year 0.
int64_t position(Time time, Unit unit);

// Such as "15 minutes".
std::string describe(int64_t distance, Unit unit);

// Of the month in which the day lies.
std::chrono::sys_days last_weekday_of(std::chrono::sys_days day);

struct Spacing {
  Unit unit = Unit::count;
  int64_t step = 0;
  bool ends_on_weekdays = false;  // months that are dated by their last business day

  Time after(Time time, int64_t steps) const;

  // Steps in a day, or for days in a week, or for weeks and months in a year; otherwise 0.
  size_t season() const;
  bool divides_day() const;

  // The position of the last Monday midnight or January, where a season begins.
  int64_t season_start(Time time) const;
  // Steps from one of those to the next, or 0 if they are no whole number.
  size_t cycle() const;
};

}  // namespace headbench::csv
