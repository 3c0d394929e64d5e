#include "reports/summary_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "harness/statistics/blocks.hpp"

namespace headbench::reports {
namespace {
using Kind = Column::Kind;

// A value with its 95% interval.
using Interval = std::array<double, 3>;

// Where a sweep's best variant is kept, it may be another one on each dataset.
std::string contender(const Leaderboard& leaderboard, const Entry& entry) {
  const std::string& sweep = entry.cells[0].sweep;
  return leaderboard.variants_tried.contains(sweep) ? sweep + " (best of sweep)" : entry.head;
}

const Entry* ranked(const Leaderboard& leaderboard, const std::string& name) {
  const auto found = std::ranges::find_if(leaderboard.entries, [&](const Entry& entry) {
    return entry.rank > 0 && contender(leaderboard, entry) == name;
  });
  return found == leaderboard.entries.end() ? nullptr : &*found;
}

// Wilson's interval over datasets, which is safe for any score between 0 and 1.
Interval win_rate(const std::vector<Leaderboard>& leaderboards, const std::string& name,
                  const std::set<std::string>& all) {
  double wins = 0;
  for (const Leaderboard& leaderboard : leaderboards) {
    const Entry* own = ranked(leaderboard, name);
    for (const std::string& other : all) {
      if (!own || other == name) continue;
      const Entry* rival = ranked(leaderboard, other);
      wins += !rival || own->group < rival->group ? 1 : 0.5 * (own->group == rival->group);
    }
  }
  const auto count = static_cast<double>(leaderboards.size());
  const double rate = wins / count / static_cast<double>(all.size() - 1);
  const double pull = 1.96 * 1.96 / count;
  const double reach = std::sqrt(pull * rate * (1 - rate) + pull * pull / 4);
  return {rate, (rate + pull / 2 - reach) / (1 + pull), (rate + pull / 2 + reach) / (1 + pull)};
}

// One minus the geometric mean of the ratios of crps. None unless every dataset gives a ratio.
Interval skill(const std::vector<Leaderboard>& leaderboards, const std::string& name) {
  std::vector<double> log_ratios;
  for (const Leaderboard& leaderboard : leaderboards) {
    const Entry* own = ranked(leaderboard, name);
    const Entry* baseline = ranked(leaderboard, "climatology");
    if (!own || !baseline) return {NAN, NAN, NAN};
    log_ratios.push_back(std::log(own->estimate("crps").value / baseline->estimate("crps").value));
  }
  const statistics::Estimate mean = statistics::mean_of_blocks(log_ratios, log_ratios.size() - 1);
  return {1 - std::exp(mean.value), 1 - std::exp(mean.value + mean.half_width()),
          1 - std::exp(mean.value - mean.half_width())};
}

}  // namespace

Table summary_table(const std::vector<Leaderboard>& leaderboards) {
  std::set<std::string> names;
  for (const Leaderboard& leaderboard : leaderboards) {
    for (const Entry& entry : leaderboard.entries) {
      if (!entry.is_truth()) names.insert(contender(leaderboard, entry));
    }
  }
  Table table{fmt::format("Across {} datasets", leaderboards.size()), ""};
  table.columns = {{"head", Kind::key}, {"ranked_on", Kind::number}};
  for (const char* name : {"win_rate", "low_95", "high_95", "skill", "low_95", "high_95"}) {
    table.columns.push_back({name, Kind::number, 3});
  }
  for (const std::string& name : names) {
    const auto count = std::ranges::count_if(leaderboards, [&](const Leaderboard& leaderboard) {
      return ranked(leaderboard, name) != nullptr;
    });
    auto& row =
        table.rows.emplace_back(std::vector<Field>{{name}, {.value = static_cast<double>(count)}});
    for (const Interval& interval :
         {win_rate(leaderboards, name, names), skill(leaderboards, name)}) {
      for (const double value : interval) row.push_back({.value = value});
    }
  }
  std::ranges::stable_sort(table.rows, std::greater(),
                           [](const auto& row) { return row[2].value; });
  table.footnotes = {
      "A win is a better group than a rival's, and the same group is half of one. Skill is the "
      "share "
      "of the head climatology's crps that is saved. Intervals are over datasets.",
      "A head that failed, is unranked or was not run on a dataset loses there, and gets no "
      "skill."};
  return table;
}

}  // namespace headbench::reports
