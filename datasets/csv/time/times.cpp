// The kinds of time column: dates in either order, and numbers.
#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "parse/numbers.hpp"
#include "parse/refusal.hpp"
#include "time/timeline.hpp"

namespace headbench::csv {
namespace {

[[noreturn]] void refuse_time(const TextColumn& cells, size_t row) {
  refuse_line(cells.line(row),
              "{} is not a date or time like the rest; write it as 2024-01-31 13:00, name another "
              "column with time=, or take the rows as they stand with time=none",
              shown(cells[row]));
}

// The library takes a microsecond a call, but days and times of day each recur.
template <class Parse>
class Memoised {
 public:
  explicit Memoised(Parse parse) : parse_(parse) {}

  const auto& operator()(std::string_view text) {
    if (last_ && last_->first == text) return last_->second;
    if (results_.size() > 200'000) results_.clear();
    const auto [entry, added] = results_.try_emplace(text);
    if (added) entry->second = parse_(text);
    last_ = &*entry;
    return last_->second;
  }

 private:
  using Results =
      std::unordered_map<std::string_view, std::invoke_result_t<Parse, std::string_view>>;
  Parse parse_;
  Results results_;
  typename Results::const_pointer last_ = nullptr;
};

// The first date that can be read in one order only settles it.
DateOrder find_date_order(const TextColumn& cells) {
  Memoised readings([](std::string_view day) {
    return std::pair(parse_day(day, DateOrder::day_first), parse_day(day, DateOrder::month_first));
  });
  std::optional<size_t> ambiguous;
  for (size_t row = 0; row < cells.size(); ++row) {
    const std::string_view day = split_stamp(cells[row]).day;
    const auto [day_first, month_first] = readings(day);
    if (!day_first && !month_first) refuse_time(cells, row);
    if (!month_first) return DateOrder::day_first;
    if (!day_first) return DateOrder::month_first;
    const bool dotted = day.find('.') != std::string_view::npos;  // by custom, day first
    if (day_first != month_first && !dotted && !ambiguous) ambiguous = row;
  }
  if (ambiguous) {
    refuse_line(cells.line(*ambiguous),
                "{} may have the day or the month first; set dates=day-first or dates=month-first",
                shown(cells[*ambiguous]));
  }
  return DateOrder::day_first;
}

// Reads as far as the cells are dates, and settles `order` once it matters.
Timeline parse_dates(const TextColumn& cells, DateOrder& order) {
  Memoised days([&](std::string_view text) {
    if (order == DateOrder::automatic &&
        parse_day(text, DateOrder::day_first) != parse_day(text, DateOrder::month_first)) {
      order = find_date_order(cells);
    }
    return parse_day(text, order);
  });
  Memoised clocks(&parse_clock);
  Timeline timeline;
  timeline.times.reserve(cells.size());
  for (size_t row = 0; row < cells.size(); ++row) {
    const Stamp stamp = split_stamp(cells[row]);
    const auto day = days(stamp.day);
    const auto clock = clocks(stamp.clock);
    if (!day || !clock) break;
    if (row > 0 && clock->offset.has_value() == timeline.offsets.empty()) {
      refuse_line(cells.line(row), "only one of {} and {} has a UTC offset; give all or none one",
                  shown(cells[row]), shown(cells[0]));
    }
    timeline.times.push_back(*day + clock->time);
    if (clock->offset) timeline.offsets.emplace_back(*clock->offset);
  }
  return timeline;
}

// Unix times, a spreadsheet's serial days, or else counts.
Timeline parse_numeric_times(const TextColumn& cells) {
  std::vector<double> numbers(cells.size());
  for (size_t row = 0; row < cells.size(); ++row) {
    auto number = parse_number(cells[row], DecimalMark::point);
    if (!number || cells[row].find(',') != std::string_view::npos) {
      number = parse_number(cells[row], DecimalMark::comma);
    }
    if (!number) refuse_time(cells, row);
    numbers[row] = *number;
  }
  const auto [least, most] = std::ranges::minmax(numbers);
  const bool serial = least > 20'000 && most < 60'000;  // 1954 to 2064
  const bool unix_time = least > 1e8;
  double micros_per_unit = 1e6;
  double rest = least;
  while (rest > 1e11 && micros_per_unit > 1e-3) {
    rest /= 1000;
    micros_per_unit /= 1000;
  }

  Timeline timeline{.counts = !serial && !unix_time};
  for (size_t row = 0; row < cells.size(); ++row) {
    constexpr double serial_of_1970 = 25'569;
    const double micros = serial ? std::round((numbers[row] - serial_of_1970) * 86'400) * 1e6
                                 : numbers[row] * micros_per_unit;
    if (std::abs(micros) > 1e17) refuse_time(cells, row);
    timeline.times.emplace_back(std::llround(micros));
  }
  if (unix_time) timeline.offsets.resize(cells.size());
  return timeline;
}

}  // namespace

Timeline parse_times(const TextColumn& cells, DateOrder order) {
  Timeline timeline = parse_dates(cells, order);
  const size_t row = timeline.times.size();
  if (row == cells.size()) return timeline;
  if (is_number(cells[0])) return parse_numeric_times(cells);
  if (is_date(cells[row]) && !parse_day(split_stamp(cells[row]).day, order)) {
    refuse_line(
        cells.line(row),
        "{} is not a date with the {} first; use one order in the whole column, and name it "
        "with dates=day-first or dates=month-first",
        shown(cells[row]), order == DateOrder::day_first ? "day" : "month");
  }
  refuse_time(cells, row);
}

}  // namespace headbench::csv
