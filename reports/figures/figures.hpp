// Each kind of figure. One that has nothing to show has no panels.
#pragma once

#include "reports/figures/figure_data.hpp"

namespace headbench::reports {

// Every figure of one dataset that has something to show, the most telling first.
std::vector<Figure> all_figures(const FigureData& data);

// The first density, in block letters for a terminal.
std::string print_shapes(const FigureData& data);

// Such as "double-well-fan".
std::string figure_name(const std::string& dataset, const std::string& kind);

// Step 0 pools the horizon, and needs a truth.
Figure density_figure(const FigureData& data, const Scene& scene, size_t step,
                      const std::string& name, const std::string& title);
// The view's, or else the first.
size_t step_to_show(const FigureData& data);

Figure paths_figure(const FigureData& data);
Figure fan_figure(const FigureData& data);
Figure denoising_figure(const FigureData& data);

Figure rank_figure(const FigureData& data);
Figure step_figure(const FigureData& data);
Figure cost_figure(const FigureData& data);

// Up to the last of `nights`. Heads among the `alarmed` come first, and are never left out.
Figure history_figure(const store::Store& store, const FigureData& data,
                      std::span<const Night> nights, const Words& alarmed);

Figure curve_figure(const analysis::Curve& curve, const NamedMeasure& measure, const View& view,
                    const Palette& palette);

}  // namespace headbench::reports
