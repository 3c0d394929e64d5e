#include "harness/gate/gate.hpp"

#include <utility>

#include <fmt/ranges.h>

#include "harness/analysis/diagnosis.hpp"
#include "harness/store/fields.hpp"

namespace headbench::gate {
namespace {

std::optional<Observation> fault_of(const Entry& night) {
  if (const Cell* cell = night.failed_cell()) {
    return Observation{Verdict::new_failure,
                       fmt::format("{}: {}", cell->failure()->status(), cell->failure()->message)};
  }
  if (night.diverges())
    return Observation{Verdict::diverges, "it " + analysis::divergence_of(night)};
  if (night.unranked().empty()) return {};
  return Observation{Verdict::new_failure, "unranked: " + night.unranked()};
}

// Of one seed's cells, none of which has failed.
Cell mean_over_data_seeds(const Entry& seed) {
  Cell mean = seed.cells[0];
  for (MetricScores& metric : std::get<Scores>(mean.outcome).metrics) {
    const statistics::Estimate overall = seed.on_contexts({metric.name});
    metric.scores.clear();
    if (!std::isnan(overall.value))
      metric.scores = {{all_contexts, 0, overall.value, overall.std_error}};
    metric.blocks = seed.blocks(metric.name);
  }
  return mean;
}

std::string task_change(const TrackedNight& before, const TrackedNight& after) {
  if (before.tasks.size() != after.tasks.size())
    return fmt::format("the task changed: {} data seed(s), not {}", after.tasks.size(),
                       before.tasks.size());
  const auto [now, then] = std::ranges::mismatch(after.tasks, before.tasks);
  return "the task changed: " + store::differences(*now, *then);
}

Judgement fault_after(const TrackedNight* previous, const TrackedNight& night) {
  Observation fault = *night.fault;
  if (fault.verdict == Verdict::new_failure && previous && previous->fault &&
      previous->fault->verdict == Verdict::new_failure)
    fault.verdict = Verdict::still_failing;
  return {{fault}};
}

}  // namespace

TrackedNight::TrackedNight(std::vector<Cell> cells, const Night& night, bool accepted)
    : entry{cells[0].key.head},
      pairs(std::max<size_t>(night.pairs, 1)),
      is_accepted(accepted),
      is_trial(night.is_trial) {
  entry.cells = std::move(cells);
  fault = fault_of(entry);
  std::map<uint64_t, std::optional<TaskId>> by_data_seed;
  for (const Cell& cell : entry.cells) {
    if (by_data_seed.try_emplace(cell.key.data_seed, cell.task).first->second != cell.task &&
        !fault)
      fault = {Verdict::not_compared, "its seeds ran on different tasks"};
  }
  for (auto& [data_seed, task] : by_data_seed) tasks.push_back(std::move(task));
  if (fault || tasks.size() == 1) return;

  std::map<int64_t, Entry> seeds;
  for (const Cell& cell : entry.cells) seeds[cell.key.seed].cells.push_back(cell);
  for (const auto& [number, seed] : seeds) {
    if (seed.cells.size() < tasks.size())
      fault = {Verdict::not_compared, "its seeds ran on different data seeds"};
    means.cells.push_back(mean_over_data_seeds(seed));
  }
}

std::vector<TrackedNight> read_track(const store::Store& store, const std::string& dataset,
                                     const std::string& head, std::span<const Night> nights,
                                     const GateSettings& settings) {
  const Words accepted = store.accepted_labels(head);
  Words labels(nights.size());
  std::ranges::transform(nights, labels.begin(), &Night::label);
  std::vector<TrackedNight> track;
  auto night = nights.begin();
  auto found = store.pair_nights(dataset, head, labels, metrics_to_read(settings, false));
  if (std::ranges::any_of(found,
                          [](const auto& cells) { return !cells[0].recipe.quantiles.empty(); }))
    found = store.pair_nights(dataset, head, labels, metrics_to_read(settings, true));
  for (std::vector<Cell>& cells : found) {
    night = std::ranges::find(night, nights.end(), cells[0].key.label, &Night::label);
    track.emplace_back(std::move(cells), *night, std::ranges::count(accepted, night->label) > 0);
  }
  return track;
}

std::string changes_between(const Entry& before, const Entry& after) {
  const Cell &then = before.cells[0], &now = after.cells[0];
  Words changes;
  if (now.recipe != then.recipe) changes.push_back(store::differences(now.recipe, then.recipe));
  if (now.origin.platform != then.origin.platform)
    changes.push_back(store::differences(now.origin.platform, then.origin.platform));
  return fmt::to_string(fmt::join(changes, "; "));
}

Gate::Record& Gate::record_of(const TrackedNight& night) {
  const auto found =
      std::ranges::find(records_.rbegin(), records_.rend(), night.tasks, &Record::tasks);
  return found == records_.rend() ? records_.emplace_back(Record{night.tasks, Baseline(settings_)})
                                  : *found;
}

Judgement Gate::advance(const TrackedNight& night) {
  Record& record = record_of(night);
  const TrackedNight* previous = std::exchange(record.previous, &night);
  if (night.fault) {
    if (night.is_accepted) record.accepted_fault = night.fault->verdict;
    Judgement judgement = fault_after(previous, night);
    if (record.accepted_fault == night.fault->verdict) judgement.accept();
    return judgement;
  }
  // A dataset that fails to load has no task, and is mended by a night on any.
  for (Record& other : records_) {
    if (&other != &record && std::ranges::count(other.tasks, std::optional<TaskId>()) == 0)
      continue;
    other.accepted_fault.reset();
    if (&other != &record) other.previous = nullptr;
  }

  Judgement judgement = record.baseline.advance(night.by_seed(), night.is_accepted, night.pairs);
  if (judgement.has(Verdict::is_new) && last_scored_)
    judgement = {{{Verdict::not_compared, task_change(*last_scored_, night)}}};
  if (previous && night.entry.seed_count() < previous->entry.seed_count()) {
    judgement.observations.push_back(
        {Verdict::fewer_seeds, fmt::format("{}, and {} had {}", night.entry.seed_count(),
                                           previous->entry.label(), previous->entry.seed_count())});
  }
  if (night.is_accepted) judgement.accept();
  if (!is_alarm(judgement.verdict())) record.last_quiet = &night;
  last_scored_ = &night;
  return judgement;
}

Judgement Gate::compare(const TrackedNight* baseline, const TrackedNight& night) {
  const auto only = [](Verdict verdict, const std::string& remark) {
    return Judgement{{{verdict, remark}}};
  };
  Judgement judgement =
      night.fault       ? fault_after(baseline, night)
      : !baseline       ? only(Verdict::is_new, "the baseline did not run it")
      : baseline->fault ? only(Verdict::not_compared, "in the baseline, " + baseline->fault->remark)
      : baseline->tasks != night.tasks
          ? only(Verdict::not_compared, task_change(*baseline, night))
          : record_of(night).baseline.compare(baseline->by_seed(), night.by_seed(), night.pairs);
  if (night.is_accepted) judgement.accept();
  return judgement;
}

}  // namespace headbench::gate
