// A file is written whole or not at all, and never over results or inputs.
#include "support/outcomes.hpp"

using namespace headbench::testing;

namespace {

const std::string on_y =
    " --dataset csv:path=y.csv,name=mine --head climatology --context 2 --horizon 2 ";

struct ScoredFile : Workspace {
  ScoredFile() {
    write("y.csv", counting_csv(200));
    write("suite.toml", "seed = 0");
    expect(headbench("run suite.toml" + on_y), 0);
  }
};

}  // namespace

TEST_CASE("no output lands on a results file or on an input, by any path") {
  const ScoredFile work;
  work.write("z.csv", counting_csv(100));
  expect(work.shell("ln -s y.csv link.csv && ln y.csv twin.csv && cp results.db old.db"), 0);
  const std::string forecast_z =
      "forecast --dataset csv:path=z.csv --head climatology --context 2 --horizon 2";
  for (const std::string file :
       {"results.db", "old.db", "y.csv", "./link.csv", "twin.csv", "suite.toml"}) {
    const std::string before = work.read(file);
    for (const std::string& command : {forecast_z, std::string("report --format csv")}) {
      expect(work.headbench(fmt::format("{} --out {}", command, file)), 2, "would overwrite");
    }
    CHECK((work.read(file) == before));
  }
  expect(work.shell("mkdir draws && ln -s ../y.csv draws/mine__climatology__0.npy"), 0);
  expect(work.headbench("run --save-draws draws" + on_y), 2, "would overwrite");
  CHECK(work.read("y.csv") == counting_csv(200));
}

TEST_CASE("an input is spared where only a name or a command tells of it") {
  const ScoredFile work;
  work.query(GENERATE("UPDATE cell SET environment = '{}', dataset = 'csv:path=y.csv'",
                      "UPDATE cell SET environment = json_remove(environment, '$.files')"));
  expect(work.headbench("report --out y.csv"), 2, "would overwrite");
}

TEST_CASE("an input is spared after its folder has moved, or its link leads elsewhere") {
  const Workspace work;
  work.write("here/january.csv", counting_csv(200));
  work.write("here/suite.toml", "dataset = 'csv:path=y.csv,name=mine'");
  expect(work.shell("cd here && ln -s january.csv y.csv && headbench run suite.toml --head "
                    "climatology --context 2 --horizon 2 && rm y.csv"),
         0);
  expect(
      work.shell("mv here there && headbench report --db there/results.db --out there/january.csv"),
      2, "would overwrite");
}

TEST_CASE("on a full disk, yesterday's file stays and nothing is left half written") {
  const ScoredFile work;
  const std::string command = GENERATE(
      "forecast --samples 1000 --out out/today" + on_y,
      std::string("report --format json --out out/today"),
      std::string("export --dataset csv:path=y.csv --context 1 --horizon 2 --out out/task"));
  work.write("out/today", "yesterday");
  expect(work.shell("trap '' XFSZ; ulimit -f 3; headbench " + command), 2, "File too large");
  CHECK(work.read("out/today") == "yesterday");
  CHECK(work.shell("find out -type f").out == "out/today\n");
  expect(work.headbench(command), 0);
}

TEST_CASE("an output keeps its link and its permissions, and a stream is written as it is") {
  const ScoredFile work;
  const std::string table = work.headbench("report").out;
  expect(
      work.shell(
          "touch table && chmod 600 table && ln -s table latest && headbench report --out latest"),
      0);
  CHECK(work.read("table") == table);
  CHECK(work.shell("stat -c %a table; readlink latest").out == "600\ntable\n");
  expect(work.shell("ln -s absent dangling && headbench report --out dangling"), 0);
  CHECK(work.read("absent") == table);
  expect(work.headbench("report --out " + std::string(250, 'x')), 0);
  CHECK(work.shell("echo above; headbench report --out /dev/stdout").out == "above\n" + table);
  CHECK(work.shell("headbench report --out /dev/stdout | cat").out == table);
}
