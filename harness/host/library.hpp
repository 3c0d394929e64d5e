// Loads a plugin into this process, for good. Only workers do so.
#pragma once

#include "harness/host/plugin_info.hpp"
#include "headbench/abi/plugin.h"

namespace headbench::host {

// Throws PluginFailure unless the file is a well-formed plugin for this ABI.
const hb_plugin& load_library(const std::string& path);

template <class Extension>
const Extension* extension_of(const hb_plugin& plugin, const char* id) {
  return plugin.extension ? static_cast<const Extension*>(plugin.extension(id)) : nullptr;
}

PluginInfo inspect(const std::string& path);

}  // namespace headbench::host
