// What a leaderboard says in words.
#pragma once

#include "harness/analysis/leaderboard.hpp"

namespace headbench::analysis {

// What most needs saying about a head, to follow its name; or nothing.
std::string verdict(const Placing& entry);

// Each head's verdict, and any caveats.
Words notes(const Leaderboard& leaderboard);

// Who leads, as a sentence.
std::string headline(const Leaderboard& leaderboard);

// What the errors of these entries cover, as a sentence.
std::string seeds_note(const std::vector<const Entry*>& entries);

}  // namespace headbench::analysis
