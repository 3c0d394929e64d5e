// A zone file lists changes up to some year, 2037 or as early as 1996, and ends in the rule for all
// later ones (RFC 8536). The date library reads only the list, and Debian 12's copy of its reader
// of rules does not compile as C++20.
#include "time/zone.hpp"

#include <date/tz.h>
#include <dlfcn.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <sstream>

#include "parse/refusal.hpp"

namespace headbench::csv {
namespace {

using namespace std::chrono;
constexpr year last_year(9999);

// The library of a conda environment reads the files beside it.
std::string zone_file(const std::string& name) {
  Dl_info library{.dli_fname = ""};
  dladdr(reinterpret_cast<void*>(&date::get_tzdb), &library);
  const auto prefix = std::filesystem::path(library.dli_fname).parent_path() / "..";
  std::ifstream file(prefix / "share/zoneinfo" / name);
  if (!file) file.open("/usr/share/zoneinfo/" + name);
  return {std::istreambuf_iterator(file), {}};
}

// The list may end in a change to the same offset, which the library drops.
Time end_of_list(const std::string& file) {
  const auto number = [&](size_t at, size_t bytes) {
    return std::accumulate(&file.at(at), &file.at(at + bytes), uint64_t{0},
                           [](uint64_t high, uint8_t low) { return high << 8 | low; });
  };
  const size_t header = file.find("TZif", 1), count = number(header + 32, 4);
  return seconds(count == 0 ? 0 : number(header + 44 + 8 * (count - 1), 8));
}

Time read_hours(std::istream& rule) {
  int whole = 0, rest = 0;
  rule >> whole;
  if (rule.peek() == ':') rule.ignore() >> rest;
  return hours(whole) + minutes(whole < 0 ? -rest : rest);
}

std::istream& skip_name(std::istream& rule) {
  if (rule.peek() == '<') return rule.ignore(64, '>');
  while (std::isalpha(rule.peek())) rule.ignore();
  return rule;
}

// Reads ",Mmonth.week.weekday/hours", and adds that change for each year from `first` on.
void add_yearly(std::istream& rule, year first, Time before, Time after,
                std::vector<Zone::Change>& changes) {
  unsigned in_month = 1, week = 1, on = 0;
  char dot = 0;
  rule.ignore(2) >> in_month >> dot >> week >> dot >> on;
  const Time clock = rule.peek() == '/' ? read_hours(rule.ignore()) : 2h;
  for (year_month when = first / month(in_month); when.year() <= last_year; when += years(1)) {
    const sys_days date =
        week == 5 ? sys_days(when / weekday(on)[last]) : sys_days(when / weekday(on)[week]);
    changes.push_back({date.time_since_epoch() + clock - before, before, after});
  }
}

// By the file's last line, such as CET-1CEST,M3.5.0,M10.5.0/3.
std::vector<Zone::Change> unlisted_changes(const std::string& file) {
  std::istringstream rule(file.substr(file.rfind('\n', file.size() - 2) + 1));
  if (rule.view().find(",M") == std::string::npos) return {};
  const Time listed = end_of_list(file);
  const year first = year_month_day(day_of(listed)).year();
  const Time standard = -read_hours(skip_name(rule));
  const Time summer = skip_name(rule).peek() == ',' ? standard + 1h : -read_hours(rule);
  std::vector<Zone::Change> changes;
  add_yearly(rule, first, standard, summer, changes);
  add_yearly(rule, first, summer, standard, changes);
  std::ranges::inplace_merge(changes, changes.begin() + std::ssize(changes) / 2, {},
                             &Zone::Change::at);
  std::erase_if(changes, [&](const Zone::Change& change) { return change.at <= listed; });
  return changes;
}

}  // namespace

Zone::Zone(const std::string& iana_name) : name(iana_name) {
  const date::time_zone* zone = nullptr;
  try {
    zone = date::locate_zone(name);
  } catch (const std::runtime_error&) {
    refuse("timezone={} is not in the system's time zone database; use a name like Europe/Brussels",
           name);
  }
  date::sys_info period = zone->get_info(sys_days(year(1) / January / 1));
  changes_.push_back({Time::min(), period.offset, period.offset});
  while (period.end < sys_days(last_year / January / 1)) {
    period = zone->get_info(period.end);
    changes_.push_back({period.begin.time_since_epoch(), changes_.back().after, period.offset});
  }
  std::ranges::copy(unlisted_changes(zone_file(name)), std::back_inserter(changes_));
}

Time Zone::offset_at(Time utc) const {
  return std::prev(std::ranges::upper_bound(changes_, utc, {}, &Change::at))->after;
}

std::span<const Zone::Change> Zone::changes_near(Time first, Time last) const {
  const auto from = std::ranges::upper_bound(changes_, first - 24h, {}, &Change::at);
  return {from,
          std::find_if(from, changes_.end(), [&](auto& next) { return next.at > last + 24h; })};
}

}  // namespace headbench::csv
