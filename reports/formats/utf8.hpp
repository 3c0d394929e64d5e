// Text a letter at a time, for formats that must be given valid UTF-8.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace headbench::reports {

// Control characters become spaces, and bytes that are not UTF-8 are left out.
std::vector<std::string> letters_of(const std::string& text);

using Spellings = std::map<std::string, std::string>;

// Its letters, with each of those listed spelled another way.
std::string respell(const std::string& text, const Spellings& spellings);

// Lines of at most `width` letters, broken after a space or a comma where it can be.
std::vector<std::string> wrap(std::string_view text, size_t width);

size_t width_of(std::string_view text);

}  // namespace headbench::reports
