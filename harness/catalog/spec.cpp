#include "harness/catalog/spec.hpp"

#include <utility>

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

}  // namespace headbench::catalog
