#include "reports/html.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "reports/formats.hpp"
#include "reports/letters.hpp"
#include "reports/page_assets.hpp"
#include "reports/shown.hpp"

namespace headbench::reports {
namespace html {
namespace {

const char* class_of(const Column& column) {
  if (column.kind == Column::Kind::key) return "key";
  return column.is_text() ? "text" : "number";
}

std::string print_field(const Shown& shown, const Column& column) {
  const Field& field = *shown.field;
  return fmt::format(
      R"(<td class="{}"{}>{}{}</td>)", class_of(column),
      std::isfinite(field.value) ? fmt::format(R"( data-value="{}")", field.value) : "",
      field.is_best ? element("b", shown.text) : breakable(shown.text),
      shown.error.empty() ? "" : element("small", " ±" + shown.error));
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

std::string table(const Table& table) {
  const ShownTable shown(table);
  std::string text = element("h3", table.title) + element("p class=aside", table.subtitle) +
                     "\n<div class=scrolls><table>\n<thead><tr>";
  for (const Column& column : shown.columns) {
    text +=
        fmt::format("<th class={}>{}</th>", class_of(column), element("button", column.heading()));
  }
  text += "</tr></thead>\n<tbody>\n";
  for (size_t row = 0; row < shown.rows.size(); ++row) {
    text += std::ranges::count(table.breaks, row) > 0 ? "<tr class=break>" : "<tr>";
    for (size_t i = 0; i < shown.columns.size(); ++i) {
      text += print_field(shown.rows[row][i], shown.columns[i]);
    }
    text += "</tr>\n";
  }
  return text + "</tbody></table></div>\n" + element("p class=aside", footnotes_of(table)) + '\n';
}

std::string page(const std::string& title, const std::string& body) {
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
{}
<style>{}</style>
<main>
{}
{}</main>
<script>{}</script>
</html>
)",
                     element("title", title), page_style, element("h1", title), body, page_script);
}

}  // namespace html

std::string to_html(std::span<const Table> tables) {
  std::string body;
  for (const Table& table : tables) body += html::table(table) + html::list(table.notes);
  return html::page("headbench", body);
}

}  // namespace headbench::reports
