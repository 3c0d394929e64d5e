#include "reports/page/page.hpp"

#include <fmt/format.h>

#include "embedded/page.css.h"
#include "reports/figures/gnuplot.hpp"
#include "reports/formats/html.hpp"
#include "reports/page/parts.hpp"

namespace headbench::reports {
namespace {

// Sweeps, and heads that failed or diverge, which no reader should have to look for.
Words warnings_on(const std::vector<Leaderboard>& leaderboards) {
  std::map<std::pair<std::string, std::string>, Words> datasets_by_text;
  bool has_sweep = false;
  for (const Leaderboard& board : leaderboards) {
    std::map<std::string, Words> heads_by_state;
    for (const Placing& entry : board.entries) {
      has_sweep |= board.is_unselected(entry);
      if (is_in_trouble(entry))
        heads_by_state[entry.failed_cell() ? "Failed"
                       : entry.diverges()  ? "Diverging"
                                           : "Unranked"]
            .push_back(entry.head);
    }
    for (const auto& [state, heads] : heads_by_state)
      datasets_by_text[{state, first_few(heads)}].push_back(board.title);
  }
  Words lines;
  if (has_sweep) lines.emplace_back(analysis::flattery_note);
  for (const auto& [text, datasets] : datasets_by_text)
    lines.push_back(fmt::format("{} on {}: {}", text.first, first_few(datasets), text.second));
  return lines;
}

std::string overview(const Report& report, const page::Images& images) {
  const std::vector<Leaderboard>& boards = report.leaderboards;
  const std::string best = analysis::headline(boards);
  std::string text = fmt::format("<div class=verdict id=best>{}{}</div>\n",
                                 html::element("p", best), html::list(warnings_on(boards)));
  if (boards.size() == 1) return text;
  Table matrix = matrix_table(boards, for_overview(report.view), true);
  std::erase(matrix.notes, best);
  text += fmt::format(
      "<div id=matrix>{}{}{}{}</div>\n", html::element("h3", matrix.title),
      html::element("p class=aside", matrix.subtitle + (matrix.subtitle.empty() ? "" : ". ") +
                                         "Each score leads to its dataset."),
      html::grid(matrix), html::list(matrix.notes) + page::explain(page::terms_of(matrix)));
  if (const auto summary = summary_table(boards, report.view))
    text += page::folded("Win rates and skill, with intervals", html::table(*summary));
  return text + page::gallery(report.curves, images);
}

}  // namespace

std::string page::folded(const std::string& summary, const std::string& body, bool is_open) {
  return fmt::format("<details{}>{}\n{}</details>\n", is_open ? " open" : "",
                     html::element("summary", summary), body);
}

std::string report_page(const Report& report) {
  const page::Images images = draw_panels(report.figures());
  std::string links = "<a href=#top>Overview</a>", sections;
  for (size_t i = 0; i < report.leaderboards.size(); ++i) {
    links += fmt::format("<a href=#{}{}>{}</a>", section_id(i),
                         report.datasets[i].has_alarm ? " class=alarm" : "",
                         html::escaped(report.view.names.of(report.leaderboards[i].title).text));
    sections += page::dataset_section(report, i, images);
  }
  return html::document(
      "headbench report",
      fmt::format("<nav>{}<a href=#reproduce>How to reproduce</a></nav>\n{}{}{}{}<section "
                  "id=reproduce><h2>How to reproduce</h2>\n{}</section>\n",
                  links, page::what_was_run(report), page::gate_verdict(report),
                  overview(report, images), sections, page::how_to_reproduce(report)),
      page_css);
}

std::string curves_page(std::span<const Table> tables, std::span<const Figure* const> figures) {
  const page::Images images = draw_panels(figures);
  std::string body;
  for (size_t i = 0; i < tables.size(); ++i) {
    body += fmt::format("<div class=lead><div>{}{}</div>{}</div>\n{}", html::table(tables[i]),
                        html::list(tables[i].notes),
                        figures[i]->panels.empty() ? "" : page::figure(*figures[i], images),
                        page::explain(page::terms_of(tables[i])));
  }
  return html::document("headbench curves", body, page_css);
}

}  // namespace headbench::reports
