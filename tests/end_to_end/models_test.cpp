// Trained heads that are kept: within a run, in a folder, and by a forecast.
#include <random>

#include "end_to_end/daily_file.hpp"
#include "support/outcomes.hpp"

using namespace headbench::testing;

namespace {

const std::string every_head =
    " --head all:steps=20,width=8,levels=5 --head quantile:mode=whole,members=2 ";
const std::string quick_ddpm = " --head ddpm:steps=50,width=8,name=d ";

size_t times_restored(const Outcome& run) {
  CAPTURE(run.err);
  CHECK(run.status == 0);
  size_t count = 0;
  for (size_t at = 0; (at = run.err.find("restored, not trained", at + 1)) != run.err.npos;)
    ++count;
  return count;
}

double weekly(int day) { return 100 + day / 20.0 + 10 * (day % 7 >= 5) + noise_at(day); }

struct Sales : Workspace {
  Sales() { write("y.csv", "time,y\n" + daily_rows(300, weekly)); }

  Outcome forecast(const std::string& options, const std::string& data = "y.csv") const {
    return headbench("forecast --dataset csv:path=" + data + " --samples 20 " + options);
  }
  void train(const std::string& head = "quantile:mode=whole,steps=200,width=8",
             const std::string& data = "y.csv") const {
    expect(forecast("--head " + head + " --horizon 7 --save-model m --out trained.csv", data), 0);
  }
  double first_median(const std::string& data) const {
    expect(forecast("--model m --quantiles 0.5 --out q.csv", data), 0);
    return std::stod(shell("awk -F, 'NR == 2 { print $NF }' q.csv").out);
  }
};

}  // namespace

TEST_CASE("every shipped head scores the same to the bit, fresh, kept and restored") {
  const Sales work;
  const std::string data = GENERATE(true, false)
                               ? small_well
                               : " --dataset csv:path=y.csv,windows=3 --horizon 7 --samples 20";
  const std::string run = "run --label n" + every_head + data;
  expect(work.headbench(run + " --db fresh.db"), 0);
  CHECK(times_restored(work.headbench(run + " --db kept.db --models models")) == 0);
  CHECK(times_restored(work.headbench(run + " --db restored.db --models models")) == 13);
  CHECK((all_scores(work, "kept.db") == all_scores(work, "fresh.db")));
  CHECK((all_scores(work, "restored.db") == all_scores(work, "fresh.db")));
  const std::string costs =
      "SELECT head, fit_seconds, facts FROM cells WHERE head != 'truth' ORDER BY 1";
  CHECK(work.query(costs, "restored.db") == work.query(costs, "kept.db"));
}

TEST_CASE("a sweep of eight samplers trains once, and more draws or contexts train nothing") {
  const Workspace work;
  work.write("samplers.toml", R"(
    context = 8
    horizon = 4
    contexts = 101
    samples = 20
    truth_samples = 50
    dataset = "double-well:series=500,name=well"
    [[head]]
    plugin = "ddpm"
    name = "d"
    steps = 50
    width = 8
    sweep.sampler = ["ddim", "dpm-solver"]
    sweep.calls = [2, 4, 8, 16]
  )");
  CHECK(times_restored(work.headbench("run samplers.toml --label swept")) == 7);
  CHECK(work.query("SELECT count(DISTINCT fit_seconds), min(fit_seconds) > 0 FROM cells WHERE head "
                   "!= 'truth'") == Rows{{"1", "1"}});
  expect(
      work.headbench(
          "run --label alone --head ddpm:steps=50,width=8,sampler=dpm-solver,calls=16,name=alone" +
          small_well),
      0);
  CHECK(work.score("alone", "crps") == work.score("d:calls=16,sampler=dpm-solver", "crps"));

  CHECK(times_restored(work.headbench("run samplers.toml --models models")) == 7);
  CHECK(times_restored(
            work.headbench("run samplers.toml --models models --samples 100 --contexts 30")) == 8);
  CHECK(work.shell("ls models | wc -l").out == "1\n");
}

TEST_CASE("a sweep of samplers that trains on all the data is still validated blindly") {
  const Sales work;
  const std::string suite =
      "horizon = 7\nsamples = 20\ndataset = 'csv:path=y.csv,windows=3'\n[[head]]\n"
      "plugin = 'ddpm'\nsteps = 50\nwidth = 8\nsweep.calls = ";
  work.write("three.toml", suite + "[2, 4, 8]");
  work.write("one.toml", suite + "[8]");
  CHECK(times_restored(work.headbench("run three.toml")) == 4);
  CHECK(times_restored(work.headbench("run one.toml")) == 0);
  CHECK(work.query("SELECT count(*), count(DISTINCT validation_score) FROM cells WHERE head LIKE "
                   "'%calls=8%'") == Rows{{"2", "1"}});
}

TEST_CASE("a kept model serves no other training") {
  const Sales work;
  const auto restored = [&](const std::string& options) {
    return times_restored(work.headbench(
        "run --models models --samples 5 --truth-samples 5 --contexts 20 " + options));
  };
  const std::string ar = quick_ddpm + "--dataset ar:series=100";
  for (const std::string& other :
       {ar, ar + " --seed 1", ar + " --data-seed 1", ar + " --context 9", ar + " --horizon 3",
        ar + ",persistence=0.5", ar + " --all learning_rate=0.01",
        quick_ddpm + "--dataset csv:path=y.csv"}) {
    CAPTURE(other);
    CHECK(restored(other) == 0);
  }
  CHECK(restored(ar) == 1);
  work.write("y.csv", "time,y\n" + daily_rows(300, [](int day) {
                        return weekly(day) + (day == 9 ? 1 : 0);
                      }));
  CHECK(restored(quick_ddpm + "--dataset csv:path=y.csv") == 0);
}

TEST_CASE("a kept model that is cut short, damaged or foreign is trained afresh, with the cause") {
  const auto [spoil, cause] = GENERATE(table<std::string, std::string>({
      {"truncate -s -1 $model", "is cut short"},
      {"truncate -s 0 $model", "is cut short"},
      {"printf xxxx | dd of=$model bs=1 seek=2000 conv=notrunc", "checksum differs"},
      {"echo hello, world >$model", "is not a headbench model"},
      {"cp other/* $model", "another head or other data"},
  }));
  const Workspace work;
  const std::string run = "run --label n" + quick_ddpm + small_well;
  expect(work.headbench(run + "--models models --db first.db"), 0);
  expect(work.headbench(run + "--models other --db other.db --seed 1"), 0);
  expect(work.shell("model=$(ls models/*) && " + spoil), 0);
  expect(work.headbench(run + "--models models --db second.db"), 0, cause);
  CHECK((all_scores(work, "second.db") == all_scores(work, "first.db")));
  CHECK(times_restored(work.headbench(run + "--models models --db third.db")) == 1);
}

TEST_CASE("a forecast from a saved model is the one that its training gave") {
  const Sales work;
  const std::string head =
      GENERATE("climatology", "seasonal-naive", "ets", "mdn:steps=20,members=2",
               "quantile:mode=whole,steps=20", "ddpm-joint:steps=20,levels=5");
  CAPTURE(head);
  work.train(head);
  expect(work.forecast("--model m --out restored.csv"), 0,
         "restored, as trained on y up to 2021-10-30");
  CHECK(work.read("restored.csv") == work.read("trained.csv"));
}

TEST_CASE("a saved model forecasts from new rows, from the latest alone, and on another scale") {
  const Sales work;
  work.train();
  // Day 355 is a Saturday.
  work.write("grown.csv", "time,y\n" + daily_rows(355, weekly));
  work.write("latest.csv",
             "time,y\n" + daily_rows(355, [](int day) { return day < 290 ? NAN : weekly(day); }));
  work.write("tiny.csv", "time,y\n" + daily_rows(355, [](int day) { return weekly(day) / 1e4; }));
  const double median = work.first_median("grown.csv");
  CHECK(median == Approx(100 + 355 / 20.0 + 10).margin(3));
  CHECK(work.first_median("latest.csv") == median);
  CHECK(work.first_median("tiny.csv") * 1e4 == Approx(median).margin(1));
}

TEST_CASE("a saved model finds its covariates in any order, case and unit") {
  const Sales work;
  const auto write = [&](const std::string& name, const char* header, double unit, int first) {
    std::string text = header;
    for (int row = first; row < 907; ++row) {
      const double x = noise_at(1000 + row) + (row == 900 ? 2 : 0), z = row == 50 ? 1 : 0;
      text += fmt::format("{},{},{}\n", row < 900 ? fmt::to_string(10 * x + noise_at(row)) : "",
                          unit * x, z);
    }
    work.write(name, text);
  };
  write("a.csv", "y,x,z\n", 1, 0);
  write("upper.csv", "y,X,Z\n", 1, 0);
  write("latest.csv", "y,x,z\n", 1, 700);
  write("milli.csv", "y,x,z\n", 1000, 0);
  const std::string columns = ".csv,value=y,known=";
  work.train("quantile:mode=whole,steps=300,width=8,members=1", "a" + columns + "x+z");
  const double median = work.first_median("a" + columns + "x+z");
  CHECK(median == Approx(10 * (noise_at(1900) + 2)).margin(5));
  CHECK(work.first_median("upper" + columns + "z+x") == median);
  CHECK(work.first_median("latest" + columns + "x+z") == median);
  CHECK(work.first_median("milli" + columns + "x+z") == Approx(median).margin(0.01));
  expect(work.forecast("--model m --out out.csv", "milli" + columns + "x+z"), 0,
         "1 scale(s) come from the new rows, since 'x' of the series");
}

TEST_CASE("a saved model takes other options for sampling, and refuses what it was not made for") {
  const Sales work;
  work.train("ddpm:steps=20,width=8");
  expect(work.forecast("--model m --head ddpm:sampler=ddim --out ddim.csv"), 0);
  work.write("bare.csv", counting_csv(300));
  expect(work.shell("head -c 1000 m >short && sed '1s/ 1 / 9 /' m >newer && cp m before"), 0);
  expect(work.headbench("run --models models --head ets" + small_well), 0);
  for (const auto& [options, data, cause] : std::vector<std::array<std::string, 3>>{
           {"--model m --head ddpm:width=16", "y.csv", "trained with width=8, not 16"},
           {"--model m --head mdn", "y.csv", "of the head 'ddpm', not 'mdn'"},
           {"--model m --horizon 8", "y.csv", "a horizon of 7, not 8"},
           {"--model m", "y.csv,season=5", "season=7"},
           {"--model m", "bare.csv,season=7", "steps of 1 day"},
           {"--model short", "y.csv", "is cut short"},
           {"--model newer", "y.csv", "upgrade headbench"},
           {"--model y.csv", "y.csv", "is not a headbench model"},
           {"--model absent", "y.csv", "cannot read the model"},
           {"--model models/ets*", "y.csv", "was kept by run --models"},
           {"--model m --save-model n", "y.csv", "nothing to save"},
           {"--save-model y.csv", "y.csv", "overwrite an input"},
           {"--save-model out.csv", "y.csv", "name one file"}}) {
    expect(work.forecast(options + " --out out.csv", data), 2, cause);
  }
  expect(work.forecast("--model m --out m"), 2, "overwrite an input");
  CHECK(work.read("m") == work.read("before"));
  CHECK_FALSE(exists(work.path("out.csv")));
}

TEST_CASE("without dates, a saved model needs the series from the same first row") {
  const Sales work;
  work.write("bare.csv", counting_csv(300));
  work.train("climatology", "bare.csv,season=7");
  work.write("bare.csv", counting_csv(310));
  expect(work.forecast("--model m --out out.csv", "bare.csv,season=7"), 0);
  expect(work.shell("sed -i 2d bare.csv"), 0);
  expect(work.forecast("--model m --out out.csv", "bare.csv,season=7"), 2, "from its beginning");
}

TEST_CASE("every head's model in format 1 still opens, and draws what it drew") {
  const Workspace work;
  const std::filesystem::path folder = HEADBENCH_SOURCE_DIR "/tests/data/models_1";
  size_t count = 0;
  for (const std::filesystem::path& model : std::filesystem::directory_iterator(folder)) {
    if (model.extension() != ".model") continue;
    CAPTURE(model);
    // Its plugin's hash is of no build, so its draws are always held against those in the file.
    expect(work.headbench(fmt::format(
               "forecast --dataset 'csv:path={}/sales.csv,value=y,known=price,season=4' --model "
               "'{}' --out out.csv",
               folder.string(), model.string())),
           0, "draws the same from it");
    ++count;
  }
  CHECK(count == 14);
}

TEST_CASE("a kill while a model is saved leaves the old file or the new, and nothing else") {
  const Sales work;
  // Its model holds the training data, so that writing is a good part of the run.
  work.write("long.csv", counting_csv(30000));
  const std::string command =
      "forecast --dataset csv:path=long.csv --head climatology --save-model kept/m --out out.csv";
  expect(work.shell("mkdir kept && headbench " + command + " --horizon 2 && cp kept/m old"), 0);
  const auto start = std::chrono::steady_clock::now();
  expect(work.headbench(command + " --horizon 3"), 0);
  const std::chrono::duration<double> whole = std::chrono::steady_clock::now() - start;
  std::mt19937 random(1);
  std::uniform_real_distribution moment(whole.count() / 2, whole.count());
  for (int kill = 0; kill < 15; ++kill) {
    work.shell("cp old kept/m");
    work.kill_after(moment(random), command + " --horizon 3");
    expect(work.forecast("--model kept/m --out out.csv", "long.csv"), 0);
    // One that is killed between its naming and its renaming is whole.
    expect(work.shell("for file in kept/*.partial; do [ ! -e $file ] || headbench forecast "
                      "--dataset csv:path=long.csv --model $file --out out.csv || exit; done"),
           0);
  }
}
