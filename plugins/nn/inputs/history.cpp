#include "headbench/nn/inputs/history.hpp"

#include "headbench/simd/transpose.hpp"
#include "lanes.hpp"

namespace headbench::nn {
namespace {

// 1 in lanes where the value a season before is nearer than the one before.
Lanes repeats_by_season(ConstTile values, size_t season) {
  Lanes advantage{};
  for (size_t time = season; time < values.size() && season > 1; ++time) {
    const Lanes &now = values[time], &before = values[time - 1], &twin = values[time - season];
    advantage = advantage + each([&](size_t i) {
                  const float gain = std::abs(now[i] - before[i]) - std::abs(now[i] - twin[i]);
                  return std::isnan(gain) ? 0 : gain;
                });
  }
  return each([&](size_t i) { return advantage[i] > 0 ? 1.0F : 0.0F; });
}

// `at` counts the rows in the direction of the filling. A twin stays NaN where no value is in
// phase.
void carry(const auto& at, size_t rows, const Lanes& by_season, Tile twins) {
  std::ranges::fill(twins, all(NAN));
  Lanes last = all(NAN);
  for (size_t time = 0; time < rows; ++time) {
    Lanes &row = at(time), &twin = twins[time % twins.size()];
    twin = each([&](size_t i) {
      const float own = row[i], old = twin[i];
      return std::isnan(own) ? old : own;
    });
    const Lanes guess = each([&](size_t i) {
      const float seasonal = twin[i], plain = last[i];
      return (by_season[i] > 0) & !std::isnan(seasonal) ? seasonal : plain;
    });
    last = row = each([&](size_t i) {
      const float own = row[i], other = guess[i];
      return std::isnan(own) ? other : own;
    });
  }
}

}  // namespace

Tile gather(Pass& pass, const float* column, const hb_windows& windows, const Places& places,
            size_t length) {
  // Asking for all lanes first lets their cache misses overlap.
  simd::LaneRows starts;
  for (size_t lane = 0; lane < lane_count; ++lane) {
    starts[lane] = column + windows.starts[places[lane].window] + places[lane].step;
    for (const size_t time : {size_t{0}, length / 2, length - 1})
      __builtin_prefetch(starts[lane] + time);
  }
  const Tile tile = pass.tile(length);
  const size_t in_fours = length / 4 * 4;
  simd::transpose_back(starts, simd::Write::plain, tile.first(in_fours));
  for (size_t time = in_fours; time < length; ++time) {
    for (size_t lane = 0; lane < lane_count; ++lane) tile[time][lane] = starts[lane][time];
  }
  return tile;
}

size_t local_step(const hb_windows& windows, Place place, size_t step) {
  if (windows.week == 0) return step;
  const uint32_t* clock =
      windows.clock + windows.starts[place.window] + place.step + windows.context;
  return std::max(clock[step], clock[0]) - clock[0];
}

void align_to_clock(Tile rows, const hb_windows& windows, const Places& places) {
  if (windows.week == 0) return;
  std::vector<float> moved;
  for (size_t lane = 0; lane < lane_count; ++lane) {
    const uint32_t* clock = windows.clock + windows.starts[places[lane].window] + places[lane].step;
    const size_t origin = windows.context, last = std::max(rows.size() - 1, origin);
    if (clock[origin] - clock[0] == origin && clock[last] - clock[0] == last) continue;
    moved.assign(rows.size(), NAN);
    for (size_t row = 0; row < rows.size(); ++row) {
      const size_t target = origin + clock[row] - clock[origin];
      // A repeated hour may carry no value across the start of the future.
      if (target < rows.size() && (target < origin) == (row < origin))
        moved[target] = rows[row][lane];
    }
    for (size_t row = 0; row < rows.size(); ++row) rows[row][lane] = moved[row];
  }
}

void hide_some(Tile rows, Streams& streams) {
  constexpr float chance = 0.02F;
  const Lanes picks = streams.uniform(), sizes = streams.uniform();
  for (size_t lane = 0; lane < lane_count; ++lane) {
    if (picks[lane] > 2 * chance) continue;
    const auto count =
        static_cast<size_t>(std::pow(static_cast<float>(rows.size()) / 2, sizes[lane]));
    const size_t from = picks[lane] < chance ? rows.size() - count : 0;
    const size_t to = picks[lane] < chance ? rows.size() : rows.size() - count;
    if (std::ranges::all_of(from == 0 ? rows.subspan(to) : rows.first(from),
                            [&](const Lanes& row) { return std::isnan(row[lane]); }))
      continue;
    for (size_t time = from; time < to; ++time) rows[time][lane] = NAN;
  }
}

History fill_gaps(Pass& pass, Tile values, size_t season) {
  const History history{values, pass.tile(values.size())};
  Lanes complete = all(1);
  for (size_t time = 0; time < values.size(); ++time) {
    history.seen[time] = each([&](size_t i) { return std::isnan(values[time][i]) ? 0.0F : 1.0F; });
    complete = complete * history.seen[time];
  }
  if (complete == all(1)) return history;
  const Lanes by_season = repeats_by_season(values, season);
  const Tile twins = pass.tile(std::clamp<size_t>(season, 1, values.size()));
  carry([&](size_t time) -> Lanes& { return values[time]; }, values.size(), by_season, twins);
  carry([&](size_t time) -> Lanes& { return values[values.size() - 1 - time]; }, values.size(),
        by_season, twins);
  for (size_t lane = 0; lane < lane_count; ++lane) {
    if (!std::isnan(values[0][lane])) continue;
    for (Lanes& row : values) row[lane] = 0;
  }
  return history;
}

void tame_outlier(Tile values, size_t first_to_hide, float usual_low, float usual_high) {
  if (values.size() < 8) return;
  Lanes highest = all(-INFINITY), next_highest = highest, lowest = all(INFINITY),
        next_lowest = lowest;
  for (const Lanes& row : values) {
    // Each of these passes over a NaN in its second argument, and hands on one in its first.
    next_highest = higher_of(next_highest, lower_of(row, highest));
    highest = higher_of(highest, row);
    next_lowest = lower_of(next_lowest, higher_of(row, lowest));
    lowest = lower_of(lowest, row);
  }
  for (size_t lane = 0; lane < lane_count; ++lane) {
    const float reach = 2 * (next_highest[lane] - next_lowest[lane]);
    const float floor = std::min(next_lowest[lane] - reach, usual_low),
                ceiling = std::max(next_highest[lane] + reach, usual_high);
    // Among values that are all alike, the odd one is all that tells of their size.
    if (!(reach > 0) || (lowest[lane] >= floor && highest[lane] <= ceiling)) continue;
    for (size_t time = 0; time < values.size(); ++time) {
      float& value = values[time][lane];
      if (value < floor || value > ceiling)
        value = time < first_to_hide ? std::clamp(value, floor, ceiling) : NAN;
    }
  }
}

void splice_shift(const History& history) {
  const Tile values = history.values;
  if (values.size() < 8) return;
  Lanes largest{}, next_largest{};
  for (size_t time = 1; time < values.size(); ++time) {
    const Lanes sizes =
        each([&](size_t i) { return std::abs(values[time][i] - values[time - 1][i]); });
    next_largest = higher_of(next_largest, lower_of(largest, sizes));
    largest = higher_of(largest, sizes);
  }
  for (size_t lane = 0; lane < lane_count; ++lane) {
    if (largest[lane] <= 4 * next_largest[lane] || next_largest[lane] == 0) continue;
    size_t time = 1;
    while (time < values.size() &&
           std::abs(values[time][lane] - values[time - 1][lane]) < largest[lane])
      ++time;
    if (time + least_shift_age > values.size()) continue;
    const float before = values[time - 1][lane], jump = values[time][lane] - before;
    // The zeros before a first sale tell nothing of how sales vary, once there are a few.
    const bool stood_still = time + 10 <= values.size() &&
                             std::ranges::all_of(values.first(time), [&](const Lanes& row) {
                               return row[lane] == before;
                             });
    for (size_t earlier = 0; earlier < time; ++earlier) {
      values[earlier][lane] += jump;
      if (stood_still) history.seen[earlier][lane] = 0;
    }
  }
}

}  // namespace headbench::nn
