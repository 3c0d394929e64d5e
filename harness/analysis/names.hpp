// The names of variants, such as "mdn:components=3,width=64".
#pragma once

#include <string>
#include <vector>

namespace headbench::analysis {

struct VariantName {
  explicit VariantName(const std::string& name);

  std::string stem;
  std::vector<std::pair<std::string, std::string>> settings;  // option and value
};

bool adds_options_to(const std::string& name, const std::string& shorter);

// The name without that option's setting.
std::string without_option(const std::string& name, const std::string& option);

// NaN unless the whole text is a finite number.
double number_in(const std::string& text);

// Numbers sort as numbers, also within a name, and come first.
bool comes_before(const std::string& one, const std::string& other);

}  // namespace headbench::analysis
