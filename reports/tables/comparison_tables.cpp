#include <fmt/format.h>

#include "reports/tables/tables.hpp"

namespace headbench::reports {

Table comparison_table(const analysis::HeadToHead& result) {
  using Kind = Column::Kind;
  const auto& [leaderboard, a, b, by_metric, notes] = result;
  Table table{leaderboard.dataset, fmt::format("A is {}, and B is {}", a.head, b.head)};
  table.columns = {{.name = "dataset", .is_detail = true},
                   {"metric", Kind::key},
                   {"A", Kind::figure, 4},
                   {"B", Kind::figure, 4},
                   {"A_minus_B", Kind::figure, 3},
                   {"std_error", Kind::figure, 2},
                   {"low_95", Kind::figure, 3},
                   {"high_95", Kind::figure, 3},
                   {"p_value", Kind::probability},
                   {"better"}};
  constexpr std::array outcome_words{"", "", "A", "B", "differ", "not comparable"};
  for (const analysis::MetricComparison& comparison : by_metric) {
    const std::string& metric = comparison.metric;
    const Estimate& gap = comparison.difference;
    auto& row = table.rows.emplace_back(std::vector<Field>{{leaderboard.dataset}, {metric}});
    for (const double value :
         {a.estimate({metric}).value, b.estimate({metric}).value, gap.value, gap.std_error,
          gap.value - gap.half_width(), gap.value + gap.half_width(), comparison.p_value}) {
      row.push_back({.value = value});
    }
    row.push_back({outcome_words.at(static_cast<size_t>(comparison.outcome))});
  }
  table.notes = notes;
  table.footnotes = {fmt::format("Differences are paired. A verdict needs a p_value under {:.2g}, "
                                 "from a test in which noise does not protect the worse head. "
                                 "One without a p_value is on a head that diverges, is far worse, "
                                 "or scores worse than a third head that is clearly beaten.",
                                 leaderboard.level),
                     analysis::seeds_note({&a, &b})};
  return table;
}

std::optional<Table> summary_table(const std::vector<Leaderboard>& leaderboards, const View& view) {
  const auto is_one_night = [](const Leaderboard& board) { return board.title == board.dataset; };
  if (leaderboards.size() < 2 || !std::ranges::all_of(leaderboards, is_one_night)) return {};
  Table table{fmt::format("Across {} datasets", leaderboards.size()), ""};
  table.columns = {{"head", Column::Kind::key}, {"ranked_on", Column::Kind::number}};
  for (const char* name : {"win_rate", "low_95", "high_95", "skill", "low_95", "high_95"}) {
    table.columns.push_back({name, Column::Kind::number, 3});
  }
  for (const auto& [head, ranked_on, wins, skill] : analysis::summarise(leaderboards)) {
    auto& row = table.rows.emplace_back(1, view.names.field(head));
    for (const double value : {static_cast<double>(ranked_on), wins.value, wins.low, wins.high,
                               skill.value, skill.low, skill.high}) {
      row.push_back({.value = value});
    }
  }
  table.hide_empty_columns();
  table.footnotes = {
      "A win is a better group than a rival's, and the same group is half of one. Skill is the "
      "share of the head climatology's crps, or sql, that is saved, where it has any. Intervals "
      "are over datasets.",
      "A head that failed, is unranked or was not run on a dataset loses there, and gets no "
      "skill. Nor does one that diverges."};
  return table;
}

}  // namespace headbench::reports
