#include "headbench/nn/inputs/framing.hpp"

#include <numbers>
#include <numeric>

#include "headbench/head.hpp"
#include "headbench/nn/inputs/batch.hpp"
#include "lanes.hpp"

namespace headbench::nn {
namespace {

std::vector<Framing::Wave> waves_of(const hb_windows& windows) {
  std::vector<Framing::Wave> waves;
  const auto add = [&](size_t period, size_t cycles) {
    Framing::Wave& wave = waves.emplace_back();
    for (size_t time = 0; time < period; ++time) {
      const float turn = static_cast<float>(time * cycles % period) / static_cast<float>(period);
      wave.sines.push_back(std::sin(2 * std::numbers::pi_v<float> * turn));
      wave.cosines.push_back(std::cos(2 * std::numbers::pi_v<float> * turn));
    }
  };
  for (size_t cycles = 1; cycles <= 3 && 2 * cycles <= windows.season; ++cycles)
    add(windows.season, cycles);
  // Markets that trade by the hour leave a sawtooth within each.
  if (windows.season > 24 && windows.season % 24 == 0) add(windows.season, 24);
  for (size_t cycles = 1; cycles <= 3 && windows.season > 0 && windows.week > 0; ++cycles)
    add(windows.week, cycles);
  return waves;
}

// The rows that windows cover, in unbroken stretches.
std::vector<std::span<const float>> stretches_of(const hb_windows& windows) {
  std::vector<std::span<const float>> stretches;
  for (size_t window = 0; window < windows.count; ++window) {
    const float* first = windows.values + windows.starts[window];
    const float* end = first + windows.context + windows.horizon;
    if (stretches.empty() || first >= std::to_address(stretches.back().end()) ||
        first < stretches.back().data()) {
      stretches.emplace_back(first, end);
    } else {
      stretches.back() = {stretches.back().data(), end};
    }
  }
  return stretches;
}

struct Moments {
  double count = 0, sum = 0, squares = 0;

  void add(double value) {
    if (!std::isfinite(value)) return;
    count += 1;
    sum += value;
    squares += value * value;
  }
  double mean() const { return sum / count; }
  double variance() const { return std::max(squares / count - mean() * mean(), 0.0); }
};

// Unless all parts of all series are alike in level and spread, and long enough to show it.
bool drifts(std::span<const std::span<const float>> stretches, const hb_windows& windows) {
  constexpr size_t parts = 8;
  // A few values make a poor frame, so then only a clear drift calls for one.
  const bool is_brief = windows.context < 8;
  const size_t least_values = is_brief ? 2 : 250;
  Moments values, seasonal_changes, levels, log_spreads;
  for (const std::span<const float> stretch : stretches) {
    for (size_t time = windows.season; time < stretch.size() && windows.season > 1; ++time)
      seasonal_changes.add(stretch[time] - stretch[time - windows.season]);
    const size_t length = stretch.size() / parts;
    for (size_t part = 0; part < parts; ++part) {
      Moments own;
      for (const float value : stretch.subspan(part * length, length)) {
        own.add(value);
        values.add(value);
      }
      if (length < least_values || own.variance() == 0) return true;
      levels.add(own.mean());
      log_spreads.add(std::log(own.variance()) / 2);
    }
  }
  // Where a season makes most of the variance, a small drift can be most of the error.
  const double noise = seasonal_changes.count > 0
                           ? std::min(values.variance(), seasonal_changes.variance() / 2)
                           : values.variance();
  return levels.variance() > 0.15 * noise || log_spreads.variance() > (is_brief ? 0.1 : 0.04);
}

float median_of(std::vector<float> values) {
  if (values.empty()) return 1;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

// Of windows from all over.
void for_some_batches(const Framing& framing, const hb_windows& windows, const auto& visit) {
  constexpr size_t tiles = 16;
  const Parameters none{Key(0)};
  for (size_t tile = 0; tile < tiles; ++tile) {
    Places places{};
    for (size_t lane = 0; lane < lane_count; ++lane)
      places[lane].window = (Key(tile) / lane).below(windows.count);
    Pass pass(none);
    visit(Batch(pass, framing, windows, places,
                gather(pass, windows.values, windows, places, windows.context)),
          pass);
  }
}

void transfer_numbers(auto& x, auto& archive) {
  archive(x.ahead, x.is_real, x.is_local, x.keeps_bounds, x.goes_by_steps, x.value_count, x.lowest,
          x.highest, x.usual_change, x.usual_raw_change, x.reach.first, x.reach.second, x.recent,
          x.input_count, x.step_feature_count);
}

}  // namespace

Framing::Framing(ModelReader& reader) {
  transfer_numbers(*this, reader);
  size_t wave_count = 0;
  reader(wave_count);
  while (waves.size() < wave_count) {
    Wave& wave = waves.emplace_back();
    reader(wave.sines, wave.cosines);
  }
}

void Framing::save(ModelWriter& writer) const {
  transfer_numbers(*this, writer);
  writer(waves.size());
  for (const Wave& wave : waves) writer(wave.sines, wave.cosines);
}

Framing::Framing(const hb_windows& train, size_t steps_ahead, bool reads_steps)
    : ahead(steps_ahead), waves(waves_of(train)), recent(train.context) {
  const auto stretches = stretches_of(train);
  lowest = INFINITY;
  highest = -INFINITY;
  for (const std::span<const float> stretch : stretches) {
    for (const float value : stretch) {
      lowest = value < lowest ? value : lowest;
      highest = value > highest ? value : highest;
      is_real |= std::isnan(value);
      value_count += std::isnan(value) ? 0 : 1;
    }
  }
  is_real |= stretches.size() < train.count;
  keeps_bounds = is_local = is_real && drifts(stretches, train);
  goes_by_steps = is_real && reads_steps;
  // What is older is summed up by the features.
  if (is_real && train.season > 1)
    recent = std::min(recent, std::max<size_t>(2 * train.season, 32));

  const float margin = (highest - lowest) / 4;
  reach = is_local ? std::pair(-Batch::most_scales, Batch::most_scales)
                   : std::pair(lowest - margin, highest + margin);

  std::vector<float> changes, raw_changes;
  for_some_batches(*this, train, [&](const Batch& batch, Pass& pass) {
    input_count = batch.inputs().size();
    step_feature_count = batch.step_features(pass, 0).size();
    for (size_t lane = 0; lane < lane_count && is_real; ++lane) {
      const float change = batch.pattern().cycle_change[lane];
      if (change == 0) continue;
      changes.push_back(change);
      raw_changes.push_back(
          change * static_cast<float>(units_of(train, batch.places()[lane].window).deviation));
    }
  });
  usual_change = median_of(std::move(changes));
  usual_raw_change = median_of(std::move(raw_changes));
}

}  // namespace headbench::nn
