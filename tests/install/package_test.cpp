// An installation is complete wherever it lies.
#include "install/user.hpp"

using namespace headbench::testing;

namespace {

void move_and_use(const Workspace& work, const std::string& prefix) {
  succeed(work, "mv " + prefix + " 'new place'");
  const std::string program = "'new place/bin/headbench'";
  CHECK(succeed(work, program + " list") == work.headbench("list").out);
  const std::string paths_here = "-e '" HEADBENCH_SOURCE_DIR "/' -e '" HEADBENCH_BINARY_DIR "/'";
  CHECK(work.shell("grep -rIlF " + paths_here + " 'new place'").status == 1);
  CHECK(
      std::filesystem::exists(work.path("new place/share/bash-completion/completions/headbench")));

  std::string main_job = program + " run --db main.db" + small_well;
  for (const char* head : {"mse", "gaussian", "mdn", "ddpm"}) {
    main_job += fmt::format(" --head {0}:steps=20,name={0}", head);
  }
  succeed(work, main_job);
  CHECK(work.query("SELECT head FROM cells WHERE status = 'ok' ORDER BY 1", "main.db") ==
        Rows{{"ddpm"}, {"gaussian"}, {"mdn"}, {"mse"}, {"truth"}});

  follow_new(work, program, "head", "class");
  follow_new(work, program, "dataset", "2nd-try");
  succeed(work,
          "mkdir mine; cp */build/*.so mine\n" + program +
              " run --plugin-dir mine --dataset 2nd-try --head climatology"
              " --head class:steps=300,name=class --head class:steps=300,min_scale=5,name=wide" +
              small_sizes);
  CHECK(work.query("SELECT DISTINCT dataset FROM results") == Rows{{"2nd-try"}});
  CHECK(work.score("class", "crps") < 0.8 * work.score("climatology", "crps"));
  CHECK(work.score("class", "crps") < 0.5 * work.score("wide", "crps"));
}

}  // namespace

TEST_CASE("the .deb's contents run the main job and build plugins") {
  const Workspace work;
  if (work.shell("command -v dpkg-shlibdeps && dpkg --search '" HIGHWAY_DIR "'").status != 0) {
    SKIP_TEST("a .deb needs dpkg-dev, and a build against the system's libraries");
  }
  succeed(work, "cpack --config '" HEADBENCH_BINARY_DIR "/CPackConfig.cmake'; dpkg -x *.deb root");
  // Of the executable, of a plugin, and of building plugins.
  CHECK_THAT(succeed(work, "dpkg --field *.deb Depends"),
             CONTAINS("libsqlite3") && CONTAINS("libdate-tz") && CONTAINS("libhwy-dev"));
  move_and_use(work, "root/usr");
}

// Hidden, as the .deb shows the same: `./dev test-conda` runs it in that test's place.
TEST_CASE("an installation runs the main job and builds plugins", "[.][folder]") {
  const Workspace work;
  succeed(work, "cmake --install '" HEADBENCH_BINARY_DIR "' --prefix \"$PWD/prefix\"");
  move_and_use(work, "prefix");
}

// Hidden, as it is a second build: `./dev test-install` runs it. Optimising takes time, and shows
// nothing about which files are committed and installed.
TEST_CASE("a build from a git URL runs the main job and builds plugins", "[.][clone]") {
  const Workspace work;
  succeed(work, "git clone 'file://" HEADBENCH_SOURCE_DIR R"sh(' clone
    cmake -S clone -B clone/build -G Ninja -DHEADBENCH_TESTS=OFF -DCMAKE_BUILD_TYPE=Unoptimised
    cmake --build clone/build
    cmake --install clone/build --prefix "$PWD/prefix"
    rm -rf clone)sh");
  move_and_use(work, "prefix");
}
