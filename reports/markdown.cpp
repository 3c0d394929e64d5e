// Tables in GitHub's Markdown.
#include <cctype>

#include "harness/common/text.hpp"
#include "reports/formats.hpp"
#include "reports/shown.hpp"

namespace headbench::reports {
namespace {

std::string escaped(const std::string& raw) {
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
std::string escaped_line(const std::string& raw) {
  std::string text = escaped(raw);
  const size_t at = text.find_first_not_of("0123456789");
  if (at != text.npos && std::string_view("-+.)").find(text[at]) != text.npos)
    text.insert(at, "\\");
  return text;
}

std::string print_field(const Shown& shown) {
  const std::string text = escaped(shown.text);
  return (shown.field->is_best ? "**" + text + "**" : text) +
         (shown.error.empty() ? "" : " ±" + shown.error);
}

std::string print_table(const Table& table) {
  std::string text = "### " + escaped(table.title) + "\n\n";
  if (!table.subtitle.empty()) text += escaped_line(table.subtitle) + "\n\n";
  const ShownTable shown(table);
  for (const Column& column : shown.columns) text += "| " + escaped(column.heading()) + " ";
  text += "|\n";
  for (const Column& column : shown.columns) text += column.is_text() ? "|:--" : "|--:";
  text += "|\n";
  for (const auto& row : shown.rows) {
    for (const Shown& field : row) text += "| " + print_field(field) + " ";
    text += "|\n";
  }
  if (!table.notes.empty()) text += '\n';
  for (const std::string& note : table.notes) text += "- " + escaped_line(note) + '\n';
  if (!table.footnotes.empty()) text += '\n' + escaped_line(footnotes_of(table)) + '\n';
  return text;
}

}  // namespace

std::string to_markdown(std::span<const Table> tables) {
  std::string text;
  for (const Table& table : tables) text += (text.empty() ? "" : "\n") + print_table(table);
  return text;
}

}  // namespace headbench::reports
