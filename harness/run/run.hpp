#pragma once

#include "harness/catalog/catalog.hpp"
#include "harness/run/plan.hpp"
#include "harness/run/stored_files.hpp"

namespace headbench::run {

struct Plugins {
  std::vector<Plugin> datasets, heads;
};

// Every variant that the options ask for, or else the default ones. Throws InputError for any
// mistake that shows without loading data.
Plugins configure(suite::RunOptions options, const catalog::Catalog& catalog);

// Checks all input, then computes and stores every cell that the label does not hold yet. Returns
// how many failed.
size_t run_all(const suite::RunOptions& options, const catalog::Catalog& catalog);

// Its second half, for cells that are planned already.
size_t execute(std::vector<DatasetPlan> plans, const suite::RunOptions& options,
               Progress& progress);

// Of the results file that a run will write to, if that exists.
StoredFiles stored_files(const suite::RunOptions& options);

}  // namespace headbench::run
