#include "harness/store/sqlite.hpp"

#include <algorithm>
#include <cmath>
#include <system_error>

#include <sqlite3.h>

#include "harness/common/errors.hpp"

namespace headbench::store {
namespace {

constexpr int busy_milliseconds = 120'000;

void check(sqlite3* database, int result) {
  if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) return;
  const char* path = sqlite3_db_filename(database, "main");
  if (result == SQLITE_NOTADB) {
    throw InputError("{} is not a headbench results file; choose another with --db", path);
  }
  throw InputError("cannot use the results file {}: {}; mend that, or choose another with --db",
                   path, sqlite3_errmsg(database));
}

void bind_blob(sqlite3_stmt* statement, int position, std::span<const std::byte> bytes) {
  sqlite3_bind_blob64(statement, position, bytes.data(), bytes.size(), SQLITE_TRANSIENT);
}

template <class Number>
void read_blob(sqlite3_stmt* statement, int column, std::vector<Number>& numbers) {
  const auto* bytes = static_cast<const std::byte*>(sqlite3_column_blob(statement, column));
  numbers.resize(sqlite3_column_bytes(statement, column) / sizeof(Number));
  const auto target = std::as_writable_bytes(std::span(numbers));
  std::copy_n(bytes, target.size(), target.begin());
}

}  // namespace

Statement::Statement(sqlite3* database, const std::string& sql)
    : statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* statement = nullptr;
  check(database, sqlite3_prepare_v2(database, sql.c_str(), -1, &statement, nullptr));
  statement_.reset(statement);
}

void Statement::reset() { sqlite3_reset(statement_.get()); }

bool Statement::step() {
  const int result = sqlite3_step(statement_.get());
  check(sqlite3_db_handle(statement_.get()), result);
  return result == SQLITE_ROW;
}

void Statement::bind(int position, std::string_view text) {
  sqlite3_bind_text64(statement_.get(), position, text.data(), text.size(), SQLITE_TRANSIENT,
                      SQLITE_UTF8);
}

void Statement::bind(int position, double number) {
  sqlite3_bind_double(statement_.get(), position, number);
}

void Statement::bind(int position, std::span<const double> numbers) {
  bind_blob(statement_.get(), position, std::as_bytes(numbers));
}

void Statement::bind(int position, std::span<const float> numbers) {
  bind_blob(statement_.get(), position, std::as_bytes(numbers));
}

void Statement::bind_integer(int position, int64_t number) {
  sqlite3_bind_int64(statement_.get(), position, number);
}

void Statement::read(int column, std::string& text) {
  const auto* letters = sqlite3_column_text(statement_.get(), column);
  text.assign(letters, letters + sqlite3_column_bytes(statement_.get(), column));
}

void Statement::read(int column, double& number) {
  const bool is_null = sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
  number = is_null ? NAN : sqlite3_column_double(statement_.get(), column);
}

void Statement::read(int column, std::vector<double>& numbers) {
  read_blob(statement_.get(), column, numbers);
}

void Statement::read(int column, std::vector<float>& numbers) {
  read_blob(statement_.get(), column, numbers);
}

int64_t Statement::read_integer(int column) {
  return sqlite3_column_int64(statement_.get(), column);
}

Database::Database(const std::filesystem::path& path, bool create)
    : database_(nullptr, sqlite3_close) {
  sqlite3* database = nullptr;
  // An absolute path is never taken for a URI or for :memory:. Readers ask for writing too, which
  // they need to undo a killed writer's half-made transaction; SQLite falls back to reading.
  const int result =
      sqlite3_open_v2((std::filesystem::current_path() / path).c_str(), &database,
                      SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0), nullptr);
  database_.reset(database);
  if (result != SQLITE_OK) {
    throw InputError("cannot open the results file '{}': {}; check --db", path.string(),
                     std::generic_category().message(sqlite3_system_errno(database)));
  }
  sqlite3_busy_timeout(database, busy_milliseconds);
}

void Database::execute(const std::string& sql) const {
  check(database_.get(), sqlite3_exec(database_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

std::string Database::path() const { return sqlite3_db_filename(database_.get(), "main"); }

Database Database::temporary_copy() const {
  auto home = std::make_unique<TemporaryFolder>();
  const std::string file = home->path() / "copy.db";
  run("VACUUM INTO ?", file);
  Database copy(file, false);
  copy.home_ = std::move(home);
  return copy;
}

Transaction::Transaction(const Database& database, Mode mode) : database_(database) {
  database.execute(mode == Mode::write ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction() {
  try {
    if (open_) database_.execute("ROLLBACK");
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): SQLite has rolled back by itself
  }
}

void Transaction::commit() {
  database_.execute("COMMIT");
  open_ = false;
}

}  // namespace headbench::store
