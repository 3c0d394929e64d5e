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

struct Evidence {
  bool shown = false;         // the times repeat or skip just the hour that the zone does
  bool contradicted = false;  // some time is one that the zone skips
};

void weigh(Zone zone, const std::vector<Time>& sorted, Time step, Evidence& evidence) {
  const date::sys_seconds end(std::chrono::ceil<std::chrono::seconds>(sorted.back() + 24h));
  date::sys_info before = zone->get_info(date::sys_time<Time>(sorted.front() - 24h));
  while (before.end <= end) {
    const date::sys_info after = zone->get_info(before.end);
    const Time change = before.end.time_since_epoch();
    const auto [early, late] = std::minmax(before.offset, after.offset);
    const auto from = std::ranges::lower_bound(sorted, change + early);
    const auto to = std::ranges::lower_bound(sorted, change + late);
    if (after.offset < before.offset) {
      evidence.shown |= std::adjacent_find(from, to) != to;
    } else if (from != to) {
      evidence.contradicted = true;
    } else if (early != late && from != sorted.begin() && to != sorted.end()) {
      evidence.shown |= *to - *(from - 1) == step + (late - early);
    }
    before = after;
  }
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
    const Zone zone = date::locate_zone(name);
    Evidence evidence;
    for (const auto& sorted : series) weigh(zone, sorted, step, evidence);
    if (evidence.shown && !evidence.contradicted) return zone;
  }
  return nullptr;
}

// Only the order of the rows tells the two passes through a repeated hour apart.
void local_to_utc(Rows rows, Timeline& timeline, const TextColumn& cells) {
  const Zone zone = timeline.zone;
  std::vector<Time>& times = timeline.times;
  if (times[rows.front()] > times[rows.back()]) std::ranges::reverse(rows);
  const bool ordered = std::ranges::adjacent_find(rows, [&](size_t before, size_t after) {
                         return times[after] <= times[before] - 1h;
                       }) == rows.end();
  Time previous = Time::min();
  bool turned_back = false;
  for (const size_t row : rows) {
    const Time local = times[row];
    const date::local_info info = zone->get_info(date::local_time<Time>(local));
    if (info.result == date::local_info::nonexistent) {
      refuse_line(cells.line(row), "the clocks in {} skip {}; set another timezone=, such as UTC",
                  zone->name(), shown(cells[row]));
    }
    const bool repeated = ordered && info.result == date::local_info::ambiguous;
    turned_back = repeated && (local < previous || (turned_back && local < previous + 1h));
    const bool second_pass = turned_back || (repeated && local == previous);
    times[row] = local - (second_pass ? info.second : info.first).offset;
    timeline.offsets[row] = std::chrono::duration_cast<Offset>(local - times[row]);
    previous = local;
  }
}

// Days that start at local midnight are even on the local clock, and hours are even in UTC.
Timeline from_offsets(Times times, const Table& table, Zone zone) {
  std::vector<Time> local = std::move(times.written);
  std::vector<Time> utc(local.size());
  for (size_t row = 0; row < local.size(); ++row) {
    utc[row] = local[row] - times.offsets[row];
    if (!zone) continue;
    local[row] = zone->to_local(date::sys_time<Time>(utc[row])).time_since_epoch();
    times.offsets[row] = std::chrono::duration_cast<Offset>(local[row] - utc[row]);
  }
  const Time local_step = common_step(local, table);
  const bool even_locally = local_step > 1h && local_step >= common_step(utc, table) &&
                            std::ranges::none_of(table.series, [&](const Rows& rows) {
                              return std::ranges::adjacent_find(rows, {}, [&](size_t row) {
                                       return local[row];
                                     }) != rows.end();
                            });
  if (even_locally) return {std::move(local)};
  return {.times = std::move(utc), .offsets = std::move(times.offsets), .zone = zone};
}

}  // namespace

Timeline make_timeline(Times times, const Table& table, const std::string& timezone) {
  Zone zone = timezone.empty() ? nullptr : find_zone(timezone);
  if (times.counts) return {.times = std::move(times.written), .counts = true};
  if (!times.offsets.empty()) return from_offsets(std::move(times), table, zone);

  const Time step = common_step(times.written, table);
  if (!zone && step <= 1h) zone = guess_zone(times.written, table, step);
  if (!zone || step > 1h) return {std::move(times.written)};
  Timeline timeline{.times = std::move(times.written),
                    .note = ", clock changes as in " + zone->name(),
                    .offsets = std::vector<Offset>(table.times.size()),
                    .zone = zone};
  for (const Rows& rows : table.series) local_to_utc(rows, timeline, table.times);
  return timeline;
}

}  // namespace headbench::csv
