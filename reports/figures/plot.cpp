#include "reports/figures/plot.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include <fmt/ranges.h>

#include "reports/formats/utf8.hpp"

namespace headbench::reports {
namespace {

constexpr const char* fresh_axes =
    R"(unset object; unset label; unset arrow; unset logscale; unset key
unset grid; set autoscale; set offsets 0, 0, 0, 0
set border 3 front linecolor rgb '#5b6470'
set xtics autofreq norotate nomirror out scale 0.5 offset 0, 0.3 textcolor rgb '#3c434c'
set ytics autofreq nomirror out scale 0.5 offset 0.5, 0 textcolor rgb '#3c434c'
set format xy '%.7g'; set style fill solid noborder; set errorbars 0; set rmargin 1.5
)";

// The middle goes, since the variants of a head differ at the end.
std::string shortened(const std::string& name) {
  constexpr ptrdiff_t kept = 26;
  std::vector<std::string> letters = letters_of(name);
  if (std::ssize(letters) > 2 * kept + 1) {
    letters.insert(letters.erase(letters.begin() + kept, letters.end() - kept), "…");
  }
  return fmt::to_string(fmt::join(letters, ""));
}

}  // namespace

std::string gnuplot_text(const std::string& text) {
  std::string quoted = "\"";
  // Even as plain text, gnuplot reads \n as a new line and &#x as a character's number, unless a
  // word joiner parts them.
  for (const unsigned char byte : respell(text, {{"&", "&\u2060"}, {"\\", "\\\u2060"}})) {
    // Digits too, since gnuplot 5 would take one for part of the escape before it.
    const bool is_plain = std::isalpha(byte) != 0 || byte == ' ';
    quoted += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:03o}", byte);
  }
  return quoted + '"';
}

Range Range::padded(double share) const {
  const double size = std::max(std::abs(low), std::abs(high));
  const double margin = width() > 1e-9 * size ? share * width() : (size > 0 ? size / 10 : 1);
  return {low - margin, high + margin};
}

void Range::include(double value) {
  low = std::min(low, value);
  high = std::max(high, value);
}

Plot::Plot(const std::string& x_label, const std::string& y_label) : settings_(fresh_axes) {
  set("xlabel " + gnuplot_text(x_label) + " offset 0, 0.9");
  set("ylabel " + gnuplot_text(y_label) + " offset 0.9, 0");
}

void Plot::set_range(char axis, Range range) {
  set(fmt::format("{}range [{:.12e}:{:.12e}]", axis, range.low, range.high));
}

// gnuplot's own choice is up to ten numbers, which run together on a small panel.
void Plot::set_sparse_range(char axis, Range range) {
  set_range(axis, range);
  const double decade = std::pow(10, std::floor(std::log10(range.width() / 3)));
  const double decades = range.width() / 3 / decade;
  set(fmt::format("{}tics {:e}", axis, decade * (decades < 2 ? 1 : decades < 5 ? 2 : 5)));
}

void Plot::shade(char axis, Range part, Range shown, const std::string& name) {
  part = {std::max(part.low, shown.low), std::min(part.high, shown.high)};
  if (part.width() < 0) return;
  const auto place = [&](double value, double across) {
    return axis == 'x' ? fmt::format("first {:e}, graph {}", value, across)
                       : fmt::format("graph {}, first {:e}", across, value);
  };
  set(
      fmt::format("object rectangle from {} to {} behind fillcolor rgb '#fbf3d5' fillstyle solid "
                  "border linecolor rgb '#eadca6'",
                  place(part.low, 0), place(part.high, 1)));
  // Each name has a line of its own, since regions may touch; and stays within the axes.
  const double middle = part.low + part.width() / 2;
  const double share = (middle - shown.low) / shown.width();
  const auto line = static_cast<double>(shaded_++);
  const double height = 0.94 - 0.11 * line;
  const std::string position = axis == 'y'   ? place(middle, 0.02 + 0.35 * line) + " left"
                               : share < 0.2 ? place(part.low, height) + " left offset 0.3, 0"
                               : share > 0.8 ? place(part.high, height) + " right"
                                             : place(middle, height) + " center";
  set(fmt::format("label {} at {} front textcolor rgb '#7a6410'", gnuplot_text(shortened(name)),
                  position));
}

void Plot::add(const Points& points, const std::string& style, const std::string& name) {
  if (points.empty()) return;
  const std::string block = fmt::format("$layer{}", layers_.size());
  layers_.push_back(
      fmt::format("{} with {} title {}", block, style, gnuplot_text(shortened(name))));
  data_ += block + " << END\n";
  for (const std::vector<double>& point : points) {
    const bool is_missing =
        std::ranges::any_of(point, [](double value) { return std::isnan(value); });
    data_ += is_missing ? "\n" : fmt::format("{:.10g}\n", fmt::join(point, " "));
  }
  data_ += "END\n";
  key_lines_ += static_cast<size_t>(!name.empty());
}

std::string Plot::script() const {
  const char* key =
      key_lines_ > 0
          ? "set key below left vertical maxcolumns 1 Left reverse samplen 2 height 0.7\n"
          : "";
  return fmt::format("{}{}{}plot {}\n", data_, settings_, key, fmt::join(layers_, ", "));
}

}  // namespace headbench::reports
