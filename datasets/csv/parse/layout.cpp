#include "parse/layout.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <map>
#include <optional>
#include <span>
#include <tuple>

#include "parse/dates.hpp"
#include "parse/numbers.hpp"
#include "parse/refusal.hpp"

namespace headbench::csv {
namespace {

constexpr size_t lines_searched = 1000;
constexpr size_t sample_rows = 50;

bool is_datum(std::string_view cell) {
  return is_number(cell) || is_date(cell) || is_time_of_day(cell);
}

bool is_all_text(const Record& record) {
  return std::ranges::all_of(record.cells,
                             [](auto& cell) { return cell.empty() || is_text(cell); });
}

bool has_name(const Record& record, std::string_view name) {
  return !name.empty() && std::ranges::count(record.cells, name_key(name), name_key) > 0;
}

std::vector<Record> first_records(const std::string& path, char separator,
                                  size_t lines = lines_searched) {
  std::vector<Record> records;
  RecordReader reader(path, separator);
  for (Record record; reader.next(record) && record.line <= lines;) {
    if (record.unclosed_quote) break;
    if (record.width() > 0) records.push_back(record);
  }
  return records;
}

// Among the last rows with data, the one with the commonest pattern of text and other cells.
const Record* typical_row(std::span<const Record> records) {
  std::map<std::vector<bool>, size_t> counts;
  const Record* typical = nullptr;
  size_t most = 0;
  for (const Record& record : records.last(std::min(records.size(), sample_rows))) {
    if (!has_data(record)) continue;
    std::vector<bool> pattern(record.cells.size());
    std::transform(record.cells.begin(), record.cells.end(), pattern.begin(), is_text);
    if (const size_t count = ++counts[pattern]; count >= most) {
      most = count;
      typical = &record;
    }
  }
  return typical;
}

bool resembles(const Record& record, const Record& typical) {
  return has_data(record) &&
         std::ranges::equal(record.cells, typical.cells, [](const auto& cell, const auto& usual) {
           return is_text(usual) || !is_text(cell);
         });
}

// The header lies above the first row that resembles the rest, so no such row is ever passed over.
std::optional<Layout> layout_with(char separator, const std::string& path, std::string_view value) {
  const std::vector<Record> records = first_records(path, separator);
  const Record* typical = typical_row(records);
  if (!typical) return std::nullopt;
  const auto body =
      std::ranges::find_if(records, [&](const Record& row) { return resembles(row, *typical); });
  if (body == records.begin()) return Layout{separator, {}, {*body}};

  const auto merit = [&](const Record& row) {
    return std::tuple(has_name(row, value), is_all_text(row), row.width() >= typical->width(),
                      !row.cells[0].starts_with('#'), row.line);
  };
  const auto header = std::ranges::max_element(records.begin(), body, {}, merit);
  const auto end = body + std::min<ptrdiff_t>(sample_rows, records.end() - body);
  return Layout{separator, *header, {header + 1, end}};
}

// The header is the first record that is as wide as any, or nearly: titles are short.
std::optional<Layout> layout_of_series_rows(char separator, const std::string& path) {
  const std::vector<Record> records = first_records(path, separator, 2 * sample_rows);
  if (records.empty()) return std::nullopt;
  const size_t widest = std::ranges::max_element(records, {}, &Record::width)->width();
  const auto header =
      std::ranges::find_if(records, [&](const Record& row) { return 2 * row.width() > widest; });
  return Layout{separator, *header, {header + 1, records.end()}};
}

}  // namespace

std::string name_key(std::string_view name) {
  std::string key(name.starts_with("# ") ? name.substr(2) : name);
  std::erase_if(key, [](char c) { return c == ' ' || c == '_' || c == '\n'; });
  boost::to_lower(key, std::locale::classic());
  return key;
}

bool has_data(const Record& record) { return std::ranges::any_of(record.cells, is_datum); }

bool is_text(std::string_view cell) { return !is_missing(cell) && !is_datum(cell); }

Layout find_layout(const std::string& path, std::string_view value, bool series_in_rows) {
  const auto merit = [&](const Layout& layout) {
    const size_t width = layout.header.width();
    const auto fitting = std::ranges::count_if(layout.sample, [&](const Record& row) {
      return row.width() <= width && width <= row.cells.size();
    });
    const auto words = std::ranges::count_if(layout.header.cells, [](const std::string& cell) {
      return cell.find_first_not_of("0123456789+-.,; ") != std::string::npos;
    });
    return std::tuple(series_in_rows ? width : 0, has_name(layout.header, value), words > 1,
                      width > 1, fitting);
  };
  std::optional<Layout> best;
  // A tie goes against the comma, which is also found in numbers and names.
  for (const char separator : {'\t', ';', '|', ','}) {
    auto layout = series_in_rows ? layout_of_series_rows(separator, path)
                                 : layout_with(separator, path, value);
    if (layout && (!best || merit(*layout) > merit(*best))) best = std::move(layout);
  }
  if (!best) {
    refuse("no rows of numbers, separated by commas, semicolons or tabs, in the first {} lines",
           lines_searched);
  }
  if (best->header.cells.empty()) {
    refuse_line(
        best->sample[0].line, "data with no header; add a row of column names above it{}",
        best->sample[0].width() > 20 ? ", or for a series in each row set layout=rows" : "");
  }
  return *best;
}

}  // namespace headbench::csv
