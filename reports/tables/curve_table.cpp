#include <fmt/format.h>

#include "reports/tables/scores.hpp"
#include "reports/tables/tables.hpp"

namespace headbench::reports {
namespace {
using analysis::Curve;
using analysis::Line;
using analysis::Spot;

// At each value that several lines have.
std::vector<std::set<const Placing*>> first_groups(const Curve& curve, const Measure& measure) {
  std::vector<std::set<const Placing*>> groups;
  for (size_t i = 0; i < curve.values.size(); ++i) {
    std::vector<const Placing*> rivals;
    for (const Line& line : curve.lines) {
      if (!line.spots.empty() && line.spots[i].entry) rivals.push_back(line.spots[i].entry);
    }
    if (rivals.size() < 2) rivals.clear();
    rivals = curve.boards[curve.option.is_of_datasets ? i : 0]->best_of(rivals, measure);
    groups.emplace_back(rivals.begin(), rivals.end());
  }
  return groups;
}

void lay_out_by_line(Table& table, const Curve& curve, const NamedMeasure& measure,
                     const View& view) {
  table.columns = {{.name = "head", .kind = Column::Kind::key, .heading = view.names.of("head")}};
  Column column = score_column(measure, *curve.boards[0], view);
  const Heading metric = table.columns[0].group = column.heading;
  column.group = view.names.of(curve.option.name);
  for (const std::string& value : curve.values) {
    column.heading = view.names.of(value);
    table.columns.push_back(column);
  }
  column.heading = {"none"};
  table.columns.push_back(column);
  const auto best = first_groups(curve, measure);
  for (const Line* line : shown_lines(curve, measure, view)) {
    auto& row = table.rows.emplace_back(table.columns.size());
    row[0] = view.names.field(line->name);
    for (size_t i = 0; i < line->spots.size(); ++i) {
      if (line->spots[i].entry)
        row[i + 1] = explained_field(line->spots[i].entry, measure, best[i]);
    }
    if (line->level.entry) row.back() = explained_field(line->level.entry, measure, {});
  }
  table.hide_empty_columns();
  table.title = fmt::format("{}: {} against {}", view.names.of(curve.title).text,
                            metric.with_unit(), column.group.text);
}

void lay_out_by_point(Table& table, const Curve& curve, const NamedMeasure& measure,
                      const View& view) {
  table.columns = {{"dataset"},
                   {"line"},
                   {"head"},
                   {"option"},
                   {"value"},
                   {"metric"},
                   {.name = "score", .kind = Column::Kind::estimate}};
  const std::string metric = score_column(measure, *curve.boards[0], view).name;
  const auto best = first_groups(curve, measure);
  for (const Line* line : shown_lines(curve, measure, view)) {
    const auto add = [&](const Spot& spot, const std::string& value,
                         const std::set<const Placing*>& group) {
      if (!spot.entry) return;
      table.rows.push_back({{curve.title},
                            {line->name},
                            {spot.entry->head},
                            {curve.option.name},
                            {value},
                            {metric},
                            explained_field(spot.entry, measure, group)});
    };
    for (size_t i = 0; i < line->spots.size(); ++i) add(line->spots[i], curve.values[i], best[i]);
    add(line->level, "", {});
  }
  table.title = fmt::format("{}: {} against {}", curve.title, metric, curve.option.name);
}

}  // namespace

std::vector<NamedMeasure> curve_measures(const Curve& curve, const View& view) {
  const auto scored = std::ranges::find_if(
      curve.boards, [](const Leaderboard* board) { return !board->metric_names().empty(); });
  return main_measures(scored == curve.boards.end() ? *curve.boards[0] : **scored, view);
}

std::vector<const Line*> shown_lines(const Curve& curve, const NamedMeasure& measure,
                                     const View& view) {
  // The truth's excess is zero but for noise.
  const bool shows_truth =
      view.shows_truth && !measure.metric.starts_with("excess_") && !is_cost(measure);
  std::vector<const Line*> lines;
  for (const Line& line : curve.lines) {
    if (shows_truth || !line.any().is_truth()) lines.push_back(&line);
  }
  std::ranges::stable_sort(
      lines, [&](const Line* a, const Line* b) { return view.puts_before(a->any(), b->any()); });
  return lines;
}

Table curve_table(const Curve& curve, const NamedMeasure& measure, const View& view,
                  bool for_people) {
  Table table{.stands_alone = true};
  (for_people ? lay_out_by_line : lay_out_by_point)(table, curve, measure, view);
  if (const std::string scope = scope_of(measure); !scope.empty())
    table.subtitle = "Scores " + scope;
  table.notes = trouble_notes(curve.boards);
  table.footnotes = error_footnotes(curve.boards);
  return table;
}

}  // namespace headbench::reports
