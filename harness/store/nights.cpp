// The part of Store that deals in nights.
#include <nlohmann/json.hpp>

#include "harness/store/store.hpp"

namespace headbench::store {
namespace {
using nlohmann::json;

// Most nights repeat the texts of the one before, and parsing them would take most of the time.
class PropertyCache {
 public:
  const Properties& parse(const std::string& text) {
    const auto [found, is_new] = parsed_.try_emplace(text);
    if (is_new) json::parse(text).get_to(found->second);
    return found->second;
  }

 private:
  std::map<std::string, Properties> parsed_;
};

template <class... Values>
std::vector<std::string> texts(Statement rows, const Values&... values) {
  rows.with(values...);
  std::vector<std::string> all;
  for (std::string text; rows.next(text);) all.push_back(text);
  return all;
}

}  // namespace

void Store::begin_night(const std::string& label, const GateSettings& gate,
                        const std::vector<CellKey>& planned) {
  Transaction transaction(database_, Transaction::Mode::write);
  database_
      .prepare(
          "INSERT INTO night (label, metrics, min_effect) VALUES (?1, ?2, ?3) "
          "ON CONFLICT DO UPDATE SET metrics = ?2, min_effect = ?3")
      .with(label, json(gate.metrics).dump(), gate.min_effect)
      .next();
  Statement add = database_.prepare("INSERT OR IGNORE INTO planned VALUES (?, ?, ?, ?)");
  for (const CellKey& key : planned) add.with(label, key.dataset, key.head, key.seed).next();
  transaction.commit();
}

std::vector<Night> Store::nights() const {
  Statement rows = database_.prepare(
      "SELECT label, metrics, min_effect, (SELECT count(*) FROM (SELECT DISTINCT dataset, head "
      "FROM cell WHERE cell.label = night.label AND head != ?)) FROM night ORDER BY started, "
      "label");
  rows.with(std::string(truth_head));
  std::vector<Night> nights;
  std::string metrics;
  double min_effect = 0;
  for (Night night; rows.next(night.label, metrics, min_effect, night.pairs);) {
    if (!metrics.empty()) night.gate = {json::parse(metrics), min_effect};
    nights.push_back(std::exchange(night, {}));
  }
  return nights;
}

std::vector<CellKey> Store::missing(const std::string& label) const {
  Statement rows = database_.prepare(
      "SELECT dataset, head, seed FROM planned WHERE label = ?1 "
      "EXCEPT SELECT dataset, head, seed FROM cell WHERE label = ?1");
  rows.with(label);
  std::vector<CellKey> keys;
  for (CellKey key; rows.next(key.dataset, key.head, key.seed);) keys.push_back(key);
  return keys;
}

std::vector<std::string> Store::heads() const {
  return texts(database_.prepare("SELECT DISTINCT head FROM cell ORDER BY head"));
}

std::vector<std::string> Store::datasets_of(const std::string& head) const {
  return texts(database_.prepare("SELECT DISTINCT dataset FROM cell WHERE head = ? ORDER BY 1"),
               head);
}

std::vector<std::string> Store::accepted_labels(const std::string& dataset,
                                                const std::string& head) const {
  return texts(database_.prepare(
                   "SELECT DISTINCT label FROM cell WHERE accepted AND (dataset, head) = (?, ?)"),
               dataset, head);
}

void Store::accept(const std::string& label, const std::string& head) {
  database_.prepare("UPDATE cell SET accepted = 1 WHERE (label, head) = (?, ?)")
      .with(label, head)
      .next();
}

std::vector<PairNight> Store::pair_nights(const std::string& dataset, const std::string& head,
                                          const std::vector<std::string>& labels,
                                          const std::vector<std::string>& metrics) const {
  const Transaction snapshot(database_, Transaction::Mode::read);
  Statement cells = database_.prepare(
      "SELECT id, accepted, seed, fingerprint, status, message, unranked, fit_seconds, "
      "sample_seconds, dof, task, recipe, environment FROM cell "
      "WHERE (label, dataset, head) = (?, ?, ?) ORDER BY seed");
  Statement scores = database_.prepare(
      "SELECT goal, target, blocks, value, std_error FROM metric JOIN score ON score.metric = id "
      "WHERE (cell, name, slice, step) = (?, ?, 'all', 0)");
  const auto read_scores = [&](int64_t id, Cell& cell) {
    for (const std::string& name : metrics) {
      MetricScores metric{.name = name, .scores = {{"all"}}};
      Score& score = metric.scores[0];
      if (scores.with(id, name).next(metric.goal, metric.target, metric.blocks, score.value,
                                     score.std_error)) {
        cell.metrics.push_back(std::move(metric));
      }
    }
  };
  PropertyCache cache;
  std::vector<PairNight> nights;
  int64_t id = 0;
  std::string task, recipe, environment;
  for (const std::string& label : labels) {
    cells.with(label, dataset, head);
    PairNight night;
    bool is_accepted = false;
    for (Cell cell{label, dataset, head}; cells.next(
             id, is_accepted, cell.seed, cell.fingerprint, cell.status, cell.message, cell.unranked,
             cell.fit_seconds, cell.sample_seconds, cell.dof, task, recipe, environment);) {
      Cell& added = night.cells.emplace_back(cell);
      night.is_accepted |= is_accepted;
      added.environment = cache.parse(environment);
      read_scores(id, added);
      if (night.cells.size() > 1) continue;
      added.task = cache.parse(task);
      added.recipe = cache.parse(recipe);
    }
    if (!night.cells.empty()) nights.push_back(std::move(night));
  }
  return nights;
}

}  // namespace headbench::store
