#include "headbench/nn/forecasting/quantile_paths.hpp"

#include <numeric>

#include "headbench/head.hpp"
#include "inputs/lanes.hpp"

namespace headbench::nn {
namespace {

constexpr size_t most_ranked_windows = 1024;

const Quantiles level_odds = [] {
  Quantiles odds{};
  std::ranges::transform(quantile_levels, odds.begin(), log_odds);
  return odds;
}();

// The inverse of quantile_at.
float probability_of(const Quantiles& quantiles, float value) {
  const size_t above =
      std::upper_bound(quantiles.begin() + 1, quantiles.end() - 1, value) - quantiles.begin();
  const float width = quantiles[above] - quantiles[above - 1];
  const float share = width > 0 ? (value - quantiles[above - 1]) / width : 0;
  return 1 / (1 + std::exp(-std::lerp(level_odds[above - 1], level_odds[above], share)));
}

// Lanes x rows of the horizon.
std::vector<Quantiles> predict(const Framing& framing, std::span<const Member> members,
                               const hb_windows& windows, const Places& places) {
  constexpr size_t levels = quantile_levels.size();
  Pass pass(members[0].parameters);
  const Batch batch(pass, framing, windows, places,
                    gather(pass, windows.values, windows, places, windows.context));
  batch.pattern();  // while its pass is still the newest
  TileBuffer sums(windows.horizon * levels);
  for (const Member& member : members) {
    Pass own(member.parameters);
    Streams unused(Key(0));
    const Tile rows = member.draw(own, batch, unused);
    for (size_t row = 0; row < sums.size(); ++row) sums[row] = sums[row] + rows[row];
  }
  for (size_t step = 0; step < windows.horizon; ++step) {
    const Frame frame = batch.frame(step);
    for (Lanes& row : Tile(sums).subspan(step * levels, levels))
      row = frame.location + 1 / static_cast<float>(members.size()) * frame.scale * row;
  }
  std::vector<Quantiles> all(lane_count * windows.horizon);
  for (size_t i = 0; i < all.size(); ++i) {
    const size_t lane = i / windows.horizon,
                 step = step_for_row(windows, places[lane].window, i % windows.horizon);
    for (size_t level = 0; level < levels; ++level)
      all[i][level] = sums[step * levels + level][lane];
    // That undoes any crossing, and never raises the loss (Chernozhukov, Fernandez-Val and
    // Galichon, 2010).
    if (!std::ranges::is_sorted(all[i])) std::ranges::sort(all[i]);
  }
  return all;
}

}  // namespace

float quantile_at(const Quantiles& quantiles, float probability) {
  size_t above = 1;
  for (size_t level = 1; level + 1 < quantiles.size(); ++level)
    above += quantile_levels[level] <= probability ? 1 : 0;
  const float share =
      (log_odds(probability) - level_odds[above - 1]) / (level_odds[above] - level_odds[above - 1]);
  return quantiles[above - 1] + share * (quantiles[above] - quantiles[above - 1]);
}

QuantilePaths::QuantilePaths(const Host& host, const Framing& framing,
                             std::span<const Member> members, const hb_windows& train, Key key)
    : count_(lane_count * tile_count(std::min(train.count, most_ranked_windows))),
      ranks_(count_ * train.horizon) {
  const size_t horizon = train.horizon;
  std::vector<float> probabilities(ranks_.size());
  host.parallel_for(tile_count(count_), [&](size_t tile) {
    Places places{};
    for (size_t lane = 0; lane < lane_count; ++lane)
      places[lane].window = (key / tile / lane).below(train.count);
    const std::vector<Quantiles> quantiles = predict(framing, members, train, places);
    for (size_t lane = 0; lane < lane_count; ++lane) {
      const Units units = units_of(train, places[lane].window);
      float* out = &probabilities[(tile * lane_count + lane) * horizon];
      for (size_t step = 0; const float value : future_of(train, places[lane].window)) {
        const auto luck = static_cast<float>((key / tile / lane / step).uniform());
        const float own = probability_of(quantiles[lane * horizon + step], value);
        out[step] = std::isnan(value)      ? (step > 0 ? out[step - 1] : luck)
                    : value == units.lower ? luck * own
                    : value == units.upper ? std::lerp(own, 1.0F, luck)
                                           : own;
        ++step;
      }
    }
  });
  host.parallel_for(horizon, [&](size_t step) {
    std::vector<std::pair<float, uint16_t>> order(count_);
    for (size_t window = 0; window < count_; ++window)
      order[window] = {probabilities[window * horizon + step], window};
    std::ranges::sort(order);
    for (size_t rank = 0; rank < count_; ++rank) ranks_[order[rank].second * horizon + step] = rank;
  });
}

void QuantilePaths::draw(const Drawing& drawing) const {
  const hb_sampling& sampling = drawing.sampling;
  const hb_windows& contexts = *sampling.contexts;
  const size_t horizon = contexts.horizon;
  drawing.host.parallel_for(tile_count(contexts.count), [&](size_t tile) {
    const size_t first = tile * lane_count, lanes = std::min(lane_count, contexts.count - first);
    Places places{};
    for (size_t lane = 0; lane < lane_count; ++lane)
      places[lane].window = first + std::min(lane, lanes - 1);
    const std::vector<Quantiles> quantiles =
        predict(drawing.framing, drawing.members, contexts, places);
    float* out = sampling.out + first * sampling.draws * horizon;
    for (size_t lane = 0; lane < lanes; ++lane) {
      const Units units = units_in_context(contexts, first + lane);
      const Key key = Key(sampling.seed) / "quantile paths" / (sampling.first_index + first + lane);
      for (size_t draw = 0; draw < sampling.draws; ++draw) {
        const Key own = key / draw;
        const uint16_t* ranks = &ranks_[own.below(count_) * horizon];
        for (size_t step = 0; step < horizon; ++step) {
          const auto probability = static_cast<float>((ranks[step] + (own / step).uniform()) /
                                                      static_cast<double>(count_));
          const float value = quantile_at(quantiles[lane * horizon + step],
                                          std::clamp(probability, 1e-7F, 1 - 1e-7F));
          *out++ = std::clamp(value, units.lower, units.upper);
        }
      }
    }
  });
}

}  // namespace headbench::nn
