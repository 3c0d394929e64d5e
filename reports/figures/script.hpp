// Lays out a plot, as commands for gnuplot. Lengths are in pixels.
#pragma once

#include "reports/figures/plot.hpp"

namespace headbench::reports {

inline constexpr double font_size = 12;

struct Size {
  double width, height;
};

// Where a plot goes on its sheet.
struct Frame {
  Size sheet, size;  // the second with its title and key
  double left = 0, top = 0;
  size_t title_lines = 0;  // none leaves the title out
};

// Of a plot whose axes and their labels would usually take `usual`, with its key and its rows.
double height_of(const Plot& plot, Size usual, size_t title_lines = 0);

Words title_lines(const Plot& plot, double width);

std::string script_of(const Plot& plot, const Frame& frame);

}  // namespace headbench::reports
