// Reads the manual's own tables, so that the two cannot differ.
#include <fmt/format.h>
#include <boost/algorithm/string/trim.hpp>

#include "embedded/glossary.md.h"
#include "embedded/nightly.md.h"
#include "reports/formats/html.hpp"
#include "reports/page/parts.hpp"

namespace headbench::reports::page {
namespace {

// Without the marks of code and of links.
std::string plain_text(std::string cell) {
  std::erase(cell, '`');
  for (size_t at = 0; (at = cell.find("](")) != cell.npos;) {
    cell.erase(at, cell.find(')', at) + 1 - at);
    cell.erase(cell.rfind('[', at), 1);
  }
  return boost::trim_copy(cell);
}

// From each row "| term, term | meaning |".
std::map<std::string, std::string> read_meanings() {
  std::map<std::string, std::string> meanings;
  for (const char* page : {glossary_md, nightly_md}) {
    for (const std::string& line : split(page, "\n")) {
      const Words cells = split(line, "|");
      if (cells.size() != 4) continue;
      for (const std::string& term : split(cells[1], ","))
        meanings.emplace(plain_text(term), plain_text(cells[2]));
    }
  }
  return meanings;
}

std::string meaning_of(const std::string& term, std::span<const Region> regions) {
  static const auto meanings = read_meanings();
  const bool is_share = term.starts_with("share_");
  const auto found = meanings.find(is_share ? "share_NAME" : term);
  if (found == meanings.end()) return {};
  const auto region =
      std::ranges::find(regions, term, [](const Region& one) { return "share_" + one.name; });
  if (region == regions.end()) return found->second;
  const auto& [name, lower, upper] = *region;
  return fmt::format("{} Here that is {}: values {}.", found->second, name,
                     std::isinf(lower)   ? fmt::format("below {:.4g}", upper)
                     : std::isinf(upper) ? fmt::format("of {:.4g} or more", lower)
                                         : fmt::format("from {:.4g} to {:.4g}", lower, upper));
}

}  // namespace

std::string explain(const Words& terms, std::span<const Region> regions) {
  std::vector<std::pair<std::string, std::string>> items;
  std::set<std::string> seen;
  for (const std::string& term : terms) {
    const std::string meaning = seen.insert(term).second ? meaning_of(term, regions) : "";
    if (meaning.empty()) continue;
    const auto same =
        std::ranges::find(items, meaning, [](const auto& item) { return item.second; });
    if (same == items.end()) {
      items.emplace_back(term, meaning);
    } else {
      same->first += ", " + term;
    }
  }
  std::string text;
  for (const auto& [term, meaning] : items)
    text += "<div>" + html::element("dt", term) + ' ' + html::element("dd", meaning) + "</div>\n";
  return items.empty() ? "" : "<dl>\n" + text + "</dl>\n";
}

Words terms_of(const Table& table) {
  Words terms, marks;
  for (size_t i = 0; i < table.columns.size(); ++i) {
    const Column& column = table.columns[i];
    if (column.is_detail) continue;
    terms.push_back(column.term.empty() ? column.name : column.term);
    for (const std::string& goal : {column.heading.goal, column.group.goal})
      marks.push_back(split(goal, " ")[0]);
    if (column.shows_error) marks.emplace_back("±");
    for (const std::vector<Field>& row : table.rows) {
      const std::string& text = row[i].text;
      if (row[i].is_best) marks.emplace_back("bold");
      if (row[i].is_older) marks.emplace_back("†");
      // A head may well be called mse.
      if (column.kind != Column::Kind::key || text == truth_head)
        marks.push_back(text.ends_with('*') ? "*" : text);
    }
  }
  terms.insert(terms.end(), marks.begin(), marks.end());
  return terms;
}

}  // namespace headbench::reports::page
