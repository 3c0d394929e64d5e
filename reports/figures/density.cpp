// Each head's density over the true one.
#include <numeric>

#include <fmt/format.h>

#include "reports/figures/figures.hpp"

namespace headbench::reports {
namespace {

Points outline(const std::vector<double>& chances, Range range) {
  const double width = range.width() / static_cast<double>(chances.size());
  Points points{{range.low, 0}};
  for (const double chance : chances) {
    const double left = points.back()[0];
    points.push_back({left, chance / width});
    points.push_back({left + width, chance / width});
  }
  points.push_back({range.high, 0});
  return points;
}

Panel density_panel(const FigureData& data, const Shapes& shapes, size_t index) {
  const Subject& head = data.subjects[index];
  const std::vector<double>& chances = shapes.chances[index];
  const double top =
      1.2 * shapes.ceiling * static_cast<double>(chances.size()) / shapes.range.width();
  Plot plot("value", "density");
  plot.set_sparse_range('x', shapes.range);
  plot.set_sparse_range('y', {0, top});
  for (const auto& [name, lower, upper] : data.regions()) {
    plot.shade('x', {lower, upper}, shapes.range, name);
  }
  Points own = outline(chances, shapes.range);
  for (std::vector<double>& point : own) point[1] = std::min(point[1], top);
  plot.add(own, head.ink.style("filledcurves closed fillstyle transparent solid 0.6"));
  if (data.truth()) {
    plot.add(outline(shapes.chances[0], shapes.range), black.style("lines linewidth 1.2"));
  } else {
    const Example& example = data.example(shapes.example);
    const double observed = example.scale.undo(example.future[shapes.step - 1]);
    plot.add({{observed, 0}, {observed, top}}, black.style("lines linewidth 1.5"));
  }
  std::string title = head.entry.head;
  if (const double outside = 1 - std::reduce(chances.begin(), chances.end()); outside > 0.05) {
    title += fmt::format(" ({:.0f}% off the axis)", 100 * outside);
  }
  return {title, plot.script()};
}

}  // namespace

Figure density_figure(const FigureData& data, const Shapes& shapes, const std::string& name,
                      const std::string& title) {
  Figure figure{name, title,
                fmt::format("Forecast (colour) and {} (black): {}.",
                            data.truth() ? "truth" : "observed value", shapes.description),
                "Bars that reach the top are cut. Some roughness comes from the number of draws."};
  for (size_t index = data.truth() ? 1 : 0; index < data.subjects.size(); ++index) {
    figure.panels.push_back(density_panel(data, shapes, index));
  }
  return figure;
}

}  // namespace headbench::reports
