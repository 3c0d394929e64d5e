#pragma once

#include "harness/evaluation/run_options.hpp"

namespace headbench::evaluation {

// `name` is a TOML file, or a shipped suite's name.
RunOptions read_suite(const std::string& name);

std::vector<std::string> shipped_suites();

}  // namespace headbench::evaluation
