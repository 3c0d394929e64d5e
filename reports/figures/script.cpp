#include "reports/figures/script.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "reports/figures/key.hpp"
#include "reports/figures/layers.hpp"
#include "reports/formats/utf8.hpp"

namespace headbench::reports {
namespace {

constexpr double row_height = 44;

constexpr const char* fresh_axes = R"(unset object; unset label; unset arrow; unset key; unset grid
set xrange [0:1]; set yrange [0:1]; set border 3 front linecolor rgb '#5b6470'
set style fill solid noborder; set errorbars 0; set pointintervalbox 0.01
)";

// Those that fit: each keeps clear of the earlier ones, and within `room` along the axis.
std::vector<Tick> fitting_ticks(const Axis& axis, double length, Range room, bool is_across) {
  std::vector<Tick> kept;
  const auto reach = [&](const Tick& tick) {
    return (is_across ? extent_of(tick.text) : font_size) / 2;
  };
  for (Tick tick : axis.ticks) {
    tick = {axis.place(tick.value), is_across ? shortened(tick.text, length / 2.2) : tick.text};
    const auto collides = [&](const Tick& other) {
      return std::abs(tick.value - other.value) * length < reach(tick) + reach(other) + 3;
    };
    const double at = tick.value * length;
    if (at - reach(tick) >= room.low && at + reach(tick) <= room.high &&
        std::ranges::none_of(kept, collides))
      kept.push_back(tick);
  }
  return kept;
}

// Without their texts, which each of gnuplot's terminals would put elsewhere.
std::string tics_command(char axis, const std::vector<Tick>& ticks) {
  Words items;
  for (const Tick& tick : ticks) items.push_back(fmt::format("'' {:.5f}", tick.value));
  if (items.empty()) return fmt::format("unset {}tics\n", axis);
  return fmt::format("set {}tics nomirror out scale 0.5 ({})\n", axis, fmt::join(items, ", "));
}

std::string shade_commands(const Plot& plot, Size axes) {
  std::string text;
  const auto shade = [&](const Axis& axis, Range part) {
    const Range shown{std::max(axis.place(part.low), 0.0), std::min(axis.place(part.high), 1.0)};
    if (shown.width() >= 0) {
      text +=
          fmt::format(fmt::runtime(&axis == &plot.x ? "set object rectangle from {}, 0 to {}, 1"
                                                    : "set object rectangle from 0, {} to 1, {}"),
                      shown.low, shown.high) +
          " behind fillcolor rgb '#fbf3d5' fillstyle solid border linecolor rgb '#eadca6'\n";
    }
    return shown;
  };
  for (const Shade& part : plot.y_shades) shade(plot.y, part.part);
  // Each name has a line of its own, since parts may touch; and stays within the axes.
  double from_top = -line_height / 2;
  for (const auto& [part, whole_name] : plot.x_shades) {
    const Range shown = shade(plot.x, part);
    from_top += line_height;
    if (shown.width() < 0 || from_top > headroom(plot, axes.height) * axes.height) continue;
    const std::string name = shortened(whole_name, axes.width / 2);
    const double reach = extent_of(name) / 2 / axes.width;
    text += fmt::format(
        "set label {} at {}, {} center front textcolor rgb '#7a6410'\n", gnuplot_text(name),
        std::clamp(shown.low + shown.width() / 2, reach, 1 - reach), 1 - from_top / axes.height);
  }
  return text;
}

std::string row_commands(const Plot& plot, Size axes) {
  std::string text;
  const double row = (1 - headroom(plot, axes.height)) / static_cast<double>(plot.rows.size());
  for (size_t i = 0; i < plot.rows.size(); ++i) {
    text += fmt::format(
        "set label {} at 0.01, {} left front\n", gnuplot_text(shortened(plot.rows[i], axes.width)),
        row * static_cast<double>(plot.rows.size() - i) - 0.6 * line_height / axes.height);
  }
  return text;
}

}  // namespace

double height_of(const Plot& plot, Size usual, size_t title_lines) {
  const double rows = row_height * static_cast<double>(plot.rows.size()) + 4 * line_height;
  return (plot.rows.empty() ? usual.height : rows) + PlotKey(plot, usual.width).height() +
         line_height * static_cast<double>(title_lines);
}

Words title_lines(const Plot& plot, double width) {
  return plot.title.empty()
             ? Words()
             : wrap(shortened(plot.title, 3 * width), static_cast<size_t>(width / letter_width));
}

std::string script_of(const Plot& plot, const Frame& frame) {
  const auto [width, height] = frame.size;
  const auto across = [&](double x) { return (frame.left + x) / frame.sheet.width; };
  const auto down = [&](double y) { return 1 - (frame.top + y) / frame.sheet.height; };
  const auto label = [&](const std::string& text, double x, double y,
                         const char* style = "center") {
    return fmt::format("set label {} at {} {}\n", gnuplot_text(text), on_screen(frame, x, y),
                       style);
  };

  const PlotKey key(plot, width);
  const double top = line_height * static_cast<double>(frame.title_lines) + font_size / 2 + 1;
  const double bottom = height - key.height() - line_height * (plot.x.label.empty() ? 1.4 : 2.4);
  const auto y_ticks = fitting_ticks(plot.y, bottom - top, {-HUGE_VAL, HUGE_VAL}, false);
  double left = 0;
  for (const Tick& tick : y_ticks) left = std::max(left, extent_of(tick.text));
  const double label_room = bottom + line_height - top;
  const Words y_label =
      wrap(shortened(plot.y.label, 2 * label_room), static_cast<size_t>(label_room / letter_width));
  left = std::min(left, width / 3) + line_height * static_cast<double>(y_label.size()) + 6;
  // The foremost tick must fit.
  double right = width - 6;
  for (const Tick& tick : std::span(plot.x.ticks).first(std::min<size_t>(plot.x.ticks.size(), 1))) {
    const double reach = std::min(extent_of(tick.text), (right - left) / 2.2) / 2 + 1;
    right =
        std::min(right, left + (width - reach - left) / std::max(plot.x.place(tick.value), 0.5));
  }
  const Size axes{right - left, bottom - top};

  std::string text = fresh_axes + fmt::format(
                                      "set lmargin at screen {}; set rmargin at screen {}; set "
                                      "tmargin at screen {}; set bmargin at screen {}\n",
                                      across(left), across(right), down(top), down(bottom));
  const auto x_ticks = fitting_ticks(plot.x, axes.width, {-left, width - left}, true);
  text += tics_command('x', x_ticks) + tics_command('y', y_ticks);
  for (const auto& [place, name] : x_ticks)
    text += label(name, left + place * axes.width, bottom + 0.8 * line_height);
  for (const auto& [place, name] : y_ticks)
    text += label(name, left - 6, bottom - place * axes.height, "right");
  if (plot.has_grid) text += "set grid ytics linetype 1 linecolor rgb '#e6e8ec'\n";
  if (!plot.x.label.empty())
    text += label(shortened(plot.x.label, axes.width), left + axes.width / 2,
                  bottom + 1.8 * line_height);
  for (size_t i = 0; i < y_label.size(); ++i)
    text += label(y_label[i], line_height * (static_cast<double>(i) + 0.5), top + axes.height / 2,
                  "center rotate by 90");
  const Words title = frame.title_lines > 0 ? title_lines(plot, width) : Words();
  for (size_t i = 0; i < title.size(); ++i)
    text += label(title[i], width / 2,
                  top - line_height * (static_cast<double>(title.size() - i) - 0.25));

  return text + shade_commands(plot, axes) + row_commands(plot, axes) + key.commands(frame) +
         plot_command(plot, axes.height);
}

}  // namespace headbench::reports
