// Has the program gnuplot draw figures. Both functions throw InputError if it is missing.
#pragma once

#include <span>

#include "harness/common/output_file.hpp"
#include "reports/figures/figure.hpp"

namespace headbench::reports {

// An SVG image of each panel of each figure, without its title.
std::vector<std::string> draw_panels(std::span<const Figure> figures);

// NAME.pdf and NAME.svg for each whole figure.
void write_figures(std::span<const Figure> figures, const std::filesystem::path& folder,
                   const InputFiles& inputs);

}  // namespace headbench::reports
