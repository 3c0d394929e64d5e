#pragma once

#include <optional>
#include <string>
#include <vector>

namespace headbench {

// Quoted so that a POSIX shell reads back exactly these words.
std::string shell_line(const std::vector<std::string>& words);

// The first line that a shell command prints, or nothing if it fails.
std::optional<std::string> first_line_of(const std::string& command);

}  // namespace headbench
