#pragma once

#include "harness/suite/run_options.hpp"

namespace headbench::suite {

// `name` is a TOML file, or a shipped suite's name.
RunOptions read_suite(const std::string& name);

std::vector<std::string> shipped_suites();

}  // namespace headbench::suite
