// What an encoder reads of a batch.
#include "headbench/nn/inputs/batch.hpp"
#include "headbench/simd/activation.hpp"
#include "lanes.hpp"

namespace headbench::nn {
namespace {

// Calls visit(mean) for the last 1, 1, 2, 4, ... rows.
void for_each_span(ConstTile rows, const auto& visit) {
  for (size_t near = 0; near < rows.size();) {
    const size_t far = std::clamp<size_t>(2 * near, 1, rows.size());
    visit(mean_of(rows.subspan(rows.size() - far, far - near)));
    near = far;
  }
}

// Grows with the number of last rows for which `holds` is 0.
Lanes staleness(size_t rows, const auto& holds) {
  Lanes count{}, none_yet = all(1);
  for (size_t time = rows; time-- > 0 && none_yet != all(0);) {
    none_yet = none_yet * (all(1) - holds(time));
    count = count + none_yet;
  }
  return 0.5F * log_of(all(1) + count);
}

Lanes staleness(ConstTile seen) {
  return staleness(seen.size(), [&](size_t time) { return seen[time]; });
}

}  // namespace

void Batch::make_inputs(Streams* gaps) {
  if (!framing_.is_real &&
      windows_.past_count + windows_.known_count + framing_.waves.size() == 0) {
    inputs_ = squashed(pass_, context_);
    return;
  }
  Rows rows;
  rows.reserve(framing_.input_count);
  add_context(rows);
  add_covariates(rows, gaps);
  if (framing_.is_real) add_summary(rows);
  if (framing_.goes_by_steps && ahead() == 1) {
    add_step(rows, 0);
  } else if (!framing_.goes_by_steps) {
    add_waves(rows, 0);
  }
  inputs_ = squashed(pass_, rows);
}

Tile Batch::squashed(Pass& pass, ConstTile rows) {
  const Tile tile = pass.tile(rows.size());
  std::ranges::copy(rows, tile.begin());
  simd::squash(tile, knee);
  return tile;
}

void Batch::add_context(Rows& rows) const {
  const Frame own =
      framing_.is_local ? Frame{pattern().cycle_means[0], reading().cycle_change} : shared_frame_;
  const Lanes factor = all(1) / own.scale;
  for (const Lanes& row : (framing_.is_local ? pattern().adjusted : context_).last(framing_.recent))
    rows.push_back((row - own.location) * factor);
}

// Past-only covariates stay as they were at the end of the window's context.
void Batch::add_covariates(Rows& rows, Streams* gaps) const {
  const size_t context = windows_.context;
  const auto add = [&](const Lanes& mean) { rows.push_back(mean); };
  for (const float* column : std::span(windows_.past, windows_.past_count)) {
    const Tile values = covariate_rows(column, true);
    if (!framing_.is_real) {
      for_each_span(values, add);
      continue;
    }
    if (gaps) hide_some(values, *gaps);
    const History history = fill_gaps(pass_, values, windows_.season);
    for_each_span(values, add);
    rows.push_back(staleness(history.seen));
    if (!framing_.is_local) continue;
    // Its last values as the target's are seen.
    const Pattern own(pass_, history, context, windows_.season);
    for (const Lanes& row : own.adjusted.last(std::min<size_t>(context, 8)))
      add(ratio(row - own.cycle_means[0], own.cycle_change));
  }
  if (windows_.past_count > 0 && ahead() < windows_.horizon)
    rows.push_back(each([&](size_t i) { return 1 / static_cast<float>(1 + places_[i].step); }));
  if (framing_.goes_by_steps) return;
  for (size_t i = 0; i < windows_.known_count; ++i) {
    const Tile values = framing_.is_real ? reading().known[i].history.values
                                         : covariate_rows(windows_.known[i], false);

    for_each_span(values.first(context), add);
    std::ranges::for_each(values.subspan(context), add);
  }
}

void Batch::add_waves(Rows& rows, size_t step) const {
  if (framing_.waves.empty()) return;
  std::array<uint32_t, lane_count> clocks{}, phases{};
  for (size_t lane = 0; lane < lane_count; ++lane)
    clocks[lane] =
        windows_
            .clock[windows_.starts[places_[lane].window] + places_[lane].step + windows_.context] +
        step;
  uint32_t period = 0;
  for (const Framing::Wave& wave : framing_.waves) {
    if (std::exchange(period, wave.sines.size()) != wave.sines.size())
      std::ranges::transform(clocks, phases.begin(),
                             [&](uint32_t clock) { return clock % period; });
    rows.push_back(each([&](size_t i) { return wave.sines[phases[i]]; }));
    rows.push_back(each([&](size_t i) { return wave.cosines[phases[i]]; }));
  }
}

void Batch::add_summary(Rows& rows) const {
  const Reading& own = reading();
  const Pattern& pattern = own.pattern;
  const Lanes& level = pattern.cycle_means[0];
  const Lanes per_change = all(1) / own.cycle_change;
  for_each_span(pattern.adjusted,
                [&](const Lanes& mean) { rows.push_back((mean - level) * per_change); });
  for (const Lanes& mean :
       pattern.cycle_means.subspan(1, std::min<size_t>(pattern.cycle_means.size() - 1, 8)))
    rows.push_back((mean - level) * per_change);
  rows.push_back(own.persistence);
  rows.push_back(pattern.strength);
  rows.push_back(pattern.wander);
  for (const Lanes* change :
       {&pattern.step_change, &pattern.late_change, &pattern.lasting_change, &pattern.cycle_change})
    rows.push_back(log_of(all(0.1F) + *change * per_change));
  rows.push_back(all(1) - mean_of(own.history.seen.last(
                              std::min<size_t>(context_.size(), 2 * pattern.period))));
  rows.push_back(staleness(own.history.seen));

  // What the frame hides, in the data's units: a series' own scale comes from rows that follow its
  // training windows, and would give their future away.
  // On little data they would tell only the date.
  if (!framing_.has_little_data()) {
    rows.push_back(0.3F * log_of(1 / framing_.usual_raw_change * own.cycle_change * own.deviation));
    const Lanes height = (level - own.zero) * per_change;
    rows.push_back(each([&](size_t i) { return std::asinh(height[i]) / 2; }));
  }
  if (std::isinf(own.lower[0]) && std::isinf(own.upper[0])) return;

  // How long and how often it has been on a bound.
  const auto is_within = [&](size_t time) {
    return each([&](size_t i) {
      const float value = context_[time][i];
      return (value > own.lower[i]) & (value < own.upper[i]) ? 1.0F : 0.0F;
    });
  };
  rows.push_back(staleness(context_.size(), is_within));
  Lanes within{};
  const size_t span = std::min(context_.size(), 2 * pattern.period);
  for (size_t time = context_.size() - span; time < context_.size(); ++time)
    within = within + is_within(time);
  rows.push_back(all(2) - 2 / static_cast<float>(span) * within);
}

}  // namespace headbench::nn
