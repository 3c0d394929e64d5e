#include "harness/analysis/names.hpp"

#include <cmath>
#include <cstdlib>
#include <cstring>

#include <fmt/ranges.h>

#include "harness/common/text.hpp"

namespace headbench::analysis {

std::string without_option(const std::string& name, const std::string& option) {
  const size_t colon = name.rfind(':', name.find('='));
  if (colon == name.npos || name.find('=') == name.npos) return name;
  Words kept;
  bool drops = false;
  for (const std::string& part : split(name.substr(colon + 1), ",")) {
    // A part without a key goes on with the value before it.
    if (const size_t equals = part.find('='); equals != part.npos)
      drops = canonical_key(part.substr(0, equals)) == canonical_key(option);
    if (!drops) kept.push_back(part);
  }
  return kept.empty() ? name.substr(0, colon)
                      : fmt::format("{}:{}", name.substr(0, colon), fmt::join(kept, ","));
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
