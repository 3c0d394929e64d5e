#pragma once

#include "harness/gate/check.hpp"
#include "reports/formats/table.hpp"

namespace headbench::reports {

struct Format {
  std::string name;
  std::string (*render)(std::span<const Table> tables);
  bool is_for_programs;  // which want every metric, and no summaries
};

// Throws InputError for an unknown name.
Format find_format(const std::string& name);

std::string to_terminal(std::span<const Table> tables);
std::string to_markdown(std::span<const Table> tables);
std::string to_latex(std::span<const Table> tables);
std::string to_tabular(std::span<const Table> tables);
std::string to_html(std::span<const Table> tables);
std::string to_json(std::span<const Table> tables);
std::string to_csv(std::span<const Table> tables);

// Wrapped for a terminal.
std::string print_paragraph(const std::string& paragraph);

// One field, which a spreadsheet will keep as text.
std::string csv_text(const std::string& text);
// With all its digits, or empty.
std::string csv_number(double value);

std::string to_junit(const gate::Check& check);

}  // namespace headbench::reports
