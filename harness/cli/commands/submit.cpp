#include "harness/cli/commands/commands.hpp"
#include "harness/cli/stored_results.hpp"
#include "harness/common/errors.hpp"
#include "harness/run/environment.hpp"
#include "harness/run/run.hpp"
#include "harness/suite/slurm_jobs.hpp"

namespace headbench::cli {
namespace {

// The options of run that each task gets as they were given. A requeued task with --replace would
// lose what it had finished.
std::vector<Flag> passed_flags() {
  std::vector<Flag> flags = run_flags();
  std::erase_if(flags, [](const Flag& flag) {
    return flag.value.empty() || flag.name == "shard" || flag.name == "db" || flag.name == "label";
  });
  return flags;
}

Syntax submit_syntax() {
  Syntax syntax{
      .usage = "submit SUITE [options] [-- SBATCH_OPTION...]",
      .purpose =
          "Runs a suite as a Slurm job array of shards, and merges them when all have ended.",
      .flags = {{"shards", "N", "tasks in the array (default 4)"},
                {"dry-run", "", "print the sbatch commands, and submit nothing"},
                {"wait", "", "return when the merge has ended; exit with 1 if it failed"},
                db_flag,
                {"label", "TEXT",
                 "names the run; submitting again completes it (default: the time)"}},
      .fewest_operands = 1,
      .most_operands = SIZE_MAX};
  std::ranges::copy(passed_flags(), std::back_inserter(syntax.flags));
  return syntax;
}

// Finds mistakes now, and not in every task after its wait in the queue.
void check_submission(const suite::RunOptions& options) {
  if (options.replace || options.shard) {
    throw InputError("a submitted suite cannot set replace or shard; take that out of the file");
  }
  const catalog::Catalog catalog = discover(options);
  run::configure(options, catalog);
}

// The first line that a shell command prints, or nothing if it fails.
std::optional<std::string> answer_to(const std::string& command) {
  const auto [succeeded, text] = run_program({"/bin/sh", "-c", command}, Errors::shown);
  return succeeded ? std::optional(text.substr(0, text.find('\n'))) : std::nullopt;
}

}  // namespace

ExitStatus submit_command(const Words& words) {
  const Arguments arguments(submit_syntax(), words);
  const Words& operands = arguments.operands();
  if (operands.size() > 1 && !operands[1].starts_with('-')) {
    throw InputError("did not expect '{}'; give one suite, and sbatch's options after --",
                     operands[1]);
  }
  suite::RunOptions options = apply_flags(arguments, suite::read_suite(operands[0]));
  if (options.label.empty()) run::label_as_trial(options);
  check_submission(options);
  Words run_words{operands[0]};
  for (const Flag& flag : passed_flags()) {
    for (const std::string& value : arguments.all(flag.name))
      run_words.push_back(fmt::format("--{}={}", flag.name, value));
  }
  const suite::SlurmJobs jobs(options, run_words, {operands.begin() + 1, operands.end()},
                              arguments.get("shards"));
  const bool waits = arguments.has("wait");
  if (arguments.has("dry-run")) {
    fmt::print("{}\narray=$({})\n{}\n", shell_line({"mkdir", "-p", jobs.folder()}),
               jobs.array_command(), jobs.merge_command(R"("${array%;*}")", waits));
    return fine;
  }

  if (!answer_to("command -v sbatch")) {
    throw InputError("sbatch is not on the PATH; submit from a Slurm login node, or add --dry-run");
  }
  store::Store merged(options.db, store::Access::create);
  if (options.is_trial) merged.begin_trial(options.label);
  make_folder(jobs.folder());
  const auto answer = answer_to(jobs.array_command());
  if (!answer) throw InputError("sbatch refused the job array; check the options after --");
  const std::string array = answer->substr(0, answer->find(';'));  // a cluster's name may follow
  print_log_line(fmt::format("job {} computes {}; its shards and logs are in {}", array,
                             options.label, jobs.folder()));
  if (const auto merge_job = answer_to(jobs.merge_command(shell_line({array}), waits))) {
    fmt::print("{}\n", *merge_job);
    return fine;
  }
  print_log_line("the merge failed or was refused; see merge.log there, or use headbench merge");
  return failed;
}

}  // namespace headbench::cli
