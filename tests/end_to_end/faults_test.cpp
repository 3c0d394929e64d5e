// The worst plugin in the folder costs nobody else a result.
#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/workspace.hpp"

using namespace headbench::testing;

namespace {
const std::string sound_head = " --head gaussian:steps=20,name=sound ";
}

TEST_CASE("every fault at once costs only its own cell") {
  struct Fault {
    std::string head, status, message;
  };
  const std::vector<Fault> faults{
      {"segfaults", "crashed", "SIGSEGV"},
      {"aborts", "crashed", "SIGABRT"},
      {"throws", "error", "thrown on purpose"},
      {"exits", "exited", "exit(0)"},
      {"hangs", "timeout", "did not finish in 2 s"},
      {"exhausts_memory", "out_of_memory", "out of memory"},
      {"writes_contexts", "wrote_input", "wrote into the windows"},
      {"leaves_unwritten", "bad_output", "left unwritten at context 100, step 4"},
      {"draws_nan", "bad_output", "nan at context 7, step 3"},
      {"nan_density", "bad_output", "the log density is nan at context 0"},
      {"zero_density", "ok", "has no nll: its density is zero"},
      {"crashes_loading", "crashed", "while loading"},
      {"prints", "ok", "printed 1 line"},
      {"changes_rounding", "ok", "changed the floating-point mode"},
  };
  const Workspace work;
  work.write("stray/notes.so", "not a library");
  std::string command =
      "run --timeout 2 --plugin-dir stray --plugin-dir $PLUGINS/faulty" + small_well;
  for (const Fault& fault : faults) command += " --head " + fault.head;
  const Outcome run = work.headbench(command + sound_head);
  CHECK(run.status == 1);
  for (const Fault& fault : faults) {
    CAPTURE(fault.head);
    const auto cell =
        work.query(fmt::format("SELECT status, message FROM cells WHERE head = '{}'", fault.head))
            .at(0);
    CHECK(cell[0] == fault.status);
    CHECK_THAT(cell[1], CONTAINS(fault.message));
    const double scores =
        work.number(fmt::format("SELECT count(*) FROM results WHERE head = '{}'", fault.head));
    CHECK((scores > 0) == (fault.status == "ok"));
  }
  CHECK_THAT(run.err, CONTAINS("notes.so: cannot be loaded") && CONTAINS("ABI version 999") &&
                          CONTAINS("from_a_missing_library") && CONTAINS("prints: chatter"));
  CHECK_THAT(run.out, CONTAINS("segfaults failed") && !CONTAINS("chatter"));
  CHECK_THAT(work.headbench("report --format csv").out, CONTAINS(",segfaults,crashed,"));

  REQUIRE(work.headbench("run --db alone.db" + small_well + sound_head).status == 0);
  const std::string scores =
      "SELECT head, metric, slice, step, value, std_error FROM results "
      "WHERE head IN ('sound', 'truth') ORDER BY 1, 2, 3, 4";
  CHECK(work.query(scores) == work.query(scores, "alone.db"));
}

TEST_CASE("an interrupted or killed run keeps its finished cells and leaves no process") {
  const std::string signal = GENERATE("INT", "KILL");
  const Workspace work;
  // A shell's background jobs ignore SIGINT unless told otherwise.
  const Outcome outcome = work.shell(fmt::format(R"sh(
    env --default-signal=INT headbench run --threads 1 {} {} --head $PLUGINS/faulty/hangs.so 2>log &
    for i in $(seq 600); do grep -q hanging log && break; sleep 0.05; done
    group=$(sed -n 's/.*hanging in group //p' log)
    alive() {{ cat /proc/[0-9]*/stat 2>/dev/null | grep -c "(.*) [^Z] [0-9]* $group "; }}
    alive
    kill -{} $!
    wait
    for i in $(seq 600); do [ "$(alive)" = 0 ] && break; sleep 0.05; done
    alive)sh",
                                                 small_well, sound_head, signal));
  CHECK(outcome.out == "2\n0\n");
  CHECK(work.query("SELECT head, status FROM cells ORDER BY 1") ==
        Rows{{"sound", "ok"}, {"truth", "ok"}});
}

TEST_CASE("a name that two files claim is an error that names both") {
  const Workspace work;
  std::filesystem::copy(HEADBENCH_PLUGIN_DIR "/mse.so", work.path("copy.so"));
  CHECK(work.headbench("list mse").status == 0);  // the current folder is not searched unasked
  const Outcome outcome = work.shell("HEADBENCH_PLUGIN_PATH=. headbench run --head mse");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, CONTAINS("copy.so") && CONTAINS("/mse.so"));
}

TEST_CASE("a slice that throws fails its dataset's cells, and no others") {
  const Workspace work;
  CHECK(work.headbench("run --dataset $PLUGINS/wrong-truth.so:fault=slice,series=100,name=bad "
                       "--head climatology" +
                       small_well)
            .status == 1);
  CHECK(work.query(
            "SELECT dataset, status, message FROM cells WHERE head = 'climatology' ORDER BY 1") ==
        Rows{{"bad", "error", "the dataset failed: in the slice 'high', thrown on purpose"},
             {"well", "ok", ""}});
}
