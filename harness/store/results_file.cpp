#include "harness/store/results_file.hpp"

#include "harness/common/errors.hpp"
#include "harness/common/output_file.hpp"

namespace headbench::store {
namespace {

constexpr int64_t application_id = 0x48424e43;  // "HBNC"

// Inside a transaction. An empty file that may be made into one is in format 0.
size_t format_of(const Database& database, Access access, size_t latest) {
  const bool is_ours = database.integer("PRAGMA application_id") == application_id;
  // By its size, since SQLite takes a file of one byte for an empty database too.
  if (!is_ours && (access != Access::create || std::filesystem::file_size(database.path()) > 0)) {
    throw InputError("{} is not a headbench results file; choose another with --db",
                     database.path());
  }
  const auto format = static_cast<size_t>(database.integer("PRAGMA user_version"));
  if (format > latest) {
    throw InputError("{} is in format {}, and this headbench reads up to {}; upgrade headbench",
                     database.path(), format, latest);
  }
  return format;
}

// Foreign keys are still off, so that rebuilding a table does not delete the rows that hang off it.
// The format is read anew in each transaction, since another process may be at the same work.
void migrate(const Database& database, Access access, std::span<const char* const> steps) {
  for (;;) {
    Transaction transaction(database, Transaction::Mode::write);
    const size_t format = format_of(database, access, steps.size());
    if (format == steps.size()) return;
    database.execute(steps[format]);
    if (database.query("PRAGMA foreign_key_check").next()) {
      throw InputError("{} is damaged, and stays in format {}", database.path(), format);
    }
    database.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                 application_id, format + 1));
    transaction.commit();
  }
}

bool is_older(const Database& database, size_t latest) {
  const Transaction snapshot(database, Transaction::Mode::read);
  return format_of(database, Access::read, latest) < latest;
}

}  // namespace

Database open_results(const std::filesystem::path& path, Access access,
                      std::span<const char* const> steps) {
  if (access != Access::read) require_writable(path);
  Database database(path, access == Access::create);
  if (access != Access::read) {
    migrate(database, access, steps);
  } else if (is_older(database, steps.size())) {
    database = database.temporary_copy();
    migrate(database, access, steps);
  }
  database.execute("PRAGMA foreign_keys = ON");
  return database;
}

bool is_results_file(const std::filesystem::path& path) {
  return is_database(path) &&
         Database(path, false).integer("PRAGMA application_id") == application_id;
}

}  // namespace headbench::store
