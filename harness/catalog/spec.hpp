// From what a user writes to a plugin's settings.
#pragma once

#include <map>

#include "harness/model/plugin.hpp"

namespace headbench::catalog {

// A plugin with options, as a user wrote it.
struct Spec {
  std::string plugin;  // a name, or a path to a .so
  std::map<std::string, std::string> options = {};
  std::filesystem::path folder = {};  // where relative paths start; empty for the current one
  std::map<std::string, std::vector<std::string>> sweeps = {};  // the values to try, by option
  std::map<std::string, std::string> inherited = {};  // given for all, and so not in its name
  std::string sweep = {};  // of a variant: the name that it shares with the others
};

// NAME or NAME:key=value,key=value. A comma that no `key=` follows is part of a value.
Spec parse_spec(const std::string& text);

// The option `name`, or else the plugin's name with the options given.
std::string display_name(const Spec& spec, const std::string& plugin_name);

// Such as "an integer from 1 to 64" or "relu or silu".
std::string allowed_values(const PluginOption& option);

// Checks a user's text against an option. `owner` begins the message of an InputError.
Setting parse_setting(const PluginOption& option, const std::string& text, const std::string& owner,
                      const std::filesystem::path& folder = {});

// Every option of the plugin, with the spec's value or its default.
std::vector<Setting> resolve_settings(const PluginFile& plugin, const Spec& spec);

}  // namespace headbench::catalog
