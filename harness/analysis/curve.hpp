// Heads' scores against one option of theirs or of the datasets.
#pragma once

#include "harness/analysis/leaderboard.hpp"

namespace headbench::analysis {

struct CurveOption {
  std::string name;
  bool is_of_datasets = false;  // as sizes are
};

struct Spot {
  const Leaderboard* board = nullptr;
  const Placing* entry = nullptr;  // null where the line has no point
};

struct Line {
  std::string name;
  std::vector<Spot> spots;  // for each of the curve's values
  Spot level = {};          // in their place, of a head that lacks the option or leaves it open

  const Placing& any() const {
    return *(level.entry ? level : *std::ranges::find_if(spots, &Spot::entry)).entry;
  }
};

// On one dataset, or on the variants of one.
struct Curve {
  std::string title;
  CurveOption option;
  Words values;  // ascending
  std::vector<Line> lines;
  std::vector<const Leaderboard*> boards;

  bool is_numeric() const;
};

// `asked` is OPTION or, where both heads and datasets vary in it, head.OPTION or dataset.OPTION.
// Throws InputError unless it takes several values.
CurveOption find_curve_option(const std::string& asked, std::span<const store::Standing> standings);

// Makes each value of a head's option a sweep of its own, so that each keeps its best variant.
void split_sweeps(const CurveOption& option, store::Standing& standing);

// Those along which the option varies.
std::vector<Curve> curves_along(const CurveOption& option,
                                std::span<const Leaderboard> leaderboards);

// Along each option that a sweep or a dataset's variants vary, with the lines that do.
std::vector<Curve> swept_curves(std::span<const Leaderboard> leaderboards);

}  // namespace headbench::analysis
