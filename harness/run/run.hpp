#pragma once

#include "harness/catalog/catalog.hpp"
#include "harness/run/plan.hpp"
#include "harness/run/stored_files.hpp"

namespace headbench::run {

// Checks all input, then computes and stores every cell that the label does not hold yet. Returns
// how many failed.
size_t run_all(suite::RunOptions options, const catalog::Catalog& catalog);

// Its second half, for cells that are planned already.
size_t execute(std::vector<DatasetPlan> plans, const suite::RunOptions& options,
               Progress& progress);

// Of the results file that a run will write to, if that exists.
StoredFiles stored_files(const suite::RunOptions& options);

struct ForecastStep {
  std::string series;  // empty for a lone series without a name
  std::string time;
  std::vector<double> draws;  // in the data's units; draw i of every step is one scenario
  double resolution = 0;      // the head tells no finer differences
};

// Draws past the end of the data, from a head trained on all of it. Calls take(step) for each
// series in turn, oldest step first. Throws InputError if the data does not allow a forecast, and
// PluginFailure if a plugin fails.
void forecast(const Plugin& dataset, const Plugin& head, const suite::RunOptions& options,
              const std::function<void(ForecastStep)>& take);

}  // namespace headbench::run
