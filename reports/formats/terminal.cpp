// Tables for a screen 100 columns wide. What does not fit goes on below, in another panel.
#include <utility>

#include <fmt/ranges.h>

#include "reports/formats/formats.hpp"
#include "reports/formats/utf8.hpp"

namespace headbench::reports {
namespace {

constexpr size_t screen_width = 100;
constexpr size_t max_text_width = 44;
constexpr std::string_view column_gap = "  ";

// A column as lines of text: first the header's, then each row's.
struct Printed {
  std::vector<std::vector<std::string>> fields;
  size_t width = 0;
  bool is_left;
};

Printed print_column(const Table& table, size_t index) {
  const Column& column = table.columns[index];
  Printed printed{.is_left = column.is_text()};
  const auto add = [&](const std::string& text) {
    for (const auto& line : printed.fields.emplace_back(wrap(printable(text), max_text_width))) {
      printed.width = std::max(printed.width, width_of(line));
    }
  };
  add(column.name);
  for (const Rounded& rounded : round_column(table, index)) {
    add(rounded.error.empty() ? rounded.text : rounded.text + " ±" + rounded.error);
  }
  return printed;
}

std::string print_panel(const std::vector<Printed>& columns) {
  std::string text;
  for (size_t row = 0; row < columns[0].fields.size(); ++row) {
    size_t height = 1;
    for (const Printed& column : columns) height = std::max(height, column.fields[row].size());
    for (size_t line = 0; line < height; ++line) {
      for (const Printed& column : columns) {
        const auto& lines = column.fields[row];
        const std::string part = line < lines.size() ? lines[line] : "";
        const std::string padding(column.width - width_of(part), ' ');
        text.append(column.is_left ? part + padding : padding + part).append(column_gap);
      }
      text.erase(text.find_last_not_of(' ') + 1) += '\n';
    }
  }
  return text;
}

std::string print_paragraph(const std::string& paragraph) {
  const auto lines = wrap(printable(paragraph), screen_width - column_gap.size());
  return paragraph.empty() ? "" : fmt::format("{}\n", fmt::join(lines, "\n  "));
}

std::string terminal_table(const Table& table) {
  std::string text = print_paragraph(table.title) + print_paragraph(table.subtitle);
  std::vector<Printed> keys;
  std::vector<Printed> panel;
  for (size_t index = 0; index < table.columns.size(); ++index) {
    if (table.columns[index].is_detail) continue;
    const Printed column = print_column(table, index);
    size_t width = column.width;
    for (const Printed& before : panel) width += before.width + column_gap.size();
    if (width > screen_width) text += '\n' + print_panel(std::exchange(panel, keys));
    if (table.columns[index].kind == Column::Kind::key) keys.push_back(column);
    panel.push_back(column);
  }
  text += '\n' + print_panel(panel);
  for (const auto* notes : {&table.notes, &table.footnotes}) {
    if (!notes->empty()) text += '\n';
    for (const std::string& note : *notes) text += print_paragraph(note);
  }
  return text;
}

}  // namespace

std::string to_terminal(std::span<const Table> tables) {
  return one_after_another(tables, terminal_table);
}

}  // namespace headbench::reports
