// Tables for a screen 100 columns wide. What does not fit goes on below, in another panel.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "harness/common/text.hpp"
#include "reports/formats.hpp"

namespace headbench::reports {
namespace {

constexpr size_t screen_width = 100;
constexpr size_t max_text_width = 44;
constexpr std::string_view gap = "  ";

bool starts_letter(char byte) { return (byte & 0xc0) != 0x80; }

size_t width_of(std::string_view text) { return std::ranges::count_if(text, starts_letter); }

// Breaks after a space or a comma where it can.
std::vector<std::string> wrap(std::string_view text, size_t width) {
  std::vector<std::string> lines;
  while (width_of(text) > width) {
    size_t end = 0;
    for (size_t letters = 0; letters < width || !starts_letter(text[end]); ++end) {
      letters += starts_letter(text[end]);
    }
    const size_t space = text.find_last_of(' ', end);
    const size_t comma = text.find_last_of(',', end - 1);
    if (space != text.npos && space > 0) {
      end = space;
    } else if (comma != text.npos) {
      end = comma + 1;
    }
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(end + (text[end] == ' '));
  }
  lines.emplace_back(text);
  return lines;
}

// Enough to show the first digit of the column's median standard error.
int decimals_of(const Table& table, size_t index) {
  const Column& column = table.columns[index];
  if (column.kind != Column::Kind::estimate) return column.digits;
  std::vector<double> errors;
  for (const auto& row : table.rows) {
    const double error =
        row[index].std_error > 0 ? row[index].std_error : std::abs(row[index].value) / 100;
    if (error > 0) errors.push_back(error);
  }
  if (errors.empty()) return 3;
  std::ranges::sort(errors);
  return std::max(0,
                  -static_cast<int>(std::floor(std::log10(errors[(errors.size() - 1) / 2] / 2))));
}

std::string number(double value, int decimals) {
  const bool is_extreme = decimals > 9 || std::abs(value) >= 1e10;
  return is_extreme ? fmt::format("{:.2e}", value) : fmt::format("{:.{}f}", value, decimals);
}

std::string significant(double value, int digits) {
  if (value == 0) return "0";
  return number(
      value, std::max(0, digits - 1 - static_cast<int>(std::floor(std::log10(std::abs(value))))));
}

// A column as lines of text: first the header's, then each row's.
struct Printed {
  std::vector<std::vector<std::string>> fields;
  size_t width = 0;
  bool is_left;
};

Printed print_column(const Table& table, size_t index) {
  const Column& column = table.columns[index];
  const int decimals = decimals_of(table, index);
  Printed printed{.is_left = column.kind == Column::Kind::key || column.kind == Column::Kind::text};
  const auto add = [&](const std::string& text) {
    for (const auto& line : printed.fields.emplace_back(wrap(printable(text), max_text_width))) {
      printed.width = std::max(printed.width, width_of(line));
    }
  };
  add(column.name);
  for (const auto& row : table.rows) {
    const Field& field = row[index];
    if (!field.text.empty() || !std::isfinite(field.value)) {
      add(field.text);
    } else if (column.kind == Column::Kind::figure) {
      add(significant(field.value, column.digits));
    } else if (column.kind == Column::Kind::probability) {
      add(field.value < 0.001 ? "<0.001" : number(field.value, 3));
    } else if (column.shows_error && std::isfinite(field.std_error)) {
      add(number(field.value, decimals) + " ±" + number(field.std_error, decimals));
    } else {
      add(number(field.value, decimals));
    }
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
        text.append(column.is_left ? part + padding : padding + part).append(gap);
      }
      text.erase(text.find_last_not_of(' ') + 1) += '\n';
    }
  }
  return text;
}

std::string print_paragraph(const std::string& paragraph) {
  const auto lines = wrap(printable(paragraph), screen_width - gap.size());
  return paragraph.empty() ? "" : fmt::format("{}\n", fmt::join(lines, "\n  "));
}

std::string print_table(const Table& table) {
  std::string text = print_paragraph(table.title) + print_paragraph(table.subtitle);
  std::vector<Printed> keys;
  std::vector<Printed> panel;
  for (size_t index = 0; index < table.columns.size(); ++index) {
    if (table.columns[index].is_detail) continue;
    const Printed column = print_column(table, index);
    size_t width = column.width;
    for (const Printed& before : panel) width += before.width + gap.size();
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
  std::string text;
  for (const Table& table : tables) text += (text.empty() ? "" : "\n") + print_table(table);
  return text;
}

}  // namespace headbench::reports
