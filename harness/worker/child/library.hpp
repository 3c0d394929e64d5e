// Loads a plugin into this process, for good. Only workers do so.
#pragma once

#include "harness/model/plugin.hpp"
#include "headbench/abi/plugin.h"

namespace headbench::worker {

// Copies of a plugin's tables, with zero for all that it lacks.
struct Library {
  hb_plugin plugin;
  hb_head head;
  hb_log_density density;
  hb_trace trace;
  hb_dataset dataset;
  hb_truth truth;
};

// Both throw PluginFailure unless the file is a well-formed plugin for this ABI.
Library load_library(const std::string& path);
PluginFile inspect(const std::string& path);

}  // namespace headbench::worker
