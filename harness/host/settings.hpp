#pragma once

#include "harness/host/plugin_info.hpp"
#include "harness/host/spec.hpp"

namespace headbench::host {

// Such as "an integer from 1 to 64" or "relu or silu".
std::string allowed_values(const OptionInfo& option);

// Checks a user's text against an option. `owner` begins the message of an InputError.
Setting parse_setting(const OptionInfo& option, const std::string& text, const std::string& owner,
                      const std::filesystem::path& folder = {});

// Every option of the plugin, with the spec's value or its default.
std::vector<Setting> resolve_settings(const PluginInfo& plugin, const Spec& spec);

}  // namespace headbench::host
