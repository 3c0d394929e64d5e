#include "parse/numbers.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <cmath>

#include "parse/refusal.hpp"

namespace headbench::csv {
namespace {

std::optional<double> parse_plain(std::string_view text) {
  double number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || stop != text.data() + text.size() || !std::isfinite(number))
    return std::nullopt;
  return number;
}

// Whether `whole` is like 12,345,678 or, as in India, 1,23,45,678.
bool is_grouped(std::string_view whole, char mark) {
  if (whole.starts_with('-')) whole.remove_prefix(1);
  size_t at = whole.find(mark);
  if (at == 0 || at > 3 || whole.starts_with('0')) return false;
  for (size_t next = 0; (next = whole.find(mark, at + 1)) != std::string_view::npos; at = next) {
    if (next - at != 4 && (next - at != 3 || mark != ',')) return false;
  }
  return whole.size() - at == 4;
}

// The first cell that is a number with one mark only settles it.
DecimalMark find_decimal_mark(const TextColumn& cells, char separator) {
  std::optional<size_t> ambiguous;
  for (size_t row = 0; row < cells.size(); ++row) {
    if (cells[row].find_first_of(".,") == std::string_view::npos) continue;
    const bool point = parse_number(cells[row], DecimalMark::point).has_value();
    const bool comma = parse_number(cells[row], DecimalMark::comma).has_value();
    if (point != comma) return point ? DecimalMark::point : DecimalMark::comma;
    // Between commas, a point is a decimal point.
    const bool customary = separator == ',' && parse_plain(cells[row]);
    if (point && !customary && !ambiguous) ambiguous = row;
  }
  if (ambiguous) {
    refuse_line(
        cells.line(*ambiguous),
        "{} may have a decimal mark or a thousands mark; set decimal=point or decimal=comma",
        shown(cells[*ambiguous]));
  }
  return DecimalMark::point;
}

}  // namespace

bool is_missing(std::string_view cell) {
  static constexpr auto spellings = std::to_array<std::string_view>(
      {"",       "nan",    "-nan", "na",  "n/a",  "n.a.", "#n/a",    "#na", "<na>",
       "#nv",    "n/e",    "null", "\\n", "none", "nil",  "missing", "-",   "--",
       "\u2013", "\u2014", ".",    "..",  "...",  ":",    "?"});
  return std::ranges::any_of(spellings, [&](std::string_view spelling) {
    return spelling.size() == cell.size() && boost::iequals(cell, spelling, std::locale::classic());
  });
}

bool is_number(std::string_view cell) {
  return parse_number(cell, DecimalMark::point) || parse_number(cell, DecimalMark::comma);
}

std::optional<double> parse_number(std::string_view cell, DecimalMark mark) {
  const bool comma = mark == DecimalMark::comma;
  if (!comma) {
    if (const auto plain = parse_plain(cell)) return plain;
  }
  if (cell.starts_with('+') && !cell.starts_with("+-")) cell.remove_prefix(1);
  std::string text(cell);
  if (std::ranges::any_of(text, [](unsigned char byte) { return byte > 127; })) {
    boost::replace_first(text, "\u2212", "-");
    for (const char* space : {"\u00A0", "\u2009", "\u202F", "\u2019"}) {
      boost::replace_all(text, space, " ");
    }
  }
  if (comma) {
    for (char& c : text) c = c == ',' ? '.' : c == '.' ? ',' : c;
  }
  const std::string_view whole = std::string_view(text).substr(0, text.find('.'));
  if (const size_t at = whole.find_first_of(", '"); at != std::string_view::npos) {
    const char thousands = whole[at];
    if (!is_grouped(whole, thousands)) return std::nullopt;
    const auto whole_end = text.begin() + std::ssize(whole);
    text.erase(std::remove(text.begin(), whole_end, thousands), whole_end);
  }
  return parse_plain(text);
}

std::vector<double> parse_values(const TextColumn& cells, DecimalMark mark, char separator,
                                 std::string_view option) {
  if (mark == DecimalMark::automatic) mark = find_decimal_mark(cells, separator);
  std::vector<double> values(cells.size(), NAN);
  for (size_t row = 0; row < cells.size(); ++row) {
    if (const auto number = parse_number(cells[row], mark)) {
      values[row] = *number;
    } else if (is_number(cells[row])) {
      refuse_line(cells.line(row),
                  "{} is not a number with a decimal {}; use one mark in the whole column, and "
                  "name it with decimal=point or decimal=comma",
                  shown(cells[row]), mark == DecimalMark::comma ? "comma" : "point");
    } else if (!is_missing(cells[row])) {
      refuse_line(cells.line(row),
                  "{} is not a finite number; correct or empty the cell, or name another column "
                  "with {}=",
                  shown(cells[row]), option);
    }
  }
  return values;
}

}  // namespace headbench::csv
