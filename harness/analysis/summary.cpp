#include "harness/analysis/summary.hpp"

#include <functional>

#include <fmt/format.h>

namespace headbench::analysis {
namespace {

// A head's placing on each dataset; null where it is not ranked.
using Record = std::vector<const Placing*>;

std::map<std::string, Record> records_of(const std::vector<Leaderboard>& leaderboards) {
  // A name may stand for other recipes under other labels, and those are other heads.
  std::map<std::string, std::vector<const Placing*>> versions;
  const auto version_of = [&](const Placing& entry) {
    auto& known = versions[entry.head];
    const auto same = std::ranges::find_if(
        known, [&](const Placing* other) { return other->recipe().is_same_head(entry.recipe()); });
    return same == known.end() ? known.emplace_back(&entry) : *same;
  };
  for (const Leaderboard& leaderboard : leaderboards)
    std::ranges::for_each(leaderboard.entries, version_of);

  std::map<std::string, Record> records;
  for (size_t i = 0; i < leaderboards.size(); ++i) {
    for (const Placing& entry : leaderboards[i].entries) {
      if (entry.is_truth()) continue;
      // Where a sweep's best variant is kept, it may be another one on each dataset.
      const std::string& sweep = entry.cells[0].sweep;
      std::string name =
          leaderboards[i].variants_tried.contains(sweep) ? sweep + " (best of sweep)" : entry.head;
      if (versions[entry.head].size() > 1) {
        const CellKey& first = version_of(entry)->cells[0].key;
        name += fmt::format(" (as on {} under {})", first.dataset, first.label);
      }
      records[name].resize(leaderboards.size());
      if (entry.rank > 0) records[name][i] = &entry;
    }
  }
  return records;
}

// Wilson's interval over datasets, which is safe for any score between 0 and 1.
Interval win_rate(const Record& own, const std::map<std::string, Record>& all) {
  double wins = 0;
  for (const auto& [name, rival] : all) {
    for (size_t i = 0; i < own.size() && &rival != &own; ++i) {
      if (!own[i]) continue;
      wins += !rival[i] || own[i]->group < rival[i]->group
                  ? 1
                  : 0.5 * (own[i]->group == rival[i]->group);
    }
  }
  const auto count = static_cast<double>(own.size());
  const double rate = wins / count / static_cast<double>(all.size() - 1);
  const double pull = 1.96 * 1.96 / count;
  const double reach = std::sqrt(pull * rate * (1 - rate) + pull * pull / 4);
  return {rate, (rate + pull / 2 - reach) / (1 + pull), (rate + pull / 2 + reach) / (1 + pull)};
}

// One minus the geometric mean of the ratios of crps, or of the loss that ranks in its place.
Interval skill(const Record& own, const std::vector<Leaderboard>& leaderboards) {
  std::vector<double> log_ratios;
  for (size_t i = 0; i < own.size(); ++i) {
    const Placing* baseline = leaderboards[i].find("climatology");
    if (!own[i] || own[i]->diverges() || !baseline || baseline->rank == 0) return {};
    const Measure loss{scale_metric(leaderboards[i].ranking_metric)};
    log_ratios.push_back(std::log(own[i]->estimate(loss).value / baseline->estimate(loss).value));
  }
  const Estimate mean = statistics::mean_of_independent(log_ratios);
  return {1 - std::exp(mean.value), 1 - std::exp(mean.value + mean.half_width()),
          1 - std::exp(mean.value - mean.half_width())};
}

}  // namespace

std::vector<Summary> summarise(const std::vector<Leaderboard>& leaderboards) {
  const std::map<std::string, Record> records = records_of(leaderboards);
  std::vector<Summary> summaries;
  summaries.reserve(records.size());
  for (const auto& [name, record] : records) {
    summaries.push_back({name, record.size() - std::ranges::count(record, nullptr),
                         win_rate(record, records), skill(record, leaderboards)});
  }
  std::ranges::stable_sort(summaries, std::greater(),
                           [](const Summary& summary) { return summary.win_rate.value; });
  return summaries;
}

}  // namespace headbench::analysis
