#include <fmt/format.h>

#include "reports/figures/figures.hpp"

namespace headbench::reports {
namespace {

// The total variation between the median pair of subjects. The mean would follow a point forecast,
// which differs from everything everywhere.
double contrast(const Shapes& shapes) {
  std::vector<double> distances;
  for (size_t a = 0; a < shapes.chances.size(); ++a) {
    for (size_t b = 0; b < a; ++b) {
      double& distance = distances.emplace_back();
      for (size_t bin = 0; bin < shapes.chances[a].size(); ++bin) {
        distance += std::abs(shapes.chances[a][bin] - shapes.chances[b][bin]) / 2;
      }
    }
  }
  return distances.empty() ? 0 : median(distances);
}

// One line of bars that are `lines` high, counted from the bottom.
std::string print_bars(const std::vector<double>& chances, double ceiling, int line, int lines,
                       size_t bar_width) {
  constexpr std::array blocks{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  std::string text;
  for (const double chance : chances) {
    const long eighths = std::lround(8 * (chance / ceiling * lines - line));
    for (size_t i = 0; i < bar_width; ++i) text += blocks[std::clamp(eighths, 0L, 8L)];
  }
  return text;
}

}  // namespace

Shapes::Shapes(const FigureData& data, size_t kept, size_t at_step)
    : example(kept), step(at_step), range(data.bulk(kept, at_step)) {
  const Example& observed = data.example(example);
  if (!data.truth()) range.include(observed.scale.undo(observed.future[step - 1]));
  range = range.padded(0.15);
  const size_t bins = Marginals(observed).count(step) > 500 ? 36 : 18;
  std::vector<double> peaks;
  for (const Subject& subject : data.subjects) {
    chances.push_back(Marginals(subject.examples.contexts[example]).histogram(step, range, bins));
    peaks.push_back(std::ranges::max(chances.back()));
  }
  const double tallest = data.truth() ? 1.6 * peaks[0] : 2 * median(peaks);
  std::erase_if(peaks, [&](double peak) { return peak > tallest; });
  ceiling = std::max(std::ranges::max(peaks), 1.0 / static_cast<double>(bins));
  description = fmt::format("values {} after test context {}",
                            step > 0 ? fmt::format("at step {}", step)
                                     : fmt::format("of all {} steps", observed.future.size()),
                            observed.context);
}

std::vector<Shapes> shapes_by_contrast(const FigureData& data, size_t step) {
  step = std::clamp<size_t>(step, 1, data.example(0).future.size());
  std::vector<Shapes> all;
  all.reserve(data.subjects[0].examples.contexts.size());
  for (size_t example = 0; example < data.subjects[0].examples.contexts.size(); ++example) {
    all.emplace_back(data, example, step);
  }
  std::ranges::sort(
      all, {}, [](const Shapes& shapes) { return std::pair(-contrast(shapes), shapes.example); });
  return all;
}

std::string print_shapes(const FigureData& data, size_t step) {
  if (data.heads().empty()) return {};
  constexpr size_t width = 36;
  const Shapes shapes = shapes_by_contrast(data, step).front();
  const int lines = data.subjects.size() > 6 ? 1 : 2;
  const auto bars = [&](size_t subject, int line) {
    const std::vector<double>& chances = shapes.chances[subject];
    return print_bars(chances, shapes.ceiling, line, lines, width / chances.size());
  };
  std::string text = fmt::format("\n{:.30}: {}, where heads differ most\n\n",
                                 printable(data.leaderboard.title), shapes.description);
  for (size_t subject = 0; subject < data.subjects.size(); ++subject) {
    for (int line = lines - 1; line >= 0; --line) {
      text += "  " + bars(subject, line);
      if (line == 0) text += fmt::format("  {:.60}", printable(data.subjects[subject].entry.head));
      text.erase(text.find_last_not_of(' ') + 1) += '\n';
    }
  }
  return text +
         fmt::format("  {0:<{2}.4g}{1:>{2}.4g}\n", shapes.range.low, shapes.range.high, width / 2);
}

}  // namespace headbench::reports
