#include <chrono>

#include "datasets/csv_file.hpp"
#include "support/workspace.hpp"

using namespace headbench::testing;

namespace {

// The values count the rows from 1.
std::string file_of(const std::vector<std::string>& times) {
  std::string text = "time;y\n";
  for (size_t row = 0; row < times.size(); ++row) {
    text += fmt::format("{};{}\n", times[row], row + 1);
  }
  return text;
}

}  // namespace

TEST_CASE("each spelling of time gives the spacing and the gaps") {
  const auto [times, spacing] = GENERATE(table<std::vector<std::string>, std::string>({
      {{"2024-02-28", "2024-02-29", "2024-03-02"}, "1 day"},
      {{"20240228", "20240229", "20240302"}, "1 day"},
      {{"28/02/24", "29/02/24", "02/03/24"}, "1 day"},
      {{"28-Feb-2024", "February 29, 2024", "Sat, 2 Mar 2024"}, "1 day"},
      {{"01.02.2024", "02.02.2024", "04.02.2024"}, "1 day"},
      {{"1/31/2024 11:00 PM", "2/1/2024 12:00 AM", "2/1/2024 2:00:00 am"}, "1 hour"},
      {{"2024-01-31 23:00", "2024-01-31 24:00", "2024-02-01 02:00"}, "1 hour"},
      {{"2024013123", "2024020100", "2024020102"}, "1 hour"},
      {{"20240131T2300Z", "2024-02-01 05:30+05:30", "2024-02-01 02:00 UTC"}, "1 hour"},
      {{"2024-01-01 0:00:00.25", "2024-01-01 0:00:00.5", "2024-01-01 0:00:01"}, "0.25 seconds"},
      {{"1700000000", "1700000900", "1700002700"}, "15 minutes"},
      {{"1700000000000", "1700000900000", "1700002700000"}, "15 minutes"},
      {{"45292", "45292.041667", "45292.125"}, "1 hour"},
      {{"2024-01-04", "2024-01-05", "2024-01-07"}, "1 day"},
      {{"2024-01-01", "2024-01-29", "2024-03-25"}, "28 days"},
      {{"2024-01-31", "2024-02-29", "2024-04-30"}, "1 month"},
      {{"2023-12", "2024-01", "2024-03"}, "1 month"},
      {{"Dec 2023", "Jan-24", "03/2024"}, "1 month"},
      {{"2023Q4", "2024-Q1", "2024 Q3"}, "3 months"},
      {{"2019", "2020", "2022"}, "1 year"},
      {{"8", "9", "11"}, "1 step"},
      {{"2024-03-30T00:00+01:00", "2024-03-31T00:00+01:00", "2024-04-02T00:00+02:00"}, "1 day"},
      {{"2023-11-05 01:00-04:00", "2023-11-05 01:00-05:00", "2023-11-05 03:00-05:00"}, "1 hour"},
  }));
  CAPTURE(times);
  CHECK(values_of(file_of(times)) == "1 2 nan 3");
  CHECK_THAT(load_text(file_of(times)).log, CONTAINS(spacing + " apart"));
}

TEST_CASE("business days have gaps at holidays and none at weekends") {
  CHECK(values_of(file_of({"2024-01-04", "2024-01-05", "2024-01-08", "2024-01-10"})) ==
        "1 2 3 nan 4");
}

TEST_CASE("a time may be spread over columns") {
  CHECK(values_of("day,at,y\n2024-01-01,23:00 - 00:00,1\n2024-01-02,00:00 - 01:00,2\n"
                  "2024-01-02,02:00 - 03:00,3\n") == "1 2 nan 3");
  const std::string months = "2023,12,1\n2024,1,2\n2024,3,3\n";
  CHECK(values_of("Year,Month,y\n" + months) == "1 2 nan 3");
  CHECK(values_of("a,m,y\n" + months, {{"time", "a+m"}}) == "1 2 nan 3");
}

TEST_CASE("day or month first is settled by another row or by an option") {
  const std::string text = file_of({"01/01/2024", "01/02/2024", "01/03/2024"});
  CHECK_THROWS_WITH(load_text(text), CONTAINS("line 3") && CONTAINS("dates=day-first"));
  CHECK_THAT(load_text(text, {{"dates", "day-first"}}).log, CONTAINS("1 month apart"));
  CHECK_THAT(load_text(text, {{"dates", "month-first"}}).log, CONTAINS("1 day apart"));
  CHECK_THAT(load_text(text + "01/13/2024;4\n").log, CONTAINS("1 day apart"));
}

TEST_CASE("local time runs evenly through clock changes") {
  CHECK(values_of(file_of({"2024-03-31 00:00", "2024-03-31 01:00", "2024-03-31 03:00"})) ==
        "1 2 3");
  std::vector<std::string> autumn;
  for (const char* time : {"0:30", "1:00", "1:30", "1:00", "1:30", "2:00"}) {
    autumn.push_back(fmt::format("2023-11-05 {}", time));
  }
  CHECK(values_of(file_of(autumn)) == "1 2 3 4 5 6");
  CHECK(values_of(file_of({autumn.rbegin(), autumn.rend()})) == "6 5 4 3 2 1");
}

TEST_CASE("timezone overrides what the file suggests") {
  const std::string spring = file_of({"2024-03-31 00:00", "2024-03-31 01:00", "2024-03-31 03:00"});
  CHECK(values_of(spring, {{"timezone", "UTC"}}) == "1 2 nan 3");
  CHECK_THROWS_WITH(values_of(spring, {{"timezone", "Europe/London"}}),
                    CONTAINS("line 3: the clocks in Europe/London skip"));
  CHECK_THROWS_WITH(values_of(spring, {{"timezone", "Brussels"}}), CONTAINS("timezone=Brussels"));
  const std::string days = file_of({"2024-03-29 23:00Z", "2024-03-30 23:00Z", "2024-03-31 22:00Z"});
  CHECK(values_of(days, {{"timezone", "Europe/Brussels"}}) == "1 2 3");
}

TEST_CASE("times that make no even series are refused, unless time=none") {
  const auto [last, message] = GENERATE(table<std::string, std::string>({
      {"2024-01-01 00:01", "is also on line 3"},
      {"2024-01-01 00:03:30", "90 seconds after line 4, but most rows are 1 minute apart"},
      {"2204-01-01 00:03", "passes the limit of 20000000 rows"},
      {"2024-02-30 00:00", "is not a date"},
      {"2024-01-01 25:00", "is not a date"},
      {"later", "is not a date"},
      {"2024-01-01 00:03Z", "has a UTC offset"},
  }));
  const auto text = file_of({"2024-01-01 00:00", "2024-01-01 00:01", "2024-01-01 00:02", last});
  CHECK_THROWS_WITH(values_of(text), CONTAINS("line 5: ") && CONTAINS(message));
  CHECK(values_of(text, {{"time", "none"}}) == "1 2 3 4");
}

TEST_CASE("clocks go on changing after the last change that a zone file lists") {
  const auto [zone, day, skipped] = GENERATE(table<std::string, std::string, int>({
      {"Europe/Brussels", "2040-03-25", 2},
      {"Europe/Dublin", "2040-03-25", 1},
      {"America/New_York", "2100-03-14", 2},
      {"America/St_Johns", "2040-03-11", 2},
      {"Asia/Jerusalem", "2040-03-23", 2},
      {"Australia/Sydney", "2400-10-01", 2},
      {"Pacific/Chatham", "2040-09-30", 3},
  }));
  CAPTURE(zone);
  std::vector<std::string> times;
  for (const int hour : {skipped - 1, skipped + 1, skipped + 2})
    times.push_back(fmt::format("{} {}:00", day, hour));
  CHECK(values_of(file_of(times), {{"timezone", zone}}) == "1 2 3");
}

TEST_CASE("a late clock change is guessed, repeats its hour, and keeps days whole") {
  const auto autumn =
      file_of({"2040-10-28 01:00", "2040-10-28 02:00", "2040-10-28 02:00", "2040-10-28 03:00"});
  CHECK(values_of(autumn, {{"timezone", "Europe/Brussels"}}) == "1 2 3 4");
  CHECK_THAT(load_text(autumn).log, CONTAINS("clock changes as in Europe/Brussels"));
  const std::string days = file_of({"2040-03-23 23:00Z", "2040-03-24 23:00Z", "2040-03-25 22:00Z"});
  CHECK(values_of(days, {{"timezone", "Europe/Brussels"}}) == "1 2 3");
}

TEST_CASE("a forecast's times follow a late clock change") {
  const Workspace work;
  std::vector<std::string> hours;
  for (int i = 0; i <= 96; ++i)
    hours.push_back(fmt::format("2040-03-{} {}:00", 21 + i / 24, i % 24));
  work.write("a.csv", file_of(hours));
  REQUIRE(work.headbench(
                  "forecast --dataset csv:path=a.csv,timezone=Europe/Brussels --head climatology "
                  "--context 1 --horizon 2 --quantiles 0.5 --out out.csv")
              .status == 0);
  CHECK_THAT(work.read("out.csv"),
             CONTAINS("\n2040-03-25T01:00:00+01:00,") && CONTAINS("\n2040-03-25T03:00:00+02:00,"));
}

TEST_CASE(
    "a market's export may lack its last column, and have an empty row for the skipped hour") {
  std::string text = "Period,Price,Currency,Zone\n";
  using namespace std::chrono;
  for (sys_days day = 2022y / March / 26; day <= 2022y / October / 31; day += days(1)) {
    const year_month_day date(day);
    for (int hour = 0; hour < 24; ++hour) {
      const std::string time = fmt::format("{:02}.{:02}.2022 {:02}:00", unsigned{date.day()},
                                           unsigned{date.month()}, hour);
      text += time + (date == 2022y / March / 27 && hour == 2 ? ",,\n" : ",90.5,EUR\n");
      if (date == 2022y / October / 30 && hour == 2) text += time + ",91.5,EUR\n";
    }
  }
  CHECK_THAT(load_text(text).log, CONTAINS("5280 values, 0 missing"));
}

TEST_CASE("a week may have any days closed") {
  CHECK(
      values_of("date,y\n2024-01-01,1\n2024-01-03,2\n2024-01-05,3\n2024-01-08,4\n2024-01-10,5\n") ==
      "1 nan 2 nan 3 nan nan 4 nan 5");
}
