// Tables for a screen 100 columns wide. What does not fit goes on below, in another panel.
#include <fmt/ranges.h>

#include "reports/formats/formats.hpp"
#include "reports/formats/utf8.hpp"

namespace headbench::reports {
namespace {

constexpr size_t screen_width = 100;
constexpr size_t max_text_width = 44;
constexpr size_t max_heading_width = 32;
constexpr std::string_view column_gap = "  ";

// A column as lines of text: first the header's, then each row's.
struct Printed {
  std::vector<std::vector<std::string>> fields;
  size_t width = 0;
  bool is_left;
};

constexpr const char* best_mark = "• ";

std::string caption_of(const Heading& heading) { return printable(heading.with_unit()); }

std::vector<Printed> print_columns(const RoundedTable& table, bool marks_best) {
  std::vector<Printed> columns;
  for (size_t index = 0; index < table.columns.size(); ++index) {
    Printed& printed = columns.emplace_back(Printed{.is_left = table.columns[index].is_text()});
    const auto add = [&](const std::string& text, size_t width) {
      for (const auto& line : printed.fields.emplace_back(wrap(printable(text), width)))
        printed.width = std::max(printed.width, width_of(line));
    };
    add(caption_of(table.columns[index].heading),
        printed.is_left ? max_text_width : max_heading_width);
    for (const std::vector<Rounded>& row : table.rows) {
      const auto& [text, error, field, padding] = row[index];
      add((marks_best && field->is_best ? best_mark : "") + text +
              (error.empty() ? "" : " ±" + error + std::string(padding, ' ')),
          max_text_width);
    }
  }
  for (const auto [first, count] : table.spans()) {
    size_t width = 0;
    for (const Printed& column : std::span(columns).subspan(first, count))
      width += column.width + column_gap.size();
    const size_t needed =
        std::min(width_of(caption_of(table.columns[first].group)), max_text_width) +
        column_gap.size();
    columns[first].width += needed - std::min(needed, width);
  }
  return columns;
}

// Each group's name, and a rule to the end of its columns.
std::string print_groups(const RoundedTable& table, const std::vector<Printed>& columns) {
  std::string text;
  for (const auto [first, count] : table.spans()) {
    size_t width = column_gap.size() * (count - 1);
    for (const Printed& column : std::span(columns).subspan(first, count)) width += column.width;
    std::string name = caption_of(table.columns[first].group);
    if (!name.empty() && width_of(name) < width) name += ' ';
    const size_t rest = width - std::min(width, width_of(name));
    text.append(name).append(rest, name.empty() ? ' ' : '-').append(column_gap);
  }
  return text.empty() ? "" : text.erase(text.find_last_not_of(' ') + 1) + '\n';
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

std::string terminal_table(const Table& table) {
  std::string text = print_paragraph(table.title) + print_paragraph(table.subtitle);
  const RoundedTable whole(table);
  std::vector<size_t> widths;
  for (const Printed& column : print_columns(whole, table.stands_alone))
    widths.push_back(column.width + column_gap.size());
  for (const RoundedTable& part : whole.split(widths, screen_width + column_gap.size())) {
    const std::vector<Printed> columns = print_columns(part, table.stands_alone);
    text += '\n' + print_groups(part, columns) + print_panel(columns);
  }
  const Words footnotes = table.all_footnotes(table.stands_alone ? best_mark : "");
  for (const auto* notes : {&table.notes, &footnotes}) {
    if (!notes->empty()) text += '\n';
    for (const std::string& note : *notes) text += print_paragraph(note);
  }
  return text;
}

}  // namespace

std::string print_paragraph(const std::string& paragraph) {
  const auto lines = wrap(printable(paragraph), screen_width - column_gap.size());
  return paragraph.empty() ? "" : fmt::format("{}\n", fmt::join(lines, "\n  "));
}

std::string to_terminal(std::span<const Table> tables) {
  return one_after_another(tables, terminal_table);
}

}  // namespace headbench::reports
