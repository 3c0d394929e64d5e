// What a network reads: the context's values, then features of the covariates and the calendar.
#pragma once

#include "headbench/abi/head.h"
#include "headbench/nn/core/pass.hpp"

namespace headbench::nn {

// A forecast that starts `step` rows into a window's horizon.
struct Place {
  size_t window, step;

  bool operator==(const Place&) const = default;
};
using Places = std::array<Place, lane_count>;

// For forecasts of `ahead` steps at once.
size_t input_count(const hb_windows& windows, size_t ahead);

// The `length` values from the start of each place's context.
Tile gather_values(Pass& pass, const hb_windows& windows, const Places& places, size_t length);

// `context` followed by the features, or `context` itself where there are none:
// - each covariate's history, as means over spans that double in length into the past;
// - the next `ahead` values of each covariate that is known ahead;
// - waves of the place in the season and in the week.
// Past-only covariates stay as they were at the end of the window's context.
Tile with_features(Pass& pass, Tile context, const hb_windows& windows, const Places& places,
                   size_t ahead);

}  // namespace headbench::nn
