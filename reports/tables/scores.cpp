#include "reports/tables/scores.hpp"

#include <fmt/ranges.h>

namespace headbench::reports {
namespace {

// Such as "×10,000".
std::string scale_mark(double scale) {
  std::string digits = fmt::format("{:.13g}", scale);
  for (size_t at = digits.size(); at > 3 && scale == std::round(scale); at -= 3)
    digits.insert(at - 3, ",");
  return "×" + digits;
}

// "↓", "→ 0.9", "→ truth", or nothing for a metric that ranks no one.
std::string goal_mark(const Leaderboard& leaderboard, const NamedMeasure& measure) {
  const Goal goal = leaderboard.goal(measure.metric);
  if (goal.kind == Goal::Kind::lower) return "↓";
  if (goal.kind == Goal::Kind::target) return fmt::format("→ {:g}", goal.target * measure.scale);
  return goal.kind == Goal::Kind::truth && leaderboard.truth() ? "→ truth" : "";
}

}  // namespace

bool is_cost(const Measure& measure) {
  return measure.metric == "fit_s" || measure.metric == "sample_s";
}

Heading heading_of(const NamedMeasure& measure, const Leaderboard& leaderboard, const View& view) {
  Heading heading = view.names.of(measure.name);
  if (measure.scale != 1) heading.unit = scale_mark(measure.scale);
  heading.goal = goal_mark(leaderboard, measure);
  return heading;
}

Column score_column(const NamedMeasure& measure, const Leaderboard& leaderboard, const View& view) {
  return {.name = measure.scale == 1 ? measure.name
                                     : fmt::format("{}_x{:.10g}", measure.name, measure.scale),
          .kind = is_cost(measure) ? Column::Kind::seconds : Column::Kind::estimate,
          .shows_error = true,
          .heading = heading_of(measure, leaderboard, view),
          .term = measure.metric};
}

Field score_field(const Placing& entry, const NamedMeasure& measure,
                  const std::set<const Placing*>& best) {
  if (entry.failed_cell()) return {};
  const double scale = measure.scale;
  if (is_cost(measure)) {
    const Cost cost = entry.mean_cost();
    const double seconds = measure.metric == "fit_s" ? cost.fit_seconds : cost.sample_seconds;
    // Draws that were made elsewhere come with no cost, which does not make them free.
    return seconds > 0 ? Field{.value = scale * seconds} : Field{};
  }
  const Estimate estimate = entry.estimate(measure);
  return {"",
          scale * estimate.value,
          scale * estimate.std_error,
          scale * estimate.half_width(),
          best.contains(&entry),
          entry.diverges()};
}

Field explained_field(const Placing* entry, const NamedMeasure& measure,
                      const std::set<const Placing*>& best) {
  if (!entry) return {"not run"};
  Field field = score_field(*entry, measure, best);
  field.text = entry->failed_cell()         ? "failed"
               : std::isnan(field.value)    ? "n/a"
               : is_cost(measure)           ? ""
               : entry->diverges()          ? "diverges"
               : !entry->unranked().empty() ? "unranked"
                                            : "";
  field.is_older = entry->is_older;
  return field;
}

std::string scope_of(const Measure& measure) {
  Words parts;
  if (measure.slice != all_contexts) parts.push_back("on slice " + measure.slice);
  if (measure.step > 0) parts.push_back(fmt::format("at step {}", measure.step));
  return fmt::to_string(fmt::join(parts, " "));
}

Words error_footnotes(std::span<const Leaderboard* const> leaderboards) {
  std::vector<const Entry*> entries;
  for (const Leaderboard* leaderboard : leaderboards) {
    for (const Placing& entry : leaderboard->entries) entries.push_back(&entry);
  }
  return {"Heads in one group are not clearly apart, which does not show that they are as good.",
          "± is the 95% interval.", analysis::seeds_note(entries)};
}

Words trouble_notes(std::span<const Leaderboard* const> leaderboards) {
  Words texts;
  const Cell& latest = analysis::newest_cell(leaderboards);
  std::map<std::string, Words> places;
  for (const Leaderboard* board : leaderboards) {
    Words own;
    for (const Placing& entry : board->entries) {
      if (is_in_trouble(entry)) own.push_back(entry.head + " " + verdict(entry));
    }
    std::ranges::move(remarks(*board), std::back_inserter(own));
    own.push_back(age_note(*board, latest));
    for (const std::string& text : own) {
      if (!text.empty() && places[text].empty()) texts.push_back(text);
      places[text].push_back(board->title);
    }
  }
  for (std::string& text : texts) {
    if (places[text].size() < leaderboards.size())
      text = fmt::format("On {}: {}", fmt::join(places[text], ", "), text);
  }
  return texts;
}

std::vector<const Leaderboard*> pointers_to(std::span<const Leaderboard> leaderboards) {
  std::vector<const Leaderboard*> pointers;
  for (const Leaderboard& leaderboard : leaderboards) pointers.push_back(&leaderboard);
  return pointers;
}

}  // namespace headbench::reports
