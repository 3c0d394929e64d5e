#pragma once

#include "harness/evaluation/run_options.hpp"
#include "harness/host/catalog.hpp"

namespace headbench::exchange {

// Draws made elsewhere for an exported task.
struct Submission {
  std::string name;
  std::filesystem::path task_folder, draws;
};

// Stores the draws' scores as a head's, with the truth row beside them. Of `options` it takes the
// results file, label, seed and `replace`. Throws InputError, with nothing stored, for draws of
// the wrong shape or not finite, and for a dataset that has changed since the export.
void score(const Submission& submission, evaluation::RunOptions options,
           const host::Catalog& catalog);

}  // namespace headbench::exchange
