#include "reports/leaderboard_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/common/errors.hpp"
#include "harness/common/text.hpp"
#include "reports/diagnosis.hpp"
#include "reports/summary_table.hpp"

namespace headbench::reports {
namespace {
using Kind = Column::Kind;

std::vector<std::string> shown_metrics(const Leaderboard& leaderboard, const View& view) {
  std::vector<std::string> names = leaderboard.metric_names();
  if (std::ranges::count(view.metrics, "all") > 0) return names;
  std::vector<std::string> wanted = view.metrics;
  if (wanted.empty()) {
    const auto share =
        std::ranges::find_if(names, [](const auto& name) { return name.starts_with("share_"); });
    wanted = {"excess_crps", "crps", "wasserstein", share == names.end() ? "spread_ratio" : *share};
    if (!leaderboard.truth()) wanted = {"crps", "mse", "mae", "coverage_90"};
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

bool is_like_truth(const Leaderboard& leaderboard, const Entry& entry) {
  // Without a standard error nothing can be told apart, which is no praise.
  return entry.rank > 0 && leaderboard.truth() && entry.cells[0].dof > 0 &&
         diagnose(entry, leaderboard.truth()).empty();
}

std::string group_of(const Leaderboard& leaderboard, const Entry& entry) {
  if (entry.rank == 0) return "";
  return fmt::format("{}{}", entry.group, is_like_truth(leaderboard, entry) ? "*" : "");
}

std::string fact(const Entry& entry, const std::string& name) {
  const store::Properties& facts = entry.cells[0].facts;
  return facts.contains(name) ? facts.at(name) : "";
}

// What most needs saying about a head, or nothing.
std::string verdict(const Leaderboard& leaderboard, const Entry& entry) {
  if (const store::Cell* cell = entry.failure()) {
    return fmt::format("failed with seed {} ({}): {}", cell->seed, cell->status, cell->message);
  }
  if (!entry.unranked().empty()) return "is unranked: " + entry.unranked();
  if (entry.is_truth()) return {};
  if (is_like_truth(leaderboard, entry)) return "(*) cannot be told from the truth";
  const std::vector<Finding> findings = diagnose(entry, leaderboard.truth());
  if (findings.size() < 2) return findings.empty() ? "" : findings[0].text;
  return fmt::format("{} (and {} more in `compare`)", findings[0].text, findings.size() - 1);
}

std::vector<std::string> notes(const Leaderboard& leaderboard) {
  std::vector<std::string> lines;
  bool has_sweep = false;
  for (const Entry& entry : leaderboard.entries) {
    const std::string said = verdict(leaderboard, entry);
    if (!said.empty()) lines.push_back(entry.head + " " + said);
    const auto tried = leaderboard.variants_tried.find(entry.cells[0].sweep);
    if (tried == leaderboard.variants_tried.end()) {
      has_sweep |= !entry.cells[0].sweep.empty();
    } else {
      lines.push_back(fmt::format("{} is the best on validation of {} variants tried", entry.head,
                                  tried->second));
    }
  }
  if (has_sweep) {
    lines.emplace_back(
        "The best of a sweep on these scores is flattered; use report --select validation.");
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
  Table table{fmt::format("{}, ranked by {}", leaderboard.dataset, leaderboard.ranking_metric),
              subtitle(leaderboard, view)};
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
  add({.name = "rank", .kind = Kind::number, .is_detail = true}, [](const Entry& entry) {
    return entry.rank > 0 ? Field{.value = static_cast<double>(entry.rank)} : Field{};
  });
  add({"group"}, [&](const Entry& entry) { return Field{group_of(leaderboard, entry)}; });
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
  for (const char* name : {"parameters", "updates", "encoder"}) {
    add({.name = name, .is_detail = !view.details},
        [&](const Entry& entry) { return Field{fact(entry, name)}; });
  }
  add_detail("verdict", [&](const Entry& entry) { return verdict(leaderboard, entry); });
  table.notes = notes(leaderboard);
  return table;
}

}  // namespace

std::vector<Table> leaderboard_tables(const std::vector<Leaderboard>& leaderboards,
                                      const View& view, bool for_people) {
  check_view(view, leaderboards);
  std::vector<Table> tables;
  std::vector<const Entry*> entries;
  for (const Leaderboard& leaderboard : leaderboards) {
    tables.push_back(leaderboard_table(leaderboard, view));
    for (const Entry& entry : leaderboard.entries) entries.push_back(&entry);
  }
  tables.back().footnotes = {
      "Heads in one group cannot be told apart. ± is one standard error. Cost is processor "
      "seconds.",
      seeds_note(entries)};
  if (for_people && leaderboards.size() > 1) tables.push_back(summary_table(leaderboards));
  return tables;
}

}  // namespace headbench::reports
