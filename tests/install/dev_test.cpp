// The script `dev`, on a mock system whose only programs are in bin/.
#include "install/user.hpp"

using namespace headbench::testing;

TEST_CASE("without root or sudo, dev names the missing packages and the way through conda") {
  const bool sudo_refuses = GENERATE(false, true);
  const Workspace work;
  work.write("bin/id", "#!/bin/sh\necho 1000\n");
  work.write("bin/apt-get", "#!/bin/sh\necho apt-get ran\n");
  work.write("bin/dpkg-query",
             "#!/bin/sh\ncase $3 in libhwy-dev | gnuplot-nox) exit 1 ;; esac\necho installed\n");
  if (sudo_refuses) work.write("bin/sudo", "#!/bin/sh\nexit 1\n");
  succeed(
      work,
      "chmod +x bin/*; for tool in bash dirname cat nproc; do ln -s $(command -v $tool) bin; done");

  const Outcome outcome =
      work.shell("env -i PATH=\"$PWD/bin\" '" HEADBENCH_SOURCE_DIR "/dev' demo");
  CHECK(outcome.status == 1);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, CONTAINS("apt-get install libhwy-dev gnuplot-nox\n") &&
                              CONTAINS("conda env create --file environment.yml"));
}

TEST_CASE("a warning passes the build, and fails the tests until it is mended") {
  const Workspace work;
  work.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
    project(warns LANGUAGES C)
    include(")" HEADBENCH_SOURCE_DIR R"(/cmake/Compiler.cmake")
    add_library(warns warns.c))");
  const auto check = [&](const std::string& source) {
    work.write("warns.c", source);
    succeed(work, "cmake -S . -B build -G Ninja; cmake --build build");
    return work.shell("bash -c '. \"$0\"; refuse_warnings build' '" HEADBENCH_SOURCE_DIR
                      "/tools/build.sh'");
  };
  const Outcome warned = check("int one(int idle) { return 1; }\n");
  CHECK(warned.status == 1);
  CHECK_THAT(warned.err, CONTAINS("idle"));
  CHECK(check("int one(void) { return 1; }\n").status == 0);
}
