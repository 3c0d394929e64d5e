// Simulators and loaders written in Python.
#include "end_to_end/hourly_file.hpp"
#include "support/outcomes.hpp"

using namespace headbench::testing;

namespace {

std::string python_file(const std::string& name, const std::string& options = "") {
  return fmt::format("python:file={}.py,python=" HEADBENCH_TEST_PYTHON "{} ", name, options);
}

const std::string markov_class = R"py(import os, time
import numpy as np
class Sim:
    regions = {"high": (1, np.inf)}
    slices = {"low": lambda context: context[-1] < 0}
    def __init__(self, keep=0.8): self.keep = keep
    def start(self, paths, rng): return rng.standard_normal((paths, 1))
    def step(self, state, rng):
        state = self.keep * state + np.sqrt(1 - self.keep**2) * rng.standard_normal(state.shape)
        return state, state[:, 0]
)py";

// Its state is the last two readings.
const std::string second_order_class = R"py(import numpy as np
class Sim:
    def start(self, paths, rng): return rng.standard_normal((paths, 2))
    def step(self, state, rng):
        reading = -0.9 * state[:, 0] + rng.standard_normal(len(state))
        return np.column_stack([state[:, 1], reading]), reading
)py";

}  // namespace

TEST_CASE("a NumPy simulator passes validate, and its truth is true") {
  const Workspace work;
  work.write("sim.py", markov_class);
  expect(work.headbench("validate " + python_file("sim", ",series=100")), 0,
         "futures that rank uniformly");
  expect(work.headbench(
             "run --head climatology --contexts 500 --truth-samples 200 --horizon 2 --dataset " +
             python_file("sim", ",keep=0.6,series=500")),
         0);
  const auto errors_from = [&](const std::string& metric, const std::string& slice, double value) {
    return work.number(
        fmt::format("SELECT abs(value - {}) / std_error FROM results WHERE (dataset, head, metric, "
                    "slice, step) = "
                    "('sim', 'truth', '{}', '{}', 1)",
                    value, metric, slice));
  };
  CHECK(errors_from("excess_crps", "all", 0) < 4);
  CHECK(errors_from("crps", "low", 0.8 / std::sqrt(M_PI)) < 4);
  CHECK(errors_from("share_high", "all", 0.1587) < 4);
  CHECK(work.query("SELECT DISTINCT task ->> 'option keep' FROM cells") == Rows{{"0.6"}});
}

TEST_CASE("a simulator with more state needs resume, which validate holds to account") {
  const Workspace work;
  const std::string resume = "    def resume(self, context, draws, rng): return np.tile(context[";
  work.write("lacks.py", second_order_class);
  work.write("right.py", second_order_class + resume + "-2:], (draws, 1))");
  work.write("wrong.py", second_order_class + resume + ":2], (draws, 1))");
  expect(work.headbench("run --dataset " + python_file("lacks")), 2, "needs resume");
  expect(work.headbench("validate " + python_file("right", ",series=50")), 0);
  expect(work.headbench("validate " + python_file("wrong", ",series=50")), 1,
         "FAIL  has futures that rank");
}

TEST_CASE("a simulator that fails, crashes or hangs costs only its own cells") {
  struct Fault {
    std::string name, code, status, message;
  };
  const std::string in_step = "    def step(self, state, rng): ",
                    in_truth = "    def resume(self, context, draws, rng): ";
  const std::vector<Fault> faults{
      {"raises", in_step + "1 / 0", "crashed", "line 11, in step: ZeroDivisionError"},
      {"segfaults", in_step + "os.kill(os.getpid(), 11)", "crashed", "SIGSEGV"},
      {"overflows", in_step + "return state * np.inf, state * np.inf", "crashed", "not finite"},
      {"imports", "import absent", "crashed", "No module named"},
      {"slices", "    slices = {'bad': lambda context: context[99]}", "error", "IndexError"},
      {"quits", in_truth + "os._exit(3)", "crashed", "exited with status 3"},
      {"hangs", in_truth + "time.sleep(600)", "timeout", "did not finish"},
  };
  const Workspace work;
  std::string command = "run --timeout 5 --head climatology" + small_well;
  for (const Fault& fault : faults) {
    work.write(fault.name + ".py", markov_class + fault.code);
    command += "--dataset " + python_file(fault.name, ",series=50");
  }
  expect(work.headbench(command), 1);
  CHECK(work.query("SELECT DISTINCT dataset FROM cells WHERE status = 'ok'") == Rows{{"well"}});
  for (const Fault& fault : faults) {
    const Rows cell =
        work.query("SELECT status, message FROM cells WHERE head = 'climatology' AND dataset = '" +
                   fault.name + "'");
    CHECK(cell.at(0).at(0) == fault.status);
    CHECK_THAT(cell.at(0).at(1), CONTAINS(fault.message));
  }
}

TEST_CASE("an edit to a simulator's truth alone makes another task") {
  const Workspace work;
  work.write("sim.py", markov_class);
  const std::string command =
      "run --label n --head ets --dataset " + python_file("sim", ",series=50") + small_sizes;
  expect(work.headbench(command), 0);
  expect(work.headbench("run --head " + python_file("sim")), 2,
         "is a dataset; pass it to --dataset");
  expect(work.headbench("run --dataset " + python_file("sim", ",kep=1")), 2, "has no option 'kep'");
  work.write(
      "sim.py",
      markov_class + "    def resume(self, context, draws, rng): return np.zeros((draws, 1))");
  expect(work.headbench(command), 2, "inputs_hash");
}

TEST_CASE("a loader's table is read as its CSV file is, with dates, gaps and covariates") {
  const Workspace work;
  work.write("load.csv", hourly_file("y,sun", 900, [](int row, int hour) {
               return fmt::format(
                   "{},{}", row % 97 == 5 ? "" : std::to_string(hour + row % 5 / 8.0), row % 3);
             }));
  work.write("loader.py", R"py(import pandas as pd
class Loader:
    value = "y"
    known = ["sun"]
    def __init__(self, path): self.path = path
    def load(self):
        table = pd.read_csv(self.path)
        return table.set_index(pd.to_datetime(table.pop("time"), utc=True).dt.tz_convert("Europe/Brussels"))
)py");
  const std::string csv = " --dataset csv:path=load.csv,value=y,known=sun,windows=2 ",
                    loader = " --dataset " + python_file("loader", ",path=load.csv,windows=2");
  const std::string head = whole_days + "--head gaussian:steps=10,width=4,name=g ";
  expect(work.headbench("run" + csv + loader + head), 0);
  CHECK(work.query("SELECT dataset FROM cells ORDER BY 1") == Rows{{"load"}, {"loader:path=load"}});
  CHECK(work.query("SELECT count(*), count(DISTINCT value) FROM results WHERE (metric, step) = "
                   "('crps', 0)") == Rows{{"2", "1"}});
  expect(work.headbench("report --out load.csv"), 2, "overwrite an input");
  expect(work.headbench("forecast --head ets:covariates=none --out a.csv" + csv), 0);
  expect(work.headbench("forecast --head ets:covariates=none --out b.csv" + loader), 0);
  CHECK(work.read("a.csv") == work.read("b.csv"));
}

TEST_CASE("a loader may return arrays and pandas series, alone or by name") {
  const auto [value, described] = GENERATE(table<std::string, std::string>({
      {"np.arange(100)", "series     1\nvalues     100\n"},
      {"[1.0, np.nan] * 50 + [2]", "values     51\nmissing    50\n"},
      {"np.ones((3, 40))", "series     3\nvalues     120\n"},
      {"{'a,b': np.arange(40), 7: np.arange(60)}", "series     2\nvalues     100\n"},
      {"daily", "frequency  1 day\nseason     7\n"},
      {"{'a': daily, 'b': daily[20:]}", "series     2\nvalues     180\n"},
      {"daily.to_period('D').to_frame('y')", "frequency  1 day\n"},
      {"daily.to_period('D').resample('W').sum()", "frequency  7 days\n"},
      {"daily > 50", "values     100\n"},
      {"pd.Series(daily.values, range(1999, 1899, -1)).rename_axis('year')", "frequency  1 year\n"},
      {"pd.DataFrame({'value': [1, None] * 50 + [2]})", "values     51\nmissing    50\n"},
      {"None", "load must return"},
      {"pd.Series(daily.values, range(1999, 1899, -1))", "runs down from 1999"},
  }));
  const Workspace work;
  work.write("loader.py",
             "import numpy as np, pandas as pd\ndaily = pd.Series(np.arange(100.0), "
             "pd.date_range('2020-01-01', periods=100))\n"
             "class Loader:\n    def load(self): return " +
                 value);
  expect(work.headbench("describe --dataset " + python_file("loader")),
         described.ends_with('\n') ? 0 : 2, described);
}

TEST_CASE("a loader's missing id is refused, and its zone is followed past the data") {
  const Workspace work;
  work.write("loader.py", R"py(import pandas as pd
class Loader:
    id = "shop"
    def __init__(self, last="a"): self.last = last or None
    def load(self):
        times = pd.date_range(end="2021-03-27 23:00", periods=500, freq="60min", tz="Europe/Brussels")
        return pd.DataFrame({"shop": ["a"] * 499 + [self.last], "y": times.hour}, times)
)py");
  expect(work.headbench("describe --dataset " + python_file("loader", ",last=")), 2, "is empty");
  expect(work.headbench(
             "forecast --head seasonal-naive --horizon 12 --quantiles 0.5 --out o.csv --dataset " +
             python_file("loader")),
         0);
  CHECK_THAT(work.read("o.csv"), CONTAINS("T12:00:00+02:00,12"));
}

TEST_CASE("a simulator whose paths share their noise, or whose slice is no predicate, is refused") {
  const Workspace work;
  work.write(
      "shares.py",
      markov_class +
          "    def step(self, state, rng): state = state / 2 + rng.normal(); return state, state");
  work.write("still.py",
             markov_class + "    def step(self, state, rng): return state / 2, state / 2");
  work.write("number.py", markov_class + "    slices = {'low': lambda context: context[-1]}");
  const auto run = [&](const std::string& name) {
    return work.headbench("run --head climatology --dataset " + python_file(name, ",series=50") +
                          small_sizes);
  };
  expect(run("shares"), 2, "all paths the same noise");
  expect(run("still"), 0);
  expect(run("number"), 1, "must return True or False");
}

TEST_CASE("validate holds a Python head's density and options for sampling to account") {
  const auto [edit, fault] = GENERATE(table<std::string, std::string>({
      {"s/return \\(-z .*\\)/return np.exp(\\1)/", "FAIL  has the density of its draws"},
      {"s/ . np.sqrt(2 . np.pi)//", "FAIL  has the density of its draws"},
      {"s/\"spread\"/\"sprad\"/", "sampling_options has 'sprad'"},
  }));
  const Workspace work;
  expect(work.shell("headbench new head h --python && sed -i '" + edit + "' h/h.py"), 0);
  expect(work.headbench("validate " + python_file("h/h")), 1, fault);
}

TEST_CASE("what new writes in Python passes validate, and runs") {
  const Workspace work;
  for (const std::string kind : {"head", "dataset", "loader"}) {
    expect(work.headbench(fmt::format("new {0} my-{0} --python", kind)), 0,
           "validate python:file=");
    expect(work.headbench("validate " + python_file(fmt::format("my-{0}/my-{0}", kind),
                                                    kind == "dataset" ? ",series=50" : "")),
           0);
  }
  expect(work.headbench("run --dataset " + python_file("my-dataset/my-dataset", ",series=50") +
                        "--dataset " + python_file("my-loader/my-loader") + "--head " +
                        python_file("my-head/my-head") + small_sizes),
         0);
}
