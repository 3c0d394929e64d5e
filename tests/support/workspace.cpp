#include "support/workspace.hpp"

#include <fmt/format.h>
#include <sqlite3.h>
#include <sys/wait.h>

#include <fstream>
#include <memory>
#include <sstream>

namespace headbench::testing {

Workspace::Workspace() {
  std::string name = std::filesystem::temp_directory_path() / "headbench-test-XXXXXX";
  if (!mkdtemp(name.data())) throw std::runtime_error("cannot make " + name);
  folder_ = name;
}

Workspace::~Workspace() { std::filesystem::remove_all(folder_); }

void Workspace::write(const std::string& name, const std::string& text) const {
  std::filesystem::create_directories(path(name).parent_path());
  std::ofstream(path(name)) << text;
}

std::string Workspace::read(const std::string& name) const {
  return (std::ostringstream() << std::ifstream(path(name)).rdbuf()).str();
}

Outcome Workspace::shell(const std::string& command) const {
  const std::string script = fmt::format(
      "cd '{0}' && export PATH='{1}/bin':\"$PATH\" PLUGINS='{1}/tests/plugins' && ({2}\n) >.out "
      "2>.err",
      folder_.string(), HEADBENCH_BINARY_DIR, command);
  const int status = std::system(script.c_str());  // NOLINT(bugprone-command-processor)
  return {WEXITSTATUS(status), read(".out"), read(".err")};
}

Outcome Workspace::kill_after(double seconds, const std::string& arguments) const {
  // LeakSanitizer files a report of its own when the kill meets its check at exit.
  return shell(
      fmt::format("ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 timeout --foreground "
                  "--preserve-status -s KILL {} headbench {}",
                  seconds, arguments));
}

Rows Workspace::query(const std::string& sql, const std::string& file) const {
  sqlite3* handle = nullptr;
  sqlite3_open(path(file).c_str(), &handle);
  const std::unique_ptr<sqlite3, decltype(&sqlite3_close)> database(handle, sqlite3_close);
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v2(handle, sql.c_str(), -1, &statement, nullptr) != SQLITE_OK) {
    throw std::runtime_error(sqlite3_errmsg(handle));
  }
  Rows rows;
  while (sqlite3_step(statement) == SQLITE_ROW) {
    auto& row = rows.emplace_back();
    for (int column = 0; column < sqlite3_column_count(statement); ++column) {
      if (sqlite3_column_type(statement, column) == SQLITE_FLOAT) {
        row.push_back(fmt::format("{}", sqlite3_column_double(statement, column)));
      } else {
        const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
        row.emplace_back(text ? text : "NULL");
      }
    }
  }
  sqlite3_finalize(statement);
  return rows;
}

double Workspace::score(const std::string& head, const std::string& metric) const {
  return number(
      fmt::format("SELECT value FROM results WHERE head = '{}' AND metric = '{}' AND slice = 'all' "
                  "AND step = 0",
                  head, metric));
}

}  // namespace headbench::testing
