// Figures of one context against time: sampled paths, fans, and fans while denoising.
#include <fmt/ranges.h>

#include "reports/figures/figures.hpp"

namespace headbench::reports {
namespace {

constexpr const char* fan_marks =
    "The median with 50% and 90% intervals (colour), and what was observed (black)";

// Steps count from 1 at the first that is scored, and the context ends at 0.
double time_at(const Example& example, ptrdiff_t step) {
  if (!example.times.empty()) return example.times[std::ssize(example.past) - 1 + step];
  return static_cast<double>(step > 0 ? step : step - static_cast<ptrdiff_t>(example.gap));
}

Points series(const Example& example, std::span<const float> values, ptrdiff_t step) {
  Points points;
  for (const float value : values)
    points.push_back({time_at(example, step++), example.scale.restore(value)});
  return points;
}

// Joined to the context's last reading, unless a gap lies between.
Points future_line(const Example& example, std::span<const float> values) {
  Points points = series(example, values, 1);
  if (example.gap == 0)
    points.insert(points.begin(), series(example, std::span(example.past).last(1), 0)[0]);
  return points;
}

// A line shows no value that lies between two gaps.
void add_line(Plot& plot, const std::string& name, Marks marks, Ink ink, const Points& points) {
  Points lone;
  for (size_t i = 0; i < points.size(); ++i) {
    const auto has = [&](size_t at) { return at < points.size() && !std::isnan(points[at].y); };
    if (has(i) && !has(i - 1) && !has(i + 1)) lone.push_back(points[i]);
  }
  plot.layers.push_back({name, marks, ink, points});
  if (!lone.empty()) plot.layers.push_back({"", Marks::points, {ink.colour}, lone});
}

// Axes that hold the context and futures within `range`, with the context drawn.
Plot time_plot(const FigureData& data, const std::string& title, const Example& example,
               Range range) {
  for (const auto* observed : {&example.past, &example.future}) {
    for (const float value : *observed) range.include(example.scale.undo(value));
  }
  const ptrdiff_t first = 1 - std::ssize(example.past);
  const Range times =
      Range{time_at(example, first), time_at(example, std::ssize(example.future))}.padded(0.03);
  Plot plot{title,
            example.is_dated ? date_axis(times, std::ranges::all_of(example.times, is_midnight))
                             : count_axis(example.times.empty() ? "step" : "time", times),
            linear_axis(variable_of(example), range.padded(0.1))};
  for (const auto& [name, lower, upper] : data.regions) plot.y_shades.push_back({{lower, upper}});
  add_line(plot, "context", Marks::thin_line, black, series(example, example.past, first));
  return plot;
}

Plot with_fan(Plot plot, const Example& example, const Marginals& marginals, Ink ink) {
  const auto between = [&](double low, double high) {
    Points points;
    for (size_t step = 1; step <= marginals.horizon(); ++step) {
      points.push_back({time_at(example, static_cast<ptrdiff_t>(step)),
                        marginals.quantile(step, 0.5), marginals.quantile(step, low),
                        marginals.quantile(step, high)});
    }
    return points;
  };
  // One step makes no band.
  const Marks marks = marginals.horizon() > 1 ? Marks::band : Marks::points;
  plot.layers.push_back({"median and 90% interval", marks, {ink.colour}, between(0.05, 0.95)});
  plot.layers.push_back({"median and 50% interval", marks, {ink.colour}, between(0.25, 0.75)});
  plot.layers.push_back({"", Marks::line, ink, between(0.5, 0.5)});
  add_line(plot, "observed", Marks::thin_line, black, future_line(example, example.future));
  return plot;
}

// Black is for what was observed.
Ink ink_beside_black(const Subject& subject) {
  return subject.entry->is_truth() ? grey : subject.ink;
}

Figure::Shape shape_for(const Scene& scene) {
  return scene.truth() ? Figure::Shape::small : Figure::Shape::wide;
}

std::string shading_note(const FigureData& data) {
  Words names;
  for (const Region& region : data.regions) names.push_back(region.name);
  return names.empty() ? "" : fmt::format(" Shaded: {}.", fmt::join(names, ", "));
}

}  // namespace

Figure paths_figure(const FigureData& data) {
  const Scene& scene = *data.striking;
  Figure figure{
      "paths", "Sampled paths",
      fmt::format("The end of a context (black) and futures drawn after it (colour): {}. "
                  "A head can be right at every "
                  "step and still move between steps in the wrong way. Far values are cut.{}{}",
                  place_of(scene.observed()), shading_note(data), scene.omissions),
      shape_for(scene)};
  const Range range = scene.bulk(0);
  for (const auto& [subject, example] : scene.forecasts) {
    const size_t horizon = example->future.size();
    Plot& plot = figure.panels.emplace_back(time_plot(data, subject->name, *example, range));
    Points paths;
    for (size_t path = 0;
         path < std::min<size_t>(example->paths.size() / horizon, horizon > 32 ? 5 : 10); ++path) {
      std::ranges::copy(
          future_line(*example, std::span(example->paths).subspan(path * horizon, horizon)),
          std::back_inserter(paths));
      paths.emplace_back();
    }
    add_line(plot, "draws", Marks::thin_line, ink_beside_black(*subject), paths);
  }
  return figure;
}

Figure fan_figure(const FigureData& data) {
  const Scene& scene = *data.typical;
  const auto worst_of = [](const Scene::Forecast& forecast) {
    return &forecast.subject->examples.contexts.back();
  };
  const bool has_worst = std::ranges::all_of(scene.forecasts, &Example::is_worst, worst_of);
  Figure figure{"fan", has_worst ? "A typical forecast, and each head's worst" : "Fan charts",
                has_worst ? fmt::format("{}. The typical context is the median one by how far the "
                                        "series moves; the worst has the head's highest {}.",
                                        fan_marks, data.leaderboard.task->ranking_metric())
                          : fmt::format("{}: {}. An interval hides any gap between bumps, so heads "
                                        "of different shapes can look alike here.",
                                        fan_marks, place_of(scene.observed())),
                shape_for(scene)};
  figure.caption += " Wide intervals are cut." + shading_note(data) + scene.omissions;

  const Range range = scene.bulk(0);
  for (const Scene::Forecast& forecast : scene.forecasts) {
    const auto add = [&](const char* kind, const Example& example, Range shown) {
      const std::string& name = forecast.subject->name;
      const Marginals marginals(example);
      for (size_t step = 1; step <= marginals.horizon() && !forecast.subject->entry->diverges();
           ++step)
        shown.include(marginals.quantile(step, 0.5));
      const std::string title =
          has_worst ? fmt::format("{}, {}: {}", name, kind, place_of(example)) : name;
      figure.panels.push_back(with_fan(time_plot(data, title, example, shown), example, marginals,
                                       ink_beside_black(*forecast.subject)));
    };
    add("typical", *forecast.example, range);
    if (!has_worst) continue;
    const Marginals worst(*worst_of(forecast));
    add("worst", *worst_of(forecast), {worst.quantile(0, 0.025), worst.quantile(0, 0.975)});
  }
  return figure;
}

Figure denoising_figure(const FigureData& data) {
  constexpr size_t stages = denoising_stages;
  Figure figure{
      "denoising", "The fan while denoising",
      fmt::format("{}, from pure noise (0%) to the draws that were scored (100%).", fan_marks),
      Figure::Shape::small};
  for (const Subject& head : data.subjects) {
    if (head.examples.contexts.empty()) continue;
    const Example& own = head.examples.contexts[0];
    const size_t size = own.denoising.size() / stages;
    if (size == 0) continue;
    const Range range = Marginals(own).bulk(0);
    for (size_t stage = 0; stage < stages; ++stage) {
      const std::string title = fmt::format("{}, {}%", head.name, 100 * stage / (stages - 1));
      figure.panels.push_back(
          with_fan(time_plot(data, title, own, range), own,
                   Marginals(own, std::span(own.denoising).subspan(stage * size, size)), head.ink));
    }
  }
  return figure;
}

}  // namespace headbench::reports
