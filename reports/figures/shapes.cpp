#include <fmt/format.h>

#include "reports/figures/figures.hpp"
#include "reports/formats/formats.hpp"

namespace headbench::reports {
namespace {

constexpr size_t bins = 36;

std::vector<double> histogram(const Marginals& marginals, size_t step, Range range) {
  const auto edge = [&](size_t i) {
    return std::lerp(range.low, range.high, static_cast<double>(i) / bins);
  };
  std::vector<double> chances(bins);
  for (size_t bin = 0; bin < bins; ++bin)
    chances[bin] = marginals.chance_within(step, {edge(bin), edge(bin + 1)});
  return chances;
}

// One line of bars that are `lines` high, counted from the bottom.
std::string print_bars(const std::vector<double>& chances, double ceiling, int line, int lines) {
  constexpr std::array blocks{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  std::string text;
  for (const double chance : chances)
    text += blocks[std::clamp(std::lround(8 * (chance / ceiling * lines - line)), 0L, 8L)];
  return text;
}

}  // namespace

std::string print_shapes(const FigureData& data) {
  if (!data.striking) return {};
  const Scene& scene = *data.striking;
  const size_t step = step_to_show(data);
  const Range range = scene.value_range(step);
  std::vector<std::vector<double>> chances;
  std::vector<double> peaks;
  peaks.reserve(scene.forecasts.size());
  for (const auto& [subject, example] : scene.forecasts)
    peaks.push_back(
        std::ranges::max(chances.emplace_back(histogram(Marginals(*example), step, range))));
  const double ceiling = std::max(ceiling_of(peaks, scene.truth()), 1.0 / bins);
  const int lines = chances.size() > 6 ? 1 : 2;
  std::string text = print_paragraph(
      fmt::format("{}: values {}, {}.{}{}", data.leaderboard.title, scene.describe(step),
                  scene.truth() ? "where the truth is least like a bell" : "a typical one",
                  scene.omissions, data.omissions));
  text = '\n' + text + '\n';
  for (size_t subject = 0; subject < chances.size(); ++subject) {
    for (int line = lines - 1; line >= 0; --line) {
      text += "  " + print_bars(chances[subject], ceiling, line, lines);
      if (line == 0)
        text += fmt::format("  {:.60}", printable(scene.forecasts[subject].subject->name));
      text.erase(text.find_last_not_of(' ') + 1) += '\n';
    }
  }
  return text + fmt::format("  {0:<{2}.4g}{1:>{2}.4g}\n", range.low, range.high, bins / 2);
}

}  // namespace headbench::reports
