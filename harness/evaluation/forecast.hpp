// Draws past the end of the data, from a head trained on all of it.
#pragma once

#include <functional>
#include <span>

#include "harness/evaluation/run_options.hpp"
#include "harness/host/catalog.hpp"

namespace headbench::evaluation {

struct ForecastStep {
  std::string series;  // empty for a lone series without a name
  std::string time;
  std::vector<double> draws;  // in the data's units; draw i of every step is one scenario
};

// Calls take(step) for each series in turn, oldest step first. Throws InputError if the data does
// not allow a forecast, and PluginFailure if a plugin fails.
void forecast(const host::Configured& dataset, const host::Configured& head,
              const RunOptions& options, const std::function<void(ForecastStep)>& take);

}  // namespace headbench::evaluation
