// What a results file knows of the files that its datasets and heads were read from.
#pragma once

#include "harness/model/plugin.hpp"
#include "harness/store/store.hpp"

namespace headbench::run {

class StoredFiles {
 public:
  StoredFiles() = default;
  explicit StoredFiles(const store::Store& store);

  // No output may replace one of these.
  InputFiles all() const { return all_; }

  // Plugins that differ only in the spelling of their files' paths, as csv:path=y.csv and
  // csv:path=./y.csv do, become one. It takes the name under which it was stored, if it was.
  void settle_names(std::vector<Plugin>& plugins) const;

  // After that, a dataset that is read from a file and has no name yet takes the file's, with the
  // options that tell it from namesakes in the run and in the store: "load", or "load:value=MW".
  void name_datasets(std::vector<Plugin>& datasets) const;

 private:
  InputFiles all_;
  std::map<std::string, InputFiles> latest_;  // what each name last stood for
  std::map<std::string, TaskId> tasks_;
};

}  // namespace headbench::run
