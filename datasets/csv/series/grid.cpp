#include "series/grid.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <span>

#include "parse/refusal.hpp"

namespace headbench::csv {
namespace {

using namespace std::chrono;

// How often each distance between neighbouring rows occurs.
std::map<int64_t, size_t> distances(std::span<const Rows> series, std::span<const Time> times,
                                    Unit unit) {
  std::map<int64_t, size_t> counts;
  for (const Rows& rows : series) {
    for (size_t i = 1; i < rows.size(); ++i) {
      ++counts[position(times[rows[i]], unit) - position(times[rows[i - 1]], unit)];
    }
  }
  return counts;
}

Unit find_unit(std::span<const Rows> series, const Timeline& timeline) {
  if (timeline.counts) return Unit::count;
  const auto counts = distances(series, timeline.times, Unit::microsecond);
  if (counts.empty()) return Unit::microsecond;
  const Time shortest(counts.begin()->first);
  Time common{};
  for (const auto& entry : counts) common = Time(std::gcd(common.count(), entry.first));

  // Months are uneven in days, unlike periods of four weeks.
  if (shortest >= days(25) && (common < days(25) || common == days(365))) return Unit::month;
  const bool skips_weekends =
      counts.contains(Time(days(3)).count()) && std::ranges::all_of(timeline.times, [](Time time) {
        return weekday(day_of(time)).iso_encoding() <= 5;
      });
  return shortest == days(1) && common == days(1) && skips_weekends ? Unit::weekday
                                                                    : Unit::microsecond;
}

int64_t usual_distance(std::span<const Rows> series, std::span<const Time> times, Unit unit) {
  auto counts = distances(series, times, unit);
  counts.erase(0);
  if (counts.empty()) return Time(1s).count();
  const int64_t usual =
      std::ranges::max_element(counts, {}, [](auto& entry) { return entry.second; })->first;
  // Such as Mondays, Wednesdays and Fridays, with the other days closed.
  const int64_t day = Time(days(1)).count();
  const bool has_closed_days =
      unit == Unit::microsecond && usual < 7 * day && (7 * day) % usual != 0 &&
      std::ranges::all_of(
          counts, [&](auto& entry) { return entry.first % day == 0; }) &&
      std::ranges::any_of(
          counts,
          [&](auto& entry) {
            return entry.first % usual != 0 && 4 * entry.second > counts[usual];
          });
  return has_closed_days ? day : usual;
}

std::vector<Rows> oldest_first(const Table& table, std::span<const Time> times) {
  std::vector<Rows> series = table.series;
  const auto time_of = [&](size_t row) { return times[row]; };
  for (Rows& rows : series) {
    if (!std::ranges::is_sorted(rows, {}, time_of)) {
      std::ranges::sort(rows, {}, [&](size_t row) { return std::pair(times[row], row); });
    }
    if (const auto twin = std::ranges::adjacent_find(rows, {}, time_of); twin != rows.end()) {
      refuse_line(table.times.line(twin[1]),
                  "the time {} is also on line {}; if the file holds several series, name their "
                  "column with id=; if the clocks changed, keep the rows in order and set "
                  "timezone=; or take the rows as they stand with time=none",
                  shown(table.times[twin[1]]), table.times.line(twin[0]));
    }
  }
  return series;
}

}  // namespace

Grid place_by_time(const Table& table, Timeline timeline) {
  const TextColumn& cells = table.times;
  const std::vector<Time>& times = timeline.times;
  const std::vector<Rows> series = oldest_first(table, times);
  const Unit unit = find_unit(series, timeline);
  const int64_t step = usual_distance(series, times, unit);
  const auto [oldest, newest] = std::ranges::minmax_element(times);

  Grid grid{.spacing{unit, step}};
  grid.spacing.ends_on_weekdays =
      unit == Unit::month && std::ranges::all_of(times, [](Time time) {
        return day_of(time) >= last_weekday_of(day_of(time)) - days(3) &&
               weekday(day_of(time)).iso_encoding() <= 5;
      });
  size_t length = 0;
  for (const Rows& rows : series) {
    Series& placed = grid.series.emplace_back(Series{table.ids[grid.series.size()]});
    placed.start = (position(times[rows[0]], unit) - position(*oldest, unit)) / step;
    placed.rows.reserve(rows.size());
    placed.rows.push_back(rows[0]);
    ++length;
    for (size_t i = 1; i < rows.size(); ++i) {
      const size_t row = rows[i], before = rows[i - 1];
      const int64_t distance = position(times[row], unit) - position(times[before], unit);
      if (distance == 0 || distance % step != 0) {
        refuse_line(
            cells.line(row),
            "{} is {} after line {}, but most rows are {} apart; resample the file, set "
            "timezone= if the clocks changed, or take the rows as they stand with time=none",
            shown(cells[row]), describe(distance, unit), cells.line(before), describe(step, unit));
      }
      length += distance / step;
      if (length > max_rows) {
        refuse_line(cells.line(row),
                    "filling the gaps up to {}, {} after line {}, passes the limit of {} rows; "
                    "correct the time, or take the rows as they stand with time=none",
                    shown(cells[row]), describe(distance, unit), cells.line(before), max_rows);
      }
      placed.rows.resize(placed.rows.size() + distance / step, absent);
      placed.rows.back() = rows[i];
    }
  }
  grid.description =
      fmt::format("{} apart, {} to {}{}", describe(step, unit), cells[oldest - times.begin()],
                  cells[newest - times.begin()], timeline.note);
  grid.timeline = std::move(timeline);
  return grid;
}

Grid place_by_row(const Table& table) {
  Grid grid{.description = "no time column, rows as they stand"};
  if (table.empty_rows > 0) {
    grid.description += fmt::format(", empty rows skipped: {}", table.empty_rows);
  }
  for (const Rows& rows : table.series)
    grid.series.push_back({table.ids[grid.series.size()], rows});
  return grid;
}

std::pair<Time, Offset> Grid::local_time(const Rows& rows, size_t place) const {
  size_t known = place;
  while (rows[known] == absent) --known;
  return local_time(rows[known], place - known);
}

std::pair<Time, Offset> Grid::local_time(uint32_t row, size_t steps_later) const {
  Time time = timeline.times[row];
  Offset offset = timeline.offsets.empty() ? Offset{} : timeline.offsets[row];
  if (steps_later > 0) {
    time = spacing.after(time, static_cast<int64_t>(steps_later));
    if (timeline.zone) {
      offset = duration_cast<Offset>(timeline.zone->offset_at(time));
    }
  }
  return {time + offset, offset};
}

std::vector<uint32_t> Grid::clock(const Rows& rows) const {
  std::vector<uint32_t> clock(rows.size());
  if (!is_dated()) {
    std::iota(clock.begin(), clock.end(), 0);
    return clock;
  }
  // From the season before, in case the clocks go back in the first hour.
  const int64_t start = spacing.season_start(local_time(rows, 0).first - days(1));
  const auto clock_at = [&](size_t place) {
    return (position(local_time(rows, place).first, spacing.unit) - start) / spacing.step;
  };
  size_t last_row = rows.size();
  while (rows[last_row - 1] == absent) --last_row;
  for (size_t place = 0; place < rows.size(); ++place) {
    // Within a gap, the hour at which the clocks change matters to no value.
    const bool in_gap = rows[place] == absent && place < last_row;
    clock[place] = in_gap ? clock[place - 1] + 1 : clock_at(place);
  }
  return clock;
}

std::vector<double> Grid::seconds(const Rows& rows) const {
  std::vector<double> times(rows.size());
  std::iota(times.begin(), times.end(), 1);
  if (!is_timed()) return times;
  for (size_t place = 0, known = 0; place < rows.size(); ++place) {
    if (rows[place] != absent) known = place;
    times[place] = duration<double>(local_time(rows[known], place - known).first).count();
  }
  return times;
}

std::string Grid::label(const Rows& rows, size_t place) const {
  if (!is_timed()) return fmt::to_string(place + 1);
  const auto [local, offset] = local_time(rows, place);
  if (!is_dated()) return fmt::to_string(duration<double>(local).count());
  const year_month_day date(day_of(local));
  std::string text = fmt::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()},
                                 unsigned{date.day()});
  const bool has_offset = !timeline.offsets.empty();
  const bool whole_days = spacing.unit != Unit::microsecond || Time(spacing.step) % 24h == 0h;
  if (whole_days && local % 24h == 0h && !has_offset) return text;
  const hh_mm_ss time(local - floor<days>(local));
  text += fmt::format("T{:02}:{:02}:{:02}", time.hours().count(), time.minutes().count(),
                      time.seconds().count());
  if (time.subseconds() != 0s) text += fmt::format(".{:06}", time.subseconds().count());
  if (!has_offset) return text;
  const int east = offset.count();
  return fmt::format("{}{}{:02}:{:02}", text, east < 0 ? '-' : '+', std::abs(east) / 60,
                     std::abs(east) % 60);
}

}  // namespace headbench::csv
