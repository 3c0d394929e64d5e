// Frames and targets.
#include "headbench/nn/inputs/batch.hpp"

#include "headbench/head.hpp"
#include "lanes.hpp"

namespace headbench::nn {

namespace {

// Leaves a context as it is, unless its level lies beyond all training values.
Frame shared_frame(ConstTile context, const Pattern& pattern, const Framing& framing) {
  Frame frame{all(0), all(1)};
  const Lanes late = mean_of(context.last(std::min<size_t>(context.size(), 4)));
  const Lanes& level = pattern.cycle_means[0];
  const float range = framing.highest - framing.lowest;
  for (size_t lane = 0; lane < lane_count; ++lane) {
    const auto beyond = [&](float value) {
      return std::max(value - framing.highest, framing.lowest - value);
    };
    // A few values just past the range are a spike, and no new level.
    if (beyond(level[lane]) <= 0 && beyond(late[lane]) <= range) continue;
    const float scale = frame.scale[lane] = std::max(pattern.step_change[lane] / range, 1.0F);
    const bool has_settled = std::abs(level[lane] - late[lane]) < scale * range / 4;
    frame.location[lane] = has_settled ? level[lane] : late[lane];
  }
  return frame;
}

}  // namespace

Batch::Batch(Pass& pass, const Framing& framing, const hb_windows& windows, const Places& places,
             Tile values, Streams* gaps)
    : pass_(pass),
      framing_(framing),
      windows_(windows),
      places_(places),
      context_(values.first(windows.context)),
      future_(values.subspan(windows.context)),
      shared_frame_{all(0), all(1)} {
  if (framing.is_real) {
    align_to_clock(values, windows, places);
    if (gaps && framing.is_local) shift_some(values, *gaps);
    if (gaps) hide_some(context_, *gaps);
    reading();
  }
  if (framing.is_real && !framing.is_local)
    shared_frame_ = shared_frame(context_, pattern(), framing);

  make_inputs(gaps);
}

void Batch::shift_some(Tile values, Streams& streams) const {
  const float chance = framing_.has_little_data() ? 0.03F : 0.005F;
  constexpr float least_age = least_shift_age;
  const auto context = static_cast<float>(context_.size());
  if (context < 2 * least_age) return;
  const Lanes picks = streams.uniform(), ages = streams.uniform(), sizes = streams.uniform();
  for (size_t lane = 0; lane < lane_count; ++lane) {
    if (picks[lane] > chance) continue;
    const Units units = units_of(windows_, places_[lane].window);
    if (std::ranges::any_of(values, [&](const Lanes& row) {
          return row[lane] == units.lower || row[lane] == units.upper;
        }))
      continue;
    const auto age =
        static_cast<size_t>(least_age * std::pow((context - 1) / least_age, ages[lane]));
    const float shift = (picks[lane] < chance / 2 ? -5.0F : 5.0F) * std::pow(12.0F, sizes[lane]) *
                        framing_.usual_change;
    for (Lanes& row : values.subspan(context_.size() - age)) row[lane] += shift;
  }
}

Tile Batch::covariate_rows(const float* column, bool is_past) const {
  Places places = places_;
  if (is_past) {
    for (Place& place : places) place.step = 0;
  }
  const Tile rows =
      gather(pass_, column, windows_, places, windows_.context + (is_past ? 0 : ahead()));
  if (framing_.is_real) align_to_clock(rows, windows_, places);
  return rows;
}

const Batch::Reading& Batch::reading() const {
  if (reading_) return *reading_;
  const auto read = [&](Tile values, bool is_target) {
    // An outlier among the last values would set the level. With shared frames, a spike like those
    // in training tells something.
    const size_t first_to_hide = values.size() - (is_target ? 2 : 0);
    if (framing_.is_local) {
      tame_outlier(values, first_to_hide);
    } else if (framing_.is_real && is_target) {
      tame_outlier(values, first_to_hide, framing_.lowest, framing_.highest);
    }
    const History history = fill_gaps(pass_, values, windows_.season);
    if (framing_.is_real && is_target) splice_shift(history);
    return Column{history, Pattern(pass_, history, windows_.context, windows_.season)};
  };
  Reading& own = reading_.emplace(Reading{read(context_, true)});
  for (const float* column : std::span(windows_.known, windows_.known_count))
    own.known.push_back(read(covariate_rows(column, false), false));
  std::vector<const Pattern*> causes;
  causes.reserve(own.known.size());
  for (const Column& covariate : own.known) causes.push_back(&covariate.pattern);
  if (!causes.empty()) own.effects = find_effects(own.pattern, own.history.seen, causes);

  const Pattern& pattern = own.pattern;
  const Lanes seen = static_cast<float>(context_.size()) * mean_of(own.history.seen);
  for (size_t lane = 0; lane < lane_count; ++lane) {
    const Units units = units_of(windows_, places_[lane].window);
    own.zero[lane] = static_cast<float>(-units.mean / units.deviation);
    own.deviation[lane] = static_cast<float>(units.deviation);
    own.lower[lane] = units.lower;
    own.upper[lane] = units.upper;
    // Changes that small are the rounding of a context that stands still.
    const float least = 1e-6F * std::abs(pattern.cycle_means[0][lane]) + 1e-12F;
    const float step = pattern.step_change[lane];
    const float change = std::max(pattern.cycle_change[lane], 0.7F * step);
    const bool has_changes =
        pattern.step_change[lane] > least || pattern.cycle_change[lane] > least;
    // The spread of a few values is mostly luck, and a context that stands still has none.
    const float trust = std::clamp((seen[lane] - 2) / 8, 0.0F, 1.0F);
    own.cycle_change[lane] =
        std::lerp(framing_.usual_change, has_changes ? change : framing_.usual_change / 12, trust);
    own.persistence[lane] =
        has_changes ? trust * std::clamp(1 - step * step / (change * change), 0.0F, 0.999F) : 0;
  }
  return own;
}

// As if what the profile leaves were an autoregression of first order, about a level that wanders.
Frame Batch::frame(size_t step) const {
  if (!framing_.is_local) return shared_frame_;
  const Reading& own = reading();
  const auto steps = static_cast<float>(step + 1);
  const Lanes faded = each([&](size_t i) { return std::pow(own.persistence[i], steps); });
  // With more data, a network does better by learning this for itself.
  const Lanes kept =
      framing_.has_little_data() ? faded + own.pattern.wander * (all(1) - faded) : faded;
  const float further_cycles =
      std::max(steps / static_cast<float>(own.pattern.cycle_lag()) - 1, 0.0F);
  Lanes location = own.pattern.expected(step, kept);
  for (size_t i = 0; i < own.known.size(); ++i) {
    const auto& [history, pattern] = own.known[i];
    location = location + own.effects[i] * (history.values[windows_.context + step] -
                                            pattern.expected(step, kept));
  }
  // In squared changes over a cycle, with room for the error of the profile and the level.
  const Lanes variance =
      0.75F * (all(1) - faded * faded) + 1.25F * further_cycles * own.pattern.wander;
  return {location, each([&](size_t i) { return own.cycle_change[i] * std::sqrt(variance[i]); })};
}

Batch::Target Batch::target(size_t step) const {
  const Lanes& values = future_[step];
  if (!framing_.is_real && !framing_.keeps_bounds) return {values, all(1)};
  const Frame own = frame(step);
  const Lanes framed = (values - own.location) / own.scale;
  const Reading& read = reading();
  Target target{};
  for (size_t i = 0; i < lane_count; ++i) {
    if (std::isnan(values[i])) continue;
    target.value[i] =
        framing_.is_local ? std::clamp(framed[i], -most_scales, most_scales) : framed[i];
    // A value on a bound is learnt as lying beyond it, so that draws pass it and are cut off
    // exactly there.
    constexpr float beyond = 0.3F;
    if (framing_.keeps_bounds)
      target.value[i] += values[i] == read.lower[i]   ? -beyond
                         : values[i] == read.upper[i] ? beyond
                                                      : 0;
    // Scores count errors against the series' lasting changes, not against those of the moment.
    const float lasting = read.pattern.lasting_change[i];
    const float unit =
        lasting > 0 ? std::max(lasting, read.cycle_change[i] / 4) : framing_.usual_change;
    target.weight[i] = framing_.is_local && ahead() > 1 ? std::min(own.scale[i] / unit, 4.0F) : 1;
  }
  return target;
}

}  // namespace headbench::nn
