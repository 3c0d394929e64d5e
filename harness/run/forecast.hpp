// Draws past the end of the data, from a head trained on all of it.
#pragma once

#include "harness/model/plugin.hpp"
#include "harness/suite/run_options.hpp"

namespace headbench::run {

struct ForecastStep {
  std::string series;  // empty for a lone series without a name
  std::string time;
  std::vector<double> draws;  // in the data's units; draw i of every step is one scenario
};

// Calls take(step) for each series in turn, oldest step first. Throws InputError if the data does
// not allow a forecast, and PluginFailure if a plugin fails.
void forecast(const Plugin& dataset, const Plugin& head, const suite::RunOptions& options,
              const std::function<void(ForecastStep)>& take);

}  // namespace headbench::run
