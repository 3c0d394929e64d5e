#include "reports/figures/key.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace headbench::reports {

constexpr double key_sample = 26;

PlotKey::PlotKey(const Plot& plot, double width) {
  for (const Layer& layer : plot.layers) {
    if (!layer.is_in_key) continue;
    entries_.push_back(&layer);
    column_width_ = std::max(column_width_, std::min(extent_of(layer.series) + key_sample, width));
  }
  if (entries_.empty()) return;
  const auto shared_among = [&](size_t parts) { return (entries_.size() + parts - 1) / parts; };
  rows_ = shared_among(static_cast<size_t>(width / column_width_));
  columns_ = shared_among(rows_);
}

std::string PlotKey::commands(const Frame& frame) const {
  std::string text;
  const double start = (frame.size.width - column_width_ * static_cast<double>(columns_)) / 2;
  for (size_t i = 0; i < entries_.size(); ++i) {
    const Marks marks = entries_[i]->marks;
    const Ink ink = entries_[i]->ink;
    const size_t column = i / rows_;
    const double x = start + column_width_ * static_cast<double>(column);
    const double y =
        frame.size.height - height() + line_height * (static_cast<double>(i % rows_) + 0.7);
    const auto at = [&](double right, double down = 0) {
      return on_screen(frame, x + right, y + down);
    };
    if (marks == Marks::area) {
      text += fmt::format(
          "set object rectangle from {} to {} noclip fillcolor rgb '#{}' fillstyle transparent "
          "solid 0.35 noborder\n",
          at(4, -4), at(20, 4), ink.colour);
    } else if (marks != Marks::points) {
      text += fmt::format(
          "set arrow from {} to {} nohead linewidth 1.5 dashtype {} linecolor rgb '#{}'\n", at(4),
          at(20), marks == Marks::dashes ? 2 : 1, ink.colour);
    }
    if (marks == Marks::points || marks == Marks::joined_points || marks == Marks::stems) {
      text +=
          fmt::format("set label '' at {} point pointtype {} pointsize 0.55 linecolor rgb '#{}'\n",
                      at(12), marks == Marks::stems ? 7 : ink.point_type, ink.colour);
    }
    text += fmt::format("set label {} at {} left\n",
                        gnuplot_text(shortened(entries_[i]->series, frame.size.width - key_sample)),
                        at(key_sample - 2));
  }
  return text;
}

}  // namespace headbench::reports
