#include "harness/store/examples.hpp"

#include "harness/store/sqlite.hpp"

namespace headbench::store {

void write_examples(const Database& database, int64_t cell, const Examples& examples) {
  Statement add = database.prepare("INSERT INTO example VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  for (const Example& kept : examples.contexts) {
    add.with(cell, kept.context, kept.mean, kept.deviation, kept.gap, kept.past, kept.future,
             kept.paths, kept.quantiles, kept.denoising)
        .next();
  }
  Statement add_region = database.prepare("INSERT INTO region VALUES (?, ?, ?, ?)");
  for (const auto& [name, lower, upper] : examples.regions) {
    add_region.with(cell, name, lower, upper).next();
  }
}

Examples read_examples(const Database& database, int64_t cell) {
  Examples examples;
  Statement rows = database.prepare(
      "SELECT context, mean, deviation, gap, past, future, paths, quantiles, denoising FROM "
      "example "
      "WHERE cell = ? ORDER BY rowid");
  rows.with(cell);
  for (Example kept; rows.next(kept.context, kept.mean, kept.deviation, kept.gap, kept.past,
                               kept.future, kept.paths, kept.quantiles, kept.denoising);) {
    examples.contexts.push_back(kept);
  }
  Statement regions = database.prepare("SELECT name, lower, upper FROM region WHERE cell = ?");
  regions.with(cell);
  for (Region region{}; regions.next(region.name, region.lower, region.upper);) {
    examples.regions.push_back(region);
  }
  return examples;
}

}  // namespace headbench::store
