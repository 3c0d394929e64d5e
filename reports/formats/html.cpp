#include "reports/formats/html.hpp"

#include <fmt/format.h>

#include "embedded/document.css.h"
#include "embedded/document.js.h"
#include "reports/formats/formats.hpp"
#include "reports/formats/utf8.hpp"

namespace headbench::reports {
namespace html {
namespace {

const char* class_of(const Column& column) {
  if (column.kind == Column::Kind::key) return "key";
  return column.is_text() ? "text" : "number";
}

std::string linked(const std::string& content, const std::string& link) {
  return link.empty() ? content : fmt::format(R"(<a href="#{}">{}</a>)", escaped(link), content);
}

std::string print_field(const Rounded& rounded, const Column& column) {
  const Field& field = *rounded.field;
  const std::string padding =
      respell(std::string(rounded.padding, '0'), {{"0", "\u2007"}});  // as wide as digits
  const std::string content =
      (field.is_best ? element("b", rounded.text) : breakable(rounded.text)) +
      (rounded.error.empty() ? "" : " " + element("small", "±" + rounded.error + padding));
  return fmt::format(
      R"(<td class="{}"{}>{}</td>)", class_of(column),
      std::isfinite(field.value) ? fmt::format(R"( data-value="{}")", field.value) : "",
      linked(content, field.link));
}

// The unit and the goal stay with the name's last word.
std::string print_heading(const Heading& heading) {
  return breakable(heading.text) + respell(escaped(heading.tail()), {{" ", "&nbsp;"}});
}

std::string print_headings(const RoundedTable& table) {
  std::string groups, headings;
  for (const auto [first, count] : table.spans()) {
    const Heading& group = table.columns[first].group;
    groups += fmt::format("<td colspan={}>{}</td>", count, print_heading(group));
  }
  for (const Column& column : table.columns) {
    headings += fmt::format("<th class={}><button>{}</button></th>", class_of(column),
                            print_heading(column.heading));
  }
  return (groups.empty() ? "" : "<tr class=groups>" + groups + "</tr>") + "<tr>" + headings +
         "</tr>";
}

// In letters, on paper. There an interval goes under its score, and a name wraps between options.
std::vector<size_t> printed_widths(const RoundedTable& table) {
  constexpr size_t padding = 2, widest = 28;
  const auto width_in = [&](const std::string& text) {
    size_t width = 0;
    for (const std::string& part : split(text, " ,:")) width = std::max(width, width_of(part) + 1);
    return std::min(width, widest) + padding;
  };
  std::vector<size_t> widths;
  for (size_t i = 0; i < table.columns.size(); ++i) {
    size_t width =
        width_in(table.columns[i].heading.text) + width_of(table.columns[i].heading.tail());
    for (const auto& row : table.rows)
      width = std::max({width, width_in(row[i].text), width_in(row[i].error)});
    widths.push_back(width);
  }
  return widths;
}

}  // namespace

std::string escaped(const std::string& text) {
  return respell(text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string breakable(const std::string& name) {
  return respell(escaped(name), {{",", ",<wbr>"}, {":", ":<wbr>"}});
}

std::string element(const std::string& tag, const std::string& text) {
  return fmt::format("<{}>{}</{}>", tag, escaped(text), tag.substr(0, tag.find(' ')));
}

std::string list(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) text += element("li", item) + '\n';
  return items.empty() ? "" : "<ul>\n" + text + "</ul>\n";
}

std::string grid(const Table& table) {
  constexpr size_t letters_on_a4 = 120;
  const RoundedTable whole(table);
  std::string text;
  for (const RoundedTable& part : whole.split(printed_widths(whole), letters_on_a4)) {
    text += "<div class=scrolls><table>\n<thead>" + print_headings(part) + "</thead>\n<tbody>\n";
    for (size_t row = 0; row < part.rows.size(); ++row) {
      text += std::ranges::count(table.breaks, row) > 0 ? "<tr class=break>" : "<tr>";
      for (size_t i = 0; i < part.columns.size(); ++i)
        text += print_field(part.rows[row][i], part.columns[i]);
      text += "</tr>\n";
    }
    text += "</tbody></table></div>\n";
  }
  return text;
}

std::string table(const Table& table) {
  return element("h3", table.title) + element("p class=aside", table.subtitle) + '\n' +
         grid(table) + element("p class=aside", footnotes_of(table)) + '\n';
}

std::string document(const std::string& title, const std::string& body, std::string_view style) {
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
{}
<style>{}{}</style>
<main id="top">
{}
{}</main>
<script>{}</script>
</html>
)",
                     element("title", title), document_css, style, element("h1", title), body,
                     document_js);
}

}  // namespace html

std::string to_html(std::span<const Table> tables) {
  std::string body;
  for (const Table& table : tables) body += html::table(table) + html::list(table.notes);
  return html::document("headbench", body);
}

}  // namespace headbench::reports
