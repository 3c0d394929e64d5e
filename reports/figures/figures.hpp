// Each kind of figure. One that has nothing to show has no panels.
#pragma once

#include "reports/figures/figure.hpp"
#include "reports/figures/shapes.hpp"

namespace headbench::reports {

// Every figure that has something to show, each named after its dataset and kind.
std::vector<Figure> all_figures(const FigureData& data, const View& view);

Figure density_figure(const FigureData& data, const Shapes& shapes, const std::string& name,
                      const std::string& title);

Figure paths_figure(const FigureData& data, size_t example);
Figure fan_figure(const FigureData& data, size_t example);
Figure denoising_figure(const FigureData& data);

Figure rank_figure(const FigureData& data);
Figure step_figure(const FigureData& data, const std::string& slice);
Figure cost_figure(const FigureData& data);
Figure history_figure(const FigureData& data);

}  // namespace headbench::reports
