// The part of Store that lists, removes and renames.
#include <fmt/ranges.h>

#include "harness/common/errors.hpp"
#include "harness/store/store.hpp"

namespace headbench::store {
namespace {

const char* column_of(NameKind kind) {
  return std::array{"label", "dataset", "head"}.at(static_cast<size_t>(kind));
}

Words tables_with(NameKind kind) {
  Words tables{"cell", "planned"};
  if (kind != NameKind::dataset) tables.emplace_back("accepted");
  if (kind == NameKind::label) tables.emplace_back("night");
  return tables;
}

void require_in_use(NameKind kind, const std::string& name, const Words& names) {
  if (std::ranges::count(names, name) > 0) return;
  throw InputError("these results have no {} '{}'; {}", column_of(kind), name,
                   suggest(name, names));
}

bool lets_through(const Words& names, const std::string& name) {
  return names.empty() || std::ranges::count(names, name) > 0;
}

// Every pair that has cells or was to have them, with the truth's last.
std::vector<Tally> all_pairs(const Database& database) {
  Statement rows = database.query(
      "SELECT label, dataset, head, sum(stored) "
      "FROM (SELECT label, dataset, head, 1 AS stored FROM cell "
      "UNION ALL SELECT label, dataset, head, 0 FROM planned) "
      "GROUP BY 1, 2, 3 ORDER BY 1, 2, head = ?, 3",
      truth_head);
  std::vector<Tally> pairs;
  for (Tally pair; rows.next(pair.label, pair.dataset, pair.head, pair.cells);)
    pairs.push_back(pair);
  return pairs;
}

std::vector<Tally> chosen_pairs(const Database& database, const Choice& choice) {
  std::vector<Tally> chosen;
  std::set<std::pair<std::string, std::string>> losing, keeping;
  for (const Tally& pair : all_pairs(database)) {
    if (!lets_through(choice.labels, pair.label) || !lets_through(choice.datasets, pair.dataset))
      continue;
    const std::pair place(pair.label, pair.dataset);
    const bool is_left_alone =
        pair.head == truth_head && losing.contains(place) && !keeping.contains(place);
    const bool goes = is_left_alone || lets_through(choice.heads, pair.head);
    (goes ? losing : keeping).insert(place);
    if (goes) chosen.push_back(pair);
  }
  return chosen;
}

// The name that a run gives a variant once its sweep has the name `to`: that, and the swept
// options.
std::string variant_under(const std::string& to, const std::string& sweep,
                          const std::string& variant) {
  if (variant.starts_with(sweep + ':')) return to + variant.substr(sweep.size());
  const size_t options = sweep.find(':') + 1;
  if (options == 0 || !variant.starts_with(sweep.substr(0, options))) return variant;
  const Words fixed = split(sweep.substr(options), ",");
  Words swept = split(variant.substr(options), ",");
  std::erase_if(swept,
                [&](const std::string& part) { return std::ranges::count(fixed, part) > 0; });
  return fmt::format("{}:{}", to, fmt::join(swept, ","));
}

}  // namespace

std::vector<LabelSummary> Store::label_summaries() const {
  Statement rows = database_.query(
      "SELECT label, started, trial, count(DISTINCT dataset), count(DISTINCT nullif(head, ?)), "
      "count(id), count(nullif(status, 'ok')) "
      "FROM night LEFT JOIN cell USING (label) GROUP BY label ORDER BY started, label",
      truth_head);
  std::vector<LabelSummary> all;
  for (LabelSummary one; rows.next(one.label, one.started, one.is_trial, one.datasets, one.heads,
                                   one.cells, one.failed);) {
    one.missing = missing(one.label).size();
    all.push_back(one);
  }
  return all;
}

Words Store::names(NameKind kind) const {
  std::string sql = kind == NameKind::head ? "SELECT sweep FROM cell WHERE sweep != ''" : "";
  for (const std::string& table : tables_with(kind))
    sql += fmt::format("{}SELECT {} FROM {}", sql.empty() ? "" : " UNION ", column_of(kind), table);
  return database_.texts(sql);
}

Words Store::heads_called(const std::string& name, bool by_plugin) const {
  if (name == truth_head)
    throw InputError("the truth is no head: it stays as long as any head is scored against it");
  Words found = database_.texts(
      "SELECT head FROM cell WHERE head = ?1 UNION SELECT head FROM planned WHERE head = ?1", name);
  if (found.empty()) {
    found = database_.texts(
        "SELECT DISTINCT head FROM cell WHERE sweep = ?1 OR ?2 AND json_extract(recipe, "
        "'$.plugin') = ?1",
        name, by_plugin);
  }
  if (found.empty()) require_in_use(NameKind::head, name, names(NameKind::head));
  return found.empty() ? Words{name} : found;
}

std::vector<Tally> Store::remove(const Choice& choice, bool for_real) {
  Transaction transaction(database_, for_real ? Transaction::Mode::write : Transaction::Mode::read);
  for (const std::string& label : choice.labels)
    require_in_use(NameKind::label, label, names(NameKind::label));
  for (const std::string& dataset : choice.datasets)
    require_in_use(NameKind::dataset, dataset, names(NameKind::dataset));
  Choice exact{choice.labels, choice.datasets, {}};
  for (const std::string& head : choice.heads)
    std::ranges::copy(heads_called(head), std::back_inserter(exact.heads));
  std::vector<Tally> pairs = chosen_pairs(database_, exact);
  if (!for_real) return pairs;

  std::set<std::string> touched;
  if (choice.datasets.empty() && choice.heads.empty())
    touched.insert(choice.labels.begin(), choice.labels.end());
  for (const Tally& pair : pairs) {
    touched.insert(pair.label);
    for (const char* table : {"cell", "planned"})
      database_.run(fmt::format("DELETE FROM {} WHERE (label, dataset, head) = (?, ?, ?)", table),
                    pair.label, pair.dataset, pair.head);
    // With its last cell, or the pin would say that its absence is intended.
    database_.run(
        "DELETE FROM accepted WHERE (label, head) = (?1, ?2) AND NOT EXISTS (SELECT 1 FROM cell "
        "WHERE (label, head) = (?1, ?2))",
        pair.label, pair.head);
  }
  for (const std::string& label : touched) {
    if (database_.integer("SELECT EXISTS (SELECT 1 FROM cell WHERE label = ?1) OR EXISTS (SELECT 1 "
                          "FROM planned WHERE label = ?1)",
                          label) != 0)
      continue;
    for (const char* table : {"accepted", "night"})
      database_.run(fmt::format("DELETE FROM {} WHERE label = ?", table), label);
  }
  transaction.commit();
  return pairs;
}

void Store::rename(NameKind kind, const std::string& from, const std::string& to) {
  if (kind == NameKind::head && (from == truth_head || to == truth_head))
    throw InputError("the name 'truth' is kept for the simulator's own draws");
  Transaction transaction(database_, Transaction::Mode::write);
  const Words in_use = names(kind);
  require_in_use(kind, from, in_use);
  const auto change = [&](const std::string& old, const std::string& name) {
    if (std::ranges::count(in_use, name) > 0)
      throw InputError("the {} '{}' is in use; choose another name, or remove it first",
                       column_of(kind), name);
    for (const std::string& table : tables_with(kind))
      database_.run(fmt::format("UPDATE {0} SET {1} = ? WHERE {1} = ?", table, column_of(kind)),
                    name, old);
  };
  change(from, to);
  if (kind == NameKind::head) {
    for (const std::string& variant :
         database_.texts("SELECT DISTINCT head FROM cell WHERE sweep = ?", from)) {
      if (const std::string name = variant_under(to, from, variant); name != variant)
        change(variant, name);
    }
    database_.run("UPDATE cell SET sweep = ? WHERE sweep = ?", to, from);
  }
  transaction.commit();
}

}  // namespace headbench::store
