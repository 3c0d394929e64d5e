// Heads written in Python, run by a real interpreter with NumPy.
#include <fmt/format.h>

#include "end_to_end/hourly_file.hpp"
#include "support/outcomes.hpp"

using namespace headbench::testing;

namespace {

// The head in NAME.py, under the name NAME.
std::string head(const std::string& name, const std::string& options = "") {
  return fmt::format(" --head python:file={0}.py,name={0},python=" HEADBENCH_TEST_PYTHON "{1} ",
                     name, options);
}

// A sound head, to which a test adds the methods that it replaces.
const std::string sound_class = R"py(import os, sys, time
import numpy as np
class Head:
    def fit(self, train, validation, rng): pass
    def sample(self, contexts, draws, rng): return np.zeros((len(contexts), draws, contexts.horizon))
)py";

std::string fit_that(const std::string& statement) {
  return sound_class + "    def fit(self, train, validation, rng): " + statement + "\n";
}

std::string sample_that(const std::string& statement) {
  return sound_class + "    def sample(self, contexts, draws, rng): " + statement + "\n";
}

std::string failure_of(const Workspace& work, const std::string& name) {
  const auto sql = "SELECT message FROM cells WHERE status = 'error' AND head = '" + name + "'";
  return work.query(sql).at(0).at(0);
}

}  // namespace

TEST_CASE("the NumPy example beats climatology, in an environment named by its folder") {
  const Workspace work;
  std::filesystem::copy(HEADBENCH_SOURCE_DIR "/docs/examples/numpy_head.py", work.path());
  const Outcome run = work.shell(
      "mkdir -p env/bin && ln -s " HEADBENCH_TEST_PYTHON " env/bin/python && headbench run" +
      small_well +
      "--head climatology --head python:file=numpy_head.py,python=env,penalty=2,name=ridge");
  CAPTURE(run.err);
  REQUIRE(run.status == 0);
  CHECK(work.score("ridge", "crps") < 0.8 * work.score("climatology", "crps"));
}

TEST_CASE("windows and covariates arrive aligned, and are not copied until asked for") {
  const Workspace work;
  work.write("line.py", R"py(
import numpy as np
def check(windows):
    assert not any(isinstance(x, np.ndarray) and x.shape == (len(windows), 8) for x in vars(windows).values())
    assert (windows.context_length, windows.horizon, windows.season) == (8, 4, 7)
    assert windows.past.shape == (len(windows), 1, 8) and windows.known.shape == (len(windows), 2, 12)
    assert np.allclose(windows.past[:, 0], -windows.context, atol=1e-5)
    assert np.allclose(windows.known[:, 0, :8], windows.context, atol=1e-5)
    assert np.allclose(windows.known[:, 1], -windows.known[:, 0], atol=1e-5)
    assert (windows[[5, 2]].context == windows.context[[5, 2]]).all()
    assert windows[:0].known.shape == (0, 2, 12)
class Line:
    def fit(self, train, validation, rng):
        for windows in train, validation:
            check(windows)
            assert np.allclose(windows.future, windows.known[:, 0, 8:], atol=1e-5)
        assert validation.future.min() > train.future.max()
    def sample(self, contexts, draws, rng):
        check(contexts)
        assert np.isnan(contexts.future).all()
        return np.broadcast_to(contexts.known[:, :1, 8:], (len(contexts), draws, 4))
)py");
  const Outcome run =
      work.headbench("run --dataset $PLUGINS/ramps.so" + small_sizes + head("line"));
  CAPTURE(run.err);
  REQUIRE(run.status == 0);
  CHECK(work.score("line", "crps") < 1e-3);
}

TEST_CASE("options reach the chosen class with their types, and siblings import") {
  const Workspace work;
  work.write("heads/base.py", sound_class);
  work.write("heads/two.py", R"py(
from base import Head
class Other(Head): pass
class Typed(Head):
    def __init__(self, drop_rate: float, tag: "str", width=1, bias=True, **rest):
        print(drop_rate, repr(tag), width, bias, rest)
)py");
  const Outcome run = work.headbench(
      "run" + small_well +
      head("heads/two",
           ",class=Typed,drop-rate=1,tag=00712,width=3,bias=false,a=2,b=1e-3,c=true,d=x"));
  CHECK(run.status == 0);
  CHECK_THAT(run.err, CONTAINS("1.0 '00712' 3 False {'a': 2, 'b': 0.001, 'c': True, 'd': 'x'}"));
  CHECK_THAT(run.out, !CONTAINS("00712"));
}

TEST_CASE("every generator repeats from a seed, and differs between seeds and chunks") {
  const Workspace work;
  work.write("noise.py", sound_class + R"py(
    def __init__(self): self.note(np.random.rand())
    def note(self, *numbers): print(*numbers, sep="\n", file=open("numbers", "a"))
    def sample(self, contexts, draws, rng):
        import random
        self.note(random.random(), np.random.rand(), rng.random())
        return np.zeros((len(contexts), draws, contexts.horizon))
)py");
  const std::string run = "headbench run --dataset double-well:series=50 --contexts 200 --seeds 2" +
                          head("noise") +
                          "--samples 4 --truth-samples 4 >/dev/null && sort numbers";
  const std::string first = work.shell(run).out;
  CHECK(std::ranges::count(first, '\n') >= 14);  // for each seed, 1 and then 3 a chunk
  CHECK(work.shell("sort numbers | uniq -d").out.empty());
  CHECK(work.shell("rm numbers && " + run).out == first);
}

TEST_CASE("a cell's seconds count Python and its children, but not its imports") {
  const Workspace work;
  work.write("busy.py", sound_class + R"py(
    def fit(self, train, validation, rng):
        burn(0.1)
        if os.fork() == 0: burn(0.1); os._exit(0)
        os.wait()
    def sample(self, contexts, draws, rng):
        burn(0.1)
        return np.zeros((len(contexts), draws, contexts.horizon))
def burn(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
burn(0.3)
)py");
  REQUIRE(work.headbench("run" + small_well + head("busy")).status == 0);
  const double fit = work.number("SELECT fit_seconds FROM cells WHERE head = 'busy'");
  CHECK(fit > 0.17);
  CHECK(fit < 0.45);
  CHECK(work.number("SELECT sample_seconds FROM cells WHERE head = 'busy'") >= 0.1);
}

TEST_CASE("each failure in Python names its cause") {
  struct Failure {
    std::string name, source, options, message;
  };
  const std::string with_width = sound_class + "    def __init__(self, width=1): pass\n";
  const std::vector<Failure> failures{
      {"raises", fit_that("1 / 0"), "", "line 6, in fit: ZeroDivisionError: division by zero"},
      {"syntax", "def (", "", "SyntaxError"},
      {"exits", fit_that("sys.exit(0)"), "", "called sys.exit(0)"},
      {"quits", fit_that("os._exit(3)"), "", "exited with status 3"},
      {"segfaults", fit_that("os.kill(os.getpid(), 11)"), "", "Segmentation fault"},
      {"shape", sample_that("return contexts.context"), "", "20, 4), but returned the shape ("},
      {"signature", sound_class + "    def sample(self): pass", "", "(self, contexts, draws, rng)"},
      {"empty", "", "", "no class with the methods fit and sample"},
      {"several", sound_class + "class B(Head): pass", "", "set class= to one of Head, B"},
      {"unknown", with_width, ",widht=2", "Head has no option 'widht'; it takes width"},
      {"mistyped", with_width, ",width=2.5", "width must be of type int, not '2.5'"},
  };
  const Workspace work;
  std::string command = "run" + small_well;
  for (const Failure& failure : failures) {
    work.write(failure.name + ".py", failure.source);
    command += head(failure.name, failure.options);
  }
  const Outcome run = work.headbench(command);
  CHECK(run.status == 1);
  for (const Failure& failure : failures) {
    CHECK_THAT(failure_of(work, failure.name), CONTAINS(failure.message));
  }
  CHECK_THAT(run.err, CONTAINS("raises: Traceback") && CONTAINS("raises.py\", line 6, in fit") &&
                          CONTAINS("segfaults.py\", line 6 in fit"));
}

TEST_CASE("a missing interpreter or NumPy is named") {
  const Workspace work;
  work.write("head.py", sound_class);
  work.write("bare", "#!/bin/sh\nexec " HEADBENCH_TEST_PYTHON " -I -S \"$@\"\n");
  const Outcome run = work.shell("chmod +x bare && headbench run" + small_well +
                                 "--head python:file=head.py,python=./bare,name=bare "
                                 "--head python:file=head.py,python=./absent,name=absent");
  CHECK(run.status == 1);
  CHECK_THAT(failure_of(work, "bare"), CONTAINS("has no NumPy"));
  CHECK_THAT(failure_of(work, "absent"), CONTAINS("cannot run './absent'"));
}

TEST_CASE("a busy interpreter does not outlive a killed run") {
  const Workspace work;
  work.write("hangs.py", fit_that("print(os.getpid(), file=open('id', 'w')); time.sleep(600)"));
  const Outcome outcome = work.shell("headbench run" + small_well + head("hangs") + R"sh(&
    for i in $(seq 600); do [ -s id ] && break; sleep 0.05; done
    running() { grep -qs ') [^Z] ' /proc/$(cat id)/stat; }
    running && echo started
    kill -KILL $!
    for i in $(seq 600); do running || break; sleep 0.05; done
    running || echo ended)sh");
  CHECK(outcome.out == "started\nended\n");
}

TEST_CASE("editing a module that a head imports is a change of recipe") {
  const Workspace work;
  work.write("lib/level.py", "LEVEL = 1\n");
  work.write("mine.py", "import sys\nsys.path.insert(0, 'lib')\n" + fit_that("import level"));
  const std::string command = "run --label n" + small_well + head("mine");
  expect(work.headbench(command), 0);
  expect(work.headbench(command), 0, "every cell under this label is finished");
  expect(work.headbench("report --out lib/level.py"), 2, "overwrite an input");
  work.write("lib/level.py", "LEVEL = 2\n");
  expect(work.headbench(command), 2, "inputs_hash");
}

TEST_CASE(
    "a head that is edited in mid-run fails its later cells, and is not stored as the old one") {
  const Workspace work;
  work.write("mine.py", fit_that("print('#', file=open(__file__, 'a'))"));
  expect(work.headbench("run --seeds 2 --threads 1" + small_well + head("mine")), 1,
         "have changed since the run began");
  CHECK(work.query("SELECT status FROM cells WHERE head = 'mine' ORDER BY seed") ==
        Rows{{"ok"}, {"error"}});
}

TEST_CASE("a Python head gets the clock, units, masks and all the data, and tells of itself") {
  const Workspace work;
  work.write("y.csv", hourly_file("y", 900, [](int row, int hour) {
               return row % 50 == 7 ? "" : std::to_string(hour);
             }));
  work.write("clock.py", R"py(
import numpy as np
from headbench import progress, record
def check(windows):
    assert (windows.season, windows.week, windows.lower) == (24, 168, 0)
    hours = windows.mean[:, None] + windows.deviation[:, None] * windows.context
    assert np.allclose(hours[windows.observed], (windows.clock[:, :24] % 24)[windows.observed], atol=1e-4)
class Clock:
    takes_missing = True
    def __init__(self, rate=1e-3, sizes=(8, 8), bias=True, act=check, tag=None):
        assert (rate, sizes, bias, act, tag) == (1e-3, (8, 8), False, check, None)
    def fit(self, train, validation, rng):
        check(train)
        assert not train.observed.all() and not train.future_observed.all()
        self.windows = len(train) + len(validation)
        self.memory = np.ones(10**7)
        progress(0.5)
    def refit(self, windows, rng):
        record("parameters", len(windows) - self.windows)
    def sample(self, contexts, draws, rng):
        check(contexts)
        hours = contexts.clock[:, None, 24:] % 24 + rng.normal(0, 0.01, (len(contexts), draws, 24))
        return (hours - contexts.mean[:, None, None]) / contexts.deviation[:, None, None]
    def log_density(self, contexts, values):
        return np.log(contexts.deviation) - 2
)py");
  expect(work.headbench("run --dataset csv:path=y.csv,windows=8" + whole_days +
                        head("clock", ",bias=false")),
         0);
  CHECK(work.score("clock", "crps") < 0.01);
  CHECK(work.score("clock", "nll") == Approx(2));
  CHECK(work.query("SELECT facts ->> 'parameters', peak_bytes > 8e7, recipe ->> 'option rate', "
                   "recipe ->> 'option act', instr(message, 'filled') FROM cells") ==
        Rows{{"23", "1", "0.001", "<function check>", "0"}});

  expect(work.headbench("export --dataset csv:path=y.csv,windows=8 --out task" + whole_days), 0);
  expect(
      work.shell(HEADBENCH_TEST_PYTHON
                 " -c \"from numpy import load; seen = load('task/test_context_observed.npy') > 0; "
                 "assert (load('task/test_clock.npy')[:, :24] % 24 == "
                 "load('task/test_context.npy'))[seen].all()\""),
      0);
}

namespace {

const std::string saving_class = sound_class + R"py(
    sampling_options = ["spread"]
    def __init__(self, spread=1.0, steps=1): self.spread, self.steps, self.level = spread, steps, 0
    def fit(self, train, validation, rng):
        print("fit", file=open("fits", "a"))
        self.level = rng.normal()
    def sample(self, contexts, draws, rng): return rng.normal(self.level, self.spread, (len(contexts), draws, contexts.horizon))
    def save(self): return {"level": self.level}
    def restore(self, arrays): self.level = arrays["level"]
)py";

}  // namespace

TEST_CASE("a Python head that saves is trained once, unless it restores wrongly") {
  const Workspace work;
  work.write("good.py", saving_class);
  work.write("forgets.py", saving_class + "    def restore(self, arrays): pass");
  work.write("leaks.py",
             saving_class + "    def fit(self, train, validation, rng): self.level = self.spread");
  work.write("pickles.py", saving_class + "    def save(self): return {'me': self}");
  work.write("spreads.toml", "[all]\nsteps = 2\nsweep.spread = [1, 2, 3]");
  expect(work.headbench("run spreads.toml" + small_well + head("good")), 0);
  CHECK(work.shell("cat fits && rm fits").out == "fit\n");
  expect(work.headbench("run spreads.toml" + small_well + head("forgets")), 0,
         "its model is not kept");
  CHECK(work.read("fits") == "fit\nfit\nfit\n");
  CHECK(work.score("forgets:spread=3", "crps") == work.score("good:spread=3", "crps"));
  CHECK(work.query("SELECT DISTINCT recipe ->> 'option steps' FROM cells WHERE head != 'truth'") ==
        Rows{{"2"}});

  const auto validate = [&](const std::string& name) {
    return work.headbench("validate " + head(name).substr(8));
  };
  expect(validate("forgets"), 1, "FAIL  draws the same once it is saved");
  expect(validate("leaks"), 1, "FAIL  trains alike with spread=2");
  expect(validate("pickles"), 1, "'me' is none of those");
}

TEST_CASE("a saved model names no code to run, and is stale once its head draws otherwise") {
  const Workspace work;
  work.write("y.csv", counting_csv(100));
  work.write("mine.py", saving_class);
  work.write("plain.py", sound_class);
  const std::string forecast = "forecast --dataset csv:path=y.csv --horizon 2 ";
  expect(work.headbench(forecast + "--out a.csv --save-model m" + head("plain")), 2,
         "cannot be saved");
  expect(work.headbench(forecast + "--out a.csv --save-model m" + head("mine")), 0, "has no refit");
  const std::string again = forecast + "--out b.csv --model m";
  expect(work.headbench(again), 2, "name that head with --head");
  expect(work.headbench(again + head("mine", ",steps=2")), 2, "trained with steps=1, not 2");
  work.write("mine.py", saving_class + "# a remark");
  expect(work.headbench(again + head("mine")), 0, "but draws the same");
  CHECK(work.read("a.csv") == work.read("b.csv"));
  expect(work.headbench(again + head("mine", ",spread=2")), 0);
  CHECK(work.read("fits") == "fit\n");
  work.write("mine.py",
             saving_class + "    def restore(self, arrays): self.level = -arrays['level']");
  expect(work.headbench(again + head("mine")), 2, "the model is stale");
}
