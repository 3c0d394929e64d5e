#include "harness/host/settings.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

#include "harness/common/errors.hpp"
#include "harness/common/text.hpp"
#include "headbench/abi/options.h"

namespace headbench::host {
namespace {

std::optional<double> parse_number(const OptionInfo& option, std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  const bool fits = number >= option.minimum && number <= option.maximum &&
                    (option.type == HB_OPTION_REAL || number == std::floor(number));
  return error == std::errc() && end == text.end() && fits ? std::optional(number) : std::nullopt;
}

// A shell leaves the ~ in path=~/data.csv alone.
std::filesystem::path locate(const std::string& text, const std::filesystem::path& folder) {
  const char* home = std::getenv("HOME");
  if (home && text.starts_with("~/")) return home + text.substr(1);
  return std::filesystem::current_path() / folder / text;
}

}  // namespace

std::string allowed_values(const OptionInfo& option) {
  switch (option.type) {
    case HB_OPTION_INTEGER:
      return fmt::format("an integer from {} to {}", option.minimum, option.maximum);
    case HB_OPTION_REAL:
      return fmt::format("a number from {} to {}", option.minimum, option.maximum);
    case HB_OPTION_CHOICE:
      return fmt::format("{}", fmt::join(option.choices, " or "));
    case HB_OPTION_FILE:
      return "a file";
    default:
      return "text";
  }
}

Setting parse_setting(const OptionInfo& option, const std::string& text, const std::string& owner,
                      const std::filesystem::path& folder) {
  const auto refusal = [&] {
    return InputError("{}{} must be {}, not '{}'", owner, option.name, allowed_values(option),
                      text);
  };
  if (option.type == HB_OPTION_TEXT) return {option.name, text};
  if (option.type == HB_OPTION_FILE) {
    const std::filesystem::path path = locate(text, folder);
    if (access(path.c_str(), R_OK) != 0) {
      throw InputError("{}cannot read '{}': {}; check the option {}", owner, path.string(),
                       std::strerror(errno), option.name);
    }
    if (!std::filesystem::is_regular_file(path)) throw refusal();
    return {.name = option.name, .text = path, .is_file = true};
  }
  if (option.type == HB_OPTION_CHOICE) {
    const auto choice = std::ranges::find(option.choices, canonical_key(text), canonical_key);
    if (choice == option.choices.end()) throw refusal();
    return {option.name, *choice, static_cast<double>(choice - option.choices.begin())};
  }
  const std::optional<double> number = parse_number(option, text);
  if (!number) throw refusal();
  return {option.name, fmt::to_string(*number), *number};
}

std::vector<Setting> resolve_settings(const PluginInfo& plugin, const Spec& spec) {
  std::vector<std::string> known{"name"};
  for (const OptionInfo& option : plugin.options) known.push_back(option.name);
  std::map<std::string, std::string> given;
  std::vector<Setting> others;
  for (const auto& [key, value] : spec.options) {
    if (std::ranges::count(known, canonical_key(key), canonical_key) == 0) {
      if (!plugin.takes_other_options) {
        throw InputError("{} has no option '{}'; {}", plugin.name, key, suggest(key, known));
      }
      others.push_back({key, value});
    }
    if (!given.emplace(canonical_key(key), value).second) {
      throw InputError("{}: '{}' is set twice; keep one", plugin.name, key);
    }
  }

  std::vector<Setting> settings;
  for (const OptionInfo& option : plugin.options) {
    const auto found = given.find(canonical_key(option.name));
    const auto text = found == given.end() ? option.default_value : found->second;
    if (!text) {
      throw InputError("{0} needs the option {1} ({2}); write {0}:{1}=...", plugin.name,
                       option.name, option.help);
    }
    settings.push_back(parse_setting(option, *text, plugin.name + ": ", spec.folder));
  }
  settings.insert(settings.end(), others.begin(), others.end());
  return settings;
}

}  // namespace headbench::host
