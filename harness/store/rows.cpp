#include "harness/store/rows.hpp"

#include <utility>

#include <fmt/ranges.h>

#include "harness/common/errors.hpp"
#include "harness/store/fields.hpp"

namespace headbench::store {
namespace {

constexpr const char* cell_columns =
    "label, dataset, head, seed, data_seed, sweep, task, recipe, environment, facts, fit_seconds, "
    "sample_seconds, peak_bytes, status, message, unranked, dof, validation_score";
constexpr const char* example_columns =
    "context, mean, deviation, gap, past, future, paths, quantiles, denoising, draws, is_worst, "
    "series, variable, times, is_dated";
constexpr std::array goal_names{"lower", "truth", "target", "none", "incomparable"};

template <class Enum>
Enum enum_named(const auto& names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw InputError("the results file holds the unknown word '{}'", name);
  return static_cast<Enum>(found - names.begin());
}

template <class Part>
const Part& parse_once(std::map<std::string, Part>& known, const std::string& text) {
  const auto [found, is_new] = known.try_emplace(text);
  if (is_new) read_fields(nlohmann::json::parse(text).get<Fields>(), found->second);
  return found->second;
}

Words remarks_in(const std::string& message) {
  if (message.empty()) return {};
  Words remarks = split(message, ";");
  for (std::string& remark : remarks) remark.erase(0, remark.find_first_not_of(' '));
  return remarks;
}

int64_t id_of(const Database& database, const CellKey& key) {
  return database.integer(
      "SELECT id FROM main.cell WHERE (label, dataset, head, seed, data_seed) = (?, ?, ?, ?, ?)",
      key.label, key.dataset, key.head, key.seed, key.data_seed);
}

void insert_metrics(const Database& database, int64_t cell, const Scores& scores) {
  Statement add_metric = database.prepare("INSERT INTO metric VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)");
  Statement add_score = database.prepare("INSERT INTO score VALUES (?, ?, ?, ?, ?)");
  for (const MetricScores& metric : scores.metrics) {
    add_metric.run(cell, metric.name, metric.version,
                   goal_names.at(static_cast<size_t>(metric.goal.kind)), metric.goal.target,
                   json_text(metric.terms), metric.blocks);
    const int64_t id = database.integer("SELECT last_insert_rowid()");
    for (const Score& score : metric.scores) {
      add_score.run(id, score.slice, score.step, score.value, score.std_error);
    }
  }
}

void insert_examples(const Database& database, int64_t cell, const Examples& examples) {
  Statement add = database.prepare(
      "INSERT INTO example VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  for (const Example& kept : examples.contexts) {
    add.run(cell, kept.context, kept.scale.mean, kept.scale.deviation, kept.gap, kept.past,
            kept.future, kept.paths, kept.quantiles, kept.denoising, kept.draws, kept.is_worst,
            kept.series, kept.variable, kept.times, kept.is_dated);
  }
  Statement add_region = database.prepare("INSERT INTO region VALUES (?, ?, ?, ?)");
  for (const auto& [name, lower, upper] : examples.regions)
    add_region.run(cell, name, lower, upper);
}

}  // namespace

void insert_cell(const Database& database, const Cell& cell, const Examples& examples) {
  const Failure* failure = cell.failure();
  const Scores& scores = cell.scores();
  database.run(fmt::format("INSERT INTO cell (fingerprint, {}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, "
                           "?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                           cell_columns),
               fingerprint_of(cell.task), cell.key.label, cell.key.dataset, cell.key.head,
               cell.key.seed, cell.key.data_seed, cell.sweep, json_text(fields_of(cell.task)),
               json_text(fields_of(cell.recipe)), json_text(fields_of(cell.origin)),
               json_text(fields_of(cell.facts)), cell.cost.fit_seconds, cell.cost.sample_seconds,
               cell.cost.peak_bytes, failure ? failure->status() : "ok",
               failure ? failure->message : fmt::to_string(fmt::join(scores.remarks, "; ")),
               scores.unranked, scores.dof, scores.validation_score);
  if (failure) return;
  const int64_t id = database.integer("SELECT last_insert_rowid()");
  insert_metrics(database, id, scores);
  insert_examples(database, id, examples);
}

void delete_cell(const Database& database, const CellKey& key) {
  database.run("DELETE FROM main.cell WHERE id = ?", id_of(database, key));
}

Examples read_examples(const Database& database, const CellKey& key) {
  const int64_t id = id_of(database, key);
  Examples examples;
  Statement rows = database.query(
      fmt::format("SELECT {} FROM example WHERE cell = ? ORDER BY rowid", example_columns), id);
  for (Example kept;
       rows.next(kept.context, kept.scale.mean, kept.scale.deviation, kept.gap, kept.past,
                 kept.future, kept.paths, kept.quantiles, kept.denoising, kept.draws, kept.is_worst,
                 kept.series, kept.variable, kept.times, kept.is_dated);) {
    examples.contexts.push_back(kept);
  }
  Statement regions = database.query("SELECT name, lower, upper FROM region WHERE cell = ?", id);
  for (Region region{}; regions.next(region.name, region.lower, region.upper);) {
    examples.regions.push_back(region);
  }
  return examples;
}

CellReader::CellReader(const Database& database, const std::string& source,
                       std::optional<Words> overall)
    : overall_(std::move(overall)),
      cells_(
          database.prepare(fmt::format("SELECT id, finished, {} FROM {}", cell_columns, source))),
      metrics_(database.prepare(fmt::format(
          "SELECT id, name, version, goal, target, terms, blocks FROM metric WHERE cell = ? {}",
          overall_ ? "AND name = ?" : "ORDER BY id"))),
      scores_(database.prepare(
          fmt::format("SELECT slice, step, value, std_error FROM score WHERE metric = ? {}",
                      overall_ ? "AND (slice, step) = ('all', 0)" : ""))) {}

std::vector<Cell> CellReader::read_all() {
  std::vector<Cell> cells;
  int64_t id = 0;
  std::string task, recipe, origin, facts, status, message;
  Scores scores;
  for (Cell cell;
       cells_.next(id, cell.finished, cell.key.label, cell.key.dataset, cell.key.head,
                   cell.key.seed, cell.key.data_seed, cell.sweep, task, recipe, origin, facts,
                   cell.cost.fit_seconds, cell.cost.sample_seconds, cell.cost.peak_bytes, status,
                   message, scores.unranked, scores.dof, scores.validation_score);) {
    cell.task = parse_once(tasks_, task);
    cell.recipe = parse_once(recipes_, recipe);
    cell.origin = parse_once(origins_, origin);
    cell.facts = parse_once(facts_, facts);
    if (status == "ok") {
      scores.metrics = read_metrics(id);
      scores.remarks = remarks_in(message);
      cell.outcome = std::exchange(scores, {});
    } else {
      cell.outcome = Failure{enum_named<Failure::Kind>(Failure::kind_names, status), message};
    }
    cells.push_back(std::exchange(cell, {}));
  }
  return cells;
}

std::vector<MetricScores> CellReader::read_metrics(int64_t cell) {
  std::vector<MetricScores> all;
  const auto take = [&](Statement& rows) {
    int64_t id = 0;
    std::string goal, terms;
    for (MetricScores metric; rows.next(id, metric.name, metric.version, goal, metric.goal.target,
                                        terms, metric.blocks);) {
      metric.goal.kind = enum_named<Goal::Kind>(goal_names, goal);
      if (terms != "[]") nlohmann::json::parse(terms).get_to(metric.terms);
      scores_.with(id);
      for (Score score{}; scores_.next(score.slice, score.step, score.value, score.std_error);) {
        metric.scores.push_back(score);
      }
      if (!metric.scores.empty()) all.push_back(std::exchange(metric, {}));
    }
  };
  if (overall_) {
    for (const std::string& name : *overall_) take(metrics_.with(cell, name));
  } else {
    take(metrics_.with(cell));
  }
  return all;
}

std::vector<CellInputs> read_inputs(const Database& database, const std::string& source,
                                    const std::string& label) {
  const std::vector<Cell> cells = CellReader(database, source, Words{}).read(label);
  return {cells.begin(), cells.end()};
}

}  // namespace headbench::store
