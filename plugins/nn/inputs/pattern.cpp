#include "headbench/nn/inputs/pattern.hpp"

#include "lanes.hpp"

namespace headbench::nn {
namespace {

// Between the mean absolute change and the root mean square, so that neither rare spikes nor long
// runs of zeros settle it. Its memory fades over `span` steps.
Lanes typical_change(ConstTile values, ConstTile seen, size_t lag, float span) {
  const float kept = 1 - 1 / span;
  const size_t reach = std::min(values.size(), lag + static_cast<size_t>(5 * span));
  Lanes weights{}, sizes{}, squares{};
  for (size_t time = values.size() - reach + lag; time < values.size(); ++time) {
    for (size_t i = 0; i < lane_count; ++i) {
      const float weight = seen[time][i] * seen[time - lag][i];
      const float size = weight * std::abs(values[time][i] - values[time - lag][i]);
      weights[i] = kept * weights[i] + weight;
      sizes[i] = kept * sizes[i] + size;
      squares[i] = kept * squares[i] + size * size;
    }
  }
  const Lanes mean = ratio(sizes, weights), mean_square = ratio(squares, weights);
  return each([&](size_t i) { return std::sqrt(mean[i] * std::sqrt(mean_square[i])); });
}

void find_profile(Pass& pass, const History& history, Pattern& pattern) {
  const size_t cycles = pattern.cycle_means.size(), period = pattern.period;
  const Tile weights = pass.tile(cycles);
  Lanes total{}, concentration{};
  float fade = 1;
  for (size_t cycle = 0; cycle < cycles; ++cycle, fade *= 0.87F) {
    weights[cycle] = fade * mean_of(history.seen.subspan(pattern.row_in(cycle, 0), period));
    total = total + weights[cycle];
  }
  for (Lanes& weight : weights) {
    weight = ratio(weight, total);
    concentration = concentration + weight * weight;
  }
  Lanes power{}, noise{};
  for (size_t phase = 0; phase < period; ++phase) {
    Lanes mean{}, square{};
    for (size_t cycle = 0; cycle < cycles; ++cycle) {
      const Lanes& row = history.values[pattern.row_in(cycle, phase)];
      for (size_t i = 0; i < lane_count; ++i) {
        const float offset = row[i] - pattern.cycle_means[cycle][i];
        mean[i] += weights[cycle][i] * offset;
        square[i] += weights[cycle][i] * offset * offset;
      }
    }
    const Lanes variance =
        each([&](size_t i) { return std::max(square[i] - mean[i] * mean[i], 0.0F); });
    pattern.profile[phase] = mean;
    pattern.scatter[phase] = each([&](size_t i) { return std::sqrt(variance[i]); });
    power = power + mean * mean;
    noise = noise + variance;
  }
  // A lone cycle cannot tell its pattern from its noise.
  const Lanes noise_share = ratio(noise * concentration, power * (all(1) - concentration));
  pattern.strength = each([&](size_t i) {
    return concentration[i] > 0.9F ? 0.5F : std::max(1 - noise_share[i], 0.0F);
  });
  for (Lanes& row : pattern.profile) row = pattern.strength * row;
}

}  // namespace

Pattern::Pattern(Pass& pass, const History& history, size_t context, size_t season)
    : is_seasonal(season > 1 && season <= context),
      period(is_seasonal ? season : std::clamp<size_t>(context / 2, 1, 8)),
      cycle_means(pass.tile(context / period)),
      profile(pass.tile(is_seasonal ? period : 1)),
      scatter(pass.tile(profile.size())),
      adjusted(pass.tile(context)) {
  for (size_t cycle = 0; cycle < cycle_means.size(); ++cycle)
    cycle_means[cycle] = mean_of(history.values.subspan(row_in(cycle, 0), period));
  profile[0] = scatter[0] = {};
  if (is_seasonal) find_profile(pass, history, *this);
  for (size_t time = 0; time < context; ++time)
    adjusted[time] = history.values[time] - profile_at(time + period - context % period);

  const auto span = std::clamp(2.5F * static_cast<float>(period), 20.0F, 240.0F);
  const size_t lag = cycle_lag();
  step_change = typical_change(adjusted, history.seen, 1, span);
  cycle_change = typical_change(adjusted, history.seen, lag, span);
  lasting_change = typical_change(adjusted, history.seen, lag, 1e5);
  if (const size_t far = std::min(4 * lag, context / 3); far >= 2 * lag) {
    const Lanes growth = ratio(typical_change(adjusted, history.seen, far, 1e5), lasting_change);
    const float of_walk = std::log(static_cast<float>(far) / static_cast<float>(lag)) / 2;
    wander = lower_of(1 / of_walk * log_of(higher_of(growth, all(1))), all(1));
  }
  late_change = typical_change(adjusted, history.seen, 1, span / 8);
}

Lanes Pattern::expected(size_t step, const Lanes& kept) const {
  return profile_at(step) + cycle_means[0] + kept * (adjusted.back() - cycle_means[0]);
}

std::vector<Lanes> find_effects(const Pattern& target, ConstTile seen,
                                std::span<const Pattern* const> causes) {
  constexpr size_t most_rows = 200, sweeps = 6;
  constexpr float remembered_cycles = 20;
  const size_t count = causes.size(), context = target.adjusted.size(), lag = target.cycle_lag();
  const size_t stride = 1 + context / most_rows;
  const float ridge =
      1.03F + 2 * static_cast<float>(count) / static_cast<float>(std::min(context, most_rows));
  const float fade = std::exp(-static_cast<float>(stride) /
                              (remembered_cycles * static_cast<float>(target.period)));
  // Each cause's products with all causes, and then with the target.
  TileBuffer products(count * (count + 1)), changes(count + 1);
  float weight = 1;
  for (size_t back = 1; back + lag <= context; back += stride, weight *= fade) {
    const size_t time = context - back;
    for (size_t i = 0; i <= count; ++i) {
      const Tile values = (i < count ? *causes[i] : target).adjusted;
      changes[i] = values[time] - values[time - lag];
    }
    for (size_t i = 0; i < count; ++i) {
      const Lanes weighted = weight * (seen[time] * seen[time - lag] * changes[i]);
      Lanes* row = &products[i * (count + 1)];
      for (size_t j = 0; j <= count; ++j) row[j] = row[j] + weighted * changes[j];
    }
  }
  std::vector<Lanes> effects(count);
  for (size_t turn = 0; turn < sweeps * count; ++turn) {
    const size_t own = turn % count;
    const Lanes* row = &products[own * (count + 1)];
    Lanes rest = row[count];
    for (size_t other = 0; other < count; ++other) {
      if (other != own) rest = rest - row[other] * effects[other];
    }
    // A cause that stands still but for rounding has no effect to find.
    effects[own] = rest / (ridge * row[own] + all(1e-4F));
  }
  return effects;
}

}  // namespace headbench::nn
