#include "reports/leaderboard_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/common/errors.hpp"
#include "harness/common/text.hpp"

namespace headbench::reports {
namespace {
using Kind = Column::Kind;

std::vector<std::string> shown_metrics(const Leaderboard& leaderboard, const View& view) {
  std::vector<std::string> names = leaderboard.metric_names();
  if (std::ranges::count(view.metrics, "all") > 0) return names;
  std::vector<std::string> wanted = view.metrics;
  if (wanted.empty()) {
    wanted = {"excess_crps", "crps", "wasserstein"};
    std::ranges::copy_if(names, std::back_inserter(wanted),
                         [](const std::string& name) { return name.starts_with("share_"); });
    wanted.emplace_back("mse");
  }
  std::erase_if(wanted, [&](const auto& name) { return std::ranges::count(names, name) == 0; });
  return wanted;
}

std::string subtitle(const Leaderboard& leaderboard, const View& view) {
  const store::Properties& task = leaderboard.task;
  if (task.empty()) return {};
  std::string text =
      fmt::format("{} contexts of {} steps, horizon {}, {} draws", task.at("contexts"),
                  task.at("context"), task.at("horizon"), task.at("samples"));
  if (task.contains("truth_samples")) text += " against " + task.at("truth_samples") + " true ones";
  if (view.slice != "all") text += "; scores on slice " + view.slice;
  if (view.step > 0) text += fmt::format("; scores at step {}", view.step);
  return text;
}

Field mean_of(const Entry& entry, double store::Cell::* field) {
  if (entry.failure()) return {};
  double sum = 0;
  for (const store::Cell& cell : entry.cells) sum += cell.*field;
  return {.value = sum / static_cast<double>(entry.cells.size())};
}

std::vector<std::string> notes(const Leaderboard& leaderboard) {
  std::vector<std::string> lines{fmt::format(
      "Ranked by {}, lower is better. ± is one standard error. Cost is processor seconds.",
      leaderboard.ranking_metric)};
  for (const Entry& entry : leaderboard.entries) {
    if (const store::Cell* cell = entry.failure()) {
      lines.push_back(fmt::format("{} failed with seed {} ({}): {}", entry.head, cell->seed,
                                  cell->status, cell->message));
    }
  }
  std::map<std::string, std::vector<std::string>> heads_by_reason;
  for (const store::Cell& cell : leaderboard.outdated) {
    heads_by_reason[store::differences(cell.task, leaderboard.task)].push_back(cell.head);
  }
  for (const auto& [reason, heads] : heads_by_reason) {
    lines.push_back(
        fmt::format("Left out, as run on another task ({}): {}", reason, fmt::join(heads, ", ")));
  }
  return lines;
}

}  // namespace

void check_view(const View& view, const std::vector<Leaderboard>& leaderboards) {
  std::set<std::string> metrics{"all"};
  std::set<std::string> slices{"all"};
  size_t last_step = 0;
  for (const Leaderboard& leaderboard : leaderboards) {
    for (const Entry& entry : leaderboard.entries) {
      for (const store::MetricScores& metric : entry.cells[0].metrics) {
        metrics.insert(metric.name);
        for (const store::Score& score : metric.scores) {
          slices.insert(score.slice);
          last_step = std::max(last_step, score.step);
        }
      }
    }
  }
  const auto require = [](const char* kind, const std::string& name, const auto& known) {
    if (known.contains(name)) return;
    throw InputError("these results have no {} '{}'; {}", kind, name,
                     suggest(name, {known.begin(), known.end()}));
  };
  for (const std::string& metric : view.metrics) require("metric", metric, metrics);
  require("slice", view.slice, slices);
  if (view.step > last_step) {
    throw InputError("these results end at step {}; choose a --step from 0 to that", last_step);
  }
}

Table leaderboard_table(const Leaderboard& leaderboard, const View& view) {
  Table table{leaderboard.dataset, subtitle(leaderboard, view)};
  table.rows.resize(leaderboard.entries.size());
  const auto add = [&](const Column& column, const auto& field_of) {
    table.columns.push_back(column);
    for (size_t row = 0; row < table.rows.size(); ++row) {
      table.rows[row].push_back(field_of(leaderboard.entries[row]));
    }
  };
  const auto add_detail = [&](const char* name, const auto& text_of) {
    add({.name = name, .is_detail = true},
        [&](const Entry& entry) { return Field{text_of(entry)}; });
  };

  add_detail("label", [](const Entry& entry) { return entry.cells[0].label; });
  add_detail("dataset", [&](const Entry&) { return leaderboard.dataset; });
  add({"rank", Kind::number}, [](const Entry& entry) {
    return entry.rank > 0 ? Field{.value = static_cast<double>(entry.rank)} : Field{};
  });
  add({"head", Kind::key}, [](const Entry& entry) { return Field{entry.head}; });
  add_detail("status",
             [](const Entry& entry) { return entry.failure() ? entry.failure()->status : "ok"; });
  add_detail("seeds", [](const Entry& entry) { return std::to_string(entry.cells.size()); });
  add_detail("slice", [&](const Entry&) { return view.slice; });
  add_detail("step", [&](const Entry&) { return std::to_string(view.step); });
  for (const std::string& metric : shown_metrics(leaderboard, view)) {
    const bool is_main = metric == leaderboard.ranking_metric || metric == "crps";
    add({metric, Kind::estimate, 0, is_main || !view.metrics.empty()}, [&](const Entry& entry) {
      const statistics::Estimate estimate = entry.estimate(metric, view.slice, view.step);
      return Field{entry.failure() && is_main ? "failed" : "", estimate.value, estimate.std_error};
    });
  }
  add({"fit_s", Kind::number, 1},
      [](const Entry& entry) { return mean_of(entry, &store::Cell::fit_seconds); });
  add({"sample_s", Kind::number, 1},
      [](const Entry& entry) { return mean_of(entry, &store::Cell::sample_seconds); });
  table.notes = notes(leaderboard);
  return table;
}

}  // namespace headbench::reports
