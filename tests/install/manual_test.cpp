#include "install/user.hpp"

using namespace headbench::testing;

TEST_CASE("the commands in docs/plugins.md build and run every example") {
  const Workspace work;
  succeed(work, "cmake --install '" HEADBENCH_BINARY_DIR R"sh(' --prefix "$PWD/installed"
    PATH="$PWD/installed/bin:$PATH"
    sed -n '/^```sh$/,/^```$/{/^```/!p}' installed/share/doc/headbench/plugins.md |
      sed 's/^headbench run /&)sh" +
                    small_sizes + R"sh(/' >commands
    sh -e commands)sh");
  CHECK(work.query(
            "SELECT DISTINCT dataset, head FROM results WHERE head != 'truth' ORDER BY 1, 2") ==
        Rows{{"daily", "analogues"},
             {"daily", "deep-gaussian"},
             {"double-well", "gaussian"},
             {"double-well", "my-head"},
             {"double-well", "random-walk"}});
}
