// SQLite's handles with RAII, and its errors as exceptions.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "harness/common/files.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace headbench::store {

class Statement {
 public:
  Statement(sqlite3* database, const std::string& sql);

  // Starts afresh with these parameters.
  template <class... Values>
  Statement& with(const Values&... values) {
    reset();
    [[maybe_unused]] int position = 0;
    (bind(++position, values), ...);
    return *this;
  }

  // Steps to the next row, and reads its columns into `targets`.
  template <class... Targets>
  bool next(Targets&... targets) {
    if (!step()) return false;
    [[maybe_unused]] int column = 0;
    (read(column++, targets), ...);
    return true;
  }

  template <class... Values>
  void run(const Values&... values) {
    with(values...).step();
  }

 private:
  void reset();
  bool step();
  void bind(int position, std::string_view text);
  void bind(int position, double number);  // NaN is NULL
  void bind(int position, std::span<const double> numbers);
  void bind(int position, std::span<const float> numbers);
  void bind_integer(int position, int64_t number);
  void bind(int position, std::integral auto number) {
    bind_integer(position, static_cast<int64_t>(number));
  }
  void read(int column, std::string& text);
  void read(int column, double& number);
  void read(int column, std::vector<double>& numbers);
  void read(int column, std::vector<float>& numbers);
  int64_t read_integer(int column);
  template <std::integral Integer>
  void read(int column, Integer& number) {
    number = static_cast<Integer>(read_integer(column));
  }

  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

class Database {
 public:
  Database(const std::filesystem::path& path, bool create);

  void execute(const std::string& sql) const;
  Statement prepare(const std::string& sql) const { return {database_.get(), sql}; }

  template <class... Values>
  Statement query(const std::string& sql, const Values&... values) const {
    return std::move(prepare(sql).with(values...));
  }

  template <class... Values>
  void run(const std::string& sql, const Values&... values) const {
    prepare(sql).run(values...);
  }

  // The first row's first column, or 0.
  template <class... Values>
  int64_t integer(const std::string& sql, const Values&... values) const {
    int64_t value = 0;
    query(sql, values...).next(value);
    return value;
  }

  // Every row's first column.
  template <class... Values>
  std::vector<std::string> texts(const std::string& sql, const Values&... values) const {
    std::vector<std::string> all;
    Statement rows = query(sql, values...);
    for (std::string text; rows.next(text);) all.push_back(text);
    return all;
  }

  std::string path() const;
  Database temporary_copy() const;

 private:
  std::unique_ptr<TemporaryFolder> home_;  // of a temporary copy

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
};

// Rolled back unless committed.
class Transaction {
 public:
  // Writing locks every attached file at once; reading locks each when it is first used.
  enum class Mode { read, write };

  Transaction(const Database& database, Mode mode);
  Transaction(const Transaction&) = delete;
  ~Transaction();

  void commit();

 private:
  const Database& database_;
  bool open_ = true;
};

}  // namespace headbench::store
