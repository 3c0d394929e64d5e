#include "reports/figures/figure_data.hpp"

#include <fmt/format.h>

namespace headbench::reports {
namespace {

// Okabe and Ito's colours for colour-blind readers, without the yellow that is faint on white.
constexpr std::array colours{"0072b2", "d55e00", "009e73", "cc79a7", "e69f00", "56b4e9"};
constexpr std::array point_types{7, 5, 9, 11, 13, 15};

}  // namespace

Marginals::Marginals(const Example& example, std::span<const float> quantiles)
    : steps_(example.future.size() + 1) {
  const size_t levels = quantiles.size() / horizon();
  for (size_t i = 0; i < quantiles.size(); ++i) {
    steps_[0].push_back(example.scale.undo(quantiles[i]));
    steps_[1 + i / levels].push_back(steps_[0].back());
  }
  std::ranges::sort(steps_[0]);
}

double Marginals::quantile(size_t step, double level) const {
  const std::vector<double>& values = steps_[step];
  const auto size = static_cast<double>(values.size());
  const double place = std::clamp(level * size - 0.5, 0.0, size - 1);
  return std::lerp(values[static_cast<size_t>(place)],
                   values[static_cast<size_t>(std::ceil(place))], place - std::floor(place));
}

// The inverse of quantile. Counting instead would draw a comb where bins hold few quantiles.
double Marginals::chance_below(size_t step, double value) const {
  const std::vector<double>& values = steps_[step];
  const auto above = std::ranges::lower_bound(values, value);
  if (above == values.begin()) return 0;
  if (above == values.end()) return 1;
  const double between = (value - above[-1]) / (*above - above[-1]);
  return (static_cast<double>(above - values.begin()) - 0.5 + between) /
         static_cast<double>(values.size());
}

std::vector<double> Marginals::histogram(size_t step, Range range, size_t bins) const {
  const auto below_edge = [&](size_t edge) {
    return chance_below(step, std::lerp(range.low, range.high,
                                        static_cast<double>(edge) / static_cast<double>(bins)));
  };
  std::vector<double> chances(bins);
  for (size_t bin = 0; bin < bins; ++bin) chances[bin] = below_edge(bin + 1) - below_edge(bin);
  return chances;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

std::string Ink::style(const std::string& marks, double opacity) const {
  return fmt::format("{} linecolor rgb '#{:02x}{}'", marks, std::lround(255 * (1 - opacity)),
                     colour);
}

FigureData::FigureData(const store::Store& store, const Leaderboard& board)
    : results(store), leaderboard(board), known_heads(store.heads_by_age()) {
  for (const Placing& entry : leaderboard.entries) {
    if (entry.failed_cell()) continue;
    Examples examples = store.examples(entry.cells[0].key);
    if (examples.contexts.empty()) continue;
    subjects.push_back({entry, ink_of(entry), std::move(examples)});
  }
}

Ink FigureData::ink_of(const Entry& entry) const {
  if (entry.is_truth()) return black;
  const size_t place = std::ranges::find(known_heads, entry.head) - known_heads.begin();
  const size_t index = place % colours.size();
  return {colours[index], place / colours.size(), point_types[index]};
}

Range FigureData::bulk(size_t example, size_t step) const {
  std::vector<double> lows, highs;
  for (const Subject& subject : std::span(subjects).first(truth() ? 1 : subjects.size())) {
    const Marginals marginals(subject.examples.contexts[example]);
    lows.push_back(marginals.quantile(step, 0.005));
    highs.push_back(marginals.quantile(step, 0.995));
  }
  return {median(lows), median(highs)};
}

}  // namespace headbench::reports
