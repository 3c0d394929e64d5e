// A run's options as flags, for the commands that take all or some of them.
#pragma once

#include "harness/catalog/catalog.hpp"
#include "harness/cli/arguments.hpp"
#include "harness/suite/run_options.hpp"

namespace headbench::cli {

// Those named, or else all.
std::vector<Flag> run_flags(const Words& names = {});

// A command's own flags, then those of a run's that are named.
std::vector<Flag> with_run_flags(std::vector<Flag> own, const Words& names);

// Applies whichever of a run's options are among the arguments.
suite::RunOptions apply_flags(const Arguments& arguments, suite::RunOptions options = {});

// The catalog, with a line on standard error for each file that is skipped.
catalog::Catalog discover(const suite::RunOptions& options);

// For a plugin's own words, where no run shows progress.
void print_log_line(const std::string& line);

}  // namespace headbench::cli
