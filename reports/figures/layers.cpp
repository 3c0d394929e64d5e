#include "reports/figures/layers.hpp"

#include <algorithm>
#include <array>

#include <fmt/ranges.h>

#include "reports/figures/frame.hpp"

namespace headbench::reports {
namespace {

// What follows "with", and the columns that it reads.
std::string style_of(const Layer& layer) {
  const double size = layer.points.size() > 32 ? 0.25 : layer.points.size() > 8 ? 0.4 : 0.55;
  const std::string points = fmt::format("pointtype {} pointsize {}", layer.ink.point_type, size);
  const std::array<std::string, 10> styles{
      "1:2 with lines linewidth 1.7",
      "1:2 with lines linewidth 0.8",
      "1:2 with lines linewidth 1.2 dashtype 2",
      "1:3:2 with filledcurves fillstyle transparent solid 0.35",
      "1:3:4 with filledcurves fillstyle transparent solid 0.25",
      "1:2:3:4 with yerrorbars " + points,
      "1:2:3:4 with yerrorlines linewidth 1.2 " + points,
      "1:2:3:2 with yerrorbars linewidth 1.7 pointtype 7 pointsize 0.45",
      "1:2 with points pointtype 6 pointsize 1.4",
      "1:(0.95) with points pointtype 2"};
  return fmt::format("{} linecolor rgb '#{}'", styles.at(static_cast<size_t>(layer.marks)),
                     layer.ink.colour);
}

// Leaves out each point that a line from the last one kept would pass within a tenth of a pixel of.
Points simplified(const Points& places, double height) {
  Points kept;
  size_t anchor = 0;
  for (size_t i = 0; i < places.size(); ++i) {
    const auto is_near = [&](const Point& point) {
      const Point &from = places[anchor], &to = places[i + 1];
      return std::abs(point.y - std::lerp(from.y, to.y, (point.x - from.x) / (to.x - from.x))) *
                 height <
             0.1;
    };
    if (i > 0 && i + 1 < places.size() &&
        std::ranges::all_of(std::span(places).subspan(anchor + 1, i - anchor), is_near))
      continue;
    kept.push_back(places[anchor = i]);
  }
  return kept;
}

// As places on the axes.
std::string data_of(const Plot& plot, const Layer& layer, double height) {
  const auto rows = static_cast<double>(std::max<size_t>(plot.rows.size(), 1));
  const double row = (1 - headroom(plot, height)) / rows;
  const double drawn = plot.rows.empty() ? row : row - line_height / height;  // under its name
  const bool stands_on_zero = layer.marks == Marks::area || layer.marks == Marks::stems;
  // A line that leaves the axes keeps its slope; all else is cut at them.
  const double beyond =
      plot.rows.empty() && !stands_on_zero && layer.marks != Marks::band ? 100 : 0;
  const auto up = [&](double value, double slack) {
    const double place = layer.marks == Marks::stems ? 0.95 * value : plot.y.place(value);
    return row * (rows - 1 - static_cast<double>(layer.row)) +
           drawn * std::clamp(place, -slack, 1 + slack);
  };
  Points places;
  for (const auto& [x, y, low, high] : layer.points) {
    const bool is_missing = std::isnan(y) && layer.marks != Marks::crosses;
    const auto or_y = [&, y = y](double end) { return std::isnan(end) ? y : end; };
    places.push_back({is_missing ? NAN : plot.x.place(x), up(y, beyond),
                      up(stands_on_zero ? 0 : or_y(low), 0), up(or_y(high), 0)});
  }
  if (layer.marks == Marks::line || layer.marks == Marks::thin_line || layer.marks == Marks::area)
    places = simplified(places, height);
  std::string text;
  for (const auto& [x, y, low, high] : places)
    text += std::isnan(x)
                ? "\n"
                : fmt::format("{:.4f} {:.4f} {:.4f} {:.4f}\n", x, std::isnan(y) ? 0 : y, low, high);
  return text;
}

}  // namespace

double headroom(const Plot& plot, double height) {
  return std::min(line_height * static_cast<double>(plot.x_shades.size()) / height, 0.4);
}

std::string plot_command(const Plot& plot, double height) {
  std::string blocks;
  Words clauses;
  for (const Layer& layer : plot.layers) {
    const std::string data = data_of(plot, layer, height);
    if (data.find_first_not_of('\n') == data.npos) continue;
    const std::string block = fmt::format("$layer{}", clauses.size());
    blocks += fmt::format("{} << END\n{}END\n", block, data);
    clauses.push_back(fmt::format("{} using {}", block, style_of(layer)));
  }
  if (clauses.empty()) clauses = {"-1"};
  // gnuplot 6 breaks a very long line.
  return fmt::format("{}plot {}\n", blocks, fmt::join(clauses, ", \\\n"));
}

}  // namespace headbench::reports
