#include <fmt/format.h>

#include "reports/check.hpp"

namespace headbench::reports {
namespace {

std::string summary(const Check& check) {
  std::map<Verdict, size_t> counts;
  for (const CheckedPair& pair : check.pairs) ++counts[pair.judgement.verdict()];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [verdict, count] : counts)
    parts.push_back(fmt::format("{} {}", name_of(verdict), count));
  const char* outcome = check.compared_any() ? "Passed" : "Nothing could be compared";
  return fmt::format("{}. Pairs of dataset and head: {}.", check.has_alarm() ? "FAILED" : outcome,
                     fmt::join(parts, ", "));
}

}  // namespace

std::string sentence(const Observation& observation) {
  const Shift& shift = observation.shift;
  std::string text = name_of(observation.verdict);
  if (!shift.metric.empty()) {
    text += fmt::format(" in {}: {:.4g}, not {:.4g}", shift.metric, shift.after, shift.before);
  }
  return observation.remark.empty() ? text : text + " (" + observation.remark + ")";
}

Table check_table(const Check& check) {
  using Kind = Column::Kind;
  Table table{check.candidate + " against " +
                  (check.baseline.empty() ? "the nights before it" : check.baseline),
              summary(check)};
  table.columns = {{"dataset", Kind::key},
                   {"head", Kind::key},
                   {"verdict"},
                   {"metric"},
                   {"before", Kind::figure, 4},
                   {"after", Kind::figure, 4},
                   {"std_error", Kind::figure, 2},
                   {"p_night", Kind::probability},
                   {"remark"}};
  for (const auto& [dataset, head, judgement, changes] : check.pairs) {
    for (const auto& [verdict, remark, shift, p_value] : judgement.observations) {
      if (verdict == Verdict::unchanged) continue;
      table.rows.push_back({{dataset},
                            {head},
                            {name_of(verdict)},
                            {shift.metric},
                            {.value = shift.before},
                            {.value = shift.after},
                            {.value = shift.worsening.std_error},
                            {.value = p_value},
                            {remark}});
    }
    if (judgement.verdict() != Verdict::unchanged && !changes.empty()) {
      table.notes.push_back(fmt::format("{} on {} now has {}.", head, dataset, changes));
    }
  }
  table.footnotes = {fmt::format(
      "Tested: {}. A finding needs a change of {:g}%, and p_night, which is corrected over the "
      "night, below {}.",
      fmt::join(check.settings.metrics, ", "), 100 * check.settings.min_effect, false_alarm_rate)};
  if (check.has_alarm())
    table.footnotes.emplace_back("If a change is intended: headbench accept HEAD");
  return table;
}

}  // namespace headbench::reports
