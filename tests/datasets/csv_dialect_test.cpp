#include <algorithm>
#include <chrono>
#include <cmath>
#include <random>

#include "datasets/csv_file.hpp"

using namespace headbench::testing;

TEST_CASE("a file as people save it reads like a clean one") {
  const std::string text = GENERATE(
      "t,y\n2024-01-01,1.5\n2024-01-02,-2000\n",
      "\xEF\xBB\xBFy;t\r\n1,5;2024-01-01\r\n-2.000;2024-01-02",
      "t\ty\r2024-01-01\t+1.5\r2024-01-02\t\u22122\u202F000\r",
      "\"t\",\"y\"\n\"2024-01-01\",\"1.5\"\n\"2024-01-02\",\"-2,000\"\n",
      "Load, by day,\nExported,2024-05-05\nSource,Elia\n\nt,y\n2024-01-01,1.5\n2024-01-02,-2e3\n",
      "sep=;\n T ; Y \n;\n2024-01-01; 1.5 \n  \n# a note\n2024-01-02; -2'000\n\n",
      "# t,y\n2024-01-01,1.5,\n2024-01-02,-2000,\n",
      "t,y\nUTC,MW\n2024-01-02,-2000\n2024-01-01,1.5\n",
      ",t,y,note\n0,2024-01-01,1.5,\"two\nlines\"\n1,2024-01-02,-2000,5\" pipe\n",
      "y\n1,5\n-2000\n");
  CAPTURE(text);
  CHECK(values_of(text, {{"value", "y"}}) == "1.5 -2000");
  CHECK(values_of(text) == "1.5 -2000");
}

TEST_CASE("a quoted cell may hold separators, quotes and line ends") {
  const auto [written, name] = GENERATE(table<std::string, std::string>({
      {R"("a,b")", R"("a,b")"},
      {R"( "a ""b""" )", R"("a \"b\"")"},
      {R"("a "b" c")", R"("a \"b\" c")"},
      {"\"a\r\n\n\"\"\nb\"", R"("a\n\n\"\nb")"},
  }));
  CHECK_THAT(load_text("x," + written + "\nx,1\nx,2\n").log, CONTAINS(name + ": 2 values"));
}

TEST_CASE("the usual spellings of a missing value are NaN") {
  const std::string cell = GENERATE("\"\"", "NaN", "NA", "n/a", "#N/A", "null", "None", "-", "?");
  CHECK(values_of("y\n" + cell + "\n1\n" + cell + "\n2\n") == "nan 1 nan 2");
}

TEST_CASE("without a time column, units are told from a first row that is missing") {
  CHECK(values_of("y,price\n-,EUR\n1,5\n2,6\n", {{"value", "y"}}) == "1 2");
  CHECK(values_of("a,y\nx,-\nx,1\nx,2\n") == "nan 1 2");
}

TEST_CASE("a mark that could be either is settled by another cell or by an option") {
  const std::string text = "a;y\nx;1.234\nx;2.345\n";
  CHECK_THROWS_WITH(values_of(text), CONTAINS("line 2") && CONTAINS("decimal=comma"));
  CHECK(values_of(text, {{"decimal", "comma"}}) == "1234 2345");
  CHECK(values_of(text, {{"decimal", "point"}}) == "1.234 2.345");
  CHECK(values_of(text + "x;0,5\n") == "1234 2345 0.5");
  CHECK(values_of(text + "x;0.125\n") == "1.234 2.345 0.125");
  CHECK(values_of("a,y\nx,1.234\n") == "1.234");
}

TEST_CASE("a broken file is refused by line and cause") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"t,y\n2024-01-01,1\n2024-01-02,high\n", "line 3: \"high\" is not a finite number"},
      {"y\nhigh\n1\n2\n", "line 2: \"high\""},
      {"y\n1\ninf\n", "line 3: \"inf\" is not a finite number"},
      {"y\n1\n12.34.5\n", "line 3: \"12.34.5\""},
      {"a;y\nx;1.5\nx;2,5\n", "line 3: \"2,5\" is not a number with a decimal point"},
      {"a,y\nx,1\nx,2,5\nx,3\n", "line 3: 3 cells, but the header on line 1 has 2"},
      {"a,y\n\"x\ny\",1\nx\nx,3\n", "line 4: 1 cell,"},
      {"y,a\n1,x\n2,\"x\n3,x\n", "line 3: a quote is opened and never closed"},
      {"a,y\nx,1\nx,2\nTotal,3\n", "line 4: a total"},
      {"1,2\n3,4\n", "line 1: data with no header"},
      {"y,y\n1,2\n", "fits 2 columns"},
      {"t,y\n2024-01-01,\n", "every value of \"y\" is missing"},
      {"t,y\n", "no rows"},
      {"", "no rows"},
      {std::string("\xFF\xFEy\0\n\0", 6), "UTF-8"},
  }));
  CAPTURE(text);
  CHECK_THROWS_WITH(values_of(text, {{"value", "y"}}), CONTAINS(message));
}

TEST_CASE("a column that is unknown or not named gets a list to choose from") {
  const std::string text = "date,load,price\n2024-01-01,1,2\n";
  CHECK_THROWS_WITH(values_of(text), CONTAINS(R"(value=, one of "load", "price")"));
  CHECK_THROWS_WITH(
      values_of(text, {{"value", "prise"}}),
      CONTAINS(R"(the nearest is "price", and the columns are "date", "load", "price")"));
}

TEST_CASE("a file that is absent or too large is refused unread") {
  const CsvFile file("y\n1\n");
  CHECK_THROWS_WITH(load_path(file.path / "absent"), CONTAINS("absent: not a file"));
  std::filesystem::resize_file(file.path, 3ULL << 30);
  CHECK_THROWS_WITH(load_path(file.path), CONTAINS("limit of 2 GiB"));
}

TEST_CASE("a random series comes back from a random dialect") {
  using namespace std::chrono;
  std::mt19937 random(GENERATE(range(0U, 100U)));
  const auto pick = [&](std::initializer_list<const char*> choices) {
    return std::string(choices.begin()[random() % choices.size()]);
  };
  const std::string separator = pick({",", ";", "\t"}), line_end = pick({"\n", "\r\n"});
  const std::string decimal = pick({".", ","}), absent = pick({"", "NaN", "N/A", "-"});
  const std::string thousands = pick({"", " ", decimal == "." ? "," : "."});
  const std::string quote = separator == "," ? "\"" : pick({"", "\"", " "});
  const std::string spelling =
      pick({"{0}-{1:02}-{2:02}T{3:02}:00:00Z", "{0}/{1}/{2} {3}:00", "{2:02}.{1:02}.{0} {3:02}:00",
            "{1}/{2}/{0} {3}:00:00", "{2}/{1}/{0} {3:02}:00 +0530"});
  const auto row = [&](const std::string& time, const std::string& value) {
    return fmt::format("{0}{1}{0}{2}{0}{3}{0}{4}", quote, time, separator, value, line_end);
  };

  const sys_days start = year(1960 + static_cast<int>(random() % 80)) / February / 28;
  std::vector<double> expected(60, NAN);
  std::vector<std::string> rows;
  for (size_t step = 0; step < expected.size(); ++step) {
    if (step % 59 != 0 && random() % 10 == 0) continue;
    std::string cell = absent;
    if (random() % 10 != 0) {
      const auto high = 1 + random() % 999, low = random() % 1000, quarters = random() % 4;
      const std::string sign = pick({"", "-"});
      cell = fmt::format("{}{}{}{:03}{}{:02}", sign, high, thousands, low, decimal, quarters * 25);
      expected[step] = std::stod(fmt::format("{}{}{:03}.{}", sign, high, low, quarters * 25));
    }
    const year_month_day day(start + days(step / 24));
    rows.push_back(row(fmt::format(fmt::runtime(spelling), int(day.year()), unsigned(day.month()),
                                   unsigned(day.day()), step % 24),
                       cell));
  }
  if (random() % 2 == 0) std::ranges::shuffle(rows, random);
  std::string text = pick({"", "\xEF\xBB\xBF"}) + pick({"", "Load; MW, hourly\n\n", "# a note\n"});
  text += row("When", "Load");
  for (const std::string& line : rows) text += line + (random() % 20 == 0 ? line_end : "");

  CAPTURE(text);
  CHECK(values_of(text) == fmt::format("{}", fmt::join(expected, " ")));
}
