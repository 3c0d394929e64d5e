#include "harness/suite/slurm_jobs.hpp"

#include "harness/common/errors.hpp"
#include "harness/common/files.hpp"
#include "harness/worker/parent/worker.hpp"

namespace headbench::suite {

SlurmJobs::SlurmJobs(const RunOptions& options, Words run_words, const Words& sbatch_options,
                     const std::optional<std::string>& shards)
    : db_(std::filesystem::absolute(options.db)),
      label_(options.label),
      folder_(db_ + ".shards/" + safe_file_name(label_)),
      run_words_(std::move(run_words)) {
  std::optional<std::string> array;
  for (size_t i = 0; i < sbatch_options.size(); ++i) {
    const std::string& word = sbatch_options[i];
    if ((word == "--array" || word == "-a") && i + 1 < sbatch_options.size()) {
      array = sbatch_options[++i];
    } else if (word.starts_with("--array=") || word.starts_with("-a")) {
      array = word.substr(word[1] == 'a' ? 2 : word.find('=') + 1);
    } else {
      sbatch_options_.push_back(word);
    }
  }
  const std::string range =
      array ? array->substr(0, array->find('%')) : "1-" + shards.value_or("4");
  if (!range.starts_with("1-") || (shards && range != "1-" + *shards)) {
    throw InputError("the array has a task for each shard; write --array=1-{}%K to run K at a time",
                     shards.value_or("N"));
  }
  shards_ = static_cast<size_t>(
      parse_number(array ? "the end of --array" : "--shards", range.substr(2), {1, 1e5, true}));
  if (array) throttle_ = array->substr(range.size());
}

// Each task has a file of its own, since locks on network file systems cannot be trusted.
std::string SlurmJobs::array_command() const {
  Words run{worker::executable_path(), "run", "--label=" + label_};
  run.insert(run.end(), run_words_.begin(), run_words_.end());
  return sbatch("shard", "%a", {fmt::format("--array=1-{}{}", shards_, throttle_)},
                fmt::format("{0} --shard {1}/{2} --db {3}/{1}.db", shell_line(run),
                            R"("$SLURM_ARRAY_TASK_ID")", shards_, shell_line({folder_})));
}

// With afterany, the work of the other tasks is merged even if one is lost.
std::string SlurmJobs::merge_command(const std::string& array_job, bool waits) const {
  const std::string merge =
      shell_line({worker::executable_path(), "merge", db_, folder_}) + "/*.db";
  return sbatch("merge", "", waits ? Words{"--wait"} : Words{}, merge) +
         " --dependency=afterany:" + array_job;
}

// The user's options come after those that they may override, and before those that they may not.
std::string SlurmJobs::sbatch(const std::string& name, const std::string& log_suffix,
                              const Words& fixed, const std::string& script) const {
  std::string log;
  for (const char letter : folder_) log.append(letter == '%' ? 2 : 1, letter);
  Words words{"sbatch", "--parsable", "--job-name=headbench-" + name, "--open-mode=append",
              fmt::format("--output={}/{}{}.log", log, name, log_suffix)};
  words.insert(words.end(), sbatch_options_.begin(), sbatch_options_.end());
  words.insert(words.end(), fixed.begin(), fixed.end());
  words.push_back("--wrap=" + shell_line({"cd", std::filesystem::current_path()}) + " && exec " +
                  script);
  return shell_line(words);
}

}  // namespace headbench::suite
