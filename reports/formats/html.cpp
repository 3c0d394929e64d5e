#include "reports/formats/html.hpp"

#include <fmt/format.h>

#include "embedded/document.css.h"
#include "embedded/sort_tables.js.h"
#include "reports/formats/formats.hpp"
#include "reports/formats/utf8.hpp"

namespace headbench::reports {
namespace html {
namespace {

const char* class_of(const Column& column) {
  if (column.kind == Column::Kind::key) return "key";
  return column.is_text() ? "text" : "number";
}

std::string print_field(const Rounded& rounded, const Column& column) {
  const Field& field = *rounded.field;
  return fmt::format(
      R"(<td class="{}"{}>{}{}</td>)", class_of(column),
      std::isfinite(field.value) ? fmt::format(R"( data-value="{}")", field.value) : "",
      field.is_best ? element("b", rounded.text) : breakable(rounded.text),
      rounded.error.empty() ? "" : element("small", " ±" + rounded.error));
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
  const RoundedTable rounded(table);
  std::string text = element("h3", table.title) + element("p class=aside", table.subtitle) +
                     "\n<div class=scrolls><table>\n<thead><tr>";
  for (const Column& column : rounded.columns) {
    text +=
        fmt::format("<th class={}>{}</th>", class_of(column), element("button", column.heading()));
  }
  text += "</tr></thead>\n<tbody>\n";
  for (size_t row = 0; row < rounded.rows.size(); ++row) {
    text += std::ranges::count(table.breaks, row) > 0 ? "<tr class=break>" : "<tr>";
    for (size_t i = 0; i < rounded.columns.size(); ++i) {
      text += print_field(rounded.rows[row][i], rounded.columns[i]);
    }
    text += "</tr>\n";
  }
  return text + "</tbody></table></div>\n" + element("p class=aside", footnotes_of(table)) + '\n';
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
<main>
{}
{}</main>
<script>{}</script>
</html>
)",
                     element("title", title), document_css, style, element("h1", title), body,
                     sort_tables_js);
}

}  // namespace html

std::string to_html(std::span<const Table> tables) {
  std::string body;
  for (const Table& table : tables) body += html::table(table) + html::list(table.notes);
  return html::document("headbench", body);
}

}  // namespace headbench::reports
