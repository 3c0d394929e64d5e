#include "harness/store/store.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/store/schema.hpp"

namespace headbench::store {
namespace {
using nlohmann::json;

const std::string cell_columns =
    "label, dataset, head, seed, fingerprint, status, message, unranked, sweep, fit_seconds, "
    "sample_seconds, peak_bytes, dof, validation_score, task, recipe, environment, facts";

// Calls visit with the fields of cell_columns; `texts` stands for those that are JSON.
template <class AnyCell, class Visit>
auto with_fields(AnyCell& cell, std::array<std::string, 4>& texts, const Visit& visit) {
  return visit(cell.label, cell.dataset, cell.head, cell.seed, cell.fingerprint, cell.status,
               cell.message, cell.unranked, cell.sweep, cell.fit_seconds, cell.sample_seconds,
               cell.peak_bytes, cell.dof, cell.validation_score, texts[0], texts[1], texts[2],
               texts[3]);
}

std::string to_text(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

std::vector<MetricScores> read_metrics(const Database& database, int64_t cell) {
  Statement metrics = database.prepare(
      "SELECT id, name, version, goal, target, terms, blocks FROM metric WHERE cell = ? ORDER BY "
      "id");
  Statement scores =
      database.prepare("SELECT slice, step, value, std_error FROM score WHERE metric = ?");
  std::vector<MetricScores> all;
  metrics.with(cell);
  int64_t id = 0;
  std::string terms;
  for (MetricScores metric; metrics.next(id, metric.name, metric.version, metric.goal,
                                         metric.target, terms, metric.blocks);) {
    json::parse(terms).get_to(metric.terms);
    scores.with(id);
    for (Score score{}; scores.next(score.slice, score.step, score.value, score.std_error);) {
      metric.scores.push_back(score);
    }
    all.push_back(std::exchange(metric, {}));
  }
  return all;
}

enum class Scores { without, with };

template <class... Values>
std::vector<Cell> read_cells(const Database& database, Scores scores, const std::string& condition,
                             const Values&... values) {
  Statement rows = database.prepare("SELECT id, " + cell_columns + " FROM cell WHERE " + condition);
  rows.with(values...);
  std::vector<Cell> cells;
  int64_t id = 0;
  std::array<std::string, 4> texts;
  const auto next_row = [&](auto&... fields) { return rows.next(id, fields...); };
  for (Cell cell; with_fields(cell, texts, next_row);) {
    for (size_t i = 0;
         Properties * field : {&cell.task, &cell.recipe, &cell.environment, &cell.facts}) {
      json::parse(texts[i++]).get_to(*field);
    }
    if (scores == Scores::with) cell.metrics = read_metrics(database, id);
    cells.push_back(std::exchange(cell, {}));
  }
  return cells;
}

}  // namespace

Store Store::open(const std::filesystem::path& path) { return Store(open_results(path, false)); }

Store Store::open_or_create(const std::filesystem::path& path) {
  return Store(open_results(path, true));
}

void Store::write(const Cell& cell) {
  Transaction transaction(database_, Transaction::Mode::write);
  database_.prepare("DELETE FROM cell WHERE (label, dataset, head, seed) = (?, ?, ?, ?)")
      .with(cell.label, cell.dataset, cell.head, cell.seed)
      .next();
  std::array texts{to_text(cell.task), to_text(cell.recipe), to_text(cell.environment),
                   to_text(cell.facts)};
  with_fields(cell, texts, [&](const auto&... fields) {
    std::string marks = "?";
    for (size_t i = 1; i < sizeof...(fields); ++i) marks += ", ?";
    database_.prepare("INSERT INTO cell (" + cell_columns + ") VALUES (" + marks + ")")
        .with(fields...)
        .next();
  });
  const int64_t cell_id = database_.integer("SELECT last_insert_rowid()");

  Statement add_metric = database_.prepare("INSERT INTO metric VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)");
  Statement add_score = database_.prepare("INSERT INTO score VALUES (?, ?, ?, ?, ?)");
  for (const MetricScores& metric : cell.metrics) {
    add_metric
        .with(cell_id, metric.name, metric.version, metric.goal, metric.target,
              to_text(metric.terms), metric.blocks)
        .next();
    const int64_t metric_id = database_.integer("SELECT last_insert_rowid()");
    for (const Score& score : metric.scores) {
      add_score.with(metric_id, score.slice, score.step, score.value, score.std_error).next();
    }
  }
  if (cell.is_ok()) write_examples(database_, cell_id, cell.examples);
  transaction.commit();
}

Examples Store::examples(const Cell& cell) const {
  int64_t id = 0;
  database_.prepare("SELECT id FROM cell WHERE (label, dataset, head, seed) = (?, ?, ?, ?)")
      .with(cell.label, cell.dataset, cell.head, cell.seed)
      .next(id);
  return read_examples(database_, id);
}

std::vector<Cell> Store::cells_under(const std::string& label) const {
  return read_cells(database_, Scores::without, "label = ?", label);
}

std::vector<std::string> Store::labels() const {
  Statement rows = database_.prepare("SELECT label FROM cell GROUP BY label ORDER BY max(id) DESC");
  std::vector<std::string> labels;
  for (std::string label; rows.next(label);) labels.push_back(label);
  return labels;
}

std::vector<std::string> Store::heads_by_age() const {
  Statement rows = database_.prepare(
      "SELECT head FROM cell JOIN (SELECT label, min(id) AS start FROM cell GROUP BY label) "
      "USING (label) WHERE head != ? GROUP BY head ORDER BY min(start), head");
  rows.with(std::string(truth_head));
  std::vector<std::string> heads;
  for (std::string head; rows.next(head);) heads.push_back(head);
  return heads;
}

std::vector<Standing> Store::standings(const std::optional<std::string>& label) const {
  const Transaction snapshot(database_, Transaction::Mode::read);
  // Each head's newest cell on each task, the newest first. Beside max(), SQLite takes the other
  // columns from the row that has it.
  Statement rows = database_.prepare(
      "SELECT dataset, head, fingerprint, label, max(finished) AS newest FROM cell "
      "WHERE ?1 OR label = ?2 GROUP BY dataset, head, fingerprint "
      "ORDER BY dataset, newest DESC, id DESC");
  rows.with(!label, label.value_or(""));
  const std::string same_run = "(dataset, head, fingerprint, label) = (?, ?, ?, ?) ORDER BY seed";
  std::vector<Standing> standings;
  std::string dataset, head, fingerprint, run;
  while (rows.next(dataset, head, fingerprint, run)) {
    if (standings.empty() || standings.back().cells[0].dataset != dataset) standings.emplace_back();
    auto& [cells, outdated] = standings.back();
    const auto read = [&](Scores scores) {
      return read_cells(database_, scores, same_run, dataset, head, fingerprint, run);
    };
    if (cells.empty() || cells[0].fingerprint == fingerprint) {
      std::ranges::move(read(Scores::with), std::back_inserter(cells));
      std::erase_if(outdated, [&](const Cell& cell) { return cell.head == head; });
    } else if (std::ranges::count(cells, head, &Cell::head) == 0 &&
               std::ranges::count(outdated, head, &Cell::head) == 0) {
      outdated.push_back(read(Scores::without).front());
    }
  }
  return standings;
}

}  // namespace headbench::store
