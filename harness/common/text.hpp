#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace headbench {

// Lower case with underscores, so that Truth-Samples and truth_samples are one key.
std::string canonical_key(std::string_view key);

// The remedy for a word that is not among `known`: the nearest one, or else all of them.
std::string suggest(std::string_view word, const std::vector<std::string>& known);

// Control characters become spaces, so that a plugin's or a user's text cannot steer a terminal.
std::string printable(std::string_view text);

}  // namespace headbench
