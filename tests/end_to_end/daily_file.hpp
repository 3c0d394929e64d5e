#pragma once

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <functional>

#include "headbench/simd/random.hpp"

namespace headbench::testing {

// A standard normal for each number.
inline double noise_at(uint64_t number) {
  return std::sqrt(-2 * std::log((Key(number) / 0).uniform())) *
         std::cos(2 * M_PI * (Key(number) / 1).uniform());
}

// Day 0 is a Monday.
inline std::string date_of(int day) {
  using namespace std::chrono;
  const year_month_day date(sys_days(2021y / January / 4) + days(day));
  return fmt::format("{}-{:02}-{:02}", int{date.year()}, unsigned{date.month()},
                     unsigned{date.day()});
}

// Rows without a header, each after `prefix`. A day whose value is NaN has none.
inline std::string daily_rows(int days, const std::function<double(int)>& value_on,
                              const std::string& prefix = "") {
  std::string text;
  for (int day = 0; day < days; ++day) {
    if (const double value = value_on(day); !std::isnan(value))
      text += fmt::format("{}{},{:.4f}\n", prefix, date_of(day), value);
  }
  return text;
}

}  // namespace headbench::testing
