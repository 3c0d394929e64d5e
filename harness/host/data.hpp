// The data that passes between the parent and its workers.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace headbench::host {

// The target's column, then the past-only covariates', then those known ahead.
template <class Value>
struct Table {
  std::vector<std::vector<Value>> columns;
  size_t past_count = 0;
  std::vector<uint32_t> clock = {};  // as in hb_windows; empty without a season or a stride

  size_t rows() const { return columns[0].size(); }
  size_t known_count() const { return columns.size() - 1 - past_count; }

  std::vector<const Value*> pointers(size_t row = 0) const {
    std::vector<const Value*> starts;
    starts.reserve(columns.size());
    for (const auto& column : columns) starts.push_back(column.data() + row);
    return starts;
  }

  void serialize(auto& archive) { archive(columns, past_count, clock); }
};

struct WindowSize {
  size_t context, horizon;
  size_t gap = 0;  // steps between the two, which heads forecast and nobody scores

  size_t lead() const { return context + gap; }
  size_t drawn() const { return gap + horizon; }
  size_t length() const { return lead() + horizon; }
  void serialize(auto& archive) { archive(context, horizon, gap); }
};

// Windows one after another, with NaN for all that lies in the future and is not known ahead.
template <class Value>
struct Contexts {
  Table<Value> table;
  WindowSize size{};
  uint64_t first_index = 0;

  size_t count() const { return table.rows() / size.length(); }
  void serialize(auto& archive) { archive(table, size, first_index); }
};

// Between the data's units and the float32 values that heads see.
struct Scale {
  double mean = 0, deviation = 1;

  float apply(double value) const { return static_cast<float>((value - mean) / deviation); }
  double undo(float value) const { return mean + deviation * value; }
  void serialize(auto& archive) { archive(mean, deviation); }
};

// Rows of a table: training from `begin`, then validation, then test up to `end`.
struct SeriesRows {
  size_t begin, validation, test, end;

  void serialize(auto& archive) { archive(begin, validation, test, end); }
};

struct Region {
  std::string name;
  double lower, upper;

  void serialize(auto& archive) { archive(name, lower, upper); }
};

// A copy of hb_calendar.
struct Calendar {
  std::string frequency;
  size_t week = 0, gap = 0, stride = 1;

  void serialize(auto& archive) { archive(frequency, week, gap, stride); }
};

struct Dataset {
  Table<double> table{.columns{{}}};
  std::vector<SeriesRows> series;
  std::vector<std::string> covariates;  // in the table's order
  size_t season = 0;
  std::vector<Region> regions;
  std::vector<std::string> slices;
  Calendar calendar;
  std::map<size_t, std::string> names;  // by series, where it has one
  std::map<size_t, std::string> times;  // by row: the ends of each split, and a forecast's rows

  void serialize(auto& archive) {
    archive(table, series, covariates, season, regions, slices, calendar, names, times);
  }
};

}  // namespace headbench::host
