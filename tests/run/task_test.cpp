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

TEST_CASE("no window lets a later split's target into an earlier one, and few are lost to a gap") {
  for (uint64_t seed = 0; seed < 40; ++seed) {
    const Key key(seed);
    const size_t rows = 400 + (key / 0).below(200);
    const WindowSize size{1 + (key / 1).below(8), 1 + (key / 2).below(8)};
    Dataset dataset = counting(rows);
    const size_t gap = (key / 3).below(rows);
    dataset.table.target[gap] = NAN;
    const SeriesRows cuts = dataset.series[0];
    const Task task("t", dataset, {size});
    // In the padded table, a window starts at the number of its horizon's first row.
    const auto expected = [&](size_t begin, size_t end, Missing missing) {
      std::vector<uint64_t> starts;
      for (size_t origin = std::max<size_t>(begin, 1); origin + size.horizon <= end; ++origin) {
        const bool lacks_any =
            origin < size.context || (origin <= gap + size.context && gap < origin + size.horizon);
        const bool lacks_all = (size.horizon == 1 && gap == origin) ||
                               (std::min(size.context, origin) == 1 && gap + 1 == origin);
        if (!(missing == Missing::filled ? lacks_any : lacks_all)) starts.push_back(origin);
      }
      return starts;
    };
    CAPTURE(seed);
    CHECK((task.test().starts == expected(cuts.test, rows, Missing::kept)));
    for (const Missing missing : {Missing::kept, Missing::filled}) {
      const Training& fit = *task.training(missing);
      CHECK((fit.train == expected(0, cuts.validation, missing)));
      CHECK((fit.validation == expected(cuts.validation, cuts.test, missing)));
      CHECK(count_missing(fit.table.target, size.context + cuts.test, rows - cuts.test) ==
            rows - cuts.test);
    }
    CHECK(count_missing(task.training(Missing::filled)->table.target, 0,
                        size.context + cuts.test) == 0);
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
  CHECK(task.test().starts == std::vector<uint64_t>{825, 875, 925, 975});
}

TEST_CASE("a gap is hidden from the head and left out of the future") {
  Dataset dataset = counting(100);
  dataset.calendar = {.gap = 3, .stride = 10};
  for (uint32_t row = 0; row < 100; ++row) dataset.table.clock.push_back(row + 5);
  const Task task("t", dataset, {{2, 4}});
  CHECK(task.test().starts == std::vector<uint64_t>{85, 95});
  const auto contexts = task.raw_contexts({task.test(), 0, 1}).table;
  CHECK(contexts.target[1] == 81);
  CHECK(std::ranges::count_if(contexts.target, [](double x) { return std::isnan(x); }) == 7);
  CHECK(contexts.clock.at(5) % 10 == 0);
  const Scale scale = task.scaling(task.test(), 0).target;
  CHECK(scale.undo(task.scaled_future(task.test(), 0)[0]) == Approx(85));
  CHECK(task.training()->train.size() == 70 - 8 + 1);
}

TEST_CASE("windows=W tests on the last horizons, scaled by all that precedes each") {
  Dataset dataset = counting(100);
  for (double& value : dataset.table.target) value *= value;
  dataset.series = {{0, 60, 85, 100}};
  dataset.calendar = {.season = 2, .windows = 3};
  const Task task("t", dataset, {{4, 5}, 0});
  CHECK(task.test().starts == std::vector<uint64_t>{85, 90, 95});
  // The mean of t^2 - (t - 2)^2 for t from 2 to n - 1 is 2 (n - 1).
  CHECK(task.test().naive_errors == std::vector<double>{168, 178, 188});
  CHECK(task.training()->all.back() == 80);
}

TEST_CASE("the context follows the season, the horizon and the amount of data") {
  const auto context_of = [](size_t rows, size_t season, size_t horizon) {
    Dataset dataset = counting(rows);
    dataset.calendar.season = season;
    return prepare(dataset, {{0, horizon}}).window.context;
  };
  CHECK(context_of(10'000, 0, 16) == 32);
  CHECK(context_of(10'000, 0, 100) == 200);
  CHECK(context_of(10'000, 24, 16) == 672);
  CHECK(context_of(1000, 24, 16) == 200);
  CHECK(context_of(60, 12, 6) == 24);
}

TEST_CASE("a gap is filled from the past, by the season where that guesses better") {
  std::vector<double> weekly{NAN, 9, 1, 9, 1, 9, NAN, NAN}, drifting{1, 2, 3, 4, NAN, 6};
  fill_missing(std::span(weekly), 2, 0.0);
  fill_missing(std::span(drifting), 2, 0.0);
  CHECK(weekly == std::vector<double>{9, 9, 1, 9, 1, 9, 1, 9});
  CHECK(drifting == std::vector<double>{1, 2, 3, 4, 4, 6});
}
