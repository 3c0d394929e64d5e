#include "reports/leaderboard_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "reports/best.hpp"
#include "reports/summary_table.hpp"
#include "reports/verdicts.hpp"

namespace headbench::reports {
namespace {
using Kind = Column::Kind;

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

std::string group_of(const Leaderboard& leaderboard, const Entry& entry) {
  if (entry.rank == 0) return entry.unranked().empty() ? "" : "unranked";
  return fmt::format("{}{}", entry.group, is_like_truth(leaderboard, entry) ? "*" : "");
}

std::string fact(const Entry& entry, const std::string& name) {
  const store::Properties& facts = entry.cells[0].facts;
  return facts.contains(name) ? facts.at(name) : "";
}

// What is left of "mdn:components=3,width=64" when its options have columns of their own.
std::string short_name(const Entry& entry, const View& view) {
  std::string name = entry.head + ',';
  for (const std::string& option : view.options) {
    const std::string setting = option + '=' + option_of(entry, option) + ',';
    for (const char separator : {':', ','}) {
      const size_t at = name.find(separator + setting);
      if (at != name.npos) name.erase(at + 1, setting.size());
    }
  }
  name.pop_back();
  return name;
}

using Block = std::vector<const Entry*>;

// Rows between two rules: the truth, the heads with each value of the option, then the rest.
std::vector<Block> blocks_of(const Leaderboard& leaderboard, const View& view) {
  std::map<std::tuple<bool, bool, double, std::string>, Block> sorted;
  for (const Entry& entry : leaderboard.entries) {
    const std::string value = option_of(entry, view.group_by);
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
        [&](const Entry& entry) { return Field{text_of(entry)}; });
  };

  add_detail("label", [](const Entry& entry) { return entry.cells[0].label; });
  add_detail("dataset", [&](const Entry&) { return leaderboard.dataset; });
  add({.name = "rank", .kind = Kind::number, .is_detail = true}, [](const Entry& entry) {
    return entry.rank > 0 ? Field{.value = static_cast<double>(entry.rank)} : Field{};
  });
  add({"group"}, [&](const Entry& entry) { return Field{group_of(leaderboard, entry)}; });
  add({"head", Kind::key},
      [&](const Entry& entry) { return Field{for_people ? short_name(entry, view) : entry.head}; });
  for (const std::string& option : view.options) {
    add({option, Kind::key}, [&](const Entry& entry) { return Field{option_of(entry, option)}; });
  }
  add_detail("status",
             [](const Entry& entry) { return entry.failure() ? entry.failure()->status : "ok"; });
  add_detail("seeds", [](const Entry& entry) { return std::to_string(entry.cells.size()); });
  add_detail("slice", [&](const Entry&) { return view.slice; });
  add_detail("step", [&](const Entry&) { return std::to_string(view.step); });
  for (const Measure& measure : shown_measures(leaderboard, view)) {
    const bool is_main = !view.metrics.empty() || measure.metric == leaderboard.ranking_metric ||
                         measure.metric == "crps";
    Block best;
    for (const Block& block : blocks) {
      std::ranges::copy(best_of(block, leaderboard, measure), std::back_inserter(best));
    }
    add({measure.name, Kind::estimate, 0, is_main, false, goal_of(leaderboard, measure.metric)},
        [&](const Entry& entry) {
          const statistics::Estimate estimate = measure.of(entry);
          return Field{entry.failure() && is_main ? "failed" : "", estimate.value,
                       estimate.std_error, estimate.half_width(),
                       std::ranges::count(best, &entry) > 0};
        });
  }
  add({"fit_s", Kind::number, 1},
      [](const Entry& entry) { return mean_of(entry, &store::Cell::fit_seconds); });
  add({"sample_s", Kind::number, 1},
      [](const Entry& entry) { return mean_of(entry, &store::Cell::sample_seconds); });
  for (const char* name : {"parameters", "updates", "encoder"}) {
    if (std::ranges::count(view.options, name) > 0) continue;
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
    tables.push_back(leaderboard_table(leaderboard, view, for_people));
    for (const Entry& entry : leaderboard.entries) entries.push_back(&entry);
  }
  const bool has_star = std::ranges::any_of(leaderboards, &Leaderboard::truth);
  tables.back().footnotes = {fmt::format("Heads in one group cannot be told apart{}.",
                                         has_star ? ", nor those marked * from the truth" : ""),
                             "± is the 95% interval. Cost is processor seconds.",
                             seeds_note(entries)};
  if (!view.group_by.empty()) {
    tables.back().footnotes.push_back("The best is chosen for each value of " + view.group_by +
                                      ".");
  }
  const auto is_one_night = [](const Leaderboard& board) { return board.title == board.dataset; };
  if (for_people && leaderboards.size() > 1 && std::ranges::all_of(leaderboards, is_one_night)) {
    tables.push_back(summary_table(leaderboards));
  }
  return tables;
}

}  // namespace headbench::reports
