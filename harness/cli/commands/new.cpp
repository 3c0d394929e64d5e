#include <cctype>

#include <boost/algorithm/string/replace.hpp>

#include "harness/cli/arguments.hpp"
#include "harness/cli/commands/commands.hpp"
#include "harness/common/errors.hpp"
#include "harness/common/files.hpp"
#include "harness/common/output_file.hpp"

namespace headbench::cli {
namespace {
namespace fs = std::filesystem;

constexpr size_t max_name_length = 64;

bool suits_a_name(unsigned char letter) {
  return std::isalnum(letter) || letter == '_' || letter == '-';
}

// The name becomes a folder, a file and a word in commands, but never an identifier or a target.
void check_name(const std::string& name) {
  if (name.empty() || name.size() > max_name_length || name.starts_with('-') ||
      !std::ranges::all_of(name, suits_a_name)) {
    throw InputError("'{}' cannot be a name; use up to {} letters, digits, '_' and inner '-'", name,
                     max_name_length);
  }
  const std::string key = canonical_key(name);
  if (key == "all" || key == truth_head) {
    throw InputError("the name '{}' is reserved by headbench run; choose another", name);
  }
  const catalog::Catalog catalog = discover({});
  for (const PluginFile& file : catalog.files()) {
    if (!file.failure && canonical_key(file.name) == key) {
      throw InputError("the name '{}' is taken by {}; choose another", name, file.path);
    }
  }
}

void copy_template(const std::string& kind, const fs::path& name) {
  const fs::directory_iterator files(catalog::installation() / "share/headbench/templates" / kind);
  if (fs::exists(fs::symlink_status(name)) || !fs::create_directory(name)) {
    throw InputError("./{} already exists; move it, or choose another name", name.string());
  }
  try {
    for (const fs::path& file : files) {
      write_file(name / boost::replace_all_copy(file.filename().string(), "NAME", name.string()),
                 boost::replace_all_copy(read_file(file), "@NAME@", name.string()), {});
    }
  } catch (const InputError&) {
    fs::remove_all(name);
    throw;
  }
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
      fmt::arg("package", shell_line({catalog::installation() / "lib/cmake/headbench"})),
      fmt::arg("program", shell_line({worker::executable_path()})));
}

void print_python_steps(const std::string& kind, const std::string& name) {
  fmt::print(
      "Wrote {name}/{name}.py, which works as it stands. Check it:\n"
      "  {program} validate python:file={name}/{name}.py\n"
      "Run it:\n"
      "  {program} run --{kind} python:file={name}/{name}.py,name={name} --head gaussian\n"
      "If python3 has no NumPy, add python=ENVIRONMENT after the file.\n",
      fmt::arg("kind", kind == "head" ? kind : "dataset"), fmt::arg("name", name),
      fmt::arg("program", shell_line({worker::executable_path()})));
}

}  // namespace

ExitStatus new_command(const Words& words) {
  const Arguments arguments(
      {.usage = "new head|dataset|loader NAME [--python]",
       .purpose = "Writes a head, a simulator or a loader of real series in ./NAME, and shows how "
                  "to check and run it.",
       .flags = {{"python", "", "as a Python class, not a C++ project; a loader always is one"}},
       .fewest_operands = 2,
       .most_operands = 2},
      words);
  const std::string& kind = arguments.operands()[0];
  const std::string& name = arguments.operands()[1];
  const Words kinds{name_of(PluginKind::head), name_of(PluginKind::dataset), "loader"};
  if (std::ranges::count(kinds, kind) == 0) {
    throw InputError("cannot make a '{}'; {}", kind, suggest(kind, kinds));
  }
  check_name(name);
  const bool in_python = arguments.has("python") || kind == "loader";
  copy_template(in_python ? "python-" + kind : kind, name);
  (in_python ? print_python_steps : print_next_steps)(kind, name);
  return fine;
}

}  // namespace headbench::cli
