#include "reports/figures/figures.hpp"

#include <algorithm>
#include <cctype>

#include "harness/common/hash.hpp"

namespace headbench::reports {
namespace {

// Safe for a file and for \includegraphics. A hash keeps names apart that had to be changed.
std::string file_stem(const std::string& title) {
  std::string stem = title.substr(0, 60);
  std::ranges::replace_if(
      stem, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
  return stem == title ? stem : stem + '-' + hex(hash_of(title)).substr(0, 6);
}

}  // namespace

std::vector<Figure> all_figures(const Exhibit& exhibit, const View& view) {
  if (exhibit.heads().empty()) return {};
  const std::vector<Shapes> shapes = shapes_by_contrast(exhibit, view.step);
  const Shapes& telling = shapes.front();
  const Shapes& typical = shapes[shapes.size() / 2];
  const bool can_pool = exhibit.truth() && exhibit.example(0).future.size() > 1;
  std::vector<Figure> figures{
      density_figure(exhibit, telling, "density", "The shape, where heads differ most"),
      density_figure(exhibit, typical, "density-typical", "The shape, for a typical context"),
      can_pool ? density_figure(exhibit, {exhibit, telling.example, 0}, "density-horizon",
                                "The shape over the whole horizon")
               : Figure{},
      paths_figure(exhibit, telling.example),
      fan_figure(exhibit, typical.example),
      rank_figure(exhibit),
      step_figure(exhibit, view.slice),
      cost_figure(exhibit),
      denoising_figure(exhibit),
      history_figure(exhibit),
  };
  std::erase_if(figures, [](const Figure& figure) { return figure.panels.empty(); });
  for (Figure& figure : figures)
    figure.name = file_stem(exhibit.leaderboard.title) + '-' + figure.name;
  return figures;
}

}  // namespace headbench::reports
