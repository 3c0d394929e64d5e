// Has the program gnuplot draw figures. Both functions throw InputError if it is missing.
#pragma once

#include <filesystem>
#include <span>

#include "reports/figures/figure.hpp"

namespace headbench::reports {

// An SVG image of each panel of each figure, without its title.
std::vector<std::string> draw_panels(std::span<const Figure> figures);

// NAME.pdf and NAME.svg for each whole figure.
void write_figures(std::span<const Figure> figures, const std::filesystem::path& folder);

}  // namespace headbench::reports
