#pragma once

#include "harness/evaluation/run_options.hpp"
#include "harness/host/catalog.hpp"

namespace headbench::evaluation {

struct RunOutcome {
  std::string label;
  size_t failed_cells = 0;
};

// Checks all input, then computes and stores every cell that the label does not hold yet.
RunOutcome run(RunOptions options, const host::Catalog& catalog);

}  // namespace headbench::evaluation
