// manifest.json in an exported folder: enough to make the same task again, and to tell if it is.
#pragma once

#include "harness/evaluation/benchmark.hpp"

namespace headbench::exchange {

struct Manifest {
  host::Spec dataset;  // with absolute paths, and its name among the options
  evaluation::Sizes sizes;
  store::Properties task;
};

void write_manifest(const std::filesystem::path& folder, const host::Spec& spec,
                    const host::Configured& dataset, const evaluation::Benchmark& benchmark);

Manifest read_manifest(const std::filesystem::path& folder);

}  // namespace headbench::exchange
