#include "harness/catalog/spec.hpp"

#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <utility>

#include <fmt/ranges.h>
#include <boost/algorithm/string/trim.hpp>

#include "harness/common/errors.hpp"
#include "harness/common/text.hpp"

namespace headbench::catalog {
namespace {

// The position of the next `separator` that starts a `key=`.
size_t find_option(const std::string& text, char separator, size_t from) {
  constexpr const char* key_letters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-. ";
  for (size_t at = text.find(separator, from); at != text.npos; at = text.find(separator, at + 1)) {
    const size_t end = text.find_first_not_of(key_letters, at + 1);
    if (end != text.npos && end > at + 1 && text[end] == '=') return at;
  }
  return text.npos;
}

using Type = PluginOption::Type;

NumberRange range_of(const PluginOption& option) {
  return {option.minimum, option.maximum, option.type == Type::integer};
}

// A shell leaves the ~ in path=~/data.csv alone.
std::filesystem::path absolute_path(const std::string& text, const std::filesystem::path& folder) {
  const char* home = std::getenv("HOME");
  if (home && text.starts_with("~/")) return home + text.substr(1);
  return std::filesystem::current_path() / folder / text;
}

}  // namespace

Spec parse_spec(const std::string& text) {
  size_t at = find_option(text, ':', 0);
  Spec spec{boost::trim_copy(text.substr(0, at))};
  if (!spec.plugin.ends_with(".so") && spec.plugin.find_first_of(":,=") != text.npos) {
    throw InputError("cannot read '{}'; write NAME or NAME:key=value,key=value", text);
  }
  while (at != text.npos) {
    const size_t equals = text.find('=', at);
    const std::string key = boost::trim_copy(text.substr(at + 1, equals - at - 1));
    at = find_option(text, ',', equals);
    const std::string value = boost::trim_copy(text.substr(equals + 1, at - equals - 1));
    if (!spec.options.emplace(key, value).second) {
      throw InputError("'{}' sets '{}' twice; keep one", text, key);
    }
  }
  return spec;
}

std::string display_name(const Spec& spec, const std::string& plugin_name) {
  std::string name = plugin_name;
  char separator = ':';
  for (const auto& [key, value] : spec.options) {
    if (canonical_key(key) == "name") {
      if (value.empty()) throw InputError("{}: the name is empty; give one", plugin_name);
      return value;
    }
    name += fmt::format("{}{}={}", std::exchange(separator, ','), key, value);
  }
  return name;
}

std::string allowed_values(const PluginOption& option) {
  if (option.type == Type::choice) return fmt::to_string(fmt::join(option.choices, " or "));
  if (option.type == Type::file) return "a file";
  return option.type == Type::text ? "text" : range_of(option).describe();
}

Setting parse_setting(const PluginOption& option, const std::string& text, const std::string& owner,
                      const std::filesystem::path& folder) {
  const std::string subject = owner + option.name;
  if (option.type == Type::text) return {option.name, text};
  if (option.type == Type::file) {
    const std::filesystem::path path = absolute_path(text, folder);
    if (access(path.c_str(), R_OK) != 0) {
      throw InputError("{}cannot read '{}': {}; check the option {}", owner, path.string(),
                       std::strerror(errno), option.name);
    }
    if (!std::filesystem::is_regular_file(path))
      throw InputError("{} must be a file, not '{}'", subject, text);
    return {.name = option.name, .text = path, .is_file = true};
  }
  if (option.type == Type::choice) {
    const size_t choice = parse_choice(subject, text, option.choices);
    return {option.name, option.choices[choice], static_cast<double>(choice)};
  }
  if (option.default_value == "auto" && canonical_key(text) == "auto")
    return {option.name, "auto", NAN};
  const double number = parse_number(subject, text, range_of(option));
  return {option.name, fmt::to_string(number), number};
}

std::vector<Setting> resolve_settings(const PluginFile& plugin, const Spec& spec) {
  std::vector<std::string> known{"name"};
  for (const PluginOption& option : plugin.options) known.push_back(option.name);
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

  for (const auto& [key, value] : spec.inherited) given.emplace(canonical_key(key), value);

  std::vector<Setting> settings;
  for (const PluginOption& option : plugin.options) {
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

}  // namespace headbench::catalog
