// What a context shows by itself: a seasonal profile, a level, and how fast it strays from them.
#pragma once

#include <algorithm>

#include "headbench/nn/inputs/history.hpp"

namespace headbench::nn {

struct Pattern {
  // Of the first `context` rows. A season that does not fit in them is passed over.
  Pattern(Pass& pass, const History& history, size_t context, size_t season);

  // The value at the step's place in a whole cycle; 0 is the latest.
  size_t row_in(size_t cycle, size_t step) const {
    return adjusted.size() - (cycle + 1) * period + step % period;
  }
  const Lanes& profile_at(size_t step) const { return profile[step % profile.size()]; }

  // Where `kept` of the last value's distance from the level is left.
  Lanes expected(size_t step, const Lanes& kept) const;
  // A cycle, unless the context holds no two.
  size_t cycle_lag() const { return std::clamp<size_t>(adjusted.size() / 2, 1, period); }

  bool is_seasonal;
  size_t period;     // of a cycle: the season, or a few steps
  Tile cycle_means;  // the latest first
  Tile profile;      // from the first step ahead on, shrunk by its noise
  Tile scatter;      // of the cycles about it
  Lanes strength{};  // what the shrinking has left
  Tile adjusted;     // the context without the profile
  // Its typical change over a step and over a cycle, in the last few cycles. 0 if there is none.
  Lanes step_change{}, cycle_change{};
  // The first in the last few steps, and the second in the whole context.
  Lanes late_change{}, lasting_change{};
  // From 0 where changes over several cycles are no larger, to 1 where they grow as a random
  // walk's.
  Lanes wander{};
};

// What a unit of each cause adds to the target, by a ridge regression of their changes over a
// cycle.
std::vector<Lanes> find_effects(const Pattern& target, ConstTile seen,
                                std::span<const Pattern* const> causes);

}  // namespace headbench::nn
