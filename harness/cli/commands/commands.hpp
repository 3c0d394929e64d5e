// A file for each command. Each takes the words after its name, and returns the exit status.
#pragma once

#include "harness/common/text.hpp"

namespace headbench::cli {

enum ExitStatus { fine = 0, failed = 1, bad_input = 2, nothing_to_compare = 3 };

ExitStatus accept_command(const Words& words);
ExitStatus check_command(const Words& words);
ExitStatus compare_command(const Words& words);
ExitStatus describe_command(const Words& words);
ExitStatus export_command(const Words& words);
ExitStatus forecast_command(const Words& words);
ExitStatus history_command(const Words& words);
ExitStatus labels_command(const Words& words);
ExitStatus list_command(const Words& words);
ExitStatus merge_command(const Words& words);
ExitStatus new_command(const Words& words);
ExitStatus remove_command(const Words& words);
ExitStatus rename_command(const Words& words);
ExitStatus report_command(const Words& words);
ExitStatus run_command(const Words& words);
ExitStatus score_command(const Words& words);
ExitStatus submit_command(const Words& words);
ExitStatus validate_command(const Words& words);

}  // namespace headbench::cli
