// One dataset's verdict, table, findings and figures.
#include <fmt/format.h>

#include "reports/formats/html.hpp"
#include "reports/page/parts.hpp"
#include "reports/tables/scores.hpp"

namespace headbench::reports::page {
namespace {

// Adds the metrics that they name to `terms`.
std::string findings_list(const Leaderboard& board, const View& view, Words& terms) {
  std::string shown, further;
  size_t count = 0;
  for (const Placing& entry : board.entries) {
    const Words said = findings(entry);
    if (said.empty()) continue;
    for (const analysis::Finding& finding : entry.findings) {
      if (!finding.metric.empty() && finding.text.find(finding.metric + ' ') != finding.text.npos)
        terms.push_back(finding.metric);
    }
    const bool is_shown = is_in_trouble(entry) || ++count <= most_heads;
    (is_shown ? shown : further) +=
        fmt::format("<div><b>{}</b>{}</div>\n",
                    html::breakable(shown_name(entry, board, view).text), html::list(said));
  }
  const auto columns = [](const std::string& heads) {
    return heads.empty() ? "" : "<div class=findings>\n" + heads + "</div>\n";
  };
  return columns(shown) +
         (further.empty()
              ? ""
              : folded(fmt::format("{} more heads", count - most_heads), columns(further)));
}

}  // namespace

std::string dataset_section(const Report& report, size_t index, const Images& images) {
  const Leaderboard& board = report.leaderboards[index];
  const Report::Dataset& own = report.datasets[index];
  const bool is_alone = report.leaderboards.size() == 1;
  const Table table = leaderboard_table(board, report.view, true);
  Words terms = terms_of(table);
  const std::string found = findings_list(board, report.view, terms);
  Words notes = table.notes;
  std::ranges::move(remarks(board), std::back_inserter(notes));
  if (std::string age = age_note(board, report.newest); !age.empty())
    notes.push_back(std::move(age));
  notes.push_back(error_footnotes(std::array{&board}).back());

  std::string text = fmt::format("<section id={}>{}\n", section_id(index),
                                 html::element("h2", report.view.names.of(board.title).text));
  if (!is_alone) text += "<div class=verdict>" + html::element("p", headline(board)) + "</div>\n";
  if (own.has_alarm && !is_alone) text += alarms_on(report, board.dataset);
  const std::string history = own.history ? figure(*own.history, images) : "";
  const std::span<const Figure> figures = own.figures;
  const bool has_lead = !figures.empty() && figures[0].shape == Figure::Shape::single;
  text += fmt::format(
      "<div class=lead><div>{}{}{}</div>{}</div>\n",
      html::element("p class=aside",
                    fmt::format("Ranked by {}. {}", board.ranking_metric, table.subtitle)),
      html::grid(table), html::list(notes) + explain(terms, own.regions),
      has_lead ? figure(figures[0], images) : "");
  if (own.has_alarm) text += history;
  if (!found.empty()) text += html::element("h3", "Findings") + found;

  text += gallery(own.curves, images);
  const auto rest = figures.subspan(std::min<size_t>(figures.size(), 1));
  if (!figures.empty() && !has_lead) text += figure(figures[0], images);
  if (const std::string more = gallery(rest, images) + (own.has_alarm ? "" : history);
      !more.empty())
    text += folded(own.history && !own.has_alarm ? "More figures, and the history" : "More figures",
                   more, is_alone);
  if (!own.is_drawn)
    text += html::element(
        "p class=aside",
        "This page has too many datasets to draw them all; choose this one with --dataset.");
  return text + "</section>\n";
}

}  // namespace headbench::reports::page
