// All that one dataset's figures are drawn from.
#pragma once

#include "reports/figures/marginals.hpp"
#include "reports/figures/plot.hpp"
#include "reports/tables/tables.hpp"

namespace headbench::reports {

// A head that has scores, or the truth.
struct Subject {
  const Placing* entry;
  std::string name;  // as it is shown
  Ink ink;
  Examples examples;  // of its first seed
};

// One test context, with the forecasts of those that kept it.
struct Scene {
  struct Forecast {
    const Subject* subject;
    const Example* example;
  };

  std::vector<Forecast> forecasts;  // in the leaderboard's order
  std::string omissions;            // sentences on those that did not

  // For what was observed, which is the same for all.
  const Example& observed() const { return *forecasts[0].example; }
  const Example* truth() const {
    return forecasts[0].subject->entry->is_truth() ? &observed() : nullptr;
  }
  std::span<const Forecast> heads() const { return std::span(forecasts).subspan(truth() ? 1 : 0); }

  // Where nearly all values lie: by the truth, or else by the median head, so that a head that
  // diverges cannot flatten the picture.
  Range bulk(size_t step) const;
  // That with room around it and, on real data, for the observed value.
  Range value_range(size_t step) const;
  // Such as "at step 1 after test context 17".
  std::string describe(size_t step) const;
};

struct FigureData {
  FigureData(const store::Store& store, const Leaderboard& board, const View& chosen,
             const Palette& palette);
  FigureData(const FigureData&) = delete;

  const Leaderboard& leaderboard;
  const View& view;
  std::vector<Subject> subjects;  // the truth, and up to `most_heads` in the view's order
  std::string omissions;          // for each caption: on any further heads, and on names
  std::vector<Region> regions;
  // Where the truth is least like a bell, and in the middle of that order. On real data both are
  // the typical context. None if no head has draws.
  std::optional<Scene> striking, typical;
};

// Of a series and the first time that is forecast, or else such as "test context 17".
std::string place_of(const Example& example);
// Such as "MW", for an axis.
std::string variable_of(const Example& example);

// Such as " Not shown, as they diverge: a, b.", or nothing without names.
std::string omission(const std::string& reason, const Words& names);

// The height at which the scene's densities are cut, given their peaks, or a spike would flatten
// all.
double ceiling_of(std::vector<double> peaks, bool first_is_true);

}  // namespace headbench::reports
