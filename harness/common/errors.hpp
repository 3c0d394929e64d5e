#pragma once

#include <stdexcept>

#include <fmt/format.h>

namespace headbench {

// Bad usage or input: exit status 2. The message names the cause and the remedy.
class InputError : public std::runtime_error {
 public:
  template <class... Arguments>
  explicit InputError(fmt::format_string<Arguments...> format, Arguments&&... arguments)
      : std::runtime_error(fmt::format(format, std::forward<Arguments>(arguments)...)) {}
};

// No results to show or compare: exit status 3.
class NothingToCompare : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace headbench
