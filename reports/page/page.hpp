#pragma once

#include "reports/figures/gnuplot.hpp"
#include "reports/tables/tables.hpp"

namespace headbench::reports {

// A whole report as one HTML file. There is a list of figures for each leaderboard.
std::string report_page(std::span<const Leaderboard> leaderboards, std::span<const Table> tables,
                        std::span<const std::vector<Figure>> figures);

}  // namespace headbench::reports
