// What the reader came for: what was run and when, and whether anything got worse.
#include <fmt/ranges.h>

#include "reports/formats/html.hpp"
#include "reports/page/parts.hpp"

namespace headbench::reports::page {
namespace {

std::string counted(size_t count, const char* noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

// Such as "regression: crps went from 0.48 to 0.52; coverage_90 went from 0.9 to 0.8".
std::string what_happened(const gate::Judgement& judgement) {
  Words parts;
  const gate::Observation* previous = nullptr;
  for (const gate::Observation& seen : judgement.observations) {
    if (seen.verdict == gate::Verdict::unchanged) continue;
    const gate::Shift& shift = seen.shift;
    std::string text =
        std::isnan(shift.after - shift.before)
            ? shift.metric
            : fmt::format("{} went from {:.3g} to {:.3g}", shift.metric, shift.before, shift.after);
    if (!seen.remark.empty()) text += text.empty() ? seen.remark : " (" + seen.remark + ")";
    const bool is_named =
        seen.verdict == gate::Verdict::diverges || (previous && previous->verdict == seen.verdict);
    parts.push_back(is_named ? text : fmt::format("{}: {}", name_of(seen.verdict), text));
    previous = &seen;
  }
  return fmt::to_string(fmt::join(parts, "; "));
}

std::string pair_item(const Report& report, const gate::CheckedPair& pair) {
  std::string subject = html::element("b", pair.head) + " on " + html::escaped(pair.dataset);
  if (const auto board =
          std::ranges::find(report.leaderboards, pair.dataset, &Leaderboard::dataset);
      board != report.leaderboards.end())
    subject =
        fmt::format("<a href=#{}>{}</a>", section_id(board - report.leaderboards.begin()), subject);
  std::string text = what_happened(pair.judgement) + '.';
  if (is_alarm(pair.judgement.verdict())) {
    if (!pair.since.empty()) text += fmt::format(" It has raised alarms since {}.", pair.since);
    if (pair.judgement.was_compared || !pair.changes.empty())
      text += fmt::format(" What changed: {}.",
                          pair.changes.empty() ? "nothing on record" : pair.changes);
  }
  return fmt::format("<li>{}, {}</li>\n", subject, html::escaped(text));
}

// The first few, and the rest behind a fold.
std::string short_list(const Words& items, size_t shown) {
  shown = items.size() <= shown + 2 ? items.size() : shown;
  const auto list = [](std::span<const std::string> some) {
    return some.empty() ? "" : fmt::format("<ul>\n{}</ul>\n", fmt::join(some, ""));
  };
  const auto rest = std::span(items).subspan(shown);
  return list(std::span(items).first(shown)) +
         (rest.empty() ? "" : folded(fmt::format("{} more", rest.size()), list(rest)));
}

}  // namespace

std::string what_was_run(const Report& report) {
  std::set<std::string> heads, labels;
  size_t cells = 0, failed = 0;
  for (const Leaderboard& board : report.leaderboards) {
    for (const Placing& entry : board.entries) {
      if (entry.is_truth()) continue;
      heads.insert(entry.head);
      cells += entry.cells.size();
      for (const Cell& cell : entry.cells) {
        labels.insert(cell.key.label);
        failed += cell.failure() ? 1 : 0;
      }
    }
  }
  const Cell& newest = report.newest;
  const std::string datasets = report.leaderboards.size() == 1
                                   ? report.leaderboards[0].title
                                   : counted(report.leaderboards.size(), "dataset");
  const std::string day = newest.finished.substr(0, 10);
  std::string label =
      newest.key.label.starts_with(day + 'T') ? "" : ", under the label " + newest.key.label;
  if (labels.size() > 1) label += fmt::format("; the scores are from {} runs", labels.size());
  return html::element(
             "p", fmt::format("{} on {}, in {}{}. Finished on {} at {} UTC{}.",
                              counted(heads.size(), "head"), datasets, counted(cells, "cell"),
                              failed > 0 ? fmt::format(", of which {} failed", failed) : "", day,
                              newest.finished.substr(11, 5), label)) +
         '\n';
}

std::string gate_verdict(const Report& report) {
  if (!report.check) return {};
  const gate::Check& check = *report.check;
  Words items, terms;
  size_t alarms = 0, fresh = 0;
  for (const gate::CheckedPair& pair : check.pairs) {
    const gate::Verdict verdict = pair.judgement.verdict();
    alarms += is_alarm(verdict) ? 1 : 0;
    fresh += verdict == gate::Verdict::is_new ? 1 : 0;
    if (verdict == gate::Verdict::unchanged || verdict == gate::Verdict::is_new) continue;
    items.push_back(pair_item(report, pair));
    for (const gate::Observation& seen : pair.judgement.observations) {
      if (seen.verdict != gate::Verdict::unchanged)
        terms.insert(terms.end(), {name_of(seen.verdict), seen.shift.metric});
    }
  }
  const std::string start = "The night " + check.candidate;
  const std::string trial =
      check.later_trial.empty()
          ? ""
          : fmt::format(" The later run {} had no --label, and so is no night.", check.later_trial);
  if (fresh == check.pairs.size())
    return html::element("p class=aside id=gate",
                         start + " has no earlier one to be compared with." + trial) +
           '\n';
  const std::string verdict =
      alarms > 0       ? fmt::format("{} FAILED, with {}.", start, counted(alarms, "alarm"))
      : check.passes() ? start + " passed: no head is shown to have got worse."
                       : start + " did not pass: not all could be compared.";
  return fmt::format("<div class=\"verdict {}\" id=gate>{}\n{}{}{}</div>\n",
                     alarms > 0       ? "alarm"
                     : check.passes() ? "passed"
                                      : "open",
                     html::element("p", verdict),
                     short_list(items, std::clamp<size_t>(alarms, 3, 10)),
                     html::element("p class=aside", check_counts(check) + trial), explain(terms));
}

std::string alarms_on(const Report& report, const std::string& dataset) {
  Words items;
  for (const gate::CheckedPair& pair : report.check->pairs) {
    if (pair.dataset == dataset && is_alarm(pair.judgement.verdict()))
      items.push_back(pair_item(report, pair));
  }
  return fmt::format("<div class=\"verdict alarm\">{}{}</div>\n",
                     html::element("p", "On the night " + report.check->candidate),
                     short_list(items, 10));
}

}  // namespace headbench::reports::page
