#include "reports/figures/figures.hpp"

namespace headbench::reports {

std::vector<Figure> all_figures(const FigureData& data, const View& view) {
  if (data.heads().empty()) return {};
  const std::vector<Shapes> shapes = shapes_by_contrast(data, view.step);
  const Shapes& telling = shapes.front();
  const Shapes& typical = shapes[shapes.size() / 2];
  const bool can_pool = data.truth() && data.example(0).future.size() > 1;
  std::vector<Figure> figures{
      density_figure(data, telling, "density", "The shape, where heads differ most"),
      density_figure(data, typical, "density-typical", "The shape, for a typical context"),
      can_pool ? density_figure(data, {data, telling.example, 0}, "density-horizon",
                                "The shape over the whole horizon")
               : Figure{},
      paths_figure(data, telling.example),
      fan_figure(data, typical.example),
      rank_figure(data),
      step_figure(data, view.slice),
      cost_figure(data),
      denoising_figure(data),
      history_figure(data),
  };
  std::erase_if(figures, [](const Figure& figure) { return figure.panels.empty(); });
  // Without underscores, which \includegraphics may trip over.
  const std::string stem = safe_file_name(data.leaderboard.title, {'-', 60, 6});
  for (Figure& figure : figures) figure.name = stem + '-' + figure.name;
  return figures;
}

}  // namespace headbench::reports
