// The real executable, driven as a user would.
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "support/catch.hpp"
#include "support/random_tiles.hpp"
#include "support/workspace.hpp"

using namespace headbench;
using namespace headbench::testing;

namespace {

const std::string quick_heads =
    " --head mse:steps=30 --head gaussian:steps=30 --head mdn:steps=30,batch=300"
    " --head ddpm:steps=30,levels=5 --head climatology";
const std::string scores_query =
    "SELECT head, metric, slice, step, value, std_error FROM results ORDER BY 1, 2, 3, 4";

size_t widest_line(const std::string& text) {
  size_t widest = 0;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    widest = std::max<size_t>(
        widest, std::ranges::count_if(line, [](char c) { return (c & 0xc0) != 0x80; }));
  }
  return widest;
}

}  // namespace

TEST_CASE("the double well shows that the Gaussian head has the wrong shape") {
  const Workspace work;
  const Outcome run = work.headbench(
      "run --contexts 200 --truth-samples 200 --context 2 --head "
      "gaussian:steps=1000,width=16,name=gaussian"
      " --head mdn:steps=2000,width=16,name=mdn");
  REQUIRE(run.status == 0);
  CHECK(work.score("truth", "share_barrier") == Approx(0.066).margin(0.003));
  CHECK(work.score("mdn", "share_barrier") == Approx(0.066).margin(0.01));
  CHECK(work.score("gaussian", "share_barrier") > 0.11);
  CHECK(work.number("SELECT abs(value) / std_error FROM results WHERE head = 'truth' AND "
                    "metric = 'excess_crps' AND slice = 'all' AND step = 0") < 4.5);
  CHECK(run.out.find("truth") < run.out.find(" mdn"));
  CHECK_THAT(run.out, CONTAINS("\n2      gaussian"));
  CHECK(widest_line(run.out) <= 100);
  CHECK(run.err.find('\033') == std::string::npos);
  CHECK(work.headbench("report --shapes").out == run.out);
  CHECK(work.number("SELECT count(*) FROM results WHERE head = 'mdn' AND metric = 'crps'") ==
        2 * 17);
  CHECK(work.number("SELECT min(fit_seconds, sample_seconds) FROM cells WHERE head = 'mdn'") > 0);
}

TEST_CASE("results are the same to the bit on 1, 2 and 5 threads, and in one process") {
  const Workspace work;
  REQUIRE(work.headbench("run --threads 1" + small_well + quick_heads).status == 0);
  const Rows expected = work.query(scores_query);
  CHECK(expected.size() >= 300);
  for (const std::string way : {"--threads 2", "--threads 5", "--in-process"}) {
    std::filesystem::remove(work.path("results.db"));
    REQUIRE(work.headbench(fmt::format("run {}{}{}", way, small_well, quick_heads)).status == 0);
    CHECK(work.query(scores_query) == expected);
  }
}

TEST_CASE("the last partial chunk of contexts is scored") {
  // The forecast is always 0, and only the last test window's future is not.
  const Workspace work;
  const size_t windows = GENERATE(101, 129);
  std::string text = "y\n";
  for (size_t row = 1; row <= 5 * windows; ++row) text += row == 5 * windows ? "1\n" : "0\n";
  work.write("step.csv", text);
  REQUIRE(work.headbench("run --dataset csv:path=step.csv --head climatology --horizon 1").status ==
          0);
  CHECK(work.score("climatology", "crps") == Approx(1.0 / static_cast<double>(windows)));
}

TEST_CASE("missing first and last values leave the scores finite") {
  const Workspace work;
  std::string text = "t,y\n0,NaN\n";
  for (size_t row = 1; const float value : normals(48, Key(1)))
    text += fmt::format("{},{}\n", row++, value);
  work.write("short.csv", text + "49,NaN\n");
  const Outcome run = work.headbench(
      "run --dataset csv:path=short.csv,value=y --context 3 --horizon 2 --head "
      "gaussian:steps=20,name=g");
  REQUIRE(run.status == 0);
  CHECK(work.score("g", "crps") > 0);
  CHECK_THAT(run.out, CONTAINS("ranked by crps"));
}

TEST_CASE("a report ranks only cells of one task, and says what differs") {
  const Workspace work;
  const std::string run = "run --dataset ar:series=100 --contexts 20 --truth-samples 10 ";
  REQUIRE(work.headbench(run + "--head mse:steps=1,name=old --horizon 3").status == 0);
  REQUIRE(work.headbench(run + "--head mse:steps=1,name=yesterday --horizon 2").status == 0);
  REQUIRE(work.headbench(run + "--head climatology --horizon 2").status == 0);
  const std::string csv = work.headbench("report --format csv").out;
  CHECK_THAT(csv, CONTAINS(",yesterday,ok,") && CONTAINS(",climatology,ok,") && !CONTAINS(",old,"));
  CHECK_THAT(csv, CONTAINS(fmt::format(",{},", work.score("climatology", "crps"))));
  CHECK_THAT(work.headbench("report").out, CONTAINS("horizon 3, not 2"));
}

TEST_CASE("a rerun under a label adds what is missing, and refuses changed inputs") {
  const Workspace work;
  const std::string run = "run --label night" + small_well;
  REQUIRE(work.headbench(run + "--head mse:steps=1,name=m").status == 0);
  const Rows first = work.query("SELECT * FROM cells WHERE head = 'm'");
  REQUIRE(work.headbench(run + "--head mse:steps=1,name=m --head climatology").status == 0);
  const Outcome changed = work.headbench(run + "--head mse:steps=2,name=m");
  CHECK(changed.status == 2);
  CHECK_THAT(changed.err, CONTAINS("steps 1, not 2") && CONTAINS("--replace"));
  CHECK(work.headbench(
                "run --label night --head climatology --dataset double-well:series=400,name=well" +
                small_sizes)
            .status == 2);
  CHECK(work.query("SELECT * FROM cells WHERE head = 'm'") == first);
  REQUIRE(work.headbench(run + "--head mse:steps=2,name=m --replace").status == 0);
  CHECK(work.query("SELECT * FROM cells WHERE head = 'm'") != first);
  CHECK(work.number("SELECT count(*) FROM cells") == 3);
}

TEST_CASE("names stay text in SQL, in CSV and on a terminal") {
  const Workspace work;
  work.write("suite.toml", R"(
    [[head]]
    plugin = "climatology"
    name = "=1+1,\"x\"'); DROP TABLE cell; --\u001b[2J and a name that goes on for rather longer than any column should"
  )");
  const Outcome run = work.headbench("run suite.toml" + small_well);
  REQUIRE(run.status == 0);
  CHECK((run.out + run.err).find('\033') == std::string::npos);
  CHECK(widest_line(run.out) <= 100);
  CHECK(widest_line(work.headbench("report --metric all").out) <= 100);
  CHECK_THAT(work.headbench("report --format csv").out, CONTAINS(R"(,"'=1+1,""x""'); DROP TABLE)"));
}

TEST_CASE("list shows plugins, suites and options") {
  const Workspace work;
  CHECK_THAT(work.headbench("list").out,
             CONTAINS("  ddpm ") && CONTAINS("  csv ") && CONTAINS("article"));
  CHECK_THAT(work.headbench("list ddpm").out,
             CONTAINS("steps=20000") && CONTAINS("cosine or linear"));
  CHECK_THAT(work.headbench("run --help").out, CONTAINS("--truth-samples"));
}

TEST_CASE("bad input gets exit 2 and one message, before any training or writing") {
  const auto [arguments, message] = GENERATE(table<std::string, std::string>({
      {"run --head gausian", "did you mean 'gaussian'?"},
      {"run --head csv", "pass it to --dataset"},
      {"run --head mdn:component=3", "did you mean 'components'?"},
      {"run --head mdn:components=0", "an integer from 1 to 256, not '0'"},
      {"run --head mdn:width=2.5", "an integer"},
      {"run --head ddpm:schedule=square", "cosine or linear"},
      {"run --head mse:name=a --head mdn:name=a", "two different heads"},
      {"run --head mse:name=truth", "kept for the simulator"},
      {"run --head ./none.so", "cannot be loaded"},
      {"run --contexts -1", "--contexts must be an integer from 1"},
      {"run --sample 5", "did you mean '--samples'?"},
      {"run --samples 1000000 --horizon 96", "memory limit"},
      {"run --context 10000", "memory limit"},
      {"run --truth-samples 600000 --contexts 2000", "over the limit"},
      {"run --head ddpm:calls=51", "calls"},
      {"run --head gaussian:encoder=gru,depth=0", "depth"},
      {"run --plugin-dir nowhere", "does not exist"},
      {"run artikle", "did you mean 'article'?"},
      {"run tiny.csv", "a suite is a TOML file"},
      {"run --dataset csv", "needs the option path"},
      {"run --dataset csv:path=none.csv", "No such file"},
      {"run --dataset csv:path=tiny.csv,value=lode", "load"},
      {"run --dataset ar --dataset csv:path=tiny.csv,value=load", "too little data"},
      {"report", "cannot open the results file"},
      {"report --format pdf", "no format 'pdf'"},
      {"rnu", "did you mean 'run'?"},
  }));
  const Workspace work;
  work.write("tiny.csv", "load,price\n1,2\n3,4\n5,6\n");
  const Outcome outcome = work.headbench(arguments);
  CAPTURE(arguments, outcome.err);
  CHECK(outcome.status == 2);
  const std::string last_line = outcome.err.substr(outcome.err.find("headbench: "));
  CHECK_THAT(last_line, CONTAINS(message));
  CHECK(std::ranges::count(last_line, '\n') == 1);
  CHECK(outcome.out.empty());
  CHECK_FALSE(std::filesystem::exists(work.path("results.db")));
}

TEST_CASE("a file that is not a results file of this version is refused untouched") {
  const Workspace work;
  work.write("notes.db", "my notes, which are not a database at all");
  work.write("byte.db", "x");
  work.query("CREATE TABLE mine (x)", "other.db");
  REQUIRE(work.headbench("run --db newer.db --head climatology" + small_well).status == 0);
  CHECK(work.headbench("report --db newer.db --out newer.db").status == 2);
  work.query("PRAGMA user_version = 99", "newer.db");
  for (const std::string file : {"notes.db", "byte.db", "other.db", "newer.db"}) {
    const std::string before = work.read(file);
    for (const std::string& command : {"run" + small_well, std::string("report")}) {
      const Outcome outcome = work.headbench(fmt::format("{} --db {}", command, file));
      CHECK(outcome.status == 2);
      CHECK_THAT(outcome.err, CONTAINS(file == "newer.db" ? "upgrade headbench"
                                                          : "not a headbench results file"));
    }
    CHECK(work.read(file) == before);
  }
}
