#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace headbench::catalog {

// A plugin with options, as a user wrote it.
struct Spec {
  std::string plugin;  // a name, or a path to a .so
  std::map<std::string, std::string> options = {};
  std::filesystem::path folder = {};  // where relative paths start; empty for the current one
  std::string sweep = {};             // shared by the variants of one sweep
};

// NAME or NAME:key=value,key=value. A comma that no `key=` follows is part of a value.
Spec parse_spec(const std::string& text);

// The option `name`, or else the plugin's name with the options given.
std::string display_name(const Spec& spec, const std::string& plugin_name);

}  // namespace headbench::catalog
