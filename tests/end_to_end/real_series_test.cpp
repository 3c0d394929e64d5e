// Trained heads on the kinds of series that users bring.
#include <sstream>

#include "end_to_end/daily_file.hpp"
#include "end_to_end/hourly_file.hpp"
#include "support/outcomes.hpp"
#include "support/sample_mean.hpp"

using namespace headbench::testing;

namespace {

const char* const quick_whole = "quantile:mode=whole,members=1,steps=300,width=32";
const char* const quick_gaussian = "gaussian:steps=600,width=32";

struct Daily : Workspace {
  Daily() = default;
  Daily(int days, const std::function<double(int)>& value_on) {
    write("a.csv", "date,y\n" + daily_rows(days, value_on));
  }

  // The head is named h.
  Outcome run(const std::string& head, const std::string& options = "") const {
    const char separator = head.find(':') == head.npos ? ':' : ',';
    const Outcome outcome = headbench(
        fmt::format("run --samples 40 --contexts 150 --head {}{}name=h --dataset csv:path=a.csv{}",
                    head, separator, options));
    expect(outcome, 0);
    return outcome;
  }

  // The 5%, 50% and 95% quantiles of each row.
  std::vector<std::array<double, 3>> forecast(const std::string& head,
                                              const std::string& options = "") {
    const Outcome outcome =
        headbench(fmt::format("forecast --out out.csv --samples 400 --quantiles 0.05+0.5+0.95 "
                              "--head {} --dataset csv:path=a.csv{}",
                              head, options));
    expect(outcome, 0);
    log = outcome.err;
    std::vector<std::array<double, 3>> rows;
    std::istringstream lines(read("out.csv").substr(read("out.csv").find('\n') + 1));
    for (std::string line; std::getline(lines, line);) {
      auto& row = rows.emplace_back();
      for (size_t i = row.size(); i-- > 0; line.resize(line.rfind(',')))
        row[i] = std::stod(line.substr(line.rfind(',') + 1));
    }
    return rows;
  }

  std::string log;
};

}  // namespace

TEST_CASE("heads follow a trend, and growth by a percentage, past all that they were trained on") {
  const std::string head = GENERATE(as<std::string>{}, quick_whole, quick_gaussian);
  const bool compounds = GENERATE(false, true);
  const Daily work(2000, [&](int day) {
    return compounds ? std::exp(day / 300.0) * (100 + noise_at(day))
                     : 100 + day / 2.0 + noise_at(day);
  });
  work.run(head, " --head seasonal-naive");
  CAPTURE(head, compounds);
  CHECK(work.score("h", "crps") < work.score("seasonal-naive", "crps"));
  CHECK(work.score("h", "coverage_90") > 0.8);
}

TEST_CASE("after a level shift, a forecast stays at the new level") {
  const auto [days, age] = GENERATE(std::pair(2000, 100), std::pair(4000, 10));
  Daily work(days, [&, days = days, age = age](int day) {
    return 100 + (day >= days - age ? 50 : 0) + noise_at(day);
  });
  for (const auto& [low, middle, high] : work.forecast(quick_gaussian)) {
    CHECK(middle == Approx(150).margin(1.5));
    CHECK(high - low < 7);
  }
}

TEST_CASE("a shift or an outlier that only the test has costs little") {
  const bool shifts = GENERATE(false, true);
  const Daily work(4000, [&](int day) {
    return noise_at(day) + (shifts && day > 3300 ? 50 : 0) + (!shifts && day == 3199 ? 1e6 : 0);
  });
  work.run(quick_gaussian, ",validation=0.1,test=0.2");
  CHECK(work.query("SELECT facts ->> 'frames' FROM cells") == Rows{{"shared"}});
  // A perfect head has 0.56, and 0.53 more for not foreseeing the shift.
  CHECK(work.score("h", "crps") < (shifts ? 1.5 : 0.7));
}

TEST_CASE("one outlier in training costs little") {
  const Daily work(2000, [](int day) { return day == 700 ? 1e6 : noise_at(day); });
  work.run(quick_gaussian);
  CHECK(work.score("h", "crps") < 0.564 + allowed_errors * 0.02);
}

TEST_CASE("an outlier in the context, or as its last value, hardly moves a forecast") {
  const int odd_day = GENERATE(650, 699);
  Daily work(700, [&](int day) { return day == odd_day ? 1000 : 100 + noise_at(day); });
  for (const auto& [low, middle, high] :
       work.forecast(GENERATE(as<std::string>{}, quick_whole, "ets"))) {
    CHECK(middle == Approx(100).margin(1.5));
    CHECK(high - low < 7);
  }
}

TEST_CASE("draws stay of the order of spiky data") {
  const Workspace work;
  work.write("a.csv", hourly_file("y", 1500, [](int row, int hour) {
               return fmt::format("{:.2f}", 70 + 8 * noise_at(row) +
                                                (hour == 18 ? (row / 24 % 9 == 0 ? 800 : 40) : 0));
             }));
  expect(work.headbench("run --dataset csv:path=a.csv --contexts 40 --samples 40 --head "
                        "spline-flow:steps=300,width=16,name=h"),
         0);
  CHECK(work.score("h", "wild_mass") == 0);
  CHECK(work.score("h", "crps") < 20);
}

TEST_CASE("a series that has ended in zeros stays near them") {
  Daily work(1000, [](int day) { return day >= 900 ? 0 : 7 + noise_at(day); });
  for (const auto& [low, middle, high] :
       work.forecast(GENERATE(as<std::string>{}, quick_whole, quick_gaussian)))
    CHECK(std::max(-low, high) < 1);
}

TEST_CASE("little data does not make intervals narrow") {
  const Daily work(1800, noise_at);
  work.run("spline-flow:steps=3000,width=32", ",validation=0.02,test=0.82");
  // Its 1,470 test values give an error of 0.008, and its 290 training values one of 0.014.
  CHECK(work.score("h", "coverage_90") == Approx(0.9).margin(allowed_errors * 0.016));
}

TEST_CASE("counts are forecast with exact zeros, and nothing below") {
  Daily work(2000, [](int day) { return std::floor(-std::log(headbench::Key(day).uniform())); });
  for (const auto& [low, middle, high] :
       work.forecast(GENERATE(as<std::string>{}, quick_whole, "climatology"))) {
    CHECK(low == 0);
    CHECK(middle == 0);  // 63% are
    CHECK(high > 1);
  }
}

TEST_CASE("a forecast keeps the digits that matter, and needs no --head") {
  Daily work(1000, [](int day) { return 5e9 + noise_at(day); });
  const auto [low, middle, high] = work.forecast("climatology").at(0);
  CHECK(high - low == Approx(3.3).margin(1));
  work.write("a.csv", counting_csv(60));
  expect(
      work.headbench("forecast --dataset csv:path=a.csv --horizon 1 --quantiles 0.5 --out out.csv"),
      0);
  CHECK_THAT(work.read("out.csv"), CONTAINS("61,60") || CONTAINS("61,59.9"));
}

TEST_CASE("holidays, closed days and scattered gaps cost no windows, and keep the week in place") {
  const int kind = GENERATE(0, 1, 2);
  const Daily work(1500, [&](int day) {
    const bool is_absent = kind == 0   ? day % 7 >= 5 || day % 37 == 0
                           : kind == 1 ? day % 7 == 1
                                       : headbench::Key(day).uniform() < 0.06;
    return is_absent ? NAN : (day % 7 == 3 ? 10 : 0) + noise_at(day);
  });
  const Outcome outcome = work.run(GENERATE(as<std::string>{}, quick_whole, quick_gaussian, "ets"));
  CHECK_THAT(outcome.out, CONTAINS("150 contexts") && CONTAINS("horizons lack values"));
  CHECK_THAT(outcome.err, !CONTAINS("left out"));
  CHECK(work.score("h", "crps") < 0.564 + allowed_errors * 0.03);
}

TEST_CASE("a head that takes no missing values gets finite contexts, and the report says so") {
  const Daily work(600, [](int day) { return day % 11 == 0 ? NAN : noise_at(day); });
  work.write("head.py", R"(import numpy as np
class Head:
    def fit(self, train, validation, rng):
        assert np.isfinite(train.context).all() and np.isfinite(train.future).all()
    def sample(self, windows, draws, rng):
        return windows.context.mean(1)[:, None, None] + rng.normal(size=(len(windows), draws, windows.horizon)))");
  CHECK_THAT(work.run("python:file=head.py,python=" HEADBENCH_TEST_PYTHON).out,
             CONTAINS("filled in from earlier ones"));
}

TEST_CASE("a recent gap, a new series and one that starts selling late all get a forecast") {
  Daily work;
  work.write(
      "a.csv",
      "id,date,y\n" +
          daily_rows(
              600, [](int day) { return day == 595 ? NAN : 50 + noise_at(day); }, "gap,") +
          daily_rows(
              600, [](int day) { return day < 590 ? NAN : 50 + noise_at(1000 + day); }, "new,") +
          daily_rows(
              600, [](int day) { return day < 540 ? 0 : 50 + noise_at(2000 + day); }, "late,"));
  const auto rows =
      work.forecast(GENERATE(as<std::string>{}, quick_whole, quick_gaussian), ",id=id");
  CHECK(rows.size() == 48);
  for (const auto& [low, middle, high] : rows) CHECK(middle == Approx(50).margin(3));
  CHECK_THAT(work.log, CONTAINS("missing from the last") && CONTAINS("of 2 series"));
}

TEST_CASE("a head is told when a covariate's last values are missing, and so is the user") {
  Daily work;
  std::string text = "y,lead\n";
  const auto lead = [](int row) { return 50 + 30 * std::sin(row / 40.0) + noise_at(row); };
  for (int row = 0; row < 1325; ++row)
    text += fmt::format("{:.4f},{}\n", lead(row - 1),
                        row < 1320 ? fmt::format("{:.4f}", lead(row)) : "");
  work.write("a.csv", text);
  CHECK(work.forecast(quick_whole, ",value=y,past=lead --horizon 2").at(0)[1] ==
        Approx(80).margin(3));
  CHECK_THAT(work.log, CONTAINS("5 value(s) of 'lead' missing") && CONTAINS("is told which"));
}

TEST_CASE("a daily pattern keeps to local time across a clock change") {
  const Workspace work;
  work.write("a.csv", hourly_file("y", 33 * 24 - 1, [](int row, int hour) {
               return fmt::format("{:.4f}", (hour == 18 ? 30 : 0) + noise_at(row));
             }));
  const std::string head = GENERATE(as<std::string>{}, quick_whole, quick_gaussian,
                                    "ets:covariates=all", "seasonal-naive:covariates=all");
  expect(work.headbench("run --dataset csv:path=a.csv,windows=5 --horizon 24 --samples 40 --head " +
                        head + ",name=h"),
         0);
  // A peak that slipped by an hour would add 2.5 on each day that it did.
  CHECK(work.score("h", "crps") < 1);
}

TEST_CASE("whole quantiles draw paths with the data's dependence, and mass on both its bounds") {
  const Workspace work;
  std::string text = "y\n";
  double state = 0;
  for (int row = 0; row < 3000; ++row)
    text += fmt::format(
        "{:.4f}\n",
        std::clamp(50 + 20 * (state = 0.95 * state + 0.6 * noise_at(row)), 20.0, 100.0));
  work.write("a.csv", text);
  expect(work.headbench("run --dataset csv:path=a.csv --contexts 100 --save-draws . --head " +
                        std::string(quick_whole) + ",name=h"),
         0);
  work.write("script.py", R"(import numpy as np
draws = np.load("a__h__0.npy")
assert abs(draws.min() - 20) < 1e-4 and abs(draws.max() - 100) < 1e-4
assert (draws == draws.min()).mean() > 0.1 and (draws == draws.max()).mean() > 0.03
errors = draws - draws.mean(1, keepdims=True)
assert np.corrcoef(errors[..., 14].ravel(), errors[..., 15].ravel())[0, 1] > 0.85)");
  expect(work.shell(HEADBENCH_TEST_PYTHON " script.py"), 0);
}

TEST_CASE("a long record of a double well keeps its absolute levels") {
  const Workspace work;
  std::string text = "y\n";
  double x = 1;
  for (int row = 0; row < 12'000; ++row) {
    for (int part = 0; part < 5; ++part)
      x += (x - x * x * x) * 0.1 + 0.6 * std::sqrt(0.1) * noise_at(5 * row + part);
    text += fmt::format("{:.4f}\n", x);
  }
  work.write("a.csv", text);
  expect(work.headbench("run --dataset csv:path=a.csv --contexts 20 --head gaussian:steps=10"), 0);
  CHECK(work.query("SELECT facts ->> 'frames' FROM cells") == Rows{{"shared"}});
}

TEST_CASE("a small drift calls for local frames beside little noise, and not beside much") {
  const auto [deviation, frames] = GENERATE(std::pair(0.3, "local"), std::pair(5.0, "shared"));
  const Daily work(4000, [deviation = deviation](int day) {
    return 20 * (day % 7) + std::sin(day / 400.0) + deviation * noise_at(day);
  });
  work.run("gaussian:steps=10");
  CHECK(work.query("SELECT facts ->> 'frames' FROM cells") == Rows{{frames}});
}

TEST_CASE("a density carries the Jacobian of its frame, in an ensemble too") {
  const Daily work(2000, [](int day) { return 100 + day / 2.0 + 3 * noise_at(day); });
  work.run(std::string(quick_gaussian) + GENERATE("", ",members=2"), " --horizon 1");
  const double best = std::log(3 * std::sqrt(2 * M_PI * M_E));
  CHECK(work.score("h", "nll") ==
        Approx(best + 0.05).margin(allowed_errors * std::sqrt(0.5 / 150)));
}

TEST_CASE("gaussian and mdn roll out soundly on arch") {
  const Workspace work;
  expect(
      work.headbench("run --dataset arch --contexts 300 --truth-samples 300 --context 4 --head " +
                     std::string(GENERATE("gaussian", "mdn")) + ":steps=1000,width=16,name=h"),
      0);
  CHECK(work.score("h", "excess_crps") < 0.001);
  CHECK(work.score("h", "spread_ratio") == Approx(1).margin(0.15));
}
