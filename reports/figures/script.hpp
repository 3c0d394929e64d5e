// Lays out a plot, as commands for gnuplot.
#pragma once

#include "reports/figures/frame.hpp"
#include "reports/figures/plot.hpp"

namespace headbench::reports {

// Of a plot whose axes and their labels would usually take `usual`, with its key and its rows.
double height_of(const Plot& plot, Size usual, size_t title_lines = 0);

Words title_lines(const Plot& plot, double width);

std::string script_of(const Plot& plot, const Frame& frame);

}  // namespace headbench::reports
