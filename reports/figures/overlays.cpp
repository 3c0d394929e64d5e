// Figures in which heads' scores share one panel: by step, by rank, against cost, and along a
// curve.
#include <fmt/format.h>

#include "harness/analysis/names.hpp"
#include "reports/figures/figures.hpp"
#include "reports/tables/scores.hpp"

namespace headbench::reports {
namespace {

Point score_at(double x, const Placing& entry, const NamedMeasure& measure) {
  const Field field = score_field(entry, measure);
  return {x, field.value, field.value - field.half_width, field.value + field.half_width};
}

std::string axis_label(const NamedMeasure& measure, const Leaderboard& board, const View& view) {
  return heading_of(measure, board, view).with_unit();
}

// With the view's scale for that metric.
NamedMeasure scaled_measure(const std::string& metric, const FigureData& data) {
  View view = data.view;
  view.metrics = {metric};
  const std::vector<NamedMeasure> found = shown_measures(data.leaderboard, view);
  return found.empty() ? NamedMeasure{{metric}, metric} : found[0];
}

// Gives the figure one panel whose y holds all of the layers, or none without any.
Figure with_panel(Figure figure, Axis x, const std::string& y_label, std::vector<Layer> layers) {
  std::erase_if(layers, [](const Layer& layer) {
    return std::ranges::all_of(layer.points,
                               [](const Point& point) { return std::isnan(point.y); });
  });
  if (layers.empty()) return figure;
  Points all;
  for (const Layer& layer : layers) all.insert(all.end(), layer.points.begin(), layer.points.end());
  figure.panels = {{.x = std::move(x),
                    .y = fitted_axis(y_label, all),
                    .layers = std::move(layers),
                    .has_grid = true}};
  figure.caption += figure.panels[0].y.remark;
  return figure;
}

// Each bin's middle in percent, and its height against a flat histogram; averaged over seeds.
Points rank_histogram(const Entry& entry) {
  Points bars;
  for (const Cell& cell : entry.cells) {
    const MetricScores* metric = cell.scores().metric("calibration_error");
    if (!metric) return {};
    const auto bins = static_cast<double>(metric->terms.size());
    bars.resize(metric->terms.size(), {0, 0});
    for (size_t bin = 0; bin < bars.size(); ++bin) {
      bars[bin].x = 100 * (static_cast<double>(bin) + 0.5) / bins;
      bars[bin].y += metric->terms[bin] * bins / static_cast<double>(entry.cells.size());
    }
  }
  return bars;
}

}  // namespace

Figure rank_figure(const FigureData& data) {
  Plot plot{"", linear_axis("percentile of the draws", {0, 100}),
            linear_axis("observed / expected", {0, 2})};
  Words lacking;
  bool is_cut = false;
  for (const Subject& subject : data.subjects) {
    const Points bars = rank_histogram(*subject.entry);
    if (bars.empty()) {
      lacking.push_back(subject.name);
      continue;
    }
    is_cut |= std::ranges::max(bars, {}, &Point::y).y > plot.y.range.high;
    plot.layers.push_back({subject.name, Marks::joined_points, subject.ink, bars, true});
  }
  if (plot.layers.empty()) return {};
  plot.layers.push_back({"", Marks::dashes, grey, {{0, 1}, {100, 1}}});
  return {
      "ranks",
      "Rank histograms",
      fmt::format("Where observed values fell among the draws, over all contexts and steps. Flat "
                  "is calibrated; a U is too narrow, a hump too wide, and a slope is biased.{}{}",
                  is_cut ? " Values over 2 are cut." : "", omission("they gave no draws", lacking)),
      Figure::Shape::single,
      {plot}};
}

Figure step_figure(const FigureData& data) {
  const Leaderboard& board = data.leaderboard;
  const size_t horizon = board.task ? board.task->sizes.window.horizon : 0;
  if (horizon < 2) return {};
  // Unlike excess_crps, wasserstein is well clear of its noise at a single step.
  NamedMeasure measure = scaled_measure(
      board.ranking_metric == "excess_crps" ? "wasserstein" : board.ranking_metric, data);
  std::vector<Layer> layers;
  Words diverging;
  for (const Subject& subject : data.subjects) {
    if (subject.entry->diverges()) {
      diverging.push_back(subject.name);
      continue;
    }
    Layer& layer = layers.emplace_back(Layer{
        subject.name, horizon > 32 ? Marks::line : Marks::joined_points, subject.ink, {}, true});
    for (measure.step = 1; measure.step <= horizon; ++measure.step)
      layer.points.push_back({static_cast<double>(measure.step),
                              measure.scale * subject.entry->on_contexts(measure).value});
  }
  const std::string scope = scope_of({"", measure.slice});
  return with_panel(
      {"steps", "Error by step",
       fmt::format("{} at each step{}; lower is better.{}{}", axis_label(measure, board, data.view),
                   scope.empty() ? "" : " " + scope,
                   measure.metric == "wasserstein" ? " The truth's own distance comes from the "
                                                     "number of draws, and no head can expect less."
                                                   : "",
                   omission("they diverge", diverging))},
      count_axis("step", {0.5, static_cast<double>(horizon) + 0.5}),
      axis_label(measure, board, data.view), layers);
}

Figure cost_figure(const FigureData& data) {
  const NamedMeasure measure = scaled_measure(data.leaderboard.ranking_metric, data);
  std::vector<Layer> layers;
  Points costs;
  Words left_out;
  for (const Subject& head : data.subjects) {
    if (head.entry->is_truth()) continue;
    const double seconds = head.entry->mean_cost().seconds();
    if (seconds == 0 || is_in_trouble(*head.entry)) {
      left_out.push_back(head.name);
      continue;
    }
    costs.push_back({0, seconds});
    layers.push_back(
        {head.name, Marks::points, head.ink, {score_at(seconds, *head.entry, measure)}, true});
  }
  const std::string scope = scope_of(measure);
  return with_panel(
      {"cost", "Fidelity against cost",
       fmt::format("{}{} with its 95% interval; lower left is better.{}",
                   axis_label(measure, data.leaderboard, data.view),
                   scope.empty() ? "" : " " + scope,
                   omission("they are unranked, diverge or have no known cost", left_out))},
      fitted_axis("processor seconds to fit and sample", costs),
      axis_label(measure, data.leaderboard, data.view), layers);
}

Figure curve_figure(const analysis::Curve& curve, const NamedMeasure& measure, const View& view,
                    const Palette& palette) {
  const std::string option = view.names.of(curve.option.name).text;
  std::vector<Tick> ticks;
  Words values;
  for (const std::string& value : curve.values) {
    values.push_back(view.names.of(value).text);
    ticks.push_back(
        {curve.is_numeric() ? analysis::number_in(value) : static_cast<double>(ticks.size()),
         values.back()});
  }
  std::vector<const analysis::Line*> lines = shown_lines(curve, measure, view);
  const size_t all_lines = lines.size();
  lines.resize(std::min(all_lines, most_heads));
  Words heads, names, unsound;
  for (const analysis::Line* line : lines) {
    heads.push_back(line->any().head);
    names.push_back(view.names.of(line->name).text);
  }
  const std::vector<Ink> inks = palette.inks(heads);
  const std::string abbreviations = abbreviate(names);

  std::vector<Layer> layers;
  for (const analysis::Line* line : lines) {
    const Ink ink = line->any().is_truth() ? black : inks[layers.size()];
    Layer& layer =
        layers.emplace_back(Layer{names[layers.size()],
                                  line->level.entry ? Marks::dashes : Marks::joined_points,
                                  ink,
                                  {},
                                  true});
    for (size_t i = 0; i < ticks.size(); ++i) {
      const Placing* entry = line->level.entry ? line->level.entry : line->spots[i].entry;
      if (!entry) continue;
      const bool is_sound = !is_in_trouble(*entry);
      layer.points.push_back(is_sound ? score_at(ticks[i].value, *entry, measure)
                                      : Point{ticks[i].value});
      if (!is_sound && (!line->level.entry || i == 0))
        unsound.push_back(line->level.entry ? layer.series
                                            : fmt::format("{} at {}", layer.series, ticks[i].text));
    }
  }
  const std::string label = axis_label(measure, *curve.boards[0], view), scope = scope_of(measure);
  std::string caption = fmt::format("On {}{}, with 95% intervals.", view.names.of(curve.title).text,
                                    scope.empty() ? "" : ", " + scope);
  if (std::ranges::count(layers, Marks::dashes, &Layer::marks) > 0)
    caption += " A dashed line is a head with no such number.";
  if (all_lines > lines.size())
    caption += fmt::format(" These are the first {} of {} lines; --head chooses others.",
                           lines.size(), all_lines);
  std::string kind = "curve-" + curve.option.name;
  if (curve_measures(curve, view).size() > 1) kind += "-" + measure.name;
  std::ranges::replace(kind, '_', '-');
  return with_panel(
      {figure_name(curve.title, kind), fmt::format("{} against {}", label, option),
       caption + abbreviations + omission("they failed, are unranked or diverge", unsound)},
      curve.is_numeric() ? option_axis(option, ticks) : named_axis(option, values), label, layers);
}

}  // namespace headbench::reports
