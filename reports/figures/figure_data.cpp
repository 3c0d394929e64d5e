#include "reports/figures/figure_data.hpp"

#include <fmt/format.h>

#include "reports/figures/marginals.hpp"

namespace headbench::reports {
namespace {

// Okabe and Ito's colours for colour-blind readers, without the yellow that is faint on white.
constexpr std::array colours{"0072b2", "d55e00", "009e73", "cc79a7", "e69f00", "56b4e9"};
constexpr std::array point_types{7, 5, 9, 11, 13, 15};

}  // namespace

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
