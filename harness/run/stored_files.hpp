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
  InputFiles all() const;

  // A name such as csv:path=./y.csv gives way to a stored or earlier one that is the same but for
  // the spelling of its files. Plugins that are then alike become one.
  void settle_names(std::vector<Plugin>& plugins) const;

 private:
  std::map<std::string, InputFiles> by_name_;
};

}  // namespace headbench::run
