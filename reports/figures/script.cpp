#include "reports/figures/script.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/ranges.h>

#include "reports/formats/utf8.hpp"

namespace headbench::reports {
namespace {

// With room to spare in Helvetica, and enough for the wider fonts that may stand in for it.
constexpr double letter_width = 0.6 * font_size;
constexpr double line_height = 1.25 * font_size;
constexpr double row_height = 44, key_sample = 26;

constexpr const char* fresh_axes = R"(unset object; unset label; unset arrow; unset key; unset grid
set xrange [0:1]; set yrange [0:1]; set border 3 front linecolor rgb '#5b6470'
set style fill solid noborder; set errorbars 0; set pointintervalbox 0.01
)";

// A gnuplot string that holds just this text: no backtick, quote or macro in it can act.
std::string gnuplot_text(const std::string& text) {
  std::string quoted = "\"";
  // Even as plain text, gnuplot reads \n as a new line and &#x as a character's number, unless a
  // word joiner parts them.
  for (const unsigned char byte : respell(text, {{"&", "&\u2060"}, {"\\", "\\\u2060"}})) {
    // Digits too, since gnuplot 5 would take one for part of the escape before it.
    const bool is_plain = std::isalpha(byte) != 0 || byte == ' ' || byte > 0x7f;
    quoted += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:03o}", byte);
  }
  return quoted + '"';
}

double extent_of(const std::string& text) {
  return letter_width * static_cast<double>(width_of(text));
}

// The middle goes, since the variants of a head differ at the end.
std::string shortened(const std::string& name, double room) {
  const auto kept = std::max<ptrdiff_t>(static_cast<ptrdiff_t>(room / letter_width) - 1, 2);
  std::vector<std::string> letters = letters_of(name);
  if (std::ssize(letters) > kept + 1)
    letters.insert(letters.erase(letters.begin() + kept / 3, letters.end() - (kept - kept / 3)),
                   "…");
  return fmt::to_string(fmt::join(letters, ""));
}

// gnuplot's own key would be no taller than the axes, and run off the side.
struct KeyLayout {
  std::vector<const Layer*> entries;
  size_t rows = 0, columns = 0;
  double column_width = 0;

  KeyLayout(const Plot& plot, double width) {
    for (const Layer& layer : plot.layers) {
      if (!layer.is_in_key) continue;
      entries.push_back(&layer);
      column_width = std::max(column_width, std::min(extent_of(layer.series) + key_sample, width));
    }
    if (entries.empty()) return;
    const auto shared_among = [&](size_t parts) { return (entries.size() + parts - 1) / parts; };
    rows = shared_among(static_cast<size_t>(width / column_width));
    columns = shared_among(rows);
  }

  double height() const { return rows == 0 ? 0 : line_height * (static_cast<double>(rows) + 0.4); }
};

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

// The room at the top for the names of shaded parts, as a share of the height.
double headroom(const Plot& plot, double height) {
  return std::min(line_height * static_cast<double>(plot.x_shades.size()) / height, 0.4);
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

// A place within the frame, for gnuplot.
std::string on_screen(const Frame& frame, double x, double y) {
  return fmt::format("screen {:.5f}, {:.5f}", (frame.left + x) / frame.sheet.width,
                     1 - (frame.top + y) / frame.sheet.height);
}

std::string key_commands(const KeyLayout& key, const Frame& frame) {
  std::string text;
  const double start = (frame.size.width - key.column_width * static_cast<double>(key.columns)) / 2;
  for (size_t i = 0; i < key.entries.size(); ++i) {
    const Marks marks = key.entries[i]->marks;
    const Ink ink = key.entries[i]->ink;
    const size_t column = i / key.rows;
    const double x = start + key.column_width * static_cast<double>(column);
    const double y =
        frame.size.height - key.height() + line_height * (static_cast<double>(i % key.rows) + 0.7);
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
    text +=
        fmt::format("set label {} at {} left\n",
                    gnuplot_text(shortened(key.entries[i]->series, frame.size.width - key_sample)),
                    at(key_sample - 2));
  }
  return text;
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
  return fmt::format("{}plot {}\n", blocks, fmt::join(clauses, ", "));
}

}  // namespace

double height_of(const Plot& plot, Size usual, size_t title_lines) {
  const double rows = row_height * static_cast<double>(plot.rows.size()) + 4 * line_height;
  return (plot.rows.empty() ? usual.height : rows) + KeyLayout(plot, usual.width).height() +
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

  const KeyLayout key(plot, width);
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

  return text + shade_commands(plot, axes) + row_commands(plot, axes) + key_commands(key, frame) +
         plot_command(plot, axes.height);
}

}  // namespace headbench::reports
