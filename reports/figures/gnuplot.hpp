// The program gnuplot draws the figures. Both functions throw InputError without it.
#pragma once

#include "harness/common/output_file.hpp"
#include "reports/figures/plot.hpp"

namespace headbench::reports {

// For a page: an SVG image of each panel of each figure, without its title.
std::map<const Plot*, std::string> draw_panels(std::span<const Figure* const> figures);

// For a paper: NAME.pdf and NAME.svg for each whole figure, its numbers in NAME.csv, and its
// caption in NAME.txt.
void write_figures(std::span<const Figure* const> figures, const std::filesystem::path& folder,
                   const InputFiles& inputs);

}  // namespace headbench::reports
