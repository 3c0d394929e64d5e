#pragma once

#include "harness/catalog/spec.hpp"
#include "harness/model/plugin.hpp"

namespace headbench::catalog {

// Such as "an integer from 1 to 64" or "relu or silu".
std::string allowed_values(const PluginOption& option);

// Checks a user's text against an option. `owner` begins the message of an InputError.
Setting parse_setting(const PluginOption& option, const std::string& text, const std::string& owner,
                      const std::filesystem::path& folder = {});

// Every option of the plugin, with the spec's value or its default.
std::vector<Setting> resolve_settings(const PluginFile& plugin, const Spec& spec);

}  // namespace headbench::catalog
