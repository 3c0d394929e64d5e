#include "harness/task/missing.hpp"

#include <numeric>

namespace headbench {
namespace {

template <class Note>
void move_notes(std::map<size_t, Note>& by_row, const std::vector<SeriesRows>& series,
                size_t rows) {
  std::map<size_t, Note> moved;
  for (auto& [row, note] : by_row) {
    const auto paddings =
        std::ranges::upper_bound(series, row, {}, &SeriesRows::begin) - series.begin();
    moved.emplace_hint(moved.end(), row + paddings * rows, std::move(note));
  }
  by_row = std::move(moved);
}

}  // namespace

void pad(Dataset& dataset, size_t rows) {
  Table<double>& table = dataset.table;
  const auto pad_column = [&](std::vector<double>& column) {
    std::vector<double> padded;
    padded.reserve(column.size() + rows * dataset.series.size());
    for (const SeriesRows& series : dataset.series) {
      padded.insert(padded.end(), rows, NAN);
      padded.insert(padded.end(), column.data() + series.begin, column.data() + series.end);
    }
    column = std::move(padded);
  };
  pad_column(table.target);
  std::ranges::for_each(table.covariates, pad_column);
  if (!table.clock.empty()) {
    // Whole periods later, so that the clock can run back from each series' first row.
    const Calendar& calendar = dataset.calendar;
    const size_t period =
        std::lcm(std::lcm(std::max<size_t>(calendar.season, 1), std::max<size_t>(calendar.week, 1)),
                 calendar.stride);
    const size_t later = (rows / period + 1) * period;
    std::vector<uint32_t> clock;
    clock.reserve(table.rows());
    for (const SeriesRows& series : dataset.series) {
      const size_t first = later + (series.begin < series.end ? table.clock[series.begin] : 0);
      for (size_t back = rows; back > 0; --back) clock.push_back(first - back);
      for (size_t row = series.begin; row < series.end; ++row)
        clock.push_back(table.clock[row] + later);
    }
    table.clock = std::move(clock);
  }
  move_notes(dataset.times, dataset.series, rows);
  move_notes(dataset.lines, dataset.series, rows);
  for (size_t shift = rows; SeriesRows & series : dataset.series) {
    series = {series.begin + shift, series.validation + shift, series.test + shift,
              series.end + shift};
    shift += rows;
  }
  dataset.is_padded = true;
}

std::vector<uint64_t> best_observed(const std::vector<uint64_t>& starts,
                                    const std::vector<double>& target, WindowSize size) {
  std::vector<uint32_t> missing_before{0};
  missing_before.reserve(target.size() + 1);
  for (const double value : target)
    missing_before.push_back(missing_before.back() + (std::isfinite(value) ? 0 : 1));
  for (const size_t from : {size_t{0}, size.lead()}) {
    std::vector<uint64_t> kept = starts;
    std::erase_if(kept, [&](uint64_t start) {
      return missing_before[start + size.length()] > missing_before[start + from];
    });
    if (4 * kept.size() >= starts.size()) return kept;
  }
  return starts;
}

}  // namespace headbench
