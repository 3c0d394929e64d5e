#include "harness/cli/run_flags.hpp"

#include <fmt/format.h>

namespace headbench::cli {

std::vector<Flag> run_flags(const Words& names) {
  std::vector<Flag> flags;
  for (const suite::RunOption& option : suite::run_options()) {
    if (!names.empty() && std::ranges::count(names, option.name) == 0) continue;
    flags.push_back({option.name, option.placeholder, option.help, option.repeats});
  }
  return flags;
}

std::vector<Flag> with_run_flags(std::vector<Flag> own, const Words& names) {
  std::ranges::move(run_flags(names), std::back_inserter(own));
  return own;
}

suite::RunOptions apply_flags(const Arguments& arguments, suite::RunOptions options) {
  for (const suite::RunOption& option : suite::run_options()) {
    for (const std::string& text : arguments.all(option.name)) {
      option.set(options, {"--" + option.name, option.placeholder.empty() ? "true" : text});
    }
  }
  return options;
}

catalog::Catalog discover(const suite::RunOptions& options) {
  catalog::Catalog found(options.plugin_folders,
                         {.timeout = options.timeout, .in_process = options.in_process});
  for (const PluginFile& file : found.files()) {
    if (file.failure)
      print_log_line(fmt::format("skipped {}: {}", file.path, file.failure->message));
  }
  return found;
}

void print_log_line(const std::string& line) { fmt::print(stderr, "{}\n", printable(line)); }

}  // namespace headbench::cli
