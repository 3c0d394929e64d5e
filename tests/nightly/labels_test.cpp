// Under a label, a name is one thing, and what the label holds is not lost.
#include "support/outcomes.hpp"

using namespace headbench::testing;

namespace {

const std::string run_n = "run --label n" + small_sizes;
const std::string on_a = " --dataset ar:series=100,name=a ";
const std::string on_b = " --dataset jumps:series=100,name=b ";
const std::string first_g = " --head gaussian:name=g,steps=1,width=8 ";
const std::string second_g = " --head gaussian:name=g,steps=2,width=8 ";

Rows versions_of_g(const Workspace& work, const std::string& file = "results.db") {
  return work.query(
      "SELECT json_extract(recipe, '$.\"option steps\"'), count(*) FROM cells WHERE head = 'g' "
      "GROUP BY 1",
      file);
}

}  // namespace

TEST_CASE("--replace with another recipe leaves no seed of the old one") {
  const Workspace work;
  expect(work.headbench(run_n + on_a + first_g + "--seeds 3"), 0);
  expect(work.headbench(run_n + on_a + first_g + "--replace"), 0);
  CHECK(versions_of_g(work) == Rows{{"1", "3"}});
  expect(work.headbench(run_n + on_a + second_g + "--replace"), 0, "removes g on a, seed 2");
  CHECK(versions_of_g(work) == Rows{{"2", "1"}});
  CHECK(work.query("SELECT count(*) FROM planned WHERE head = 'g'") == Rows{{"1"}});
}

TEST_CASE("a head is replaced on every dataset of its label, or on none") {
  const Workspace work;
  expect(work.headbench(run_n + on_a + first_g), 0);
  expect(work.headbench(run_n + on_b + second_g), 2, "steps 1, not 2");
  expect(work.headbench(run_n + on_b + first_g), 0);
  expect(work.headbench(run_n + on_a + second_g + "--replace"), 2, "on every dataset");
  CHECK(versions_of_g(work) == Rows{{"1", "2"}});
  // A shard stops after its share, as a killed run might.
  expect(work.headbench(run_n + on_a + on_b + second_g + "--replace --shard 1/2"), 0);
  CHECK(versions_of_g(work) == Rows{{"2", "1"}});
  expect(work.headbench(run_n + on_a + on_b + second_g), 0);
  CHECK(versions_of_g(work) == Rows{{"2", "2"}});
}

TEST_CASE("merge keeps a name to one recipe, across datasets too") {
  const Workspace work;
  expect(work.headbench(run_n + on_a + first_g), 0);
  expect(work.headbench(run_n + on_b + second_g + "--db other.db"), 0);
  expect(work.headbench("merge results.db other.db"), 2, "steps 2, not 1");
  CHECK(versions_of_g(work) == Rows{{"1", "1"}});
}

TEST_CASE("a file that holds two recipes under a name is reported by the newer, and says so") {
  const Workspace work;
  expect(work.headbench(run_n + on_a + first_g + "--seeds 3"), 0);
  work.query(
      "UPDATE cell SET recipe = json_set(recipe, '$.\"option steps\"', '500'), finished = '9999' "
      "WHERE (head, seed) = ('g', 1)");
  expect(work.headbench("report"), 0, "another recipe (option steps 1, not 500): g");
  expect(work.headbench("report --format csv"), 0, ",g,ok,1,");
}

TEST_CASE("a label keeps its pin and its [check] settings through later runs") {
  const Workspace work;
  work.write("suite.toml", "[check]\nmetrics = 'mse'\nmin_effect = 0.5");
  expect(work.headbench(run_n + on_a + first_g + "suite.toml"), 0);
  expect(work.headbench("accept g"), 0);
  expect(work.headbench(run_n + on_a + second_g + "--head climatology --replace"), 0);
  CHECK(work.query("SELECT head FROM accepted") == Rows{{"g"}});
  CHECK(work.query("SELECT metrics, min_effect FROM night") == Rows{{"[\"mse\"]", "0.5"}});

  expect(work.headbench(run_n + on_b + second_g + "--db plain.db"), 0);
  expect(work.headbench("merge plain.db results.db"), 0);
  CHECK(work.query("SELECT metrics FROM night", "plain.db") == Rows{{"[\"mse\"]"}});
}

TEST_CASE("--save-draws on a finished label gives that label's draws") {
  const Workspace work;
  const std::string command = run_n + on_a + first_g;
  expect(work.headbench(command), 0);
  const Rows cells = work.query("SELECT * FROM cells");
  expect(work.headbench(command + "--save-draws draws"), 0, "again, for their draws");
  const std::string draws = work.read("draws/a__g__0.npy");
  CHECK(draws.size() == 128 + 101 * 20 * 4 * 8);
  expect(work.headbench(command + "--save-draws draws"), 0,
         "every cell under this label is finished");

  expect(work.headbench("run --db other.db --save-draws draws" + small_sizes + on_a + second_g), 0);
  CHECK((work.read("draws/a__g__0.npy") != draws));
  expect(work.headbench(command + "--save-draws draws"), 0);
  CHECK((work.read("draws/a__g__0.npy") == draws));
  CHECK(work.query("SELECT * FROM cells") == cells);

  expect(work.headbench("export --out task" + small_sizes + on_a), 0);
  expect(work.headbench("score task draws/a__g__0.npy --name again --label n"), 0);
  expect(work.headbench(command + "--save-draws draws --head climatology"), 0);

  const std::string unrepeatable =
      run_n + on_a + "--head $PLUGINS/faulty/ignores_seed.so:name=wild ";
  expect(work.headbench(unrepeatable), 0);
  expect(work.headbench(unrepeatable + "--save-draws draws"), 2, "did not draw again");
  CHECK(!std::filesystem::exists(work.path("draws/a__wild__0.npy")));
}

TEST_CASE("a file is one dataset however its path is spelt, and a copy is another") {
  const Workspace work;
  work.write("y.csv", counting_csv(200));
  const std::string command =
      "headbench run --head climatology --context 2 --horizon 2 --dataset csv:";
  expect(work.shell(command + "path=y.csv --dataset csv:path=./y.csv"), 0);
  expect(work.shell(command + "Path=$PWD/y.csv"), 0);
  expect(work.shell("mkdir below && cd below && " + command + "path=../y.csv --db ../results.db"),
         0);
  expect(work.shell("ln -s y.csv link.csv && " + command + "path=link.csv"), 0);
  CHECK(work.query("SELECT dataset, count(*) FROM cells GROUP BY 1") == Rows{{"y", "4"}});
  expect(work.shell("cp y.csv below && " + command + "path=below/y.csv"), 0);
  CHECK(work.number("SELECT count(DISTINCT dataset) FROM cells") == 2);
}

TEST_CASE("two files that have been stored under one name are not taken for each other") {
  const Workspace work;
  for (const char* folder : {"one", "two"}) {
    work.write(fmt::format("{}/y.csv", folder), counting_csv(folder[0] == 'o' ? 200 : 300));
    work.write(fmt::format("{}/suite.toml", folder), "dataset = 'csv:path=y.csv'");
  }
  const std::string command = "run --head climatology --context 2 --horizon 2 ";
  expect(work.headbench(command + "one/suite.toml --label a"), 0);
  expect(work.headbench(command + "two/suite.toml --dataset csv:path=one/y.csv --label b"), 0);
  CHECK(work.number("SELECT count(DISTINCT fingerprint) FROM cells WHERE label = 'b'") == 2);
  expect(work.headbench(command + "--dataset csv:path=./one/y.csv --label c"), 0);
  CHECK(work.query("SELECT dataset FROM cells WHERE label = 'c'") == Rows{{"y"}});
}

TEST_CASE("a dataset takes its file's name, with what tells it from its neighbours") {
  const Workspace work;
  std::string text = "a,b\n";
  for (int row = 0; row < 200; ++row) text += fmt::format("{},{}\n", row, row % 7);
  work.write("data/load.csv", text);
  const auto names_after = [&](const std::string& label, const std::string& datasets) {
    expect(work.headbench("run --head climatology --horizon 2 --label " + label + datasets), 0);
    return work.query("SELECT DISTINCT dataset FROM cells WHERE label = '" + label +
                      "' ORDER BY 1");
  };
  const std::string load = " --dataset csv:path=data/load.csv,value=";
  CHECK(names_after("1", load + "a" + load + "b") == Rows{{"load:value=a"}, {"load:value=b"}});
  CHECK(names_after("2", load + "b") == Rows{{"load:value=b"}});
  CHECK(names_after("3", load + "b,season=7") == Rows{{"load:season=7,value=b"}});
}

TEST_CASE(
    "a --replace that fails keeps the scores, and one that fails in part keeps its failures") {
  const Workspace work;
  expect(work.headbench(run_n + on_a + first_g + "--seeds 3"), 0);
  expect(work.headbench(run_n + on_a + "--head $PLUGINS/faulty/throws.so:name=g --replace"), 1,
         "keeps its earlier scores");
  CHECK(versions_of_g(work) == Rows{{"1", "3"}});

  work.write("flaky.py", R"py(import os, numpy
class Head:
    def fit(self, train, validation, rng):
        if not os.path.exists('tried'): raise ValueError(os.mkdir('tried'))
    def sample(self, contexts, draws, rng): return numpy.zeros((len(contexts), draws, contexts.horizon))
)py");
  expect(work.headbench(run_n + on_a +
                        "--replace --seeds 2 --threads 1 --head "
                        "python:name=g,file=flaky.py,python=" HEADBENCH_TEST_PYTHON),
         1);
  CHECK(work.query("SELECT seed, status FROM cells WHERE head = 'g' ORDER BY 1") ==
        Rows{{"0", "error"}, {"1", "ok"}});
}

TEST_CASE(
    "a task that has replaced another goes on without --replace, and a failure on a third is not "
    "merged") {
  const Workspace work;
  expect(work.headbench(run_n + on_a + first_g + "--head climatology"), 0);
  const std::string on_other = " --dataset ar:series=90,name=a ";
  expect(work.headbench(run_n + on_other + first_g + "--replace"), 0);
  expect(work.headbench(run_n + on_other + first_g + "--seeds 2"), 0);
  expect(work.headbench(run_n + on_other + "--head climatology"), 2, "not 90");

  work.write("y.csv", counting_csv(200));
  const std::string on_y = "run --label y --dataset csv:path=y.csv --context 2 ";
  expect(work.headbench(on_y + "--horizon 2 --head climatology"), 0);
  expect(work.headbench(on_y + "--horizon 3 --head $PLUGINS/faulty/throws.so --db failed.db"), 1);
  expect(work.headbench("merge results.db failed.db"), 2, "horizon 3, not 2");
}
