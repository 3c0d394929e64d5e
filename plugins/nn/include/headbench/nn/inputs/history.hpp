// One column of 64 windows, by local time and with its gaps filled.
#pragma once

#include <cmath>

#include "headbench/abi/head.h"
#include "headbench/nn/core/pass.hpp"

namespace headbench::nn {

// A forecast that starts `step` rows into a window's horizon.
struct Place {
  size_t window, step;
};
using Places = std::array<Place, lane_count>;

// The `length` rows of a column from the start of each place's context.
Tile gather(Pass& pass, const float* column, const hb_windows& windows, const Places& places,
            size_t length);

// How many steps of local time the row `step` of a place's future lies after its first.
size_t local_step(const hb_windows& windows, Place place, size_t step);

// Where the clocks change within gathered rows, moves each to its distance in local time from the
// first row of the future. Rows that no value moves to become NaN.
void align_to_clock(Tile rows, const hb_windows& windows, const Places& places);

// In a few lanes, hides the last rows or all but the last, so that a network learns what a gap
// means.
void hide_some(Tile rows, Streams& streams);

struct History {
  Tile values;
  Tile seen;  // 1 where a value was there, and 0 where it is filled in
};

// A missing value takes the one before, or the one a season before where that is the better guess.
History fill_gaps(Pass& pass, Tile values, size_t season);

// Pulls in a lone value that lies far beyond all others, unless it lies between the usual two. From
// the row `first_to_hide` on, it becomes NaN instead.
void tame_outlier(Tile values, size_t first_to_hide, float usual_low = INFINITY,
                  float usual_high = -INFINITY);

// In steps, since one or two odd values may as well be a spike.
inline constexpr size_t least_shift_age = 3;

// Where one lasting jump dwarfs all other changes, moves what came before it to the new level.
void splice_shift(const History& history);

}  // namespace headbench::nn
