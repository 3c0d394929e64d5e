#include "reports/figures/figures.hpp"

namespace headbench::reports {

// Without underscores, which \includegraphics may trip over.
std::string figure_name(const std::string& dataset, const std::string& kind) {
  constexpr FileNameStyle style{'-', 60, 6};
  const std::string name = safe_file_name(dataset, style) + '-' + safe_file_name(kind, style);
  // A shell's tools would take it for an option.
  return name.substr(name.find_first_not_of('-'));
}

size_t step_to_show(const FigureData& data) {
  return std::clamp<size_t>(data.view.step, 1, data.typical->observed().future.size());
}

std::vector<Figure> all_figures(const FigureData& data) {
  std::vector<Figure> figures;
  if (data.typical && data.typical->truth()) {
    const size_t step = step_to_show(data);
    figures = {density_figure(data, *data.striking, step, "density",
                              "Where the truth is least like a bell"),
               density_figure(data, *data.typical, step, "density-typical", "A typical context")};
    if (data.typical->observed().future.size() > 1)
      figures.push_back(
          density_figure(data, *data.striking, 0, "density-horizon", "The whole horizon"));
  } else if (data.typical) {
    figures = {fan_figure(data), density_figure(data, *data.typical, step_to_show(data), "density",
                                                "The shape of a typical forecast")};
  }
  figures.insert(figures.end(), {step_figure(data), rank_figure(data), cost_figure(data)});
  if (data.typical) figures.push_back(paths_figure(data));
  if (data.typical && data.typical->truth()) figures.push_back(fan_figure(data));
  figures.push_back(denoising_figure(data));
  std::erase_if(figures, [](const Figure& figure) { return figure.panels.empty(); });
  for (Figure& figure : figures) {
    figure.name = figure_name(data.leaderboard.title, figure.name);
    figure.caption += data.omissions;
  }
  return figures;
}

}  // namespace headbench::reports
