// The modules that the python plugin names to the host, so that a change to them is seen.
#include <dlfcn.h>

#include <array>

#include "headbench/abi/plugin.h"
#include "support/catch.hpp"
#include "support/workspace.hpp"

namespace {

using Paths = std::vector<std::string>;

struct PythonProject : headbench::testing::Workspace {
  void add(const std::string& name, const std::string& text = "") const {
    std::filesystem::create_directories(path(name).parent_path());
    write(name, text);
  }

  // Of head.py, relative to the folder.
  Paths inputs(const std::string& python = "/usr/bin/python3") const {
    void* library = dlopen(HEADBENCH_PLUGIN_DIR "/python.so", RTLD_NOW);
    REQUIRE(library);
    const auto entry =
        reinterpret_cast<decltype(&headbench_plugin)>(dlsym(library, "headbench_plugin"));
    Paths named;
    const hb_host host{
        .size = sizeof(hb_host),
        .data = &named,
        .fail = [](const hb_host*, const char* message) { FAIL_CHECK(message); },
        .input = [](const hb_host* self,
                    const char* file) { static_cast<Paths*>(self->data)->emplace_back(file); },
        .option = [](const hb_host*, const hb_option*) {},
        .lack = [](const hb_host*, const char*) {}};
    const std::string head = path("head.py");
    const std::array names{"file", "class", "python"}, texts{head.c_str(), "", python.c_str()};
    const std::array<double, 3> numbers{};
    const hb_settings settings{sizeof(hb_settings), 3, names.data(), texts.data(), numbers.data()};
    REQUIRE(entry()->check(&host, &settings));
    for (std::string& file : named)
      file = std::filesystem::path(file).lexically_relative(canonical(path()));
    return named;
  }
};

}  // namespace

TEST_CASE("a Python head's inputs are its own modules, however they are reached") {
  const PythonProject project;
  project.add("head.py", R"(
import json, sys, pathlib, beside
for folder in ["lib", "site-packages"]:
    sys.path.insert(0, str(pathlib.Path(__file__).parent / folder))
import inserted, installed
def fit():
    from package.space.deep import late
    here = pathlib.Path(__file__).parent
    sys.path.append(str(here / "later"))
    importlib.import_module("named")
)");
  project.add("beside.py", "import indirect");
  project.add("indirect.py", "import beside");
  project.add("package/__init__.py");
  project.add("package/space/deep/late.py", "from ...sibling import thing");
  for (const char* empty : {"lib/inserted.py", "site-packages/installed.py", "later/named.py",
                            "package/sibling.py", "package/unused.py", "unused.py"}) {
    project.add(empty);
  }
  CHECK(project.inputs() == Paths{"beside.py", "indirect.py", "later/named.py", "lib/inserted.py",
                                  "package/__init__.py", "package/sibling.py",
                                  "package/space/deep/late.py"});
}

TEST_CASE("modules on PYTHONPATH and editable installs are a Python head's inputs") {
  const PythonProject project;
  project.add("head.py", "def fit():\n  import on_path, editable.part");
  project.add("path/on_path.py");
  project.add("source/__init__.py");
  project.add("source/part.py");
  // A finder like the one that `pip install -e` leaves.
  project.add("path/sitecustomize.py", R"(
import importlib.util, sys
class Finder:
    def find_spec(name, path=None, target=None):
        if name == "editable":
            return importlib.util.spec_from_file_location(name, __file__.replace("path/sitecustomize", "source/__init__"))
sys.meta_path.append(Finder)
)");
  project.add("python",
              "#!/bin/sh\nPYTHONPATH=$(dirname \"$0\")/path exec /usr/bin/python3 \"$@\"\n");
  permissions(project.path("python"), std::filesystem::perms::owner_all);
  CHECK(project.inputs(project.path("python")) ==
        Paths{"path/on_path.py", "source/__init__.py", "source/part.py"});
}

TEST_CASE("a Python head that cannot run gives the inputs that are known") {
  const PythonProject project;
  project.add("broken.py", "def (");
  project.add("after.py");
  project.add("head.py",
              GENERATE("import broken, after", "raise SystemExit\nimport broken, after"));
  CHECK(project.inputs() == Paths{"after.py", "broken.py"});
  CHECK(project.inputs("/no/such/python").empty());
  project.add("head.py", GENERATE("def (", "import os\nos._exit(3)"));
  CHECK(project.inputs().empty());
}
