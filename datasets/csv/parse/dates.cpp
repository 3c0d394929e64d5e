// GCC 12 raises a false alarm inside date::from_stream.
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
// Through the standard library's locales, as conda-forge sets it up, it reads 11 PM as 11:00.
#undef ONLY_C_LOCALE
#define ONLY_C_LOCALE 1

#include <date/date.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <sstream>

#include "parse/dates.hpp"
#include "parse/numbers.hpp"

namespace headbench::csv {
namespace {

using namespace std::chrono_literals;
constexpr size_t nowhere = std::string_view::npos;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Nothing unless `format` accounts for all of `text`. One type of result for all formats, since
// each takes seconds to compile.
auto read_as(const std::string& text, const char* format, std::chrono::minutes* offset = nullptr) {
  std::istringstream stream(text);
  stream.imbue(std::locale::classic());
  date::fields<std::chrono::nanoseconds> fields(date::hh_mm_ss(0ns));
  date::from_stream(stream, format, fields, static_cast<std::string*>(nullptr), offset);
  return stream.fail() || stream.rdbuf()->in_avail() > 0 ? std::nullopt : std::optional(fields);
}

// One dash for each run of punctuation, so that one format covers 2024/1/31 and 2024. 1. 31.
std::string dashed(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (std::string_view("-/., ").find(c) == nowhere) {
      result += c;
    } else if (!result.ends_with('-')) {
      result += '-';
    }
  }
  if (result.ends_with('-')) result.pop_back();
  return result;
}

std::optional<Time> parse_formats(const std::string& text,
                                  std::initializer_list<const char*> formats) {
  for (const char* format : formats) {
    const auto read = read_as(text, format);
    // %Y also takes fewer than four digits.
    if (read && read->ymd.ok() && read->ymd.year() >= date::year(1000) &&
        read->tod.in_conventional_range()) {
      return date::sys_days(read->ymd).time_since_epoch() +
             std::chrono::floor<Time>(read->tod.to_duration());
    }
  }
  return std::nullopt;
}

std::optional<Time> parse_digits(const std::string& text) {
  if (text.size() == 4) return parse_formats(text + "0101", {"%Y%m%d"});
  if (text.size() == 6) return parse_formats(text + "01", {"%Y%m%d"});
  // Any other century is more likely the start of a Unix time.
  if (!text.starts_with("19") && !text.starts_with("20")) return std::nullopt;
  if (text.size() < 8 || text.size() > 14 || text.size() % 2 != 0) return std::nullopt;
  return parse_formats(text + std::string(14 - text.size(), '0'), {"%Y%m%d%H%M%S"});
}

}  // namespace

Stamp split_stamp(std::string_view cell) {
  size_t start = cell.find(':');
  if (start == nowhere) {
    const bool compact = cell.size() > 9 && cell[8] == 'T' && is_digit(cell[9]);
    return compact ? Stamp{cell.substr(0, 8), cell.substr(9)} : Stamp{cell, {}};
  }
  while (start > 0 && is_digit(cell[start - 1])) --start;
  Stamp stamp{cell.substr(0, start), cell.substr(start)};
  if (stamp.day.ends_with('T') || stamp.day.ends_with(' ')) stamp.day.remove_suffix(1);
  if (stamp.clock.find(' ') != nowhere) {
    stamp.clock = stamp.clock.substr(0, std::min(stamp.clock.find(" - "), stamp.clock.find(" ->")));
  }
  return stamp;
}

std::optional<Time> parse_day(std::string_view text, DateOrder order) {
  if (std::ranges::none_of(text, is_digit)) return std::nullopt;
  std::string day = dashed(text);
  if (std::ranges::all_of(day, is_digit)) return parse_digits(day);
  if (day.size() >= 6 && day[day.size() - 2] == 'Q' && is_digit(day.back())) {
    const int month = (day.back() - '1') * 3 + 1;
    day.replace(4, nowhere, "-" + std::to_string(month));
  }
  if (const auto full = parse_formats(day, {"%Y-%m-%d", "%d-%b-%Y", "%b-%d-%Y", "%Y-%b-%d",
                                            "%d-%b-%y", "%a-%d-%b-%Y", "%a-%b-%d-%Y"})) {
    return full;
  }
  if (const auto full = order == DateOrder::month_first
                            ? parse_formats(day, {"%m-%d-%Y", "%m-%d-%y"})
                            : parse_formats(day, {"%d-%m-%Y", "%d-%m-%y"})) {
    return full;
  }
  return parse_formats(day + "-1",
                       {"%Y-%m-%d", "%YM%m-%d", "%Y-%b-%d", "%m-%Y-%d", "%b-%Y-%d", "%b-%y-%d"});
}

std::optional<Clock> parse_clock(std::string_view text) {
  Clock clock;
  if (text.empty()) return clock;
  std::string time = boost::to_upper_copy(std::string(text), std::locale::classic());
  for (const char* space : {" ", "\u202F"}) boost::replace_all(time, space, "");
  std::ranges::replace(time, ',', '.');

  if (const size_t sign = time.find_first_of("+-"); sign != nowhere) {
    const std::string written = time.substr(sign);
    std::chrono::minutes* offset = &clock.offset.emplace();
    if (!read_as(written, "%Ez", offset) && !read_as(written, "%z", offset)) return {};
    if (std::chrono::abs(*clock.offset) > 14h) return {};
    time.resize(sign);
  }
  for (const std::string_view utc : {"Z", "UTC", "GMT"}) {
    if (!time.ends_with(utc)) continue;
    time.resize(time.size() - utc.size());
    clock.offset = clock.offset.value_or(0min);
  }

  if (time == "24:00" || time == "24:00:00") return Clock{24h, clock.offset};
  for (const char* format : {"%T", "%R", "%I:%M:%S%p", "%I:%M%p", "%H%M%S", "%H%M"}) {
    if (const auto read = read_as(time, format); read && read->tod.to_duration() < 24h) {
      return Clock{std::chrono::round<Time>(read->tod.to_duration()), clock.offset};
    }
  }
  return std::nullopt;
}

bool is_date(std::string_view cell) {
  const Stamp stamp = split_stamp(cell);
  return !is_number(cell) && (parse_day(stamp.day, DateOrder::day_first) ||
                              parse_day(stamp.day, DateOrder::month_first));
}

bool is_time_of_day(std::string_view cell) {
  const Stamp stamp = split_stamp(cell);
  return stamp.day.empty() && !stamp.clock.empty() && parse_clock(stamp.clock);
}

}  // namespace headbench::csv
