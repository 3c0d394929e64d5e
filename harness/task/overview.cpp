#include "harness/task/overview.hpp"

#include "harness/task/windows.hpp"

namespace headbench {
namespace {

SplitOverview split_overview(const Dataset& dataset, WindowSize size, Split split) {
  SplitOverview part;
  part.left_out = for_each_window(dataset, size, split, [&](size_t, size_t) { ++part.windows; });
  // Dates sort as text, and so do counts once the shorter come first.
  const auto is_before = [](const std::string& a, const std::string& b) {
    return a.size() == b.size() ? a < b : a.size() < b.size();
  };
  for (const SeriesRows& series : dataset.series) {
    const auto [begin, end] = rows_of(series, split);
    part.rows += end - begin;
    if (begin == end || !dataset.times.contains(begin)) continue;
    const std::string& first = dataset.times.at(begin);
    if (part.first.empty() || is_before(first, part.first)) part.first = first;
    part.last = std::max(part.last, dataset.times.at(end - 1), is_before);
  }
  return part;
}

}  // namespace

Overview overview_of(const Dataset& dataset, WindowSize size) {
  Overview overview;
  const std::vector<double>& values = dataset.table.target;
  double sum = 0;
  for (const SeriesRows& series : dataset.series) {
    for (size_t row = series.begin; row < series.end; ++row) {
      if (std::isfinite(values[row])) {
        sum += values[row];
        continue;
      }
      ++overview.missing;
      overview.gaps += row == series.begin || std::isfinite(values[row - 1]);
    }
  }
  overview.values = values.size() - overview.missing;
  overview.mean = sum / static_cast<double>(overview.values);
  for (const std::vector<double>& column : dataset.table.covariates) {
    overview.missing_covariates.push_back(
        std::ranges::count_if(column, [](double value) { return !std::isfinite(value); }));
  }
  size.gap = dataset.calendar.gap;
  for (const auto& [split, name] : named_splits) {
    overview.splits.emplace_back(split_overview(dataset, size, split)).name = name;
  }
  return overview;
}

}  // namespace headbench
