// A measure as a column, alike in every table.
#pragma once

#include "reports/tables/view.hpp"

namespace headbench::reports {

bool is_cost(const Measure& measure);

// With its scale and its goal.
Heading heading_of(const NamedMeasure& measure, const Leaderboard& leaderboard, const View& view);

// Named for programs, and with the heading above.
Column score_column(const NamedMeasure& measure, const Leaderboard& leaderboard, const View& view);

// `best` is the measure's first group.
Field score_field(const Placing& entry, const NamedMeasure& measure,
                  const std::set<const Placing*>& best = {});

// For a table without groups or notes: with a word for any score that is missing or unsound.
Field explained_field(const Placing* entry, const NamedMeasure& measure,
                      const std::set<const Placing*>& best);

// Such as "on slice near_barrier at step 1", or nothing for the whole.
std::string scope_of(const Measure& measure);

// Says what ± is, and what these leaderboards' errors cover.
Words error_footnotes(std::span<const Leaderboard* const> leaderboards);

// The failed, unranked and diverging heads of each, and the remarks; for a table that has no
// others.
Words trouble_notes(std::span<const Leaderboard* const> leaderboards);

std::vector<const Leaderboard*> pointers_to(std::span<const Leaderboard> leaderboards);

}  // namespace headbench::reports
