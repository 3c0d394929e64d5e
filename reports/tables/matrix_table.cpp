#include <functional>
#include <utility>

#include <fmt/ranges.h>

#include "harness/common/errors.hpp"
#include "reports/tables/scores.hpp"
#include "reports/tables/tables.hpp"

namespace headbench::reports {
namespace {
using analysis::Record;

// One measure as it was asked for, on each leaderboard that has it.
using Across = std::vector<std::optional<NamedMeasure>>;

bool has_scores(const Leaderboard& board, const NamedMeasure& measure) {
  const auto is_scored = [&](const Entry& entry) {
    return !std::isnan(entry.on_contexts(measure).value);
  };
  return is_cost(measure) || board.metric_names().empty() ||
         std::ranges::any_of(board.entries, is_scored);
}

std::vector<Across> measures_across(std::span<const Leaderboard> boards, const View& view) {
  std::vector<Across> all;
  Words names;
  for (size_t i = 0; i < boards.size(); ++i) {
    for (const NamedMeasure& measure : main_measures(boards[i], view)) {
      if (!has_scores(boards[i], measure)) continue;
      // By default each has the metric that ranks it, and those count as one.
      const std::string name = view.metrics.empty() ? "" : measure.name;
      const size_t index = std::ranges::find(names, name) - names.begin();
      if (index == names.size()) {
        names.push_back(name);
        all.emplace_back(boards.size());
      }
      all[index][i] = measure;
    }
  }
  return all;
}

constexpr auto has_measure = [](const auto& measure) { return measure.has_value(); };

const NamedMeasure& first_of(const Across& across) {
  return **std::ranges::find_if(across, has_measure);
}

analysis::Measures plain(const Across& across) { return {across.begin(), across.end()}; }

class Matrix {
 public:
  Matrix(std::span<const Leaderboard> boards, const View& view, bool for_people)
      : boards_(boards),
        view_(view),
        measures_(measures_across(boards, view)),
        records_(analysis::records_of(boards)) {
    std::erase_if(records_, [&](const Record& record) {
      return record.any().is_truth() && !view.shows_truth;
    });
    sort_records();
    table.stands_alone = true;
    add({.name = "head", .kind = Column::Kind::key, .heading = view.names.of("head")},
        [&](const Record& record) {
          return for_people ? view.names.field(record.name) : Field{record.name};
        });
    if (records_.size() > 1 && records_[0].any().is_truth()) table.breaks = {1};
    for (size_t i = 0; i < boards.size(); ++i) {
      for (const Across& across : measures_) {
        if (across[i]) add_scores(i, *across[i]);
      }
    }
    for (const Across& across : measures_) {
      if (boards.size() > 1 || !view.baseline.empty()) add_overall(across);
    }
    if (for_people) table.hide_empty_columns();
  }

  // Such as "excess_crps or crps".
  std::string metrics() const {
    Words names;
    for (const Across& across : measures_) {
      for (const auto& measure : across) {
        const std::string name = measure ? view_.names.of(measure->name).text : "";
        if (measure && std::ranges::count(names, name) == 0) names.push_back(name);
      }
    }
    return fmt::to_string(fmt::join(names, view_.metrics.empty() ? " or " : ", "));
  }

  // The datasets that have none of them.
  Words left_out() const {
    Words titles;
    for (size_t i = 0; i < boards_.size(); ++i) {
      if (std::ranges::none_of(measures_,
                               [&](const Across& across) { return across[i].has_value(); }))
        titles.push_back(boards_[i].title);
    }
    return titles;
  }

  Table table;

 private:
  const Record& baseline() const {
    const auto found = std::ranges::find(records_, view_.baseline, &Record::name);
    if (found != records_.end() && !found->any().is_truth()) return *found;
    Words names;
    for (const Record& record : records_) {
      if (!record.any().is_truth()) names.push_back(record.name);
    }
    throw InputError("these results show no head '{}' for --skill; {}", view_.baseline,
                     suggest(view_.baseline, names));
  }

  void note_lack_of_skill(const Across& across) {
    const analysis::Measures losses = losses_of_baseline(baseline(), plain(across));
    Words lacking;
    for (size_t i = 0; i < across.size(); ++i) {
      if (across[i] && !losses[i]) lacking.push_back(boards_[i].title);
    }
    const std::string lack = fmt::format("{} has no sound {} above 0 to save", view_.baseline,
                                         view_.metrics.empty() ? "loss" : first_of(across).name);
    if (measures_.size() == 1 &&
        std::ranges::count(losses, false, has_measure) == std::ssize(losses))
      throw InputError("{} on any dataset; choose another --skill or --metric", lack);
    if (!lacking.empty())
      table.notes.push_back(
          fmt::format("Skill leaves out {}, where {}.", fmt::join(lacking, ", "), lack));
  }

  std::vector<double> overall(const Across& across) const {
    if (view_.baseline.empty()) return mean_ranks(records_, boards_, plain(across));
    const Record& base = baseline();
    const analysis::Measures losses = losses_of_baseline(base, plain(across));
    std::vector<double> skills;
    skills.reserve(records_.size());
    for (const Record& record : records_) skills.push_back(skill(record, base, losses).value);
    return skills;
  }

  void sort_records() {
    const std::vector<double> values =
        measures_.empty() ? std::vector<double>(records_.size()) : overall(measures_[0]);
    std::multimap<double, Record> by_merit;
    for (size_t i = 0; i < values.size(); ++i) {
      const double loss = view_.baseline.empty() ? values[i] : -values[i];
      by_merit.emplace(std::isnan(loss) ? HUGE_VAL : loss, std::move(records_[i]));
    }
    records_.clear();
    for (auto& [loss, record] : by_merit) records_.push_back(std::move(record));
    std::ranges::stable_sort(records_, [&](const Record& a, const Record& b) {
      return view_.puts_before(a.any(), b.any());
    });
  }

  void add(Column column, const std::function<Field(const Record&)>& field_of) {
    table.columns.push_back(std::move(column));
    table.rows.resize(records_.size());
    for (size_t row = 0; row < records_.size(); ++row)
      table.rows[row].push_back(field_of(records_[row]));
  }

  // One metric stands above its datasets, and a dataset above its metrics.
  void add_scores(size_t index, const NamedMeasure& measure) {
    const Leaderboard& board = boards_[index];
    Column column = score_column(measure, board, view_);
    column.name = board.title + '/' + column.name;
    column.group = view_.names.of(board.title);
    if (measures_.size() == 1) std::swap(column.group, column.heading);
    std::vector<const Placing*> rivals;
    rivals.reserve(board.entries.size());
    for (const Placing& entry : board.entries) rivals.push_back(&entry);
    rivals = board.best_of(rivals, measure);
    const std::set best(rivals.begin(), rivals.end());
    add(column, [&](const Record& record) {
      if (record.any().is_truth() && !record.entries[index]) return Field{};
      Field field = explained_field(record.entries[index], measure, best);
      field.link = section_id(index);
      return field;
    });
  }

  void add_overall(const Across& across) {
    const bool is_rank = view_.baseline.empty();
    if (!is_rank) note_lack_of_skill(across);
    const std::string name = is_rank ? "mean_rank" : "skill";
    Column column{.name = name,
                  .kind = Column::Kind::number,
                  .digits = is_rank ? 2 : 3,
                  .heading = view_.names.has(name) ? view_.names.of(name)
                                                   : Heading{is_rank ? "mean rank" : name},
                  .term = name};
    column.heading.goal = is_rank ? "↓" : "↑";
    if (measures_.size() > 1) {
      const std::string& metric = first_of(across).name;
      column.name += '/' + metric;
      column.group = std::exchange(column.heading, view_.names.of(metric));
    }
    const std::vector<double> values = overall(across);
    add(column,
        [&](const Record& record) { return Field{.value = values[&record - records_.data()]}; });
  }

  std::span<const Leaderboard> boards_;
  const View& view_;
  std::vector<Across> measures_;
  std::vector<Record> records_;
};

}  // namespace

Table matrix_table(std::span<const Leaderboard> leaderboards, const View& view, bool for_people) {
  Matrix matrix(leaderboards, view, for_people);
  Table& table = matrix.table;
  table.title = fmt::format("{} by head and dataset", matrix.metrics());
  if (const std::string scope = scope_of({"", view.slice, view.step}); !scope.empty())
    table.subtitle = "Scores " + scope;
  if (view.metrics.empty() && table.subtitle.empty())
    table.notes.insert(table.notes.begin(), analysis::headline(leaderboards));
  if (const Words titles = matrix.left_out(); !titles.empty())
    table.notes.push_back(
        fmt::format("Left out, as they have no such score: {}", fmt::join(titles, ", ")));
  table.footnotes = error_footnotes(pointers_to(leaderboards));
  if (!view.baseline.empty()) {
    table.footnotes.push_back(
        fmt::format("Skill is the share of {}'s loss that is saved, as a geometric mean; that of "
                    "excess_crps is of crps.",
                    view.names.of(view.baseline).text));
  } else if (leaderboards.size() > 1) {
    table.footnotes.emplace_back(
        "Ranks go by the scores alone, among the heads that were run on all datasets. One that "
        "fails, is unranked or diverges comes last.");
  }
  return std::move(table);
}

Table lone_matrix(std::span<const Leaderboard> leaderboards, const View& view, bool for_people) {
  Table table = matrix_table(leaderboards, view, for_people);
  for (std::vector<Field>& row : table.rows) {
    for (Field& field : row) field.link.clear();
  }
  std::ranges::move(trouble_notes(pointers_to(leaderboards)), std::back_inserter(table.notes));
  return table;
}

}  // namespace headbench::reports
