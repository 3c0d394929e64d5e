#include "harness/cli/arguments.hpp"
#include "harness/cli/commands/commands.hpp"
#include "harness/common/errors.hpp"
#include "harness/store/store.hpp"

namespace headbench::cli {
namespace {

std::optional<store::Store> open_unless_empty(const std::string& path) {
  try {
    return store::Store(path);
  } catch (const InputError&) {
    // As left by a run that was killed while making it, once opening has undone its half-made
    // start.
    std::error_code no_file;
    if (std::filesystem::file_size(path, no_file) == 0) return std::nullopt;
    if (no_file) throw InputError("cannot merge '{}': {}; check its name", path, no_file.message());
    throw;
  }
}

size_t list_missing(const store::Store& store, const std::string& label) {
  const std::vector<CellKey> missing = store.missing(label);
  for (const CellKey& key : missing) {
    fmt::print("{}\n", printable(fmt::format("missing from {}: {} on {}, {}", label, key.head,
                                             key.dataset, key.seeds())));
  }
  return missing.size();
}

}  // namespace

ExitStatus merge_command(const Words& words) {
  const Arguments arguments(
      {.usage = "merge OUT.db IN.db...",
       .purpose = "Adds to OUT.db the cells that it lacks; repeating it changes nothing. Lists the "
                  "cells that\n"
                  "were planned and are still missing, and then exits with 1.",
       .fewest_operands = 2,
       .most_operands = SIZE_MAX},
      words);
  const std::string& target = arguments.operands()[0];
  Words sources;
  std::set<std::string> labels;
  for (const std::string& path : std::span(arguments.operands()).subspan(1)) {
    if (const auto source = open_unless_empty(path)) {
      sources.push_back(path);
      for (const Night& night : source->nights()) labels.insert(night.label);
    } else {
      fmt::print(stderr, "{}: empty\n", printable(path));
    }
  }
  if (labels.empty()) throw NothingToCompare("nothing to merge: these files hold no run");
  store::Store merged(target, store::Access::create);
  for (const std::string& source : sources) {
    print_log_line(fmt::format("{}: {} new cell(s)", source, merged.merge(store::Store(source))));
  }
  size_t missing = 0;
  for (const std::string& label : labels) missing += list_missing(merged, label);
  if (missing == 0) return fine;
  fmt::print(stderr, "{} cell(s) are missing; run or submit again under the same label\n", missing);
  return failed;
}

}  // namespace headbench::cli
