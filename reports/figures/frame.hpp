// Places and texts on a sheet of gnuplot's. Lengths are in pixels.
#pragma once

#include <string>

namespace headbench::reports {

inline constexpr double font_size = 12, line_height = 1.25 * font_size;
// With room to spare in Helvetica, and enough for the wider fonts that may stand in for it.
inline constexpr double letter_width = 0.6 * font_size;

struct Size {
  double width, height;
};

// Where a plot goes on its sheet.
struct Frame {
  Size sheet, size;  // the second with its title and key
  double left = 0, top = 0;
  size_t title_lines = 0;  // none leaves the title out
};

// A place within the frame, for gnuplot.
std::string on_screen(const Frame& frame, double x, double y);

// A gnuplot string that holds just this text: no backtick, quote or macro in it can act.
std::string gnuplot_text(const std::string& text);

double extent_of(const std::string& text);

// The middle goes, since the variants of a head differ at the end.
std::string shortened(const std::string& name, double room);

}  // namespace headbench::reports
