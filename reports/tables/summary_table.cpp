#include <fmt/format.h>

#include "reports/tables/tables.hpp"

namespace headbench::reports {

Table summary_table(const std::vector<analysis::Summary>& summaries, size_t datasets) {
  Table table{fmt::format("Across {} datasets", datasets), ""};
  table.columns = {{"head", Column::Kind::key}, {"ranked_on", Column::Kind::number}};
  for (const char* name : {"win_rate", "low_95", "high_95", "skill", "low_95", "high_95"}) {
    table.columns.push_back({name, Column::Kind::number, 3});
  }
  for (const auto& [head, ranked_on, wins, skill] : summaries) {
    auto& row = table.rows.emplace_back(1, Field{head});
    for (const double value : {static_cast<double>(ranked_on), wins.value, wins.low, wins.high,
                               skill.value, skill.low, skill.high}) {
      row.push_back({.value = value});
    }
  }
  table.footnotes = {
      "A win is a better group than a rival's, and the same group is half of one. Skill is the "
      "share of the head climatology's crps that is saved. Intervals are over datasets.",
      "A head that failed, is unranked or was not run on a dataset loses there, and gets no "
      "skill."};
  return table;
}

}  // namespace headbench::reports
