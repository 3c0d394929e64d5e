// labels, remove, rename and report --exclude.
#include <chrono>
#include <random>

#include "support/outcomes.hpp"

using namespace headbench::testing;

namespace {

struct TwoNights : Workspace {
  TwoNights() {
    for (const char* label : {"mon", "tue"})
      expect(headbench(
                 fmt::format("run --dataset ar:series=100,name=ar --label {}{}", label, two_heads)),
             0);
    expect(headbench("accept --label mon"), 0);
  }

  // Every row of every table.
  Rows contents() const {
    Rows all;
    for (const auto& table :
         query("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY 1"))
      std::ranges::move(query("SELECT * FROM " + table[0]), std::back_inserter(all));
    return all;
  }
  Rows pairs() const {
    return query("SELECT DISTINCT label, dataset, head FROM cells ORDER BY 1, 2, 3");
  }
};

}  // namespace

TEST_CASE("labels lists nights and trials, with what failed") {
  const TwoNights work;
  expect(work.headbench("run --head $PLUGINS/faulty/throws.so --head ets" + small_well), 1);
  const std::string csv = work.shell("headbench labels --format csv | cut -d, -f2,4-").out;
  CHECK(csv ==
        "kind,datasets,heads,cells,failed,missing\nnight,2,2,18,0,0\nnight,2,2,18,0,0\ntrial,1,2,3,"
        "1,0\n");
}

TEST_CASE("remove lists what would go, and changes nothing without --yes or with a wrong name") {
  const TwoNights work;
  const std::string before = work.read("results.db");
  expect(work.headbench("remove --head g --label tue"), 0, "Add --yes to remove these 6 cell(s)");
  expect(work.headbench("remove --yes"), 2, "name what to remove");
  expect(work.headbench("remove --label tue --head gg --yes"), 2, "no head 'gg'");
  expect(work.headbench("remove --label tue --label wed --yes"), 2, "no label 'wed'");
  expect(work.headbench("remove --head truth --yes"), 2, "the truth is no head");
  expect(work.headbench("remove --head gaussian --yes"), 2, "no head 'gaussian'");
  CHECK(work.read("results.db") == before);
}

TEST_CASE("remove takes what is named, with its plans and pins, and nothing else") {
  const TwoNights work;
  const std::string scores_of_mon =
      "SELECT * FROM results WHERE label = 'mon' AND head != 'g' AND dataset = 'well'";
  const Rows kept = work.query(scores_of_mon);
  expect(work.headbench("remove --head g --yes"), 0, "Removed 12 cell(s)");
  expect(work.headbench("check"), 0);
  expect(work.headbench("remove --head climatology --dataset ar --yes"), 0, "truth");
  expect(work.headbench("remove --label tue --yes"), 0);
  CHECK(work.pairs() == Rows{{"mon", "well", "climatology"}, {"mon", "well", "truth"}});
  CHECK(work.query(scores_of_mon) == kept);
  CHECK(work.query("SELECT * FROM accepted") == Rows{{"mon", "climatology"}});
  expect(work.headbench("remove --label mon --yes"), 0);
  CHECK(work.contents().empty());
}

TEST_CASE("a head that is removed from the last night alone is missing to the gate") {
  const TwoNights work;
  expect(work.headbench("remove --head g --label tue --yes"), 0);
  expect(work.headbench("check"), 1, "missing");
}

TEST_CASE("a debugging run at other sizes can be excluded or removed, and the others return") {
  const TwoNights work;
  const std::string before = work.headbench("report").out;
  expect(work.headbench("run --head mse:steps=5,name=debug --dataset "
                        "double-well:series=50,name=well --contexts 9"),
         0);
  CHECK(work.headbench("report").out != before);
  CHECK(work.headbench("report --exclude debug").out == before);
  expect(work.headbench("report --exclude debg"), 2, "did you mean 'debug'");
  expect(work.headbench("report --exclude mse --exclude g --exclude climatology"), 3,
         "leaves no head");
  expect(work.headbench("remove --head debug --yes"), 0);
  CHECK(work.headbench("report").out == before);
  CHECK(work.query("SELECT label FROM night ORDER BY 1") == Rows{{"mon"}, {"tue"}});
}

TEST_CASE("a renamed sweep's variants are those that a later run gives under that name") {
  const Workspace work;
  const std::string options = GENERATE("", "steps = 5\n", "name = 'old'\n");
  const std::string sweep =
      "[all]\nsteps = 5\n[[head]]\nplugin = 'mdn'\nsweep.components = [1, 2]\nsweep.width = [4]\n";
  work.write("old.toml", sweep + options);
  work.write("new.toml", sweep + "name = 'mix'");
  expect(work.headbench("run old.toml --label n" + small_well), 0);
  const std::string old = options.empty()               ? "mdn"
                          : options.starts_with("name") ? "old"
                                                        : "mdn:steps=5";
  expect(work.headbench("rename --head " + old + " mix"), 0);
  expect(work.headbench("run new.toml --label n" + small_well), 0,
         "every cell under this label is finished");
  CHECK(work.number("SELECT count(*) FROM cells") == 3);
}

TEST_CASE("rename carries everything along, and refuses a name in use") {
  const TwoNights work;
  const Rows before = work.contents();
  for (const std::string taken :
       {"--head g climatology", "--dataset ar well", "--label mon tue", "--label mon mon"})
    expect(work.headbench("rename " + taken), 2, "is in use");
  expect(work.headbench("rename --head g truth"), 2, "is kept");
  expect(work.headbench("rename --head x y"), 2, "no head 'x'");
  expect(work.headbench("rename --head g ''"), 2, "empty");
  expect(work.headbench("rename --head g --label mon x"), 2, "give one of");
  CHECK((work.contents() == before));

  for (const std::string change : {"--head g \"it's\"", "--dataset ar line", "--label mon monday"})
    expect(work.headbench("rename " + change), 0);
  CHECK(work.pairs().front() == std::vector<std::string>{"monday", "line", "climatology"});
  expect(work.headbench("check"), 0);
  expect(work.headbench("run --label monday --dataset ar:series=100,name=line --seeds 3 --head "
                        "\"gaussian:steps=30,width=8,name=it's\"" +
                        small_sizes),
         0, "every cell under this label is finished");
  for (const std::string back : {"--head \"it's\" g", "--dataset line ar", "--label monday mon"})
    expect(work.headbench("rename " + back), 0);
  CHECK((work.contents() == before));
}

TEST_CASE("a kill leaves a remove or a rename done or undone") {
  const TwoNights work;
  const std::string command = GENERATE("remove --head g --yes", "rename --label mon monday");
  const Rows before = work.contents();
  expect(work.shell("cp results.db before.db"), 0);
  const auto start = std::chrono::steady_clock::now();
  expect(work.headbench(command), 0);
  const std::chrono::duration<double> whole = std::chrono::steady_clock::now() - start;
  const Rows after = work.contents();
  REQUIRE((after != before));
  std::mt19937 random(1);
  std::uniform_real_distribution moment(whole.count() / 4, whole.count());
  for (int kill = 0; kill < 20; ++kill) {
    work.shell("cp before.db results.db");
    work.kill_after(moment(random), command);
    expect(work.headbench("labels"), 0, "tue");
    const Rows now = work.contents();
    CHECK((now == before || now == after));
  }
}
