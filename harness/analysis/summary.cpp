#include "harness/analysis/summary.hpp"

#include <functional>

#include <fmt/format.h>

namespace headbench::analysis {
namespace {

bool is_ranked(const Placing* entry) { return entry && entry->rank > 0; }
bool is_sound(const Placing* entry) { return is_ranked(entry) && !entry->diverges(); }

std::vector<Record> heads_records(std::span<const Leaderboard> leaderboards) {
  std::vector<Record> records = records_of(leaderboards);
  std::erase_if(records, [](const Record& record) { return record.any().is_truth(); });
  return records;
}

// From 1, for lower values first; equal ones share their places.
std::vector<double> places_of(const std::vector<double>& values) {
  std::vector<double> sorted = values, places;
  std::ranges::sort(sorted);
  for (const double value : values) {
    const auto [first, end] = std::ranges::equal_range(sorted, value);
    places.push_back(static_cast<double>((first - sorted.begin()) + (end - sorted.begin()) + 1) /
                     2);
  }
  return places;
}

// By dataset, the place of each record's group.
std::vector<std::vector<double>> group_places(std::span<const Record> records) {
  std::vector<std::vector<double>> places;
  for (size_t i = 0; !records.empty() && i < records[0].entries.size(); ++i) {
    std::vector<double> groups;
    for (const Record& record : records) {
      const Placing* entry = record.entries[i];
      groups.push_back(is_ranked(entry) ? static_cast<double>(entry->group) : HUGE_VAL);
    }
    places.push_back(places_of(groups));
  }
  return places;
}

// Wilson's interval over datasets, which is safe for any score between 0 and 1.
Interval win_interval(double rate, double datasets) {
  const double pull = 1.96 * 1.96 / datasets;
  const double reach = std::sqrt(pull * rate * (1 - rate) + pull * pull / 4);
  return {rate, (rate + pull / 2 - reach) / (1 + pull), (rate + pull / 2 + reach) / (1 + pull)};
}

// Such as "it is clearly better on 3 and clearly worse on 1".
std::string standing_against(const Record& own, const Record& rival,
                             std::span<const Leaderboard> leaderboards) {
  std::map<Comparison::Outcome, size_t> counts;
  for (size_t i = 0; i < leaderboards.size(); ++i) {
    if (!is_ranked(own.entries[i]) || !is_ranked(rival.entries[i])) continue;
    const Leaderboard& board = leaderboards[i];
    ++counts[board.compare(*own.entries[i], *rival.entries[i], {board.ranking_metric}).outcome];
  }
  const auto count = [&](Comparison::Outcome outcome) {
    return counts[outcome] > 0 ? std::to_string(counts[outcome]) : "none";
  };
  return fmt::format("it is clearly better on {} and clearly worse on {}",
                     count(Comparison::Outcome::first_better),
                     count(Comparison::Outcome::second_better));
}

}  // namespace

std::vector<Record> records_of(std::span<const Leaderboard> leaderboards) {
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

  std::map<std::string, std::vector<const Placing*>> by_name;
  for (size_t i = 0; i < leaderboards.size(); ++i) {
    for (const Placing& entry : leaderboards[i].entries) {
      std::string name = entry.head;
      if (const std::string& sweep = entry.cells[0].sweep;
          leaderboards[i].variants_tried.contains(sweep))
        name = versions.contains(sweep) ? sweep + " (best of sweep)" : sweep;
      if (versions[entry.head].size() > 1)
        name += fmt::format(" (as under {})", version_of(entry)->cells[0].key.label);
      by_name[name].resize(leaderboards.size());
      by_name[name][i] = &entry;
    }
  }
  std::vector<Record> records;
  records.reserve(by_name.size());
  for (auto& [name, entries] : by_name) records.push_back({name, std::move(entries)});
  return records;
}

Measures ranking_measures(std::span<const Leaderboard> leaderboards) {
  Measures measures;
  for (const Leaderboard& board : leaderboards)
    measures.emplace_back(Measure{board.ranking_metric});
  return measures;
}

std::vector<double> mean_ranks(std::span<const Record> records,
                               std::span<const Leaderboard> leaderboards,
                               const Measures& measures) {
  // By dataset, each record's loss: infinite where it is unsound, and NaN where it is unknown.
  std::vector<std::vector<double>> losses;
  std::vector<double> sums(records.size());
  for (size_t i = 0; i < leaderboards.size(); ++i) {
    if (!measures[i]) continue;
    std::vector<double> own;
    for (const Record& record : records) {
      const Placing* entry = record.entries[i];
      own.push_back(!entry || entry->is_truth() ? NAN
                    : is_sound(entry) ? badness(*entry, *measures[i], leaderboards[i].truth())
                                      : HUGE_VAL);
    }
    if (std::ranges::none_of(own, [](double loss) { return std::isfinite(loss); })) continue;
    for (size_t record = 0; record < own.size(); ++record)
      sums[record] += std::isnan(own[record]) ? NAN : 0;
    losses.push_back(std::move(own));
  }
  for (const std::vector<double>& all : losses) {
    std::vector<double> ranked;
    for (size_t record = 0; record < all.size(); ++record) {
      if (!std::isnan(sums[record])) ranked.push_back(all[record]);
    }
    const std::vector<double> places = places_of(ranked);
    for (size_t next = 0; double& sum : sums) sum += std::isnan(sum) ? 0 : places[next++];
  }
  for (double& sum : sums) sum /= static_cast<double>(losses.size());
  return sums;
}

Measures losses_of_baseline(const Record& baseline, Measures measures) {
  for (size_t i = 0; i < measures.size(); ++i) {
    std::optional<Measure>& loss = measures[i];
    const Placing* entry = baseline.entries[i];
    if (!loss) continue;
    loss->metric = loss->metric == "bias" ? "" : scale_metric(loss->metric);
    // Neither a loss that may be negative nor one with a target has shares to save.
    if (!is_sound(entry) || entry->goal(loss->metric).kind != Goal::Kind::lower ||
        loss->metric == "nll" || !(entry->on_contexts(*loss).value > 0))
      loss.reset();
  }
  return measures;
}

Interval skill(const Record& own, const Record& baseline, const Measures& losses) {
  // So that one perfect score, or one hopeless, does not decide.
  constexpr double most_ratio = 100;
  std::vector<double> log_ratios;
  for (size_t i = 0; i < losses.size(); ++i) {
    if (!losses[i]) continue;
    if (!is_sound(own.entries[i])) return {};
    const double ratio = own.entries[i]->on_contexts(*losses[i]).value /
                         baseline.entries[i]->on_contexts(*losses[i]).value;
    log_ratios.push_back(std::log(std::clamp(ratio, 1 / most_ratio, most_ratio)));
  }
  const Estimate mean = statistics::mean_of_independent(log_ratios);
  return {1 - std::exp(mean.value), 1 - std::exp(mean.value + mean.half_width()),
          1 - std::exp(mean.value - mean.half_width())};
}

std::vector<Summary> summarise(const std::vector<Leaderboard>& leaderboards) {
  const std::vector<Record> records = heads_records(leaderboards);
  const auto places = group_places(records);
  const auto baseline = std::ranges::find(records, "climatology", &Record::name);
  const Measures losses = baseline == records.end()
                              ? Measures()
                              : losses_of_baseline(*baseline, ranking_measures(leaderboards));
  const auto heads = static_cast<double>(records.size());
  const auto datasets = static_cast<double>(leaderboards.size());
  std::vector<Summary> summaries;
  for (size_t index = 0; const Record& record : records) {
    Summary& summary = summaries.emplace_back(Summary{record.name});
    double wins = 0;
    for (size_t i = 0; i < leaderboards.size(); ++i) {
      if (!is_ranked(record.entries[i])) continue;
      ++summary.ranked_on;
      wins += heads - places[i][index];
    }
    summary.win_rate = win_interval(wins / datasets / (heads - 1), datasets);
    if (!losses.empty()) summary.skill = skill(record, *baseline, losses);
    ++index;
  }
  std::ranges::stable_sort(summaries, std::greater(),
                           [](const Summary& summary) { return summary.win_rate.value; });
  return summaries;
}

std::string headline(std::span<const Leaderboard> leaderboards) {
  if (leaderboards.size() == 1) return headline(leaderboards[0]);
  const std::vector<Record> records = heads_records(leaderboards);
  const std::vector<double> ranks =
      mean_ranks(records, leaderboards, ranking_measures(leaderboards));
  const std::string start = fmt::format("Over {} datasets, ", leaderboards.size());
  std::vector<size_t> order;
  for (size_t record = 0; record < records.size(); ++record) {
    if (!std::isnan(ranks[record])) order.push_back(record);
  }
  if (order.size() < 2)
    return start + "there is no overall rank, as no two heads were run and scored on all of them.";
  std::ranges::stable_sort(order, {}, [&](size_t record) { return ranks[record]; });
  const Record &best = records[order[0]], &next = records[order[1]];
  const auto leads = std::ranges::count_if(best.entries, [](const Placing* entry) {
    return is_sound(entry) && entry->group == 1 && entry->dof() > 0;
  });
  const auto lacks = best.entries.size() - std::ranges::count_if(best.entries, is_sound);
  return fmt::format(
      "{}{} {} the best mean rank{}, {:.2f}, and is in the first group on {}{}. Against the next, "
      "{} ({:.2f}), {}.",
      start, best.name, ranks[order[0]] == ranks[order[1]] ? "shares" : "has",
      order.size() < records.size()
          ? fmt::format(" of the {} heads that were run on all", order.size())
          : "",
      ranks[order[0]], leads, lacks > 0 ? fmt::format(", but has no sound score on {}", lacks) : "",
      next.name, ranks[order[1]], standing_against(best, next, leaderboards));
}

}  // namespace headbench::analysis
