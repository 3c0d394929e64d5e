// export, score and --save-draws, with NumPy on the other side.
#include <fmt/format.h>

#include "support/outcomes.hpp"

using namespace headbench::testing;

namespace {

void numpy(const Workspace& work, const std::string& code) {
  work.write("script.py", "import numpy as np\n" + code);
  const Outcome outcome = work.shell(HEADBENCH_TEST_PYTHON " script.py");
  CAPTURE(outcome.err);
  REQUIRE(outcome.status == 0);
}

Rows scores_of(const Workspace& work, const std::string& head) {
  return work.query(
      fmt::format("SELECT metric, slice, step, value, std_error FROM results WHERE head = '{}' AND "
                  "metric != 'nll' "
                  "ORDER BY 1, 2, 3",
                  head));
}

}  // namespace

TEST_CASE("scoring a run's saved draws gives that run's numbers, on its leaderboard") {
  const Workspace work;
  REQUIRE(
      work.headbench("run --head mdn:steps=20,name=mdn --save-draws draws" + small_well).status ==
      0);
  REQUIRE(work.headbench("export --out task" + small_well).status == 0);
  CHECK_FALSE(std::filesystem::exists(work.path("task/test_future.npy")));
  numpy(work, R"(
draws = np.load("draws/well__mdn__0.npy")
assert draws.shape == (101, 20, 4)
assert np.load("task/train_context.npy").shape == (500, 8)
np.save("fortran.npy", np.asfortranarray(draws))
np.save("single.npy", draws.astype(np.float32))
)");
  REQUIRE(work.headbench("score task draws/well__mdn__0.npy --name same").status == 0);
  REQUIRE(work.headbench("score task fortran.npy --name fortran").status == 0);
  REQUIRE(work.headbench("score task single.npy --name single --label seeds").status == 0);
  CHECK(scores_of(work, "mdn").size() > 200);
  CHECK(scores_of(work, "same") == scores_of(work, "mdn"));
  CHECK(scores_of(work, "fortran") == scores_of(work, "mdn"));
  CHECK(work.score("single", "crps") == Approx(work.score("mdn", "crps")).epsilon(1e-6));
  CHECK(work.headbench("compare mdn same").status == 0);

  CHECK(work.headbench("score task fortran.npy --name single --label seeds").status == 2);
  CHECK(work.headbench("score task fortran.npy --name single --label seeds --seed 1").status == 0);
}

TEST_CASE("an export holds the windows in the data's units, and bad draws are refused by name") {
  const Workspace work;
  work.write("count.csv", counting_csv(100));
  const std::string command =
      "export --dataset csv:path=count.csv --context 3 --horizon 2 --samples 4 --out task "
      "--answers";
  REQUIRE(work.headbench(command).status == 0);
  CHECK_THAT(work.headbench(command).err, CONTAINS("not an empty folder"));
  numpy(work, R"(
load = lambda name: np.load(f"task/{name}.npy")
assert load("train_context")[0].tolist() == [0, 1, 2] and load("train_future")[-1].tolist() == [68, 69]
assert load("validation_future")[0].tolist() == [70, 71]
assert load("test_context")[0].tolist() == [77, 78, 79] and load("test_future").shape == (19, 2)
draws = np.repeat(load("test_future")[:, None] + 3, 4, 1)
np.save("good.npy", draws)
np.save("swapped.npy", draws.transpose(0, 2, 1))
np.save("integers.npy", draws.astype(int))
np.savez("archive.npz", draws)
open("short.npy", "wb").write(open("good.npy", "rb").read()[:-8])
draws[5, 2, 1] = np.nan
np.save("nan.npy", draws)
)");
  for (const auto& [file, message] : {std::pair("swapped.npy", "shape (19, 2, 4)"),
                                      {"integers.npy", "dtype '<i8'"},
                                      {"archive.npz", "not a .npy file"},
                                      {"short.npy", "cut short"},
                                      {"nan.npy", "nan at [5, 2, 1]"}}) {
    const Outcome outcome = work.headbench(fmt::format("score task {} --name x", file));
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, CONTAINS(file) && CONTAINS(message));
  }
  CHECK_FALSE(std::filesystem::exists(work.path("results.db")));
  REQUIRE(
      work.shell("cd task && headbench score . ../good.npy --name x --db ../results.db").status ==
      0);
  CHECK(work.score("x", "bias") == Approx(3));

  work.write("count.csv", counting_csv(99) + "7\n");
  const Outcome changed = work.headbench("score task good.npy --name y");
  CHECK(changed.status == 2);
  CHECK_THAT(changed.err, CONTAINS("count has changed since the export (rows "));
}

TEST_CASE("a task that was exported in format 1 is still scored") {
  const Workspace work;
  numpy(work, "np.save('draws.npy', np.full((10, 4, 2), 850.0))");
  const Outcome scored =
      work.headbench("score '" HEADBENCH_SOURCE_DIR
                     "/tests/data/export_1' draws.npy --name x --plugin-dir $PLUGINS");
  CAPTURE(scored.err);
  REQUIRE(scored.status == 0);
  CHECK(work.score("x", "bias") == Approx(0.5).margin(1e-4));  // float32, at a deviation of 144
}
