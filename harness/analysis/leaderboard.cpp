#include "harness/analysis/leaderboard.hpp"

#include <tuple>

#include <fmt/format.h>

#include "harness/statistics/holm.hpp"

namespace headbench::analysis {
namespace {

bool can_rank(const Entry& entry) {
  return !entry.is_truth() && !entry.failed_cell() && entry.unranked().empty();
}

double validation_score(const Entry& entry) {
  double sum = 0;
  for (const Cell& cell : entry.cells) sum += cell.scores().validation_score;
  return can_rank(entry) && std::isfinite(sum) ? sum / static_cast<double>(entry.cells.size())
                                               : INFINITY;
}

std::pair<double, std::string> merit_on_validation(const Entry& entry) {
  return {validation_score(entry), entry.head};
}

// Returns how many variants each sweep had.
std::map<std::string, size_t> keep_best_variants(std::vector<Placing>& entries) {
  std::ranges::sort(entries, {}, merit_on_validation);
  std::map<std::string, size_t> tried;
  std::vector<Placing> kept;
  for (Placing& entry : entries) {
    const std::string& sweep = entry.cells[0].sweep;
    if (sweep.empty() || ++tried[sweep] == 1) kept.push_back(std::move(entry));
  }
  entries = std::move(kept);
  return tried;
}

// By head, from cells in that order.
std::vector<Placing> entries_of(std::vector<Cell> cells) {
  std::vector<Placing> entries;
  for (Cell& cell : cells) {
    if (entries.empty() || entries.back().head != cell.key.head)
      entries.push_back({{cell.key.head}});
    entries.back().cells.push_back(std::move(cell));
  }
  return entries;
}

// The task's own, unless some head has only quantiles, which do not give it.
std::string metric_that_ranks(const std::optional<TaskId>& task,
                              const std::vector<Placing>& entries) {
  const char* usual = task ? task->ranking_metric() : "crps";
  for (const char* metric : {usual, "sql", "wql", "mase", "mae"}) {
    if (std::ranges::all_of(entries, [&](const Entry& entry) {
          return entry.recipe().quantiles.empty() || !entry.runs({metric}).empty();
        }))
      return metric;
  }
  return usual;
}

// Any head has this chance at most of a false verdict against any of its rivals. A floor on their
// number keeps `compare` of two heads, on all its metrics, from too many.
double level_among(size_t heads) {
  return statistics::significance / static_cast<double>(std::max<size_t>(heads, 6) - 1);
}

// Places after `known` up to `last`, counted from 1 and descending. Of too many, a third each are
// the nearest, the best and some between, so that time grows no faster than the heads.
std::vector<size_t> rivals_to_test(size_t known, size_t last) {
  constexpr size_t third = most_rivals / 3;
  const size_t count = last - known;
  std::vector<size_t> places;
  for (size_t i = 0; i < std::min(count, most_rivals); ++i) {
    const size_t skipped = count - std::min(count, most_rivals);
    places.push_back(last - i -
                     skipped * (std::clamp(i, third - 1, 2 * third) - (third - 1)) / (third + 1));
  }
  return places;
}

bool is_baseline(const Entry& entry) {
  return entry.recipe().plugin == "climatology" || entry.recipe().plugin == "seasonal-naive" ||
         entry.head == "climatology" || entry.head == "seasonal-naive";
}

}  // namespace

Leaderboard::Leaderboard(store::Standing standing, Selection selection)
    : dataset(standing.cells[0].key.dataset),
      title(dataset),
      left_out(std::move(standing.left_out)) {
  std::set<uint64_t> seeds;
  for (const Cell& cell : standing.cells) {
    seeds.insert(cell.key.data_seed);
    if (!task) task = cell.task;
  }
  data_seeds = seeds.size();
  entries = entries_of(std::move(standing.cells));
  ranking_metric = metric_that_ranks(task, entries);
  for (Placing& entry : entries) {
    if (entry.failed_cell()) continue;
    if (const size_t own = entry.data_seeds().size(); own < data_seeds) {
      entry.lack =
          fmt::format("it has {} of the {} data seeds; run it on the others", own, data_seeds);
    } else if (entry.runs({ranking_metric}).empty()) {
      entry.lack = "it has no " + ranking_metric;
    }
  }

  if (selection == Selection::best_on_validation) variants_tried = keep_best_variants(entries);
  level = level_among(entries.size() - (find(truth_head) ? 1 : 0));
  const std::string latest = newest_cell().key.label;
  for (Placing& entry : entries) entry.is_older = entry.label() != latest;
  rank_entries();
  diagnose_entries();
}

Leaderboard::Heads Leaderboard::in_order(const Heads& heads, const Measure& measure) const {
  std::map<std::pair<double, size_t>, const Placing*> by_merit;
  for (const Placing* entry : heads) {
    const double score = badness(*entry, measure, truth());
    if (entry->rank > 0 && entry->dof() > 0 && !entry->diverges() && !std::isnan(score))
      by_merit[{score, entry->rank}] = entry;
  }
  Heads order;
  for (const auto& [merit, entry] : by_merit) order.push_back(entry);
  return order;
}

size_t Leaderboard::count_beaters(const Heads& order, size_t place, size_t known,
                                  const Measure& measure) const {
  for (const size_t count : rivals_to_test(known, place)) {
    const Comparison answer =
        analysis::compare(*order[count - 1], *order[place], measure, {level, truth()});
    if (answer.outcome == Comparison::Outcome::first_better) return count;
  }
  return known;
}

Comparison Leaderboard::compare(const Placing& first, const Placing& second,
                                const Measure& measure) const {
  using enum Comparison::Outcome;
  const Comparison direct = analysis::compare(first, second, measure, {this->level, truth()});
  if (direct.outcome == first_better || direct.outcome == second_better || first.rank == 0 ||
      second.rank == 0)
    return direct;
  if (measure.is_overall() && measure.metric == ranking_metric) {
    if (first.rank <= second.beaten_by) return {first_better};
    return second.rank <= first.beaten_by ? Comparison{second_better} : direct;
  }
  Heads order;
  for (const Placing& entry : entries) order.push_back(&entry);
  order = in_order(order, measure);
  const size_t one = std::ranges::find(order, &first) - order.begin();
  const size_t other = std::ranges::find(order, &second) - order.begin();
  const auto [upper, lower] = std::minmax(one, other);
  for (size_t place = upper + 1; place <= lower && lower < order.size(); ++place) {
    if (count_beaters(order, place, upper, measure) > upper)
      return {one < other ? first_better : second_better};
  }
  return direct;
}

void Leaderboard::rank_entries() {
  std::ranges::sort(entries, {}, [&](const Entry& entry) {
    const double score = entry.on_contexts({ranking_metric}).value;
    return std::tuple(!entry.is_truth(), !can_rank(entry), entry.diverges(),
                      std::isnan(score) ? INFINITY : score, entry.head);
  });
  Heads order;
  size_t group = 1, group_start = 0, beaters = 0;
  for (Placing& entry : entries) {
    if (!can_rank(entry)) continue;
    const size_t place = order.size();
    order.push_back(&entry);
    entry.beaten_by = beaters = count_beaters(order, place, beaters, {ranking_metric});
    if (beaters > group_start) {
      group_start = place;
      ++group;
    }
    entry.rank = place + 1;
    entry.group = group;
  }
}

std::string Leaderboard::against_baseline(const Placing& entry) const {
  const auto baseline = std::ranges::find_if(
      entries, [](const Placing& other) { return other.rank > 0 && is_baseline(other); });
  if (baseline == entries.end() || is_baseline(entry) || entry.rank == 0) return {};
  using enum Comparison::Outcome;
  const Comparison::Outcome outcome = compare(entry, *baseline, {ranking_metric}).outcome;
  // Where the context tells nothing, a baseline is the truth, and no head can be better.
  if (outcome == first_better || outcome == untested ||
      (outcome == Comparison::Outcome::level && truth() &&
       doubt_of_likeness(*baseline, *truth()).empty()))
    return {};
  return fmt::format(
      "is no better than the baseline {}{}", baseline->head,
      outcome == second_better ? ", and clearly worse" : ", as far as the data can tell");
}

void Leaderboard::diagnose_entries() {
  for (Placing& entry : entries) {
    if (entry.is_truth() || entry.failed_cell()) continue;
    // Its wild draws would be behind most other findings.
    if (entry.diverges()) {
      entry.findings = {{"", divergence_of(entry)}};
      continue;
    }
    entry.findings = diagnose(entry, truth());
    const auto put_first = [&](const std::string& text) {
      if (!text.empty()) entry.findings.insert(entry.findings.begin(), {"", text});
    };
    put_first(instability_of(entry, {ranking_metric}, truth()));
    if (entry.rank > 0 && truth() && entry.findings.empty() && entry.recipe().quantiles.empty()) {
      entry.doubt = doubt_of_likeness(entry, *truth());
      entry.is_like_truth = entry.doubt.empty();
    }
    if (!entry.is_like_truth) put_first(against_baseline(entry));
  }
}

const Cell& Leaderboard::newest_cell() const {
  const auto finished = [](const Entry& entry) { return entry.newest_cell().finished; };
  return std::ranges::max_element(entries, {}, finished)->newest_cell();
}

const Placing* Leaderboard::find(const std::string& head) const {
  const auto found = std::ranges::find(entries, head, &Entry::head);
  return found == entries.end() ? nullptr : &*found;
}

const Placing* Leaderboard::find_or_choose(const std::string& name) const {
  if (const Placing* own = find(name); own && !variants_tried.contains(name)) return own;
  const Placing* best = nullptr;
  for (const Placing& entry : entries) {
    if (entry.cells[0].sweep == name &&
        (!best || merit_on_validation(entry) < merit_on_validation(*best)))
      best = &entry;
  }
  return best;
}

const Placing* Leaderboard::truth() const {
  const Placing* entry = find(truth_head);
  return entry && !entry->failed_cell() ? entry : nullptr;
}

std::vector<std::string> Leaderboard::metric_names() const {
  std::vector<std::string> names;
  for (const Entry& entry : entries) {
    for (const MetricScores& metric : entry.cells[0].scores().metrics) {
      if (std::ranges::count(names, metric.name) == 0) names.push_back(metric.name);
    }
  }
  return names;
}

Goal Leaderboard::goal(const std::string& metric) const {
  for (const Entry& entry : entries) {
    if (const Goal own = entry.goal(metric);
        own.kind != Goal::Kind::none && own.kind != Goal::Kind::incomparable)
      return own;
  }
  return {};
}

std::vector<const Placing*> Leaderboard::best_of(std::vector<const Placing*> rivals,
                                                 const Measure& measure) const {
  rivals = in_order(rivals, measure);
  size_t unbeaten = 0;
  while (unbeaten < rivals.size() && count_beaters(rivals, unbeaten, 0, measure) == 0) ++unbeaten;
  rivals.resize(unbeaten);
  return rivals;
}

}  // namespace headbench::analysis
