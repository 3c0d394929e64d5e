#include "reports/page/page.hpp"

#include <cctype>
#include <tuple>

#include <fmt/format.h>

#include "embedded/page.css.h"
#include "harness/store/fields.hpp"
#include "reports/formats/html.hpp"

namespace headbench::reports {
namespace {
using html::element;

std::string folded(const std::string& summary, const std::string& body,
                   const char* attributes = "") {
  return fmt::format("<details {}>{}\n{}</details>\n", attributes, element("summary", summary),
                     body);
}

std::string verdict_section(std::span<const Leaderboard> leaderboards) {
  std::string text;
  for (const Leaderboard& leaderboard : leaderboards) {
    const std::vector<std::string> said = analysis::notes(leaderboard);
    const auto failures = std::ranges::count_if(leaderboard.entries, &Entry::failed_cell);
    const bool is_short = said.empty() || (leaderboards.size() == 1 && said.size() <= 8);
    text +=
        fmt::format("<div class=verdict>{}\n{}</div>\n",
                    element("p", analysis::headline(leaderboard) +
                                     (failures > 0 ? fmt::format(" {} failed.", failures) : "")),
                    is_short ? html::list(said) : folded("Head by head", html::list(said)));
  }
  return text;
}

// In an <img>, an SVG can run no script, and its ids cannot clash with another's.
std::string image(const std::string& svg, const std::string& description) {
  std::string address = "data:image/svg+xml,";
  for (const unsigned char byte : svg) {
    if (std::isspace(byte) != 0) {
      if (address.back() != ' ') address += ' ';
    } else if (byte > '~' ||
               std::string_view("\"#%&").find(static_cast<char>(byte)) != std::string_view::npos) {
      address += fmt::format("%{:02X}", byte);
    } else {
      address += static_cast<char>(byte);
    }
  }
  return fmt::format(R"(<img alt="{}" src="{}">)", html::escaped(description), address);
}

std::string print_figures(const std::vector<Figure>& figures) {
  const std::vector<std::string> images = draw_panels(figures);
  std::string text;
  for (size_t next = 0; const Figure& figure : figures) {
    text += fmt::format("<figure><figcaption>{}{}</figcaption>\n<div class=\"panels{}\">\n",
                        element("h4", figure.title),
                        element("p class=aside", figure.key + " " + figure.caption),
                        figure.is_wide() ? " wide" : "");
    for (const Panel& panel : figure.panels) {
      text += fmt::format("<div><p>{}</p>{}</div>\n", html::breakable(panel.title),
                          image(images[next++], figure.title + " " + panel.title));
    }
    text += "</div></figure>\n";
  }
  return text;
}

std::string figure_section(std::span<const Leaderboard> leaderboards,
                           std::span<const std::vector<Figure>> figures, bool is_history) {
  std::string text;
  for (size_t i = 0; i < leaderboards.size(); ++i) {
    std::vector<Figure> own = figures[i];
    std::erase_if(own, [&](const Figure& figure) { return figure.is_history != is_history; });
    if (own.empty()) continue;
    text += folded(leaderboards[i].title, print_figures(own),
                   text.empty() ? "class=dataset open" : "class=dataset");
  }
  return text;
}

std::string reproduce_section(std::span<const Leaderboard> leaderboards) {
  std::set<std::tuple<std::string, std::string, Platform>> runs;
  std::string inputs;
  for (const Leaderboard& leaderboard : leaderboards) {
    std::vector<std::string> lines{leaderboard.dataset + ": " +
                                   store::listed(store::fields_of(leaderboard.task))};
    for (const Entry& entry : leaderboard.entries) {
      for (const Cell& cell : entry.cells)
        runs.emplace(cell.key.label, cell.origin.command, cell.origin.platform);
      if (!entry.is_truth())
        lines.push_back(entry.head + ": " + store::listed(store::fields_of(entry.recipe())));
    }
    inputs += folded("Every input on " + leaderboard.title, html::list(lines));
  }
  std::string text;
  for (const auto& [label, command, platform] : runs) {
    text += element("pre", command) +
            element("p class=aside", fmt::format("label = {}, {}", label,
                                                 store::listed(store::fields_of(platform)))) +
            '\n';
  }
  return text + inputs;
}

}  // namespace

std::string report_page(std::span<const Leaderboard> leaderboards, std::span<const Table> tables,
                        std::span<const std::vector<Figure>> figures) {
  std::string links;
  std::string sections;
  const auto add = [&](const char* id, const char* title, const std::string& body) {
    if (body.empty()) return;
    links += fmt::format("<a href=#{}>{}</a>", id, title);
    sections += fmt::format("<h2 id={}>{}</h2>\n{}", id, title, body);
  };
  std::string printed_tables;
  for (const Table& table : tables) printed_tables += html::table(table);
  add("leaderboards", "Leaderboards", printed_tables);
  add("figures", "Figures", figure_section(leaderboards, figures, false));
  add("history", "History", figure_section(leaderboards, figures, true));
  add("reproduce", "How to reproduce", reproduce_section(leaderboards));
  return html::document("headbench report",
                        "<nav>" + links + "</nav>\n" + verdict_section(leaderboards) + sections,
                        page_css);
}

}  // namespace headbench::reports
