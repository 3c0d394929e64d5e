#include "harness/analysis/names.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <utility>

#include <fmt/format.h>

#include "harness/common/text.hpp"

namespace headbench::analysis {

VariantName::VariantName(const std::string& name) : stem(name) {
  const size_t colon = name.rfind(':', name.find('='));
  if (colon == name.npos || name.find('=') == name.npos) return;
  stem.resize(colon);
  for (const std::string& part : split(name.substr(colon + 1), ",")) {
    const size_t equals = part.find('=');
    if (equals != part.npos || settings.empty()) {
      settings.emplace_back(part.substr(0, equals), part.substr(equals + 1));
    } else {
      settings.back().second += ',' + part;
    }
  }
}

std::string without_option(const std::string& name, const std::string& option) {
  const VariantName parts(name);
  std::string rest = parts.stem;
  for (char separator = ':'; const auto& [key, value] : parts.settings) {
    if (canonical_key(key) != canonical_key(option))
      rest += fmt::format("{}{}={}", std::exchange(separator, ','), key, value);
  }
  return rest;
}

bool adds_options_to(const std::string& name, const std::string& shorter) {
  const VariantName own(name), other(shorter);
  const auto has = [&](const auto& setting) {
    return std::ranges::count(own.settings, setting) > 0;
  };
  return name.starts_with(shorter + ':') ||
         (own.stem == other.stem && std::ranges::all_of(other.settings, has));
}

double number_in(const std::string& text) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  return !text.empty() && *end == '\0' && std::isfinite(number) ? number : NAN;
}

bool comes_before(const std::string& one, const std::string& other) {
  const double a = number_in(one), b = number_in(other);
  if (std::isnan(a) != std::isnan(b)) return std::isnan(b);
  return std::isnan(a) ? strverscmp(one.c_str(), other.c_str()) < 0 : a < b;
}

}  // namespace headbench::analysis
