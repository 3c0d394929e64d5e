#include "time/timeline.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <ranges>

#include "parse/numbers.hpp"
#include "parse/refusal.hpp"

namespace headbench::csv {
namespace {

using namespace std::chrono_literals;

// One zone for each common rule of when the clocks change.
constexpr std::array usual_zones{"Europe/Brussels",  "Europe/London",    "Europe/Helsinki",
                                 "America/New_York", "Australia/Sydney", "Pacific/Auckland"};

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

bool skips(const Zone& zone, Time local) {
  return std::ranges::any_of(zone.changes_near(local, local), [&](const Zone::Change& change) {
    return change.at + change.before <= local && local < change.at + change.after;
  });
}

// Whether the times repeat or skip just the hour that the zone does.
bool shows(const Zone& zone, const std::vector<Time>& sorted, Time step) {
  return std::ranges::any_of(
      zone.changes_near(sorted.front(), sorted.back()), [&](const Zone::Change& change) {
        const auto [early, late] = std::minmax(change.before, change.after);
        const auto from = std::ranges::lower_bound(sorted, change.at + early);
        const auto to = std::ranges::lower_bound(sorted, change.at + late);
        if (change.after < change.before) return std::adjacent_find(from, to) != to;
        return from == to && early != late && from != sorted.begin() && to != sorted.end() &&
               *to - *(from - 1) == step + (late - early);
      });
}

std::optional<Zone> guess_zone(const std::vector<Time>& local, const Table& table, Time step) {
  std::vector<std::vector<Time>> series;
  for (const Rows& rows : table.series) {
    std::vector<Time> sorted(rows.size());
    std::ranges::transform(rows, sorted.begin(), [&](size_t row) { return local[row]; });
    if (!std::ranges::is_sorted(sorted)) std::ranges::sort(sorted);
    const auto uneven = [&](Time before, Time after) { return after - before != step; };
    if (std::ranges::adjacent_find(sorted, uneven) != sorted.end()) {
      series.push_back(std::move(sorted));
    }
  }
  if (series.empty()) return std::nullopt;
  for (const char* name : usual_zones) {
    Zone zone(name);
    const auto has_skipped_value = [&](size_t row) {
      return skips(zone, local[row]) && !is_missing(table.values[row]);
    };
    if (std::ranges::any_of(series,
                            [&](const auto& sorted) { return shows(zone, sorted, step); }) &&
        std::ranges::none_of(std::views::iota(size_t{0}, local.size()), has_skipped_value))
      return zone;
  }
  return std::nullopt;
}

// Only the order of the rows tells the two passes through a repeated hour apart.
void local_to_utc(Rows rows, Timeline& timeline, const TextColumn& cells) {
  const Zone& zone = *timeline.zone;
  std::vector<Time>& times = timeline.times;
  if (times[rows.front()] > times[rows.back()]) std::ranges::reverse(rows);
  const bool ordered = std::ranges::adjacent_find(rows, [&](size_t before, size_t after) {
                         return times[after] <= times[before] - 1h;
                       }) == rows.end();
  Time previous = Time::min();
  bool turned_back = false;
  for (const size_t row : rows) {
    const Time local = times[row];
    // The offsets on the first and second pass, which differ only in a repeated hour.
    const auto changes = zone.changes_near(local, local);
    Time first = changes.empty() ? zone.offset_at(local) : changes[0].before, second = first;
    for (const auto& [at, before, after] : changes) {
      if (at + before <= local && local < at + after) {
        refuse_line(cells.line(row), "the clocks in {} skip {}; set another timezone=, such as UTC",
                    zone.name, shown(cells[row]));
      }
      if (local >= at + before) first = after;
      if (local >= at + after) second = after;
    }
    const bool repeated = ordered && first != second;
    turned_back = repeated && (local < previous || (turned_back && local < previous + 1h));
    const bool second_pass = turned_back || (repeated && local == previous);
    times[row] = local - (second_pass ? second : first);
    timeline.offsets[row] = std::chrono::duration_cast<Offset>(local - times[row]);
    previous = local;
  }
}

// Days that start at local midnight are even on the local clock, and hours are even in UTC.
Timeline from_offsets(Timeline written, const Table& table, const std::optional<Zone>& zone) {
  std::vector<Time> local = std::move(written.times);
  std::vector<Time> utc(local.size());
  for (size_t row = 0; row < local.size(); ++row) {
    utc[row] = local[row] - written.offsets[row];
    if (!zone) continue;
    local[row] = utc[row] + zone->offset_at(utc[row]);
    written.offsets[row] = std::chrono::duration_cast<Offset>(local[row] - utc[row]);
  }
  const Time local_step = common_step(local, table);
  const auto repeats = [&](const Rows& rows) {
    return std::ranges::adjacent_find(rows, {}, [&](size_t i) { return local[i]; }) != rows.end();
  };
  const bool even_locally = local_step > 1h && local_step >= common_step(utc, table) &&
                            std::ranges::none_of(table.series, repeats);
  if (even_locally) return {std::move(local)};
  return {.times = std::move(utc), .offsets = std::move(written.offsets), .zone = zone};
}

}  // namespace

Timeline make_even(Timeline written, Table& table, const std::string& timezone) {
  std::optional<Zone> zone;
  if (!timezone.empty()) zone.emplace(timezone);
  if (written.counts) return written;
  if (!written.offsets.empty()) return from_offsets(std::move(written), table, zone);

  const Time step = common_step(written.times, table);
  if (!zone && step <= 1h) zone = guess_zone(written.times, table, step);
  if (!zone || step > 1h) return written;
  written.note = ", clock changes as in " + zone->name;
  written.offsets.resize(table.times.size());
  written.zone = std::move(zone);
  for (Rows& rows : table.series) {
    const auto is_void = [&](size_t row) {
      return is_missing(table.values[row]) && skips(*written.zone, written.times[row]);
    };
    if (!std::ranges::all_of(rows, is_void)) std::erase_if(rows, is_void);
    local_to_utc(rows, written, table.times);
  }
  return written;
}

}  // namespace headbench::csv
