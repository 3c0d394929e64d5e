#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <fstream>
#include <sstream>

#include "harness/cli/commands.hpp"
#include "harness/common/errors.hpp"
#include "harness/common/text.hpp"
#include "harness/host/child_process.hpp"

namespace headbench::cli {
namespace {
namespace fs = std::filesystem;

constexpr size_t max_name_length = 64;

bool is_alphanumeric_or(std::string_view others, std::string_view text) {
  return std::ranges::all_of(text, [&](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) || others.find(letter) != others.npos;
  });
}

// The name becomes a folder, a file and a word in commands, but never an identifier or a target.
void check_name(const std::string& name) {
  if (name.empty() || name.size() > max_name_length || name.starts_with('-') ||
      !is_alphanumeric_or("_-", name)) {
    throw InputError("'{}' cannot be a name; use up to {} letters, digits, '_' and inner '-'", name,
                     max_name_length);
  }
  const std::string key = canonical_key(name);
  if (key == "all" || key == store::truth_head) {
    throw InputError("the name '{}' is reserved by headbench run; choose another", name);
  }
  const host::Catalog catalog = discover({});
  for (const auto& [info, failure] : catalog.files()) {
    if (!failure && canonical_key(info.name) == key) {
      throw InputError("the name '{}' is taken by {}; choose another", name, info.path);
    }
  }
}

void copy_template(const std::string& kind, const fs::path& name) {
  const fs::directory_iterator files(host::installation() / "share/headbench/templates" / kind);
  if (fs::exists(fs::symlink_status(name)) || !fs::create_directory(name)) {
    throw InputError("./{} already exists; move it, or choose another name", name.string());
  }
  for (const fs::path& file : files) {
    std::string text = (std::ostringstream() << std::ifstream(file).rdbuf()).str();
    boost::replace_all(text, "@NAME@", name.string());
    if (text.empty() || !(std::ofstream(name / file.filename()) << text << std::flush)) {
      const std::string cause = std::generic_category().message(errno);
      fs::remove_all(name);
      throw InputError("cannot copy {} to ./{}: {}", file.string(), name.string(), cause);
    }
  }
}

std::string shell_word(const std::string& text) {
  if (is_alphanumeric_or("/._-", text)) return text;
  return "'" + boost::replace_all_copy(text, "'", R"('\'')") + "'";
}

void print_next_steps(const std::string& kind, const std::string& name) {
  fmt::print(
      "Wrote {name}/{kind}.cpp, which works as it stands. Build it:\n"
      "  cmake -S {name} -B {name}/build -Dheadbench_DIR={package}\n"
      "  cmake --build {name}/build\n"
      "Check it:\n"
      "  {program} validate {name}/build/{name}.so\n"
      "Run it:\n"
      "  {program} run --{kind} {name}/build/{name}.so --head gaussian\n",
      fmt::arg("kind", kind), fmt::arg("name", name),
      fmt::arg("package", shell_word(host::installation() / "lib/cmake/headbench")),
      fmt::arg("program", shell_word(host::executable_path())));
}

}  // namespace

int new_project(const Words& words) {
  const Arguments arguments({.usage = "new head|dataset NAME",
                             .purpose = "Writes a plugin's CMake project in ./NAME, and shows how "
                                        "to build, check and run it.",
                             .fewest_operands = 2,
                             .most_operands = 2},
                            words);
  const std::string& kind = arguments.operands()[0];
  const std::string& name = arguments.operands()[1];
  const Words kinds{name_of(host::Kind::head), name_of(host::Kind::dataset)};
  if (std::ranges::count(kinds, kind) == 0) {
    throw InputError("cannot make a '{}'; {}", kind, suggest(kind, kinds));
  }
  check_name(name);
  copy_template(kind, name);
  print_next_steps(kind, name);
  return fine;
}

}  // namespace headbench::cli
