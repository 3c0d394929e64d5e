// Each kind of figure. One that has nothing to show has no panels.
#pragma once

#include "reports/figures/figure_data.hpp"
#include "reports/figures/gnuplot.hpp"

namespace headbench::reports {

// Every subject's histogram for one context, on shared bins.
struct Shapes {
  // Step 0 pools the horizon, and needs a truth.
  Shapes(const FigureData& data, size_t kept, size_t at_step);

  size_t example, step;
  Range range;
  std::vector<std::vector<double>> chances;  // subjects x bins
  double ceiling;                            // taller bins are cut, or a point would flatten all
  std::string description;                   // "values at step 1 after test context 17"
};

// The kept contexts, from the one where subjects differ most to the one where they differ least.
// Without a step, it is the first.
std::vector<Shapes> shapes_by_contrast(const FigureData& data, size_t step);

// The first of those, in block letters for a terminal.
std::string print_shapes(const FigureData& data, size_t step);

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
