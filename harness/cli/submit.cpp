#include <fmt/core.h>

#include <algorithm>

#include "harness/cli/night_commands.hpp"
#include "harness/common/errors.hpp"
#include "harness/common/hash.hpp"
#include "harness/common/shell.hpp"
#include "harness/common/text.hpp"
#include "harness/evaluation/plan.hpp"
#include "harness/host/child_process.hpp"
#include "harness/host/settings.hpp"
#include "headbench/abi/options.h"

namespace headbench::cli {
namespace {
namespace fs = std::filesystem;

// The options of run that each task gets as they were given. A requeued task with --replace would
// lose what it had finished.
std::vector<Flag> passed_flags() {
  std::vector<Flag> flags = run_syntax().flags;
  std::erase_if(flags, [](const Flag& flag) {
    return flag.value.empty() || flag.name == "shard" || flag.name == "db" || flag.name == "label";
  });
  return flags;
}

Syntax syntax() {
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

class Submission {
 public:
  Submission(const Arguments& arguments, const evaluation::RunOptions& options)
      : arguments_(arguments),
        db_(fs::absolute(options.db)),
        label_(options.label.empty() ? evaluation::default_label() : options.label),
        folder_(fs::path(db_ + ".shards") / folder_name(label_)) {
    const host::OptionInfo shards{
        .name = "shards", .type = HB_OPTION_INTEGER, .minimum = 1, .maximum = 1e5};
    shards_ = static_cast<size_t>(
        host::parse_setting(shards, arguments.get("shards").value_or("4"), "--").number);
  }

  const std::string& label() const { return label_; }
  const std::string& folder() const { return folder_; }

  // Each task has a file of its own, since locks on network file systems cannot be trusted.
  std::string array_command() const {
    Words run{host::executable_path(), "run", arguments_.operands()[0], "--label=" + label_};
    for (const Flag& flag : passed_flags()) {
      for (const std::string& value : arguments_.all(flag.name))
        run.push_back("--" + flag.name + "=" + value);
    }
    const std::string task = R"("$SLURM_ARRAY_TASK_ID")";
    return sbatch("shard", "%a", {fmt::format("--array=1-{}", shards_)},
                  fmt::format("{0} --shard {1}/{2} --db {3}/{1}.db", shell_line(run), task, shards_,
                              shell_line({folder_})));
  }

  // `job` is shell text. With afterany, the work of the other tasks is merged even if one is lost.
  std::string merge_command(const std::string& job) const {
    const std::string merge =
        shell_line({host::executable_path(), "merge", db_, folder_}) + "/*.db";
    return sbatch("merge", "", arguments_.has("wait") ? Words{"--wait"} : Words{}, merge) +
           " --dependency=afterany:" + job;
  }

 private:
  static std::string folder_name(const std::string& label) {
    std::string name = label.substr(0, 64);
    std::ranges::replace_if(
        name, [](unsigned char letter) { return !std::isalnum(letter) && letter != '-'; }, '_');
    return name == label ? name : name + "-" + hex(hash_of(label, 0));
  }

  // The user's options come after those that they may override, and before those that they may not.
  std::string sbatch(const std::string& name, const std::string& log_suffix, const Words& fixed,
                     const std::string& script) const {
    std::string log;
    for (const char letter : folder_) log.append(letter == '%' ? 2 : 1, letter);
    Words words{"sbatch", "--parsable", "--job-name=headbench-" + name, "--open-mode=append",
                fmt::format("--output={}/{}{}.log", log, name, log_suffix)};
    words.insert(words.end(), arguments_.operands().begin() + 1, arguments_.operands().end());
    words.insert(words.end(), fixed.begin(), fixed.end());
    words.push_back("--wrap=" + shell_line({"cd", fs::current_path()}) + " && exec " + script);
    return shell_line(words);
  }

  const Arguments& arguments_;
  std::string db_, label_, folder_;
  size_t shards_ = 0;
};

// Finds mistakes now, and not in every task after its wait in the queue.
void check_input(const evaluation::RunOptions& options) {
  if (options.replace || options.shard) {
    throw InputError("a submitted suite cannot set replace or shard; take that out of the file");
  }
  evaluation::check_limits(options.sizes);
  const host::Catalog catalog = discover(options.plugin_folders, options.timeout);
  catalog.configure(options.datasets, host::Kind::dataset);
  catalog.configure(options.heads, host::Kind::head);
}

}  // namespace

int submit(const Words& words) {
  const Arguments arguments(syntax(), words);
  const Words& operands = arguments.operands();
  if (operands.size() > 1 && !operands[1].starts_with('-')) {
    throw InputError("did not expect '{}'; give one suite, and sbatch's options after --",
                     operands[1]);
  }
  const evaluation::RunOptions options = run_options_from(arguments);
  check_input(options);
  const Submission submission(arguments, options);
  if (arguments.has("dry-run")) {
    fmt::print("{}\narray=$({})\n{}\n", shell_line({"mkdir", "-p", submission.folder()}),
               submission.array_command(), submission.merge_command(R"("${array%;*}")"));
    return fine;
  }
  if (!first_line_of("command -v sbatch")) {
    throw InputError("sbatch is not on the PATH; submit from a Slurm login node, or add --dry-run");
  }
  store::Store::open_or_create(options.db);
  fs::create_directories(submission.folder());
  const auto answer = first_line_of(submission.array_command());
  if (!answer) throw InputError("sbatch refused the job array; check the options after --");
  const std::string array = answer->substr(0, answer->find(';'));  // a cluster's name may follow
  fmt::print(stderr, "job {} computes {}; its shards and logs are in {}\n", printable(array),
             printable(submission.label()), printable(submission.folder()));
  if (const auto merge_job = first_line_of(submission.merge_command(shell_line({array})))) {
    fmt::print("{}\n", *merge_job);
    return fine;
  }
  fmt::print(stderr,
             "the merge failed or was refused; see merge.log there, or use headbench merge\n");
  return failed;
}

}  // namespace headbench::cli
