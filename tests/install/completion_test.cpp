#include "install/user.hpp"

using namespace headbench::testing;

TEST_CASE("bash completes commands, options and names") {
  const auto [typed, offered] = GENERATE(table<std::string, std::string>({
      {"ru", "run"},
      {"run --truth-s", "--truth-samples"},
      {"list --h", "--help"},
      {"run --head clim", "climatology"},
      {"run --head doub", ""},
      {"run --dataset doub", "double-well"},
      {"run artic", "article"},
      {"run --replace artic", "article"},
      {"run --db artic", ""},
      {"list two-b", "two-bumps"},
      {"new ''", "head dataset loader"},
      {"new head ''", ""},
      {"nonsense --h", ""},
  }));
  CAPTURE(typed);
  const Workspace work;
  work.write("press_tab", "source '" HEADBENCH_SOURCE_DIR R"sh(/packaging/completion.bash'
    COMP_WORDS=(headbench "$@") COMP_CWORD=$#
    _headbench headbench "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo -n "${COMPREPLY[*]}")sh");
  CHECK(succeed(work, "bash press_tab " + typed) == offered);
}
