// A plot's layers, as gnuplot's data and its command `plot`. `height` is that of the axes.
#pragma once

#include "reports/figures/plot.hpp"

namespace headbench::reports {

// The room at the top for the names of shaded parts, as a share of the height.
double headroom(const Plot& plot, double height);

std::string plot_command(const Plot& plot, double height);

}  // namespace headbench::reports
