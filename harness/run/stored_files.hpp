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

 private:
  InputFiles all_;
  std::map<std::string, InputFiles> latest_;  // what each name last stood for
};

}  // namespace headbench::run
