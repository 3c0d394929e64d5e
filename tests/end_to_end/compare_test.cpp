#include "support/catch.hpp"
#include "support/workspace.hpp"

using namespace headbench::testing;

TEST_CASE("compare says which head is better, and what is wrong with the other") {
  const Workspace work;
  REQUIRE(
      work.headbench("run --dataset two-bumps:series=5000 --context 1 --horizon 2 --contexts 200"
                     " --head gaussian:steps=500,width=8,name=gaussian --head climatology")
          .status == 0);
  CHECK(work.score("gaussian", "share_hilltop") == Approx(0.38).margin(0.02));
  const Outcome compared = work.headbench("compare gaussian climatology");
  CHECK(compared.status == 0);
  CHECK_THAT(compared.out, CONTAINS("On excess_crps, climatology is better") &&
                               CONTAINS("% in hilltop, the truth 0.0%") &&
                               CONTAINS("too few modes") && CONTAINS("about these trained models"));
  CHECK(work.number("SELECT sum(share) FROM rank_histograms WHERE head = 'truth'") == Approx(1));
  // The best Gaussian has variance 1.01.
  CHECK(work.score("gaussian", "nll") == Approx(std::log(2 * M_PI * M_E * 1.01) / 2).margin(0.04));
  CHECK(work.number("SELECT count(*) FROM results WHERE head = 'climatology' AND metric = 'nll'") ==
        0);
  CHECK_THAT(work.headbench("report --details").out, CONTAINS("mlp 1-8-8"));

  CHECK(work.headbench("compare gaussian climatolgy").status == 2);
  REQUIRE(work.headbench("run --head mse:steps=1,name=elsewhere" + small_well).status == 0);
  CHECK(work.headbench("compare gaussian elsewhere").status == 3);
  CHECK_THAT(work.headbench("report").out, CONTAINS("Across 2 datasets"));
}

TEST_CASE("heads whose draws are not independent are left unranked, with the reason") {
  const Workspace work;
  const Outcome run = work.headbench(
      "run --head $PLUGINS/faulty/stratifies.so --head $PLUGINS/faulty/shares_noise.so"
      " --head gaussian:steps=20,feedback=mean,name=sound --head mse:steps=20,name=point" +
      small_well);
  CHECK(run.status == 0);
  CHECK(work.query("SELECT head FROM cells WHERE unranked != '' ORDER BY 1") ==
        Rows{{"shares_noise"}, {"stratifies"}});
  CHECK_THAT(run.out, CONTAINS("stratifies is unranked: its draws are not independent"));
}

TEST_CASE("a sweep is scored on validation, and --select keeps its best variant") {
  const Workspace work;
  work.write("sweep.toml", R"(
    [[head]]
    plugin = "gaussian"
    name = "g"
    sweep.steps = [1, 3, 200]
  )");
  const Outcome run = work.headbench("run sweep.toml --head climatology --seeds 2" + small_well);
  CHECK_THAT(run.out, CONTAINS("--select validation") && CONTAINS("contexts and seeds"));
  CHECK(work.number("SELECT count(validation_score) FROM cells") == 6);
  CHECK_THAT(work.headbench("report --select validation").out,
             CONTAINS("g:steps=200 is the best on validation of 3 variants") &&
                 CONTAINS("climatology") && !CONTAINS("g:steps=1"));
}

TEST_CASE("nll names no winner at a point mass") {
  const Workspace work;
  REQUIRE(work.headbench("run --dataset censored:series=200 --head gaussian:steps=50,name=a --head "
                         "mdn:steps=50,name=b" +
                         small_sizes)
              .status == 0);
  CHECK_THAT(work.shell("headbench compare a b | grep '^ *nll '").out, CONTAINS("not comparable"));
}

TEST_CASE("a value that float32 cannot score is refused before training, with its line") {
  const Workspace work;
  std::string text = "y\n";
  const int odd_row = GENERATE(100, 750, 900);
  for (int row = 0; row < 1000; ++row)
    text += row == odd_row ? "9.96921e36\n" : "0.00" + std::to_string(row % 7) + "\n";
  work.write("y.csv", text);
  work.write("sweep.toml", "[[head]]\nplugin = 'climatology'\nsweep.covariates = ['all', 'none']");
  const Outcome run = work.headbench("run sweep.toml --dataset csv:path=y.csv");
  CHECK(run.status == 2);
  CHECK_THAT(run.err, CONTAINS("line " + std::to_string(odd_row + 2)) && CONTAINS("9.96921e+36"));
}
