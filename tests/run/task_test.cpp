#include "harness/task/task.hpp"

#include <algorithm>
#include <cmath>

#include "headbench/simd/random.hpp"
#include "support/catch.hpp"

using namespace headbench;

namespace {

// Each value is its row number, so that a window tells where it came from.
Dataset counting(size_t rows) {
  Dataset dataset;
  for (size_t row = 0; row < rows; ++row) dataset.table.target.push_back(static_cast<double>(row));
  dataset.series = {{0, rows * 7 / 10, rows * 8 / 10, rows}};
  return dataset;
}

}  // namespace

TEST_CASE("no window crosses a gap or lets a later split's target into an earlier one") {
  for (uint64_t seed = 0; seed < 40; ++seed) {
    const Key key(seed);
    const size_t rows = 400 + (key / 0).below(200);
    const WindowSize size{1 + (key / 1).below(8), 1 + (key / 2).below(8)};
    Dataset dataset = counting(rows);
    const size_t gap = (key / 3).below(rows);
    dataset.table.target[gap] = NAN;
    const SeriesRows cuts = dataset.series[0];
    const Task task("t", dataset, {size});
    const auto expected = [&](size_t begin, size_t end) {
      std::vector<uint64_t> starts;
      for (size_t start = 0; start + size.length() <= end; ++start) {
        const bool has_gap = start <= gap && gap < start + size.length();
        if (start + size.context >= begin && !has_gap) starts.push_back(start);
      }
      return starts;
    };
    const Training& fit = *task.training();
    CAPTURE(seed);
    CHECK(fit.train == expected(0, cuts.validation));
    CHECK(fit.validation == expected(cuts.validation, cuts.test));
    CHECK(task.test().starts == expected(cuts.test, rows));
    CHECK(std::ranges::all_of(std::span(fit.table.target).subspan(cuts.test),
                              [](float value) { return std::isnan(value); }));
  }
}

TEST_CASE("scales come from each series' own training rows") {
  Dataset dataset = counting(200);
  dataset.series = {{0, 70, 80, 100}, {100, 170, 180, 200}};
  const Task task("t", dataset, {{4, 2}});
  REQUIRE(task.test().count() == 38);
  CHECK(task.scaling(task.test(), 0).target.mean == 34.5);
  CHECK(task.scaling(task.test(), 1).target.mean == 134.5);
  CHECK(task.scaling(task.test(), 1).target.deviation == Approx(std::sqrt((70 * 70 - 1) / 12.0)));
}

TEST_CASE("a context hides the future, except for covariates known ahead") {
  Dataset dataset = counting(100);
  dataset.table.covariates.resize(2, dataset.table.target);
  dataset.table.past_count = 1;
  dataset.covariates = {"past", "known"};
  const Task task("t", dataset, {{2, 2}});
  const Table<double> raw = task.raw_contexts({task.test(), 0, 1}).table;
  const Table<float> scaled = task.scaled_contexts({task.test(), 0, 1}).table;
  for (const auto& hidden : {raw.target, raw.covariates[0]}) {
    CHECK(hidden[1] == 79);
    CHECK(std::isnan(hidden[2]));
  }
  for (const auto& hidden : {scaled.target, scaled.covariates[0]}) CHECK(std::isnan(hidden[3]));
  CHECK(raw.covariates[1] == std::vector<double>{78, 79, 80, 81});
}

TEST_CASE("too many test windows are thinned evenly") {
  const Task task("t", counting(1000), {.window{1, 1}, .contexts = 4});
  CHECK(task.test().available == 200);
  CHECK(task.test().starts == std::vector<uint64_t>{824, 874, 924, 974});
}

TEST_CASE("a gap is hidden from the head and left out of the future") {
  Dataset dataset = counting(100);
  dataset.calendar = {.gap = 3, .stride = 10};
  for (uint32_t row = 0; row < 100; ++row) dataset.table.clock.push_back(row + 5);
  const Task task("t", dataset, {{2, 4}});
  CHECK(task.test().starts == std::vector<uint64_t>{80, 90});
  const auto contexts = task.raw_contexts({task.test(), 0, 1}).table;
  CHECK(contexts.target[1] == 81);
  CHECK(std::ranges::count_if(contexts.target, [](double x) { return std::isnan(x); }) == 7);
  CHECK(contexts.clock.at(5) == 90);
  const Scale scale = task.scaling(task.test(), 0).target;
  CHECK(scale.undo(task.scaled_future(task.test(), 0)[0]) == Approx(85));
  CHECK(task.training()->train.size() == 70 - 9 + 1);
}
