// windows=W, sql, and quantiles made elsewhere, against NumPy.
#include <sstream>

#include "end_to_end/daily_file.hpp"
#include "support/outcomes.hpp"

using namespace headbench::testing;

namespace {

// Three series of unlike size and length, one with a gap in its test.
struct Panel : Workspace {
  Panel() {
    std::string text = "id,date,y\n";
    for (int series = 0; series < 3; ++series) {
      const auto value_on = [&](int day) {
        return series == 1 && day == 135
                   ? NAN
                   : std::pow(100, series) * (20 + day % 7 + noise_at(1000 * series + day));
      };
      text += daily_rows(100 + 40 * series, value_on, fmt::format("s{},", series));
    }
    write("a.csv", text);
  }

  const std::string task = " --dataset csv:path=a.csv,id=id,windows=2 --horizon 7 ";
};

}  // namespace

TEST_CASE("quantiles get the field's wql, sql and mase, and rank beside heads that draw") {
  const Panel work;
  expect(work.headbench("export --test-only --context 200 --answers --out task" + work.task), 0);
  CHECK(!std::filesystem::exists(work.path("task/train_context.npy")));
  work.write("script.py", R"(import numpy as np
load = lambda name: np.load(f"task/test_{name}.npy")
assert load("places").tolist() == [[0, 86], [1, 126], [2, 166], [0, 93], [1, 133], [2, 173]]
assert np.isfinite(load("context")).all()
past, future = np.where(load("context_observed") > 0, load("context"), np.nan), load("future")
scale = np.nanmean(abs(past[:, 7:] - past[:, :-7]), 1)[:, None]
levels = np.arange(1, 10)[:, None] / 10
quantiles = past[:, None, -7:] + 4 * (levels - 0.5) * scale[:, None]
np.save("nine.npy", quantiles)
np.save("three.npy", quantiles[:, [8, 4, 0]])
error = future[:, None] - quantiles
loss = 2 * np.maximum(levels * error, (levels - 1) * error).mean(1)
print(np.nansum(loss) / np.nansum(abs(future)), np.nanmean(loss / scale), np.nanmean(abs(error[:, 4]) / scale)))");
  const Outcome expected = work.shell(HEADBENCH_TEST_PYTHON " script.py");
  expect(expected, 0);
  expect(work.headbench("run --head ets --context 200" + work.task), 0, "ranked by sql");
  const Outcome scored = work.headbench(
      "score task nine.npy --name nine --quantiles 0.1+0.2+0.3+0.4+0.5+0.6+0.7+0.8+0.9");
  expect(scored, 0, "ranked by sql");
  std::istringstream values(expected.out);
  for (const char* metric : {"wql", "sql", "mase"}) {
    double value = NAN;
    values >> value;
    CHECK(work.score("nine", metric) == Approx(value).epsilon(1e-6));
  }
  CHECK(work.number("SELECT count(*) FROM results WHERE head = 'nine' AND metric IN ('crps', "
                    "'coverage_90')") == 0);
  expect(work.headbench("compare ets nine"), 0, "On sql");

  expect(work.headbench("score task three.npy --name three --quantiles 0.1+0.5+0.9"), 0,
         "cross in 84 place(s)");
  expect(work.headbench("report"), 0, "ranked by mase");
  expect(work.headbench("score task three.npy --name x --quantiles 0.1+0.9"), 2, "without 0.5");
  expect(work.headbench("score task three.npy --name x --quantiles 0.1+0.5"), 2,
         "contexts x levels x horizon");
}

TEST_CASE("check and history follow quantiles from night to night") {
  const Workspace work;
  work.write("a.csv", "date,y\n" + daily_rows(600, noise_at));
  expect(work.headbench(
             "export --test-only --dataset csv:path=a.csv,windows=50 --horizon 2 --out task"),
         0);
  for (const int median : {0, 5}) {
    expect(work.shell(
               fmt::format("{} -c 'import numpy; numpy.save(\"q\", numpy.full((50, 1, 2), {}.0))'",
                           HEADBENCH_TEST_PYTHON, median)),
           0);
    expect(work.headbench(
               fmt::format("score task q.npy --name q --quantiles 0.5 --label n{}", median)),
           0);
  }
  expect(work.headbench("check"), 1, "regression");
  expect(work.headbench("history q"), 0, "n5: regression (mae)");
}

TEST_CASE("a sweep's validation score comes from a model that has not seen those windows") {
  const Workspace work;
  // Only validation and test are at the second level.
  work.write("a.csv", "date,y\n" + daily_rows(1000, [](int day) {
                        return (day >= 891 ? 100 : 0) + noise_at(day);
                      }));
  work.write("sweep.toml", "[[head]]\nplugin = 'climatology'\nsweep.covariates = ['all', 'none']");
  expect(work.headbench(
             "run sweep.toml --dataset csv:path=a.csv,windows=1 --horizon 10 --samples 1000"),
         0);
  // With a tenth of its draws at that level, crps is 100 * 0.9^2.
  CHECK(work.score("climatology:covariates=all", "crps") == Approx(81).margin(3));
  CHECK(work.number("SELECT min(validation_score) FROM cells") == Approx(99.4).margin(1));
}

TEST_CASE("a gzipped file gives the same task, and one that is cut short is refused") {
  const Panel work;
  expect(work.shell("gzip -k a.csv && head -c 1500 a.csv.gz > cut.csv.gz"), 0);
  for (const char* file : {"a.csv", "a.csv.gz"})
    expect(work.headbench(fmt::format("run --head climatology --dataset csv:id=id,path={}", file)),
           0);
  CHECK(work.number("SELECT count(DISTINCT fingerprint) FROM cells") == 1);
  expect(work.headbench("describe --dataset csv:id=id,path=cut.csv.gz"), 2, "cut short");
}

TEST_CASE("months that are dated by their last business day go on so") {
  const Workspace work;
  using namespace std::chrono;
  std::string text = "date,y\n";
  for (year_month month = 2020y / January; month <= 2024y / June; month += months(1)) {
    sys_days day = month / last;
    while (weekday(day).iso_encoding() > 5) day -= days(1);
    text += date_of(static_cast<int>((day - sys_days(2021y / January / 4)).count())) + ",1\n";
  }
  work.write("a.csv", text);
  expect(
      work.headbench(
          "forecast --dataset csv:path=a.csv --head ets --horizon 2 --quantiles 0.5 --out out.csv"),
      0);
  CHECK(work.read("out.csv") == "time,q0.5\n2024-07-31,1\n2024-08-30,1\n");
}
