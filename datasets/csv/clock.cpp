#include "clock.hpp"

#include <date/tz.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "refusal.hpp"

namespace headbench::csv {
namespace {

using namespace std::chrono_literals;
using Zone = const date::time_zone*;

// One zone for each common rule of when the clocks change.
constexpr std::array usual_zones{"Europe/Brussels",  "Europe/London",    "Europe/Helsinki",
                                 "America/New_York", "Australia/Sydney", "Pacific/Auckland"};

Zone find_zone(const std::string& name) {
  try {
    return date::locate_zone(name);
  } catch (const std::runtime_error&) {
    refuse("timezone={} is not in the system's time zone database; use a name like Europe/Brussels",
           name);
  }
}

date::local_info look_up(Zone zone, Time local) {
  return zone->get_info(date::local_time<Time>(local));
}

// The longest step that divides every distance within a series.
Time common_step(const std::vector<Time>& times, const Table& table) {
  Time::rep step = 0;
  for (const Rows& rows : table.series) {
    for (size_t i = 1; i < rows.size(); ++i) {
      const auto distance = (times[rows[i]] - times[rows[i - 1]]).count();
      if (step == 0 || distance % step != 0) step = std::gcd(step, distance);
    }
  }
  return Time(step);
}

std::vector<Time> sorted_times(const std::vector<Time>& times, const Rows& rows) {
  std::vector<Time> sorted;
  sorted.reserve(rows.size());
  for (const size_t row : rows) sorted.push_back(times[row]);
  if (!std::ranges::is_sorted(sorted)) std::ranges::sort(sorted);
  return sorted;
}

// Whether the times repeat or skip just the hour that the zone does, and never one it skips.
bool shows_clock_change(Zone zone, const std::vector<Time>& sorted, Time step, bool& contradicted) {
  bool shown = false;
  for (auto info = zone->get_info(date::sys_time<Time>(sorted.front() - 24h));
       info.end.time_since_epoch() <=
       std::chrono::ceil<std::chrono::seconds>(sorted.back() + 24h);) {
    const auto next = zone->get_info(info.end);
    const auto [early, late] = std::minmax(info.offset, next.offset);
    const auto from = std::ranges::lower_bound(sorted, Time(info.end.time_since_epoch() + early));
    const auto to = std::ranges::lower_bound(sorted, Time(info.end.time_since_epoch() + late));
    if (next.offset < info.offset) {
      shown |= std::adjacent_find(from, to) != to;
    } else if (from != to) {
      contradicted = true;
    } else if (early != late && from != sorted.begin() && to != sorted.end()) {
      shown |= *to - *(from - 1) == step + (late - early);
    }
    info = next;
  }
  return shown;
}

Zone guess_zone(const std::vector<Time>& local, const Table& table, Time step) {
  std::vector<std::vector<Time>> series;
  for (const Rows& rows : table.series) {
    std::vector<Time> sorted = sorted_times(local, rows);
    const auto uneven = [&](Time before, Time after) { return after - before != step; };
    if (std::ranges::adjacent_find(sorted, uneven) != sorted.end()) {
      series.push_back(std::move(sorted));
    }
  }
  if (series.empty()) return nullptr;
  for (const char* name : usual_zones) {
    const Zone zone = find_zone(name);
    bool shown = false, contradicted = false;
    for (const auto& sorted : series) shown |= shows_clock_change(zone, sorted, step, contradicted);
    if (shown && !contradicted) return zone;
  }
  return nullptr;
}

// Only the order of the rows tells the two passes through a repeated hour apart.
void local_to_utc(Zone zone, Rows rows, std::vector<Time>& times, const TextColumn& cells) {
  if (times[rows.front()] > times[rows.back()]) std::ranges::reverse(rows);
  const bool ordered = std::ranges::adjacent_find(rows, [&](size_t before, size_t after) {
                         return times[after] <= times[before] - 1h;
                       }) == rows.end();
  Time previous = Time::min();
  bool turned_back = false;
  for (const size_t row : rows) {
    const Time local = times[row];
    const date::local_info info = look_up(zone, local);
    if (info.result == date::local_info::nonexistent) {
      refuse_line(cells.line(row), "the clocks in {} skip {}; set another timezone=, such as UTC",
                  zone->name(), shown(cells[row]));
    }
    const bool repeated = ordered && info.result == date::local_info::ambiguous;
    turned_back = repeated && (local < previous || (turned_back && local < previous + 1h));
    const bool second_pass = turned_back || (repeated && local == previous);
    times[row] = local - (second_pass ? info.second : info.first).offset;
    previous = local;
  }
}

// Days that start at local midnight are even on the local clock, and hours are even in UTC.
Timeline from_offsets(Times times, const Table& table, Zone zone) {
  std::vector<Time> local = std::move(times.written);
  std::vector<Time> utc(local.size());
  for (size_t row = 0; row < local.size(); ++row) {
    utc[row] = local[row] - times.offsets[row];
    if (zone) local[row] = zone->to_local(date::sys_time<Time>(utc[row])).time_since_epoch();
  }
  const Time local_step = common_step(local, table);
  if (local_step > 1h && local_step >= common_step(utc, table)) return {std::move(local)};
  return {std::move(utc)};
}

}  // namespace

Timeline make_timeline(Times times, const Table& table, const std::string& timezone) {
  Zone zone = timezone.empty() ? nullptr : find_zone(timezone);
  if (times.counts) return {.times = std::move(times.written), .counts = true};
  if (!times.offsets.empty()) return from_offsets(std::move(times), table, zone);

  const Time step = common_step(times.written, table);
  if (!zone && step <= 1h) zone = guess_zone(times.written, table, step);
  if (!zone || step > 1h) return {std::move(times.written)};
  for (const Rows& rows : table.series) local_to_utc(zone, rows, times.written, table.times);
  return {.times = std::move(times.written), .note = ", clock changes as in " + zone->name()};
}

}  // namespace headbench::csv
