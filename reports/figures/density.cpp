// Heads' densities over the true one.
#include <fmt/format.h>

#include "reports/figures/figures.hpp"

namespace headbench::reports {
namespace {

// With more, each has a row of its own.
constexpr size_t most_overlaid = 5;

double peak_of(const Density& density) {
  return density.curve.empty() ? 0 : std::ranges::max(density.curve, {}, &Point::y).y;
}

// Such as "mse (point mass)" or "mdn (48% at 0)".
std::string with_remark(const std::string& name, const Density& density, double shown) {
  if (shown < 0.95) return fmt::format("{} ({:.0f}% off the axis)", name, 100 * (1 - shown));
  if (density.atoms.size() != 1) return name;
  const Point& atom = density.atoms[0];
  return atom.y == 1 ? name + " (point mass)"
                     : fmt::format("{} ({:.0f}% at {:.3g})", name, 100 * atom.y, atom.x);
}

}  // namespace

Figure density_figure(const FigureData& data, const Scene& scene, size_t step,
                      const std::string& name, const std::string& title) {
  if (scene.heads().empty()) return {};
  const Range range = scene.value_range(step);
  std::vector<Density> densities;
  std::vector<double> peaks;
  Words names;
  for (const auto& [subject, example] : scene.forecasts) {
    const Marginals marginals(*example);
    names.push_back(with_remark(subject->name,
                                densities.emplace_back(marginals.density(step, range)),
                                marginals.chance_within(step, range)));
    peaks.push_back(peak_of(densities.back()));
  }
  // Beside a point mass, the truth's own density is no measure of the heads'.
  const bool is_true_peak = scene.truth() && densities[0].atoms.empty();
  const bool has_rows = scene.heads().size() > most_overlaid;
  Plot plot{"", linear_axis(variable_of(scene.observed()), range),
            linear_axis("density", {0, 1.05 * std::max(ceiling_of(peaks, is_true_peak),
                                                       0.5 / range.width())})};
  if (has_rows) plot.y.ticks.clear();
  for (const auto& [region, lower, upper] : data.regions) {
    if (upper >= range.low && lower <= range.high)
      plot.x_shades.push_back({{lower, upper}, region});
  }
  const auto add = [&](size_t index, Marks marks, Ink ink, size_t row, bool is_named,
                       bool is_in_key) {
    const auto& [curve, atoms] = densities[index];
    const std::string series = is_named ? names[index] : "";
    if (!curve.empty()) plot.layers.push_back({series, marks, ink, curve, is_in_key, row});
    const bool stands_in = is_in_key && curve.empty();
    if (!atoms.empty())
      plot.layers.push_back({stands_in || !is_named ? series : series + ", point masses",
                             Marks::stems, ink, atoms, stands_in, row});
  };
  const size_t first_head = scene.truth() ? 1 : 0;
  for (size_t row = 0; row < (has_rows ? scene.heads().size() : 1); ++row) {
    if (has_rows) plot.rows.push_back(names[first_head + row]);
    if (scene.truth()) {
      add(0, Marks::area, grey, row, row == 0, row == 0);
    } else {
      const double observed = scene.observed().scale.undo(scene.observed().future[step - 1]);
      plot.layers.push_back({row == 0 ? "observed" : "",
                             Marks::dashes,
                             black,
                             {{observed, 0}, {observed, plot.y.range.high}},
                             row == 0,
                             row});
    }
  }
  for (size_t head = 0; head < scene.heads().size(); ++head)
    add(first_head + head, Marks::line, scene.heads()[head].subject->ink, has_rows ? head : 0, true,
        !has_rows);

  const bool has_atoms = std::ranges::count(plot.layers, Marks::stems, &Layer::marks) > 0;
  return {
      name,
      title,
      fmt::format(
          "Each head's density{} {}.{}{}{}", scene.truth() ? " over the truth's (grey)" : "",
          scene.describe(step),
          std::ranges::max(peaks) > plot.y.range.high ? " The highest peaks are cut." : "",
          has_atoms ? " A stem is a point mass, and reaches the top if it has all the chance." : "",
          scene.omissions),
      Figure::Shape::single,
      {plot}};
}

}  // namespace headbench::reports
