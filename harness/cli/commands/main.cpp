#include <cstdio>

#include "harness/cli/arguments.hpp"
#include "harness/cli/commands/commands.hpp"
#include "harness/common/errors.hpp"
#include "harness/run/environment.hpp"

namespace headbench::cli {
namespace {

struct Command {
  const char* name;
  ExitStatus (*function)(const Words&);
  const char* purpose;
};

constexpr Command commands[] = {
    {"run", run_command, "train heads, score them and store the results"},
    {"describe", describe_command, "show how a dataset is read and split"},
    {"forecast", forecast_command, "train a head on all the data and write what comes next"},
    {"list", list_command, "show the plugins and suites, or one plugin's options"},
    {"report", report_command, "show stored results"},
    {"compare", compare_command, "give a paired verdict on two heads, metric by metric"},
    {"check", check_command, "tell whether any head has got worse since earlier nights"},
    {"accept", accept_command, "pin a night as the baseline"},
    {"history", history_command, "show a head's metric over the nights"},
    {"labels", labels_command, "list the runs in a results file"},
    {"remove", remove_command, "take a label, a dataset or a head out of a results file"},
    {"rename", rename_command, "give one of those another name"},
    {"submit", submit_command, "run a suite on a Slurm cluster"},
    {"merge", merge_command, "join results files"},
    {"new", new_command, "start a head or a dataset of your own"},
    {"validate", validate_command, "check a plugin, and say how to mend each failure"},
    {"export", export_command, "write a dataset's windows for a forecaster that runs elsewhere"},
    {"score", score_command, "score draws that were made elsewhere"},
};

void print_usage(std::FILE* stream) {
  fmt::print(stream, "headbench tells whether a forecast head has the right shape.\n\n");
  fmt::print(stream, "usage: headbench COMMAND [--help] ...\n\n");
  for (const Command& command : commands) {
    fmt::print(stream, "  {:<10}{}\n", command.name, command.purpose);
  }
}

int dispatch(const Words& words) {
  if (words.empty()) {
    print_usage(stderr);
    return bad_input;
  }
  if (words[0] == worker::worker_command) worker::serve();
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    print_usage(stdout);
    return fine;
  }
  if (words[0] == "--version") {
    fmt::print("headbench {}\n", run::version());
    return fine;
  }
  Words names;
  for (const Command& command : commands) {
    if (words[0] == command.name) return command.function({words.begin() + 1, words.end()});
    names.emplace_back(command.name);
  }
  throw InputError("there is no command '{}'; {}", words[0], suggest(words[0], names));
}

int complain(const std::exception& error, ExitStatus status) {
  fmt::print(stderr, "headbench: {}\n", printable(error.what()));
  return status;
}

}  // namespace
}  // namespace headbench::cli

int main(int count, char** words) {
  using namespace headbench;
  try {
    const int status = cli::dispatch({words + 1, words + count});
    checked(std::fflush(stdout), "writing to standard output");
    return status;
  } catch (const cli::HelpShown&) {
    return cli::fine;
  } catch (const NothingToCompare& error) {
    return cli::complain(error, cli::nothing_to_compare);
  } catch (const std::exception& error) {
    return cli::complain(error, cli::bad_input);
  }
}
