#pragma once

#include <fmt/format.h>

#include <chrono>
#include <functional>
#include <string>

namespace headbench::testing {

// Hourly rows in Brussels from midnight on 1 March 2024; the clocks go forward on the 31st.
// cells(row, local hour) follows each time.
inline std::string hourly_file(const std::string& header, int rows,
                               const std::function<std::string(int row, int hour)>& cells,
                               bool with_offsets = true) {
  using namespace std::chrono;
  std::string text = "time," + header + '\n';
  for (int row = 0; row < rows; ++row) {
    const bool summer = row >= 30 * 24 + 2;
    const int local = row + (summer ? 1 : 0);
    const year_month_day date(sys_days(2024y / March / 1) + days(local / 24));
    text += fmt::format("2024-{:02}-{:02}T{:02}:00{},{}\n", unsigned{date.month()},
                        unsigned{date.day()}, local % 24,
                        !with_offsets ? ""
                        : summer      ? "+02:00"
                                      : "+01:00",
                        cells(row, local % 24));
  }
  return text;
}

inline std::string hour_of_day(int /*row*/, int hour) { return std::to_string(hour); }

inline const std::string whole_days = " --context 24 --horizon 24 ";

}  // namespace headbench::testing
