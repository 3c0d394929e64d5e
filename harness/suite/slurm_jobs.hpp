#pragma once

#include "harness/common/text.hpp"
#include "harness/suite/run_options.hpp"

namespace headbench::suite {

// A run as two sbatch commands for a shell: an array with a task for each shard, and their merge.
class SlurmJobs {
 public:
  // `run_words` follow `headbench run` in each task. An --array=1-N%K among the user's sbatch
  // options is for the shards alone. Throws InputError for any other array, or one that `shards`
  // contradicts.
  SlurmJobs(const RunOptions& options, Words run_words, const Words& sbatch_options,
            const std::optional<std::string>& shards);

  // Of the shards and the logs.
  const std::string& folder() const { return folder_; }

  std::string array_command() const;
  // `array_job` is shell text.
  std::string merge_command(const std::string& array_job, bool waits) const;

 private:
  std::string sbatch(const std::string& name, const std::string& log_suffix, const Words& fixed,
                     const std::string& script) const;

  std::string db_, label_, folder_;
  Words run_words_, sbatch_options_;
  size_t shards_ = 0;
  std::string throttle_;  // such as "%2"
};

}  // namespace headbench::suite
