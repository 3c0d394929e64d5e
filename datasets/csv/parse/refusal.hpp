// How a file is turned down, and the sizes past which it is.
#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace headbench::csv {

inline constexpr size_t max_gibibytes = 2;
inline constexpr size_t max_rows = 20'000'000;

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> cause, Args&&... args) {
  throw std::runtime_error(fmt::format(cause, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void refuse_line(size_t line, fmt::format_string<Args...> cause, Args&&... args) {
  refuse("line {}: {}", line, fmt::format(cause, std::forward<Args>(args)...));
}

// A cell as a message shows it: escaped, and cut short if long.
inline std::string shown(std::string_view cell) {
  constexpr size_t longest = 80;
  return fmt::format("{:?}{}", cell.substr(0, longest), cell.size() > longest ? "..." : "");
}

}  // namespace headbench::csv
