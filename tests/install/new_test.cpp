#include <algorithm>

#include "install/user.hpp"

using namespace headbench::testing;

TEST_CASE("a new head builds against the build tree, optimised, under a name that CMake reserves") {
  const Workspace work;
  follow_new(work, "headbench", "head", "test");
  CHECK(work.query("SELECT status FROM cells WHERE head = 'test'", "told.db") == Rows{{"ok"}});
  CHECK(std::ranges::count(work.read("test/head.cpp"), '\n') < 80);
  CHECK(succeed(work, "nm -D --defined-only -j test/build/test.so") == "headbench_plugin\n");
  succeed(work, "cmake -S test -B test/build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  CHECK_THAT(work.read("test/build/compile_commands.json"), CONTAINS(" -O3 "));
}

TEST_CASE("new refuses what could not work, and writes nothing") {
  const auto [arguments, message] = GENERATE(table<std::string, std::string>({
      {"head", "usage: headbench new"},
      {"haed mine", "did you mean 'head'?"},
      {"head ''", "cannot be a name"},
      {"head ../mine", "cannot be a name"},
      {"head 'my head'", "cannot be a name"},
      {"head mine.so", "cannot be a name"},
      {"head -- -mine", "cannot be a name"},
      {"head " + std::string(65, 'a'), "cannot be a name"},
      {"head all", "reserved"},
      {"head truth", "reserved"},
      {"head Double_Well", "taken by"},
      {"dataset gaussian", "taken by"},
      {"head folder", "already exists"},
      {"head file", "already exists"},
  }));
  CAPTURE(arguments);
  const Workspace work;
  work.write("folder/head.cpp", "mine\n");
  work.write("file", "mine\n");
  const Outcome outcome = work.headbench("new " + arguments);
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, CONTAINS(message));
  CHECK(succeed(work, "find * && cat file folder/*") ==
        "file\nfolder\nfolder/head.cpp\nmine\nmine\n");
}
