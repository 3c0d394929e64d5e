#include <fmt/format.h>

#include "harness/analysis/verdicts.hpp"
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
                   {"p_holm", Kind::probability},
                   {"better"}};
  constexpr std::array outcome_words{"", "", "A", "B", "differ"};
  for (const auto& [metric, comparison] : by_metric) {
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
  table.footnotes = {"Differences are paired, and p-values corrected over all the metrics.",
                     analysis::seeds_note({&a, &b})};
  return table;
}

}  // namespace headbench::reports
