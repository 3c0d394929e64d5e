// What differs on a shared machine: cores, permissions, temporary space and Slurm.
#include "support/outcomes.hpp"

using namespace headbench::testing;

TEST_CASE("a run keeps to the cores that Slurm has given it, without affinity") {
  const Workspace work;
  if (std::stoi(work.shell("nproc").out) < 2) SKIP_TEST("there is only one core");
  // This head's draws move by one deviation if it is lent a second thread.
  const auto bias_with = [&](const std::string& variables, const std::string& flags) {
    std::filesystem::remove(work.path("results.db"));
    expect(work.shell(fmt::format("{} headbench run --dataset csv:path=y.csv --context 2 --horizon "
                                  "2 --head $PLUGINS/faulty/counts_threads.so:name=h {}",
                                  variables, flags)),
           0);
    return work.score("h", "bias");
  };
  work.write("y.csv", counting_csv(200));
  const double on_one_thread = bias_with("", "--threads 1");
  CHECK(bias_with("SLURM_CPUS_PER_TASK=1", "") == on_one_thread);
  CHECK(bias_with("SLURM_CPUS_ON_NODE=1", "") == on_one_thread);
  CHECK(bias_with("SLURM_CPUS_PER_TASK=1", "--threads 2") > on_one_thread);
}

TEST_CASE("an array among sbatch's options is for the shards, and not for their merge") {
  const Workspace work;
  const std::string array = GENERATE("--array=1-8%2", "--array 1-8%2", "-a 1-8%2", "-a1-8%2");
  const Outcome dry = work.headbench("submit nightly --dry-run -- --time=5 " + array);
  expect(dry, 0, "--time=5 --array=1-8%2 ");
  CHECK_THAT(dry.out, CONTAINS("/8 --db"));
  CHECK_THAT(dry.out.substr(dry.out.find("headbench-merge")),
             CONTAINS("--time=5") && !CONTAINS("1-8"));
  expect(work.headbench("submit nightly --dry-run --shards 3 -- " + array), 2, "--array=1-3%K");
}

TEST_CASE("a read-only folder and a missing TMPDIR are named as the cause") {
  const Workspace work;
  if (work.shell("mkdir -m 555 kept && " + as_a_user + "test ! -w kept").status != 0)
    SKIP_TEST("root cannot give up its rights here");
  const std::string quick = " --head climatology" + small_well;
  expect(work.headbench("run" + quick), 0);
  for (const std::string& command :
       {"run --db kept/results.db" + quick, "run --save-draws kept" + quick,
        std::string("report --out kept/table"), std::string("merge kept/all.db results.db")}) {
    expect(work.shell(fmt::format("{}headbench {}", as_a_user, command)), 2, "/kept' is read-only");
  }
  expect(work.shell("TMPDIR=absent headbench run" + quick), 2,
         "/absent', does not exist; set TMPDIR");

  expect(work.shell("chmod 755 kept && cp results.db kept && chmod -R a-w kept"), 0);
  expect(work.shell(as_a_user + "headbench report --db kept/results.db"), 0, "climatology");
  expect(work.shell(as_a_user + "headbench merge copy.db kept/results.db"), 0);
  expect(work.shell(as_a_user + "headbench accept --db kept/results.db"), 2, "is read-only");
  work.shell("chmod -R u+w kept");
}

TEST_CASE("a truth past the limit is refused before any data is made") {
  const Workspace work;
  // The first dataset would say what it has read.
  work.write("y.csv", counting_csv(200));
  const Outcome outcome =
      work.headbench("run --dataset csv:path=y.csv --dataset double-well --contexts 1000000");
  expect(outcome, 2, "over the limit of 32 GB");
  CHECK(outcome.err.starts_with("headbench: "));
}

TEST_CASE("a suite may write yes as true") {
  const Workspace work;
  work.write("suite.toml", "[[head]]\nplugin = 'gaussian'\nsteps = 1\ncheck_gradient = true");
  expect(work.headbench("run suite.toml" + small_well), 0);
  CHECK(work.number("SELECT count(*) FROM cells WHERE recipe LIKE '%check_gradient\":\"yes%'") ==
        1);
}
