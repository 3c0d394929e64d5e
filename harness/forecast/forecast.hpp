// Draws past the end of the data.
#pragma once

#include "harness/saved/model_file.hpp"
#include "harness/suite/run_options.hpp"

namespace headbench::forecast {

struct Step {
  std::string series;  // empty for a lone series without a name
  std::string time;
  std::vector<double> draws;  // in the data's units; draw i of every step is one scenario
  double resolution = 0;      // the head tells no finer differences
};

struct Request {
  const Plugin &dataset, &head;
  const suite::RunOptions& options;
  const saved::Model* model = nullptr;  // to restore, or else the head is trained on all the data
  std::function<void(const saved::Model&)> keep = {};  // takes the head once it is trained
  std::function<void(Step)> take = {};                 // for each series in turn, oldest step first
};

// Throws InputError if the data or the model does not allow a forecast, and PluginFailure if a
// plugin fails.
void draw(const Request& request);

}  // namespace headbench::forecast
