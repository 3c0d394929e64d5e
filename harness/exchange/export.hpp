#pragma once

#include "harness/common/npy.hpp"
#include "harness/evaluation/run_options.hpp"
#include "harness/host/catalog.hpp"

namespace headbench::exchange {

// Writes the windows of the one dataset in `options` as .npy files, into a new or empty folder.
// Returns the shape of the draws that `score` will expect.
Shape export_task(const evaluation::RunOptions& options, const host::Catalog& catalog,
                  const std::filesystem::path& folder, bool with_answers);

}  // namespace headbench::exchange
