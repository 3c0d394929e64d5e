#include <array>

#include "harness/store/results_file.hpp"

namespace headbench::store {
namespace {

// The default rollback journal stays, since WAL fails on the network file systems of clusters.
constexpr const char* format_1 = R"sql(
CREATE TABLE night (
  label TEXT PRIMARY KEY,
  started TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
  metrics TEXT,  -- that `check` tests, as a JSON array; NULL for the defaults
  min_effect REAL
) STRICT;

-- The cells that a night was meant to have, over all its shards.
CREATE TABLE planned (
  label TEXT NOT NULL,
  dataset TEXT NOT NULL,
  head TEXT NOT NULL,
  seed INTEGER NOT NULL,
  PRIMARY KEY (label, dataset, head, seed)
) STRICT, WITHOUT ROWID;

CREATE TABLE cell (
  id INTEGER PRIMARY KEY,
  label TEXT NOT NULL,
  dataset TEXT NOT NULL,
  head TEXT NOT NULL,
  seed INTEGER NOT NULL,
  finished TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
  fingerprint TEXT NOT NULL,
  status TEXT NOT NULL,
  message TEXT NOT NULL,
  unranked TEXT NOT NULL,
  sweep TEXT NOT NULL,
  fit_seconds REAL NOT NULL,
  sample_seconds REAL NOT NULL,
  peak_bytes INTEGER NOT NULL,
  dof INTEGER NOT NULL,
  validation_score REAL,
  accepted INTEGER NOT NULL DEFAULT 0,
  task TEXT NOT NULL,  -- this and the next three are JSON objects of strings
  recipe TEXT NOT NULL,
  environment TEXT NOT NULL,
  facts TEXT NOT NULL,
  UNIQUE (label, dataset, head, seed)
) STRICT;
CREATE INDEX cell_by_time ON cell (dataset, head, finished, fingerprint, label);
CREATE INDEX accepted_cell ON cell (dataset, head, label) WHERE accepted;
CREATE TRIGGER night_of_cell AFTER INSERT ON cell
  BEGIN INSERT OR IGNORE INTO night (label) VALUES (new.label); END;

CREATE TABLE metric (
  id INTEGER PRIMARY KEY,
  cell INTEGER NOT NULL REFERENCES cell ON DELETE CASCADE,
  name TEXT NOT NULL,
  version INTEGER NOT NULL,
  goal TEXT NOT NULL,
  target REAL NOT NULL,
  terms TEXT NOT NULL,  -- a JSON array
  blocks BLOB,          -- little-endian doubles
  UNIQUE (cell, name)
) STRICT;

-- SQLite stores NaN as NULL, which sorts first: a failure is a status, never a value.
CREATE TABLE score (
  metric INTEGER NOT NULL REFERENCES metric ON DELETE CASCADE,
  slice TEXT NOT NULL,
  step INTEGER NOT NULL,
  value REAL NOT NULL,
  std_error REAL,
  PRIMARY KEY (metric, slice, step)
) STRICT, WITHOUT ROWID;

-- For figures. The blobs are little-endian floats, laid out as examples.hpp says.
CREATE TABLE example (
  cell INTEGER NOT NULL REFERENCES cell ON DELETE CASCADE,
  context INTEGER NOT NULL,
  mean REAL NOT NULL,
  deviation REAL NOT NULL,
  gap INTEGER NOT NULL,
  past BLOB NOT NULL,
  future BLOB NOT NULL,
  paths BLOB NOT NULL,
  quantiles BLOB NOT NULL,
  denoising BLOB,
  UNIQUE (cell, context)
) STRICT;

CREATE TABLE region (
  cell INTEGER NOT NULL REFERENCES cell ON DELETE CASCADE,
  name TEXT NOT NULL,
  lower REAL NOT NULL,
  upper REAL NOT NULL
) STRICT;
CREATE INDEX region_by_cell ON region (cell);

CREATE VIEW results AS
  SELECT label, dataset, head, seed, metric.name AS metric, slice, step, value, std_error,
         fingerprint, metric.version AS metric_version
  FROM cell JOIN metric ON metric.cell = cell.id JOIN score ON score.metric = metric.id;

CREATE VIEW rank_histograms AS
  SELECT label, dataset, head, seed, bins.key + 1 AS bin, bins.value AS share
  FROM cell JOIN metric ON metric.cell = cell.id, json_each(metric.terms) AS bins
  WHERE metric.name = 'calibration_error';

CREATE VIEW cells AS
  SELECT label, dataset, head, seed, status, message, fit_seconds, sample_seconds, peak_bytes,
         unranked, validation_score, finished, fingerprint, task, recipe, environment, facts
  FROM cell;
)sql";

// A cell's key gains its data seed, runs without a label become trials, and a head can be accepted
// on a night that holds no cell of it.
constexpr const char* format_2 = R"sql(
DROP VIEW results;
DROP VIEW rank_histograms;
DROP VIEW cells;

ALTER TABLE night ADD COLUMN trial INTEGER NOT NULL DEFAULT 0;
UPDATE night SET trial = 1 WHERE label GLOB '????-??-??T??:??:??.???Z' AND EXISTS (
  SELECT 1 FROM cell WHERE cell.label = night.label
    AND NOT instr(coalesce(json_extract(environment, '$.command'), ''), '--label'));

CREATE TABLE accepted (
  label TEXT NOT NULL,
  head TEXT NOT NULL,
  PRIMARY KEY (head, label)
) STRICT, WITHOUT ROWID;
INSERT INTO accepted SELECT DISTINCT label, head FROM cell WHERE accepted;

-- For rows without a task of their own.
CREATE TEMP VIEW known_seeds AS
  SELECT label, dataset, CAST(json_extract(task, '$.data_seed') AS INTEGER) AS data_seed
  FROM main.cell WHERE task != '{}';

CREATE TABLE new_planned (
  label TEXT NOT NULL,
  dataset TEXT NOT NULL,
  head TEXT NOT NULL,
  seed INTEGER NOT NULL,
  data_seed INTEGER NOT NULL,
  PRIMARY KEY (label, dataset, head, seed, data_seed)
) STRICT, WITHOUT ROWID;
INSERT INTO new_planned SELECT label, dataset, head, seed, coalesce(
    (SELECT CAST(json_extract(task, '$.data_seed') AS INTEGER) FROM cell
     WHERE (label, dataset, head, seed) = (old.label, old.dataset, old.head, old.seed)),
    (SELECT data_seed FROM known_seeds WHERE (label, dataset) = (old.label, old.dataset)),
    (SELECT data_seed FROM known_seeds WHERE label = old.label), 0)
  FROM planned old;

CREATE TABLE new_cell (
  id INTEGER PRIMARY KEY,
  label TEXT NOT NULL,
  dataset TEXT NOT NULL,
  head TEXT NOT NULL,
  seed INTEGER NOT NULL,
  data_seed INTEGER NOT NULL,
  finished TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
  fingerprint TEXT NOT NULL,
  status TEXT NOT NULL,
  message TEXT NOT NULL,
  unranked TEXT NOT NULL,
  sweep TEXT NOT NULL,
  fit_seconds REAL NOT NULL,
  sample_seconds REAL NOT NULL,
  peak_bytes INTEGER NOT NULL,
  dof INTEGER NOT NULL,
  validation_score REAL,
  task TEXT NOT NULL,  -- this and the next three are JSON objects of strings
  recipe TEXT NOT NULL,
  environment TEXT NOT NULL,
  facts TEXT NOT NULL,
  UNIQUE (label, dataset, head, seed, data_seed)
) STRICT;
INSERT INTO new_cell SELECT id, label, dataset, head, seed, coalesce(
    CAST(json_extract(task, '$.data_seed') AS INTEGER),
    (SELECT data_seed FROM known_seeds WHERE (label, dataset) = (old.label, old.dataset)),
    (SELECT data_seed FROM known_seeds WHERE label = old.label), 0),
    finished, fingerprint, status, message, unranked, sweep, fit_seconds, sample_seconds,
    peak_bytes, dof, validation_score, task, recipe, environment, facts
  FROM cell old;

DROP VIEW known_seeds;
DROP TABLE planned;
DROP TABLE cell;
-- Or a user's own view, which stands on those that are gone for the moment, would stop the renaming.
PRAGMA legacy_alter_table = ON;
ALTER TABLE new_planned RENAME TO planned;
ALTER TABLE new_cell RENAME TO cell;
PRAGMA legacy_alter_table = OFF;

CREATE INDEX cell_by_time ON cell (dataset, head, finished, fingerprint, label, data_seed);
CREATE TRIGGER night_of_cell AFTER INSERT ON cell
  BEGIN INSERT OR IGNORE INTO night (label) VALUES (new.label); END;

CREATE VIEW results AS
  SELECT label, dataset, head, seed, metric.name AS metric, slice, step, value, std_error,
         fingerprint, metric.version AS metric_version, data_seed
  FROM cell JOIN metric ON metric.cell = cell.id JOIN score ON score.metric = metric.id;

CREATE VIEW rank_histograms AS
  SELECT label, dataset, head, seed, bins.key + 1 AS bin, bins.value AS share, data_seed
  FROM cell JOIN metric ON metric.cell = cell.id, json_each(metric.terms) AS bins
  WHERE metric.name = 'calibration_error';

CREATE VIEW cells AS
  SELECT label, dataset, head, seed, status, message, fit_seconds, sample_seconds, peak_bytes,
         unranked, validation_score, finished, fingerprint, task, recipe, environment, facts,
         data_seed
  FROM cell;
)sql";

// Figures of real data gain their dates and names, and a run keeps its suite.
constexpr const char* format_3 = R"sql(
ALTER TABLE example ADD COLUMN draws INTEGER NOT NULL DEFAULT 0;
ALTER TABLE example ADD COLUMN is_worst INTEGER NOT NULL DEFAULT 0;
ALTER TABLE example ADD COLUMN series TEXT NOT NULL DEFAULT '';
ALTER TABLE example ADD COLUMN variable TEXT NOT NULL DEFAULT '';
ALTER TABLE example ADD COLUMN times BLOB;  -- little-endian doubles
ALTER TABLE example ADD COLUMN is_dated INTEGER NOT NULL DEFAULT 0;

-- A cell's environment names its suite by this hash.
CREATE TABLE suite (
  hash TEXT PRIMARY KEY,
  text TEXT NOT NULL
) STRICT;
)sql";

}  // namespace

std::span<const char* const> migrations() {
  static constexpr std::array all{format_1, format_2, format_3};
  return all;
}

}  // namespace headbench::store
