#include <fmt/core.h>

#include <algorithm>

#include "harness/cli/commands.hpp"
#include "harness/evaluation/run_options.hpp"

namespace headbench::cli {

void add_number_flags(Syntax& syntax, const Words& names) {
  for (const host::OptionInfo& option : evaluation::number_options()) {
    if (!names.empty() && std::ranges::count(names, option.name) == 0) continue;
    syntax.flags.push_back(
        {option.name, "N", fmt::format("{} (default {})", option.help, *option.default_value)});
  }
}

void take_numbers(const Arguments& arguments, evaluation::RunOptions& options) {
  for (const host::OptionInfo& option : evaluation::number_options()) {
    const auto text = arguments.get(option.name);
    if (text) evaluation::set_number(options, option, *text, "--");
  }
}

}  // namespace headbench::cli
