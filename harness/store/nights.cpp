// The part of Store that deals in nights.
#include <utility>

#include "harness/store/rows.hpp"
#include "harness/store/store.hpp"

namespace headbench::store {
namespace {

std::vector<CellKey> read_keys(Statement rows) {
  std::vector<CellKey> keys;
  for (CellKey key; rows.next(key.label, key.dataset, key.head, key.seed, key.data_seed);)
    keys.push_back(key);
  return keys;
}

}  // namespace

void Store::begin_night(const std::string& label, const std::optional<GateSettings>& gate,
                        std::span<const CellInputs> planned, bool afresh) {
  Transaction transaction(database_, Transaction::Mode::write);
  database_.run("INSERT OR IGNORE INTO night (label) VALUES (?)", label);
  if (gate) {
    database_.run("UPDATE night SET metrics = ?, min_effect = ? WHERE label = ?",
                  json_text(gate->metrics), gate->min_effect, label);
  }
  if (afresh) {
    Statement forget =
        database_.prepare("DELETE FROM planned WHERE (label, dataset, head) = (?, ?, ?)");
    for (const CellInputs& cell : planned) forget.run(label, cell.key.dataset, cell.key.head);
  }
  Statement add = database_.prepare("INSERT OR IGNORE INTO planned VALUES (?, ?, ?, ?, ?)");
  for (const CellInputs& cell : planned)
    add.run(label, cell.key.dataset, cell.key.head, cell.key.seed, cell.key.data_seed);
  transaction.commit();
}

void Store::begin_trial(const std::string& label) {
  database_.run("INSERT OR IGNORE INTO night (label, trial) VALUES (?, 1)", label);
}

std::vector<CellKey> Store::keys_under(const std::string& label) const {
  return read_keys(database_.query(
      "SELECT label, dataset, head, seed, data_seed FROM cell WHERE label = ?", label));
}

std::vector<CellKey> Store::missing(const std::string& label) const {
  return read_keys(database_.query(
      "SELECT label, dataset, head, seed, data_seed FROM planned WHERE label = ?1 "
      "EXCEPT SELECT label, dataset, head, seed, data_seed FROM cell WHERE label = ?1",
      label));
}

std::vector<Night> Store::nights() const {
  Statement rows = database_.query(
      "SELECT label, trial, metrics, min_effect, "
      "(SELECT count(*) FROM (SELECT DISTINCT dataset, head "
      "FROM cell WHERE cell.label = night.label AND head != ?)) FROM night ORDER BY started, label",
      truth_head);
  std::vector<Night> nights;
  std::string metrics;
  double min_effect = 0;
  for (Night night; rows.next(night.label, night.is_trial, metrics, min_effect, night.pairs);) {
    if (!metrics.empty()) night.gate = {nlohmann::json::parse(metrics), min_effect};
    nights.push_back(std::exchange(night, {}));
  }
  return nights;
}

std::vector<Holding> Store::holdings() const {
  Statement rows = database_.query(
      "SELECT DISTINCT label, dataset, head, fingerprint FROM cell WHERE head != ?", truth_head);
  std::vector<Holding> all;
  for (Holding one; rows.next(one.label, one.dataset, one.head, one.fingerprint);)
    all.push_back(one);
  return all;
}

std::vector<std::vector<Cell>> Store::pair_nights(const std::string& dataset,
                                                  const std::string& head, const Words& labels,
                                                  const Words& metrics) const {
  const Transaction snapshot(database_, Transaction::Mode::read);
  CellReader reader(
      database_, "cell WHERE (label, dataset, head) = (?, ?, ?) ORDER BY seed, data_seed", metrics);
  std::vector<std::vector<Cell>> nights;
  for (const std::string& label : labels) {
    if (auto cells = reader.read(label, dataset, head); !cells.empty())
      nights.push_back(std::move(cells));
  }
  return nights;
}

void Store::accept(const std::string& label, const std::string& head) {
  database_.run("INSERT OR IGNORE INTO accepted VALUES (?, ?)", label, head);
}

Words Store::accepted_labels(const std::string& head) const {
  return database_.texts("SELECT label FROM accepted WHERE head = ?", head);
}

}  // namespace headbench::store
