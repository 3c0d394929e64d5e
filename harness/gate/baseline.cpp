#include "harness/gate/baseline.hpp"

#include "harness/analysis/comparison.hpp"
#include "harness/gate/slowdown.hpp"
#include "harness/statistics/holm.hpp"

namespace headbench::gate {
namespace {

constexpr size_t remembered_nights = 10;

// Between seeds, pooled over nights that may differ in their mean. A seed that repeats its score
// tells nothing new, so it counts only once.
statistics::Scatter seed_scatter(const std::vector<const Entry*>& nights,
                                 const std::string& metric) {
  statistics::Scatter pooled;
  std::set<std::pair<int64_t, double>> seen;
  for (const Entry* night : nights) {
    std::vector<double> values;
    for (const Cell& cell : night->cells) {
      const Score* score = cell.scores().find({metric});
      if (score && seen.emplace(cell.key.seed, score->value).second) values.push_back(score->value);
    }
    pooled += statistics::Scatter(values);
  }
  return pooled;
}

bool is_same_model(const Cell& one, const Cell& other) {
  const Measure loss{one.recipe.quantiles.empty() ? "crps" : "mae"};
  const Score *own = one.scores().find(loss), *others = other.scores().find(loss);
  return one.key.seed == other.key.seed && own && others && own->value == others->value;
}

bool has_same_seeds(const Entry& earlier, const Entry& night) {
  const auto seed_of = [](const Cell& cell) { return cell.key.seed; };
  return std::ranges::equal(earlier.cells, night.cells, {}, seed_of, seed_of);
}

}  // namespace

const char* loss_of_quantiles(const Entry& entry) {
  return entry.runs({"sql"}).empty() ? "mae" : "sql";
}

std::vector<std::string> metrics_to_read(const GateSettings& settings, bool has_quantiles) {
  std::set<std::string> metrics{"crps", "wild_mass"};
  if (has_quantiles) metrics.insert({"sql", "mae"});
  for (const std::string& metric : settings.metrics) metrics.insert({metric, scale_metric(metric)});
  return {metrics.begin(), metrics.end()};
}

Observation Baseline::judge_metric(const Entry& earlier, const Entry& night,
                                   const std::string& metric, double tests) const {
  using enum Verdict;
  using Outcome = analysis::Comparison::Outcome;
  Shift shift{metric, earlier.on_contexts({metric}).value, night.on_contexts({metric}).value};
  if (std::isnan(shift.after)) return {not_compared, "this night has no such score", shift};
  const Goal goal = night.goal(metric);
  const double worsening = goal.badness(shift.after) - goal.badness(shift.before);
  const double scale =
      goal.target != 0 ? goal.target : earlier.on_contexts({scale_metric(metric)}).value;
  // With one seed on each side, the same seed makes a verdict on these two models, and another
  // none.
  const bool knows_noise =
      earlier.cells.size() > 1 || has_same_seeds(earlier, night) ||
      std::ranges::any_of(sound_, [](const Entry* one) { return one->cells.size() > 1; });
  Observation unknown{not_compared, "too few seeds or contexts to know its noise", shift};
  if (std::abs(worsening) < settings_.min_effect * std::abs(scale))
    return knows_noise && night.dof() > 0 ? Observation{unchanged, "", shift} : unknown;

  std::vector<const Entry*> nights = sound_;
  nights.insert(nights.begin(), &earlier);
  // An alarm that has been raised ends on evidence, not on a night that narrowly escapes it.
  const bool is_unmended = worsening > 0 && regressed_.contains(metric);
  const double level = !knows_noise  ? 0
                       : is_unmended ? statistics::significance
                                     : false_alarm_rate / tests;
  // A few seeds may agree by luck, so their deviation has a floor, which falls as more are seen.
  statistics::Scatter scatter = seed_scatter(nights, metric);
  if (scatter.dof > 0) {
    const double least_deviation = 1.5 * settings_.min_effect * scale / scatter.dof;
    scatter.squares = std::max(scatter.squares, scatter.dof * least_deviation * least_deviation);
  }
  const auto [outcome, p_value] =
      analysis::compare(earlier, night, {metric}, {level, nullptr, scatter});
  shift.std_error = difference(night, earlier, {metric}).std_error;
  Observation seen{unchanged, "", shift, std::min(tests * p_value, 1.0)};
  if (outcome == Outcome::first_better) {
    seen.verdict = regression;
    if (seen.p_value >= false_alarm_rate) seen.remark = "not mended yet";
  } else if (outcome == Outcome::second_better) {
    seen.verdict = improvement;
  } else if (outcome == Outcome::incomparable) {
    return {not_compared, "there is a point mass", shift};
  } else if (outcome == Outcome::untested || !knows_noise) {
    return unknown;
  }
  return seen;
}

Judgement Baseline::compare(const Entry& earlier, const Entry& night, size_t pairs) const {
  std::vector<std::string> metrics = settings_.metrics;
  std::erase_if(metrics, [&](const std::string& metric) { return earlier.runs({metric}).empty(); });
  // Quantiles give none of the usual ones.
  if (metrics.empty() && !earlier.recipe().quantiles.empty())
    metrics = {loss_of_quantiles(earlier)};
  if (metrics.empty()) return {{{Verdict::not_compared, "it has none of the chosen metrics"}}};

  Judgement judgement;
  for (const std::string& metric : metrics) {
    const Observation& seen = judgement.observations.emplace_back(
        judge_metric(earlier, night, metric, static_cast<double>(pairs * metrics.size())));
    judgement.was_compared |= seen.verdict != Verdict::not_compared;
  }
  if (const std::string times = slowdown(earlier, night); !times.empty())
    judgement.observations.push_back({Verdict::slower, times});
  return judgement;
}

Judgement Baseline::advance(const Entry& night, bool is_accepted, size_t pairs) {
  const size_t comparisons = pinned_ ? 2 * pairs : pairs;
  Judgement judgement{{{Verdict::is_new, "no night before has its scores"}}};
  if (!is_empty()) judgement = compare(reference_, night, comparisons);
  const bool is_sound = !judgement.has(Verdict::regression);
  if (pinned_ && is_sound) {
    for (Observation& seen : compare(*pinned_, night, comparisons).observations) {
      if (seen.verdict != Verdict::regression) continue;
      seen.remark = "drift since " + pinned_->label();
      judgement.observations.push_back(seen);
    }
  }
  regressed_.clear();
  for (const Observation& seen : judgement.observations) {
    if (seen.verdict == Verdict::regression && !is_accepted) regressed_.insert(seen.shift.metric);
  }
  if (is_accepted) pinned_ = &night;
  // A bad night stays out, so that its alarm lasts until it is mended or accepted.
  if (is_accepted || is_sound) remember(night, is_accepted || judgement.has(Verdict::improvement));
  return judgement;
}

void Baseline::remember(const Entry& night, bool starts_afresh) {
  if (starts_afresh) reference_.cells.clear();
  for (const Cell& cell : night.cells) {
    std::erase_if(reference_.cells, [&](const Cell& old) { return is_same_model(old, cell); });
    reference_.cells.push_back(cell);
  }
  sound_.push_back(&night);
  if (sound_.size() <= remembered_nights) return;
  const std::string& oldest = sound_.front()->label();
  std::erase_if(reference_.cells, [&](const Cell& cell) { return cell.key.label == oldest; });
  sound_.erase(sound_.begin());
}

}  // namespace headbench::gate
