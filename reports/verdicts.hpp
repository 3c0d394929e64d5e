// What a leaderboard says in words.
#pragma once

#include "reports/leaderboard.hpp"

namespace headbench::reports {

bool is_like_truth(const Leaderboard& leaderboard, const Entry& entry);

// What most needs saying about a head, to follow its name; or nothing.
std::string verdict(const Leaderboard& leaderboard, const Entry& entry);

// Each head's verdict, and any caveats.
std::vector<std::string> notes(const Leaderboard& leaderboard);

// Who leads, as a sentence.
std::string headline(const Leaderboard& leaderboard);

}  // namespace headbench::reports
