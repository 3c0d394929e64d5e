#include <functional>

#include <fmt/ranges.h>

#include "harness/analysis/names.hpp"
#include "reports/tables/scores.hpp"
#include "reports/tables/tables.hpp"

namespace headbench::reports {
namespace {
using Kind = Column::Kind;

std::string subtitle(const Leaderboard& leaderboard, const View& view) {
  if (!leaderboard.task) return {};
  const Sizes& sizes = leaderboard.task->sizes;
  std::string text = fmt::format("{} contexts of {} steps, horizon {}", sizes.contexts,
                                 sizes.window.context, sizes.window.horizon);
  if (std::ranges::any_of(leaderboard.entries,
                          [](const Entry& entry) { return entry.recipe().quantiles.empty(); }))
    text += fmt::format(", {} draws", sizes.samples);
  if (leaderboard.task->has_truth())
    text += fmt::format(" against {} true ones", sizes.truth_samples);
  if (leaderboard.data_seeds > 1)
    text += fmt::format(", at each of {} data seeds", leaderboard.data_seeds);
  if (const std::string scope = scope_of({"", view.slice, view.step}); !scope.empty())
    text += "; scores " + scope;
  return text;
}

std::string group_of(const Placing& entry) {
  if (entry.rank == 0) return entry.unranked().empty() ? "" : "unranked";
  return fmt::format("{}{}", entry.group, entry.is_like_truth ? "*" : "");
}

using Block = std::vector<const Placing*>;

// Rows between two rules: the truth, the heads with each value of the option, then the rest.
std::vector<Block> blocks_of(const Leaderboard& leaderboard, const View& view) {
  Block truth, rest;
  std::map<std::string, Block, decltype(&analysis::comes_before)> by_value(analysis::comes_before);
  for (const Placing& entry : leaderboard.entries) {
    if (entry.is_truth() && !view.shows_truth) continue;
    const std::string value = entry.option(view.group_by);
    (entry.is_truth() ? truth : value.empty() ? rest : by_value[value]).push_back(&entry);
  }
  std::vector<Block> blocks{truth};
  for (auto& [value, block] : by_value) blocks.push_back(std::move(block));
  blocks.push_back(rest);
  std::erase(blocks, Block());
  for (Block& block : blocks)
    std::ranges::stable_sort(
        block, [&](const Placing* a, const Placing* b) { return view.puts_before(*a, *b); });
  return blocks;
}

// Fills a table a column at a time.
class Columns {
 public:
  Columns(const Leaderboard& leaderboard, const View& view, bool for_people)
      : board_(leaderboard),
        view_(view),
        for_people_(for_people),
        blocks_(blocks_of(leaderboard, view)) {
    for (const Block& block : blocks_) {
      if (!entries_.empty()) table.breaks.push_back(entries_.size());
      entries_.insert(entries_.end(), block.begin(), block.end());
    }
    table.rows.resize(entries_.size());
  }

  void add(Column column, const std::function<Field(const Placing&)>& field_of) {
    if (column.heading.text.empty()) column.heading = view_.names.of(column.name);
    table.columns.push_back(std::move(column));
    for (size_t row = 0; row < entries_.size(); ++row)
      table.rows[row].push_back(field_of(*entries_[row]));
  }

  void add_detail(const char* name, const std::function<std::string(const Placing&)>& text_of) {
    if (!for_people_)
      add({.name = name, .is_detail = true},
          [&](const Placing& entry) { return Field{text_of(entry)}; });
  }

  void add_score(const NamedMeasure& measure, bool is_main) {
    std::set<const Placing*> best;
    for (const Block& block : blocks_)
      std::ranges::copy(board_.best_of(block, measure), std::inserter(best, best.end()));
    Column column = score_column(measure, board_, view_);
    column.shows_error = is_main;
    add(column, [&](const Placing& entry) {
      return entry.failed_cell() && is_main ? Field{"failed"} : score_field(entry, measure, best);
    });
  }

  Table table;

 private:
  const Leaderboard& board_;
  const View& view_;
  bool for_people_;
  std::vector<Block> blocks_;
  Block entries_;
};

void add_keys(Columns& columns, const Leaderboard& board, const View& view, bool for_people) {
  columns.add_detail("label", &Placing::label);
  columns.add_detail("dataset", [&](const Placing&) { return board.dataset; });
  columns.add({.name = "rank", .kind = Kind::number, .is_detail = true}, [](const Placing& entry) {
    return entry.rank > 0 ? Field{.value = static_cast<double>(entry.rank)} : Field{};
  });
  // It must stay where it alone shows that a head is unranked.
  const bool has_unranked = std::ranges::any_of(
      board.entries, [](const Entry& entry) { return !entry.unranked().empty(); });
  columns.add({.name = "group", .is_detail = !view.shows_groups && !has_unranked},
              [](const Placing& entry) { return Field{group_of(entry)}; });
  columns.add({"head", Kind::key}, [&](const Placing& entry) {
    return for_people ? shown_name(entry, board, view, view.options) : Field{entry.head};
  });
  if (for_people && std::ranges::any_of(board.entries, &Placing::is_older))
    columns.add({"run"}, [](const Placing& entry) { return Field{entry.is_older ? "older" : ""}; });
  for (const std::string& option : view.options)
    columns.add({option, Kind::key}, [&](const Placing& entry) {
      return for_people ? view.names.field(entry.option(option)) : Field{entry.option(option)};
    });
  columns.add_detail("status", [](const Placing& entry) {
    return entry.failed_cell() ? entry.failed_cell()->failure()->status() : "ok";
  });
  columns.add_detail("seeds",
                     [](const Placing& entry) { return std::to_string(entry.seed_count()); });
  columns.add_detail("slice", [&](const Placing&) { return view.slice; });
  columns.add_detail("step", [&](const Placing&) { return std::to_string(view.step); });
}

// Programs always get them, in seconds and with 0 for none.
void add_costs(Columns& columns, bool for_people) {
  for (const auto& [name, seconds] :
       {std::pair("fit_s", &Cost::fit_seconds), {"sample_s", &Cost::sample_seconds}}) {
    columns.add({name, Kind::seconds}, [&, name = name, seconds = seconds](const Placing& entry) {
      if (for_people || entry.failed_cell()) return score_field(entry, {{name}});
      return Field{.value = entry.mean_cost().*seconds};
    });
  }
}

Words leaderboard_footnotes(const std::vector<Leaderboard>& leaderboards, const View& view) {
  Words footnotes = error_footnotes(pointers_to(leaderboards));
  if (view.metrics.empty()) footnotes[1] += " Cost is processor seconds.";
  if (view.shows_groups && std::ranges::any_of(leaderboards, &Leaderboard::truth)) {
    footnotes.push_back(fmt::format(
        "* marks a head that is shown to be within {:g}% of the truth's crps, with no fault found.",
        100 * analysis::truth_margin));
  }
  if (!view.group_by.empty())
    footnotes.push_back("The best is chosen for each value of " + view.group_by + ".");
  return footnotes;
}

}  // namespace

Table leaderboard_table(const Leaderboard& leaderboard, const View& view, bool for_people) {
  Columns columns(leaderboard, view, for_people);
  add_keys(columns, leaderboard, view, for_people);
  for (const NamedMeasure& measure : shown_measures(leaderboard, view)) {
    if (is_cost(measure) && !for_people) continue;
    columns.add_score(measure, !view.metrics.empty() ||
                                   measure.metric == leaderboard.ranking_metric ||
                                   measure.metric == "crps");
  }
  if (!for_people || view.metrics.empty()) add_costs(columns, for_people);
  for (const auto& [name, fact] : Facts::known) {
    if (std::ranges::count(view.options, name) > 0) continue;
    columns.add({.name = name, .is_detail = !view.details},
                [fact = fact](const Placing& entry) { return Field{entry.cells[0].facts.*fact}; });
  }
  columns.add_detail("verdict", analysis::verdict);
  columns.add_detail(
      "data_seeds", [](const Placing& entry) { return std::to_string(entry.data_seeds().size()); });

  Table& table = columns.table;
  table.title = fmt::format(
      "{}, ranked by {}", for_people ? view.names.of(leaderboard.title).text : leaderboard.title,
      for_people ? view.names.of(leaderboard.ranking_metric).text : leaderboard.ranking_metric);
  table.subtitle = subtitle(leaderboard, view);
  const Words empty = for_people ? table.hide_empty_columns() : Words();
  if (!empty.empty() && !(view.metrics.empty() && view.options.empty()))
    table.notes.push_back(fmt::format("No head here has {}.", fmt::join(empty, ", ")));
  return std::move(table);
}

std::vector<Table> leaderboard_tables(const std::vector<Leaderboard>& leaderboards,
                                      const View& view, bool for_people) {
  std::vector<Table> tables;
  if (for_people && leaderboards.size() > 1)
    tables.push_back(matrix_table(leaderboards, for_overview(view), true));
  const Cell& latest = analysis::newest_cell(pointers_to(leaderboards));
  for (const Leaderboard& leaderboard : leaderboards) {
    Words& notes = tables.emplace_back(leaderboard_table(leaderboard, view, for_people)).notes;
    std::ranges::move(analysis::notes(leaderboard), std::back_inserter(notes));
    if (std::string age = analysis::age_note(leaderboard, latest); !age.empty())
      notes.push_back(std::move(age));
  }
  tables.back().footnotes = leaderboard_footnotes(leaderboards, view);
  if (auto summary = for_people ? summary_table(leaderboards, view) : std::nullopt)
    tables.push_back(std::move(*summary));
  return tables;
}

}  // namespace headbench::reports
