#include "reports/figures/plot.hpp"

#include <fmt/format.h>

#include "reports/formats/formats.hpp"

namespace headbench::reports {

std::string numbers_of(const Figure& figure) {
  std::string text = "panel,series,x,y,low,high\n";
  for (const Plot& plot : figure.panels) {
    for (const Layer& layer : plot.layers) {
      const std::string start = csv_text(plot.title) + ',' + csv_text(layer.series);
      for (const auto& [x, y, low, high] : layer.points) {
        if (layer.series.empty() || std::isnan(x)) continue;
        text += fmt::format("{},{},{},{},{}\n", start,
                            plot.x.spell ? csv_text(plot.x.spell(x)) : csv_number(x), csv_number(y),
                            csv_number(low), csv_number(high));
      }
    }
  }
  return text;
}

}  // namespace headbench::reports
