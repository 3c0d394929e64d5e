// manifest.json in an exported folder: enough to make the same task again, and to tell if it is.
#pragma once

#include "harness/catalog/spec.hpp"
#include "harness/model/plugin.hpp"
#include "harness/task/task.hpp"

namespace headbench::exchange {

struct Manifest {
  catalog::Spec dataset;  // with absolute paths, and its name among the options
  Sizes sizes;
  std::optional<TaskId> task;
};

void write_manifest(const std::filesystem::path& folder, const catalog::Spec& spec,
                    const Plugin& dataset, const Task& task);
Manifest read_manifest(const std::filesystem::path& folder);

}  // namespace headbench::exchange
