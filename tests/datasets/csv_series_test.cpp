#include <cmath>

#include "datasets/csv_file.hpp"

using namespace headbench::testing;

namespace {

std::string rows_of(const std::string& id, int first, int end) {
  std::string text;
  for (int time = first; time < end; ++time) text += fmt::format("{0},{1},{1}\n", id, time);
  return text;
}

}  // namespace

TEST_CASE("a long file needs id, and gives its series in the order of their ids") {
  const std::string text = "id,ds,y\nb,2024-01-01,3\na,2024-01-02,2\na,2024-01-01,1\n";
  CHECK(values_of(text, {{"id", "id"}}) == "1 2 | 3");
  CHECK_THROWS_WITH(values_of(text), CONTAINS("line 4") && CONTAINS("id="));
  CHECK_THROWS_WITH(values_of(text + ",2024-01-03,4\n", {{"id", "id"}}), CONTAINS("line 5"));
}

TEST_CASE("series that overlap enough are split at the same dates") {
  const auto [series, log] =
      load_text("id,time,y\n" + rows_of("a", 0, 100) + rows_of("b", 20, 100), {{"id", "id"}});
  REQUIRE(series.size() == 2);
  for (const Series& one : series) {
    CHECK(one.values.at(one.validation_start) == 70);
    CHECK(one.values.at(one.test_start) == 80);
  }
  CHECK(log ==
        "\"y\": 180 values, 0 missing, 1 step apart, 0 to 99; 2 series of 80 rows or more, split "
        "at the same dates");
}

TEST_CASE("series of different periods are each split on their own") {
  const auto [series, log] =
      load_text("id,time,y\n" + rows_of("a", 0, 100) + rows_of("b", 200, 300), {{"id", "id"}});
  REQUIRE(series.size() == 2);
  for (const Series& one : series) {
    CHECK(one.validation_start == 70);
    CHECK(one.test_start == 80);
  }
  CHECK_THAT(log, CONTAINS("each split on its own"));
}

TEST_CASE("published files give their known counts and means") {
  const std::filesystem::path folder = HEADBENCH_SOURCE_DIR "/../shared/data";
  if (!std::filesystem::exists(folder)) {
    WARN("skipped: there is no " << folder);
    return;
  }
  struct Known {
    const char *file, *value, *id;
    size_t present, missing;
    double mean;
  };
  for (const Known& known : std::initializer_list<Known>{
           {"nrv_one_year.csv", "NRV", "", 35'040, 0, -45.722897},
           {"elia_nrv_2023_export.csv", "Net regulation volume", "", 13'650, 0, 20.238879},
           {"elia_nrv_2023_covariates.csv", "nrv", "", 13'650, 0, 20.238879},
           {"electricity_long.csv", "y", "unique_id", 6'720, 0, 50.867423},
           {"smard_load_2024.csv", "Netzlast [MWh] Originalauflösungen", "", 35'136, 0,
            13248.545865},
           {"co2_mauna_loa.csv", "average", "", 798, 0, 359.369348},
           {"yosemite_temps.csv", "y", "", 18'709, 12, 18.449409}}) {
    CAPTURE(known.file);
    const auto loaded = load_path(folder / known.file, {{"value", known.value}, {"id", known.id}});
    size_t present = 0, missing = 0;
    double sum = 0;
    for (const Series& series : loaded.series) {
      for (const double value : series.values) {
        ++(std::isnan(value) ? missing : present);
        sum += std::isnan(value) ? 0 : value;
      }
    }
    CHECK(present == known.present);
    CHECK(missing == known.missing);
    CHECK(std::abs(sum / static_cast<double>(present) - known.mean) < 1e-6);
  }
  CHECK_THROWS_WITH(load_path(folder / "mixed_separators.csv", {{"value", "NRV"}}),
                    CONTAINS("line 2: "));
  CHECK_THROWS_WITH(load_path(folder / "mixed_separators.csv"),
                    CONTAINS("line 1: name the column"));
}

TEST_CASE("series in rows or in columns give what the long layout does") {
  const CsvOptions rows{{"layout", "rows"}}, columns{{"layout", "columns"}};
  CHECK(values_of("id,store,d_1,d_2,d_3\nb,7,4,5\na,7,1,,3\n", rows) == "1 nan 3 | 4 5");
  CHECK(values_of("\"V1\",\"V2\",\"V3\",\"V4\"\n\"H1\",1,2,3\n\"H2\",4,5,\n", rows) ==
        "1 2 3 | 4 5");
  CHECK(values_of("Sales\n\nitem;2024-02;2024-01;2024-04\na;2,5;1;4\n", rows) == "1 2.5 nan 4");
  CHECK(values_of("country,2023,2022,2020\na,3,2,1\n", rows) == "1 nan 2 3");
  CHECK(values_of(",id,d_10,d_11,d_9\n,,kg,kg,kg\n,a,2,3,1\n", rows) == "1 2 3");
  CHECK_THROWS_WITH(values_of("id,d_1,d_2\na,1,2\nTotal,1,2\n", rows), CONTAINS("line 3"));
  CHECK_THROWS_WITH(values_of("id,d_1,d_2,Sum\na,1,2,3\n", rows), CONTAINS("\"Sum\""));
  CHECK(values_of("date,b,note,a\n2024-01-01,4,x,\n2024-01-02,5,y,2\n", columns) == "nan 2 | 4 5");
  CHECK_THROWS_WITH(values_of("id,d_1,d_2\na,1,2\na,3,4\n", rows),
                    CONTAINS("line 3") && CONTAINS("id="));
  CHECK_THROWS_WITH(values_of("id,d_1,d_2\na,1,x\n", rows), CONTAINS("line 2"));
  CHECK_THROWS_WITH(values_of("a,b\n1,2\n3,x\n4,5\n", columns), CONTAINS("line 3"));
}

TEST_CASE("a file of many columns is told of the layouts, and not listed whole") {
  std::string header = "id", row = "a";
  for (int day = 0; day < 300; ++day) {
    header += fmt::format(",d_{}", day);
    row += ",1";
  }
  CHECK_THROWS_WITH(values_of(header + '\n' + row + '\n'),
                    CONTAINS("layout=rows") && !CONTAINS("d_299"));
}

TEST_CASE("windows=W cuts each series from its own end") {
  const auto [series, log] = load_text("id,time,y\n" + rows_of("a", 0, 103) + rows_of("b", 0, 3),
                                       {{"id", "id"}, {"windows", "3"}});
  CHECK(series.at(0).validation_start == 90);
  CHECK(series.at(0).test_start == 100);
  CHECK(series.at(1).test_start == 1);
  CHECK_THAT(log, CONTAINS("1 series are too short"));
  CHECK_THROWS_WITH(values_of("y\n1\n", {{"windows", "1"}, {"test", "0.3"}}),
                    CONTAINS("leave out test="));
}
