#include <fmt/ranges.h>

#include "harness/gate/baseline.hpp"
#include "reports/tables/tables.hpp"

namespace headbench::reports {

std::string check_counts(const gate::Check& check) {
  std::map<gate::Verdict, size_t> counts;
  for (const gate::CheckedPair& pair : check.pairs) ++counts[pair.judgement.verdict()];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [verdict, count] : counts)
    parts.push_back(fmt::format("{} {}", name_of(verdict), count));
  return fmt::format("Pairs of dataset and head: {}.", fmt::join(parts, ", "));
}

Table check_table(const gate::Check& check) {
  const char* outcome = check.has_alarm()     ? "FAILED. "
                        : check.passes()      ? "Passed. "
                        : check.settled_any() ? "Not all could be compared. "
                                              : "Nothing could be compared. ";
  using Kind = Column::Kind;
  Table table{check.candidate + " against " +
                  (check.baseline.empty() ? "the nights before it" : check.baseline),
              outcome + check_counts(check)};
  table.columns = {{"dataset", Kind::key},
                   {"head", Kind::key},
                   {"verdict"},
                   {"metric"},
                   {"before", Kind::figure, 4},
                   {"after", Kind::figure, 4},
                   {"std_error", Kind::figure, 2},
                   {"p_night", Kind::probability},
                   {"remark"}};
  for (const auto& [dataset, head, judgement, changes, since] : check.pairs) {
    for (const auto& [verdict, remark, shift, p_value] : judgement.observations) {
      if (verdict == gate::Verdict::unchanged) continue;
      table.rows.push_back({{dataset},
                            {head},
                            {name_of(verdict)},
                            {shift.metric},
                            {.value = shift.before},
                            {.value = shift.after},
                            {.value = shift.std_error},
                            {.value = p_value},
                            {remark}});
    }
    if (judgement.verdict() != gate::Verdict::unchanged && !changes.empty()) {
      table.notes.push_back(fmt::format("{} on {} now has {}.", head, dataset, changes));
    }
  }
  table.footnotes = {fmt::format(
      "Tested: {}. A finding needs a change of {:g}%, and p_night, which is corrected over the "
      "night, below {}.",
      fmt::join(check.settings.metrics, ", "), 100 * check.settings.min_effect,
      gate::false_alarm_rate)};
  if (!check.later_trial.empty()) {
    table.notes.push_back(fmt::format(
        "The later run {} had no --label, and so is a trial and no night.", check.later_trial));
  }
  if (!check.passes())
    table.footnotes.emplace_back("If a change is intended: headbench accept HEAD");
  return table;
}

Table history_table(const gate::History& history) {
  using Kind = Column::Kind;
  Table table{history.dataset, history.head + " over the nights"};
  table.columns = {{.name = "dataset", .is_detail = true},
                   {"label", Kind::key},
                   {.name = history.metric, .kind = Kind::estimate, .shows_error = true},
                   {"seeds", Kind::number},
                   {"verdict"},
                   {.name = "remark", .is_detail = true},
                   {.name = "changes", .is_detail = true}};
  const gate::HistoryPoint* previous = nullptr;
  for (const gate::HistoryPoint& point : history.points) {
    const bool is_quiet =
        point.verdict == gate::Verdict::unchanged || point.verdict == gate::Verdict::is_new;
    table.rows.push_back({{history.dataset},
                          {point.label},
                          {"", point.estimate.value, point.estimate.std_error,
                           point.estimate.half_width(), false, point.diverges},
                          {.value = static_cast<double>(point.seeds)},
                          {is_quiet ? "" : name_of(point.verdict)},
                          {point.remark},
                          {point.changes}});
    if (point.verdict == gate::Verdict::trial) continue;
    if (!is_quiet && previous && point.verdict != previous->verdict) {
      table.notes.push_back(point.label + ": " + name_of(point.verdict) + " (" + point.remark +
                            "). Changed that night: " +
                            (point.changes.empty() ? "nothing on record" : point.changes) + ".");
    }
    previous = &point;
  }
  table.footnotes = {"± is the 95% interval."};
  return table;
}

}  // namespace headbench::reports
