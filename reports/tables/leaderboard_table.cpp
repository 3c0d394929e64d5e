#include <cstdlib>
#include <tuple>

#include <fmt/format.h>

#include "reports/tables/tables.hpp"

namespace headbench::reports {
namespace {
using Kind = Column::Kind;

std::string subtitle(const Leaderboard& leaderboard, const View& view) {
  if (!leaderboard.task) return {};
  const Sizes& sizes = leaderboard.task->sizes;
  std::string text = fmt::format("{} contexts of {} steps, horizon {}, {} draws", sizes.contexts,
                                 sizes.window.context, sizes.window.horizon, sizes.samples);
  if (leaderboard.task->has_truth())
    text += fmt::format(" against {} true ones", sizes.truth_samples);
  if (leaderboard.data_seeds > 1)
    text += fmt::format(", at each of {} data seeds", leaderboard.data_seeds);
  if (view.slice != all_contexts) text += "; scores on slice " + view.slice;
  if (view.step > 0) text += fmt::format("; scores at step {}", view.step);
  return text;
}

// "↓", "→ 0.9", "→ truth", or nothing for a metric that ranks no one.
std::string goal_mark(const Leaderboard& leaderboard, const std::string& metric) {
  const Goal goal = leaderboard.goal(metric);
  if (goal.kind == Goal::Kind::lower) return "↓";
  if (goal.kind == Goal::Kind::target) return fmt::format("→ {:g}", goal.target);
  return goal.kind == Goal::Kind::truth && leaderboard.truth() ? "→ truth" : "";
}

std::string group_of(const Placing& entry) {
  if (entry.rank == 0) return entry.unranked().empty() ? "" : "unranked";
  return fmt::format("{}{}", entry.group, entry.is_like_truth ? "*" : "");
}

// What is left of "mdn:components=3,width=64" when its options have columns of their own.
std::string short_name(const Placing& entry, const View& view) {
  std::string name = entry.head + ',';
  for (const std::string& option : view.options) {
    const std::string setting = option + '=' + entry.option(option) + ',';
    for (const char separator : {':', ','}) {
      const size_t at = name.find(separator + setting);
      if (at != name.npos) name.erase(at + 1, setting.size());
    }
  }
  name.pop_back();
  return name;
}

using Block = std::vector<const Placing*>;

// Rows between two rules: the truth, the heads with each value of the option, then the rest.
std::vector<Block> blocks_of(const Leaderboard& leaderboard, const View& view) {
  std::map<std::tuple<bool, bool, double, std::string>, Block> sorted;
  for (const Placing& entry : leaderboard.entries) {
    const std::string value = entry.option(view.group_by);
    const double number = std::strtod(value.c_str(), nullptr);
    sorted[{!entry.is_truth(), value.empty(), std::isnan(number) ? 0 : number, value}].push_back(
        &entry);
  }
  std::vector<Block> blocks;
  blocks.reserve(sorted.size());
  for (auto& [key, block] : sorted) blocks.push_back(std::move(block));
  return blocks;
}

Table leaderboard_table(const Leaderboard& leaderboard, const View& view, bool for_people) {
  Table table{fmt::format("{}, ranked by {}", leaderboard.title, leaderboard.ranking_metric),
              subtitle(leaderboard, view)};
  const std::vector<Block> blocks = blocks_of(leaderboard, view);
  Block entries;
  for (const Block& block : blocks) {
    if (!entries.empty()) table.breaks.push_back(entries.size());
    entries.insert(entries.end(), block.begin(), block.end());
  }
  table.rows.resize(entries.size());
  const auto add = [&](const Column& column, const auto& field_of) {
    table.columns.push_back(column);
    for (size_t row = 0; row < table.rows.size(); ++row) {
      table.rows[row].push_back(field_of(*entries[row]));
    }
  };
  const auto add_detail = [&](const char* name, const auto& text_of) {
    add({.name = name, .is_detail = true},
        [&](const Placing& entry) { return Field{text_of(entry)}; });
  };

  add_detail("label", [](const Placing& entry) { return entry.label(); });
  add_detail("dataset", [&](const Placing&) { return leaderboard.dataset; });
  add({.name = "rank", .kind = Kind::number, .is_detail = true}, [](const Placing& entry) {
    return entry.rank > 0 ? Field{.value = static_cast<double>(entry.rank)} : Field{};
  });
  add({"group"}, [&](const Placing& entry) { return Field{group_of(entry)}; });
  add({"head", Kind::key}, [&](const Placing& entry) {
    return Field{for_people ? short_name(entry, view) : entry.head};
  });
  if (for_people && std::ranges::any_of(leaderboard.entries, &Placing::is_older)) {
    add({"run"}, [](const Placing& entry) { return Field{entry.is_older ? "older" : ""}; });
  }
  for (const std::string& option : view.options) {
    add({option, Kind::key}, [&](const Placing& entry) { return Field{entry.option(option)}; });
  }
  add_detail("status", [](const Placing& entry) {
    return entry.failed_cell() ? entry.failed_cell()->failure()->status() : "ok";
  });
  add_detail("seeds", [](const Placing& entry) { return std::to_string(entry.seed_count()); });
  add_detail("slice", [&](const Placing&) { return view.slice; });
  add_detail("step", [&](const Placing&) { return std::to_string(view.step); });
  for (const NamedMeasure& measure : shown_measures(leaderboard, view)) {
    const bool is_main = !view.metrics.empty() || measure.metric == leaderboard.ranking_metric ||
                         measure.metric == "crps";
    Block best;
    for (const Block& block : blocks) {
      std::ranges::copy(leaderboard.best_of(block, measure), std::back_inserter(best));
    }
    add({measure.name, Kind::estimate, 0, is_main, false, goal_mark(leaderboard, measure.metric)},
        [&](const Placing& entry) {
          const Estimate estimate = entry.estimate(measure);
          return Field{entry.failed_cell() && is_main ? "failed" : "",
                       estimate.value,
                       estimate.std_error,
                       estimate.half_width(),
                       std::ranges::count(best, &entry) > 0,
                       entry.diverges()};
        });
  }
  for (const auto& [name, seconds] :
       {std::pair("fit_s", &Cost::fit_seconds), {"sample_s", &Cost::sample_seconds}}) {
    add({name, Kind::number, 1}, [seconds = seconds](const Placing& entry) {
      return entry.failed_cell() ? Field{} : Field{.value = entry.mean_cost().*seconds};
    });
  }
  for (const auto& [name, fact] : Facts::known) {
    if (std::ranges::count(view.options, name) > 0) continue;
    add({.name = name, .is_detail = !view.details},
        [fact = fact](const Placing& entry) { return Field{entry.cells[0].facts.*fact}; });
  }
  add_detail("verdict", [&](const Placing& entry) { return analysis::verdict(entry); });
  add_detail("data_seeds",
             [](const Placing& entry) { return std::to_string(entry.data_seeds().size()); });
  table.notes = analysis::notes(leaderboard);
  return table;
}

}  // namespace

std::vector<Table> leaderboard_tables(const std::vector<Leaderboard>& leaderboards,
                                      const View& view, bool for_people) {
  check_view(view, leaderboards);
  std::vector<Table> tables;
  std::vector<const Entry*> entries;
  for (const Leaderboard& leaderboard : leaderboards) {
    tables.push_back(leaderboard_table(leaderboard, view, for_people));
    for (const Placing& entry : leaderboard.entries) entries.push_back(&entry);
    if (std::string age = analysis::age_note(leaderboard, leaderboards); !age.empty())
      tables.back().notes.push_back(std::move(age));
  }
  const bool has_star = std::ranges::any_of(leaderboards, &Leaderboard::truth);
  tables.back().footnotes = {
      "Heads in one group are not clearly apart, which does not show that they are as good.",
      "± is the 95% interval. Cost is processor seconds.", analysis::seeds_note(entries)};
  if (has_star) {
    tables.back().footnotes.push_back(fmt::format(
        "* marks a head that is shown to be within {:g}% of the truth's crps, with no fault found.",
        100 * analysis::truth_margin));
  }
  if (!view.group_by.empty()) {
    tables.back().footnotes.push_back("The best is chosen for each value of " + view.group_by +
                                      ".");
  }
  const auto is_one_night = [](const Leaderboard& board) { return board.title == board.dataset; };
  if (for_people && leaderboards.size() > 1 && std::ranges::all_of(leaderboards, is_one_night)) {
    tables.push_back(summary_table(analysis::summarise(leaderboards), leaderboards.size()));
  }
  return tables;
}

}  // namespace headbench::reports
