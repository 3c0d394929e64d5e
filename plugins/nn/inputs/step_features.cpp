// What bears on one step ahead: mostly rival guesses at it, as distances from its frame.
#include "headbench/nn/inputs/batch.hpp"
#include "lanes.hpp"

namespace headbench::nn {

struct Batch::StepRows {
  StepRows(const Batch& batch, size_t ahead, Rows& all_rows)
      : rows(all_rows),
        step(ahead),
        frame(batch.frame(ahead)),
        factor(all(1) / frame.scale),
        context(batch.context_),
        pattern(batch.pattern()) {}

  void add(const Lanes& feature) { rows.push_back(feature); }
  void add_change(const Lanes& change) { add(change * factor); }
  void add_guess(const Lanes& guess) { add_change(guess - frame.location); }

  // The value at the step's place in a cycle of the context, or in its oldest.
  const Lanes& lag(size_t cycle) const {
    return context[pattern.row_in(std::min(cycle, pattern.cycle_means.size() - 1), step)];
  }

  // How the context's last `span` values stand to those that lie as far before them as that lag
  // does before the step.
  Lanes rise_since(size_t cycle, size_t span) const {
    const size_t period = pattern.period;
    const size_t back =
        std::min(cycle + step / period + 1, (context.size() - span) / period) * period;
    return mean_of(context.last(span)) -
           mean_of(context.subspan(context.size() - back - span, span));
  }

  // Seven cycles make a week wherever the season is a day.
  size_t week_before() const { return 6 - step / pattern.period % 7; }

  Rows& rows;
  size_t step;
  Frame frame;
  Lanes factor;
  ConstTile context;
  const Pattern& pattern;
};

Tile Batch::step_features(Pass& pass, size_t step) const {
  Rows rows;
  rows.reserve(framing_.step_feature_count);
  add_step(rows, step);
  const auto place = static_cast<float>(step), steps = static_cast<float>(ahead());
  for (const float value :
       {2 * place / steps - 1, 2 / (1 + place), std::log(1 + place) - std::log(steps) / 2})
    rows.push_back(all(value));
  return squashed(pass, rows);
}

void Batch::add_step(Rows& rows, size_t step) const {
  StepRows own(*this, step, rows);
  const Pattern& pattern = own.pattern;
  const Tile means = pattern.cycle_means;
  const Lanes& profile = pattern.profile_at(step);
  for (const size_t span : {size_t{1}, size_t{3}, pattern.period / 2 + 1})
    own.add_guess(profile + mean_of(pattern.adjusted.last(std::min(span, context_.size()))));
  for (const size_t cycles : {size_t{1}, size_t{2}, size_t{7}, means.size()})
    own.add_guess(profile + mean_of(means.first(std::min(cycles, means.size()))));

  // Trends, carried on for three cycles at most.
  const float cycles_ahead =
      std::min(0.5F + static_cast<float>(step) / static_cast<float>(pattern.period), 3.0F);
  for (const size_t back : {1, 3}) {
    const size_t cycle = std::min(back, means.size() - 1);
    own.add_change(cycles_ahead / static_cast<float>(std::max<size_t>(cycle, 1)) *
                   (means[0] - means[cycle]));
  }
  for (const Lanes& bound : {reading().lower, reading().upper}) {
    if (std::isfinite(bound[0]))
      own.add(middle_of(all(-knee), (bound - own.frame.location) * own.factor, all(knee)));
  }
  if (pattern.is_seasonal) add_lags(own);
  if (pattern.is_seasonal && means.size() >= 9) add_weekly_lags(own);
  add_known(own);
  add_waves(rows, step);
}

void Batch::add_lags(StepRows& rows) const {
  const Pattern& pattern = rows.pattern;
  const Tile means = pattern.cycle_means;
  const size_t cycles = means.size(), period = pattern.period, step = rows.step;
  Lanes offsets{}, lowest = rows.lag(0), highest = lowest;
  for (size_t cycle = 0; cycle < cycles; ++cycle) {
    offsets = offsets + (rows.lag(cycle) - means[cycle]);
    if (cycle < 3 || cycle == 6 || cycle + 1 == cycles)
      rows.add_guess(means[0] + 1 / static_cast<float>(cycle + 1) * offsets);
    if (cycle >= 7) continue;
    rows.add_guess(rows.lag(cycle));
    lowest = lower_of(lowest, rows.lag(cycle));
    highest = higher_of(highest, rows.lag(cycle));
  }
  const auto middle = [&](size_t first, size_t stride) {
    return middle_of(rows.lag(first), rows.lag(first + stride), rows.lag(first + 2 * stride));
  };
  for (const Lanes& guess :
       {lowest, highest, middle(0, 1), middle_of(middle(0, 3), middle(1, 3), middle(2, 3)),
        rows.lag(0) + rows.rise_since(0, 1), rows.lag(0) + rows.rise_since(0, period)})
    rows.add_guess(guess);

  const Lanes& profile = pattern.profile_at(step);
  for (const size_t neighbour : {step + period - 1, step + 1}) {
    rows.add_guess(context_[pattern.row_in(0, neighbour)]);
    rows.add_change(pattern.profile_at(neighbour) - profile);
  }
  rows.add_change(profile);
  rows.add_change(pattern.scatter[step % period]);
  rows.add(all(1) - reading().history.seen[pattern.row_in(0, step)]);

  // A season that grows with the level.
  const Lanes usual = mean_of(means.first(std::min<size_t>(cycles, 5)));
  rows.add_change(profile *
                  middle_of(all(-1), ratio(means[0] - usual, usual - reading().zero), all(1)));
}

void Batch::add_weekly_lags(StepRows& rows) const {
  const Pattern& pattern = rows.pattern;
  const Tile means = pattern.cycle_means;
  const size_t weeks = std::min<size_t>(means.size() / 7, 4);
  Lanes sum{}, last_rises{}, cycle_rises{};
  for (size_t week = 0; week < weeks; ++week) {
    const size_t cycle = rows.week_before() + 7 * week;
    sum = sum + rows.lag(cycle);
    last_rises = last_rises + rows.rise_since(cycle, 1);
    cycle_rises =
        cycle_rises +
        (means[0] - means[std::min(cycle + rows.step / pattern.period + 1, means.size() - 1)]);
    if (week > 0) rows.add_guess(rows.lag(cycle));
    if (week > 0 && week + 1 < weeks) continue;
    for (const Lanes& guess : {sum, sum + last_rises, sum + cycle_rises})
      rows.add_guess(1 / static_cast<float>(week + 1) * guess);
  }
  rows.add_change(1 / static_cast<float>(weeks) * sum - pattern.profile_at(rows.step) -
                  mean_of(means.first(7 * weeks)));
}

// Each one's distance from what it usually is, both as it stands and by its effect on the target.
void Batch::add_known(StepRows& rows) const {
  const size_t step = rows.step, now = context_.size() + step;
  for (size_t i = 0; const auto& [history, pattern] : reading().known) {
    const Tile values = history.values, means = pattern.cycle_means;
    const Lanes& effect = reading().effects[i++];
    const Lanes& profile = pattern.profile_at(step);
    rows.add(values[now]);
    rows.add_change(effect * pattern.cycle_change);
    for (const Lanes& usual :
         {profile + means[0], profile + pattern.adjusted.back(), profile + mean_of(means),
          values[pattern.row_in(0, step)],
          values[pattern.row_in(std::min(rows.week_before(), means.size() - 1), step)],
          values[now - 1], values[std::min(now + 1, values.size() - 1)],
          mean_of(values.subspan(context_.size()))}) {
      rows.add(values[now] - usual);
      rows.add_change(effect * (values[now] - usual));
    }
  }
}

}  // namespace headbench::nn
