// A task goes out as files, and draws for it come back.
#pragma once

#include "harness/catalog/catalog.hpp"
#include "harness/common/npy.hpp"
#include "harness/suite/run_options.hpp"

namespace headbench::exchange {

// manifest.json in an exported folder: enough to make the same task again, and to tell if it is.
struct Manifest {
  catalog::Spec dataset;  // with absolute paths, and its name among the options
  Sizes sizes;
  std::optional<TaskId> task;
};

void write_manifest(const std::filesystem::path& folder, const catalog::Spec& spec,
                    const Plugin& dataset, const Task& task);
Manifest read_manifest(const std::filesystem::path& folder);

struct ExportParts {
  bool training, answers;
};

// Writes the windows of the one dataset in `options` as .npy files, into a new or empty folder.
// Returns the shape of the draws that `score_draws` will expect.
Shape export_task(const suite::RunOptions& options, const catalog::Catalog& catalog,
                  const std::filesystem::path& folder, ExportParts parts);

struct Submission {
  std::string name;
  std::filesystem::path task_folder, draws;
  std::vector<double> levels;  // if the file holds their quantiles
};

// Stores the draws' scores as a head's, with the truth row beside them, and returns how many cells
// failed. Throws InputError, with nothing stored, for draws of the wrong shape or not finite, and
// for a dataset that has changed since the export.
size_t score_draws(const Submission& submission, suite::RunOptions options,
                   const catalog::Catalog& catalog);

}  // namespace headbench::exchange
