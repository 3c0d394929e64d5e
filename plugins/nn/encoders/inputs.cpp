#include "headbench/nn/encoders/inputs.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

#include "headbench/simd/transpose.hpp"

namespace headbench::nn {
namespace {

struct Wave {
  size_t period, cycles;
};

std::vector<Wave> waves_of(const hb_windows& windows) {
  std::vector<Wave> waves;
  for (size_t cycles = 1; cycles <= 3 && 2 * cycles <= windows.season; ++cycles) {
    waves.push_back({windows.season, cycles});
  }
  // Markets that trade by the hour leave a sawtooth within each.
  if (windows.season > 24 && windows.season % 24 == 0) waves.push_back({windows.season, 24});
  if (windows.season > 0 && windows.week > 0) waves.push_back({windows.week, 1});
  return waves;
}

// Spans of 1, 1, 2, 4, ... values.
size_t span_count(size_t context) { return 1 + std::bit_width(context - 1); }

bool has_stale_inputs(const hb_windows& windows, size_t ahead) {
  return windows.past_count > 0 && ahead < windows.horizon;
}

// Calls put(feature) for each in turn.
void list_features(const hb_windows& windows, std::span<const Wave> waves, Place place,
                   size_t ahead, const auto& put) {
  const auto put_history = [&](const float* end) {
    for (size_t near = 0; near < windows.context;) {
      const size_t far = std::clamp<size_t>(2 * near, 1, windows.context);
      put(std::reduce(end - far, end - near) / static_cast<float>(far - near));
      near = far;
    }
  };
  const size_t origin = windows.starts[place.window] + windows.context;
  const size_t next = origin + place.step;
  for (const float* column : std::span(windows.past, windows.past_count))
    put_history(column + origin);
  if (has_stale_inputs(windows, ahead)) put(1 / static_cast<float>(1 + place.step));
  for (const float* column : std::span(windows.known, windows.known_count)) {
    put_history(column + next);
    for (const float value : std::span(column + next, ahead)) put(value);
  }
  for (const auto [period, cycles] : waves) {
    const float turn =
        static_cast<float>(windows.clock[next] * cycles % period) / static_cast<float>(period);
    put(std::sin(2 * std::numbers::pi_v<float> * turn));
    put(std::cos(2 * std::numbers::pi_v<float> * turn));
  }
}

}  // namespace

size_t input_count(const hb_windows& windows, size_t ahead) {
  return windows.context +
         (windows.past_count + windows.known_count) * span_count(windows.context) +
         has_stale_inputs(windows, ahead) + windows.known_count * ahead +
         2 * waves_of(windows).size();
}

Tile gather_values(Pass& pass, const hb_windows& windows, const Places& places, size_t length) {
  // Asking for all lanes first lets their cache misses overlap.
  simd::LaneRows starts;
  for (size_t lane = 0; lane < lane_count; ++lane) {
    starts[lane] = windows.values + windows.starts[places[lane].window] + places[lane].step;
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

Tile with_features(Pass& pass, Tile context, const hb_windows& windows, const Places& places,
                   size_t ahead) {
  const size_t count = input_count(windows, ahead);
  if (count == context.size()) return context;
  const Tile inputs = pass.tile(count);
  std::ranges::copy(context, inputs.begin());
  const std::vector<Wave> waves = waves_of(windows);
  // In sampling, most lanes are at the same place as their neighbours.
  for (size_t lane = 0, end = 0; lane < lane_count; lane = end) {
    while (end < lane_count && places[end] == places[lane]) ++end;
    size_t row = context.size();
    list_features(windows, waves, places[lane], ahead,
                  [&](float feature) { std::fill_n(&inputs[row++][lane], end - lane, feature); });
  }
  return inputs;
}

}  // namespace headbench::nn
