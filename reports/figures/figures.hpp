// Each kind of figure. One that has nothing to show has no panels.
#pragma once

#include "reports/figures/figure.hpp"
#include "reports/figures/shapes.hpp"

namespace headbench::reports {

// Every figure that has something to show, each named after its dataset and kind.
std::vector<Figure> all_figures(const Exhibit& exhibit, const View& view);

Figure density_figure(const Exhibit& exhibit, const Shapes& shapes, const std::string& name,
                      const std::string& title);

Figure paths_figure(const Exhibit& exhibit, size_t example);
Figure fan_figure(const Exhibit& exhibit, size_t example);
Figure denoising_figure(const Exhibit& exhibit);

Figure rank_figure(const Exhibit& exhibit);
Figure step_figure(const Exhibit& exhibit, const std::string& slice);
Figure cost_figure(const Exhibit& exhibit);
Figure history_figure(const Exhibit& exhibit);

}  // namespace headbench::reports
