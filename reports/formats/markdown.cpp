// Tables in GitHub's Markdown.
#include <cctype>

#include "reports/formats/formats.hpp"

namespace headbench::reports {
namespace {

std::string markdown_text(const std::string& raw) {
  const std::string text = printable(raw);
  const auto is_word = [&](size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  std::string safe;
  for (size_t at = 0; at < text.size(); ++at) {
    // An underscore within a word is no emphasis, and is common enough to be left readable.
    const bool is_markup = text[at] == '_'
                               ? !is_word(at - 1) || !is_word(at + 1)
                               : std::string_view("\\`*[]<>|&~$#").find(text[at]) != text.npos;
    if (is_markup) safe += '\\';
    safe += text[at];
  }
  return safe;
}

// At the start of a line, "- x" and "1. x" would also begin a list.
std::string markdown_line(const std::string& raw) {
  std::string text = markdown_text(raw);
  const size_t at = text.find_first_not_of("0123456789");
  if (at != text.npos && std::string_view("-+.)").find(text[at]) != text.npos)
    text.insert(at, "\\");
  return text;
}

std::string markdown_field(const Rounded& rounded) {
  const std::string text = markdown_text(rounded.text);
  return (rounded.field->is_best ? "**" + text + "**" : text) +
         (rounded.error.empty() ? "" : " ±" + rounded.error);
}

// Markdown has one line of headings.
std::string markdown_heading(const Column& column) {
  const std::string own = column.heading.text + column.heading.tail();
  return markdown_text(
      column.group.text.empty() ? own : column.group.text + column.group.tail() + ": " + own);
}

std::string markdown_table(const Table& table) {
  std::string text = "### " + markdown_text(table.title) + "\n\n";
  if (!table.subtitle.empty()) text += markdown_line(table.subtitle) + "\n\n";
  const RoundedTable rounded(table);
  for (const Column& column : rounded.columns) text += "| " + markdown_heading(column) + " ";
  text += "|\n";
  for (const Column& column : rounded.columns) text += column.is_text() ? "|:--" : "|--:";
  text += "|\n";
  for (const auto& row : rounded.rows) {
    for (const Rounded& field : row) text += "| " + markdown_field(field) + " ";
    text += "|\n";
  }
  if (!table.notes.empty()) text += '\n';
  for (const std::string& note : table.notes) text += "- " + markdown_line(note) + '\n';
  if (!table.footnotes.empty()) text += '\n' + markdown_line(footnotes_of(table)) + '\n';
  return text;
}

}  // namespace

std::string to_markdown(std::span<const Table> tables) {
  return one_after_another(tables, markdown_table);
}

}  // namespace headbench::reports
