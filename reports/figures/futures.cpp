// Figures of one context against time: sampled paths, fans, and fans while denoising.
#include <fmt/format.h>

#include "reports/figures/figures.hpp"

namespace headbench::reports {
namespace {

constexpr const char* fan_key =
    "Median, 50% and 90% intervals (colour) and what was observed (black)";

Points series(const Example& example, std::span<const float> values, double first_step) {
  Points points;
  for (const float value : values) points.push_back({first_step++, example.scale.undo(value)});
  return points;
}

// Axes that hold the context and its likely futures, with the context drawn.
Plot axes_for(const FigureData& data, size_t index) {
  const Example& example = data.example(index);
  Range range = data.bulk(index, 0);
  for (const auto* observed : {&example.past, &example.future}) {
    for (const float value : *observed) range.include(example.scale.undo(value));
  }
  range = range.padded(0.15);
  const double first = 1 - static_cast<double>(example.past.size() + example.gap);
  Plot plot("step", "value");
  plot.set_sparse_range('x', {first, static_cast<double>(example.future.size()) + 0.5});
  plot.set_sparse_range('y', range);
  for (const auto& [name, lower, upper] : data.regions())
    plot.shade('y', {lower, upper}, range, name);
  plot.add(series(example, example.past, first), black.style("lines"));
  return plot;
}

// One step has no line, so it is drawn half a step wide.
Points widened(Points points) {
  if (points.size() > 1) return points;
  points.push_back(points[0]);
  points[0][0] -= 0.25;
  points[1][0] += 0.25;
  return points;
}

// Joined to the context's last reading, unless a gap lies between.
Points future_line(const Example& example, std::span<const float> values) {
  Points points = series(example, values, 1);
  if (example.gap == 0) points.insert(points.begin(), {0, example.scale.undo(example.past.back())});
  return widened(points);
}

std::string fan_script(const FigureData& data, size_t index, const Marginals& marginals,
                       const Ink& ink) {
  const auto at_levels = [&](std::initializer_list<double> levels) {
    Points points;
    for (size_t step = 1; step <= marginals.horizon(); ++step) {
      auto& point = points.emplace_back(1, static_cast<double>(step));
      for (const double level : levels) point.push_back(marginals.quantile(step, level));
    }
    return widened(points);
  };
  Plot plot = axes_for(data, index);
  const std::string band = ink.style("filledcurves fillstyle transparent solid 0.25");
  plot.add(at_levels({0.05, 0.95}), band);
  plot.add(at_levels({0.25, 0.75}), band);
  plot.add(at_levels({0.5}), ink.style("lines linewidth 1.6"));
  const Example& example = data.example(index);
  plot.add(future_line(example, example.future), black.style("lines"));
  return plot.script();
}

// Black is for what was observed.
Ink ink_beside_black(const Subject& subject) {
  return subject.entry.is_truth() ? Ink{"7d8590"} : subject.ink;
}

}  // namespace

Figure paths_figure(const FigureData& data, size_t example) {
  Figure figure{
      "paths", "Sampled paths",
      fmt::format("The end of test context {} (black) and futures drawn after it (colour).",
                  data.example(example).context),
      "A head can be right at every step and still move between steps in the wrong way."};
  for (const Subject& subject : data.subjects) {
    const Example& own = subject.examples.contexts[example];
    const size_t horizon = own.future.size();
    const size_t shown = std::min<size_t>(own.paths.size() / horizon, horizon > 32 ? 5 : 12);
    Plot plot = axes_for(data, example);
    for (size_t path = 0; path < shown; ++path) {
      plot.add(future_line(own, std::span(own.paths).subspan(path * horizon, horizon)),
               ink_beside_black(subject).style("lines linewidth 0.8", 0.65));
    }
    figure.panels.push_back({subject.entry.head, plot.script()});
  }
  return figure;
}

Figure fan_figure(const FigureData& data, size_t example) {
  Figure figure{
      "fan", "Fan charts",
      fmt::format("{}, for test context {}.", fan_key, data.example(example).context),
      "An interval hides any gap between bumps: heads of different shapes can look alike here."};
  for (const Subject& subject : data.subjects) {
    figure.panels.push_back(
        {subject.entry.head,
         fan_script(data, example, Marginals(subject.examples.contexts[example]),
                    ink_beside_black(subject))});
  }
  return figure;
}

Figure denoising_figure(const FigureData& data) {
  constexpr size_t stages = denoising_stages;
  Figure figure{"denoising", "The fan while denoising",
                fmt::format("{}, for test context {}.", fan_key, data.example(0).context),
                "From pure noise to the draws that were scored."};
  figure.columns = stages;
  for (const Subject& head : data.heads()) {
    const Example& own = head.examples.contexts[0];
    const size_t size = own.denoising.size() / stages;
    for (size_t stage = 0; size > 0 && stage < stages; ++stage) {
      const Marginals marginals(own, std::span(own.denoising).subspan(stage * size, size));
      figure.panels.push_back(
          {fmt::format("{}, {}% denoised", head.entry.head, 100 * stage / (stages - 1)),
           fan_script(data, 0, marginals, head.ink)});
    }
  }
  return figure;
}

}  // namespace headbench::reports
