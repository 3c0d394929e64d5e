#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/workspace.hpp"

using namespace headbench::testing;
using nlohmann::json;

namespace {

const Workspace& swept() {
  static const Workspace work;
  if (std::filesystem::exists(work.path("results.db"))) return work;
  work.write("suite.toml", R"(
    [[head]]
    plugin = "gaussian"
    name = "g"
    sweep.steps = [1, 100]
    sweep.width = [16, 8])");
  const std::string run = "run suite.toml --head climatology" + small_well;
  REQUIRE(work.headbench(run + "--label monday").status == 0);
  REQUIRE(work.headbench(run + "--label tuesday --seeds 2").status == 0);
  return work;
}

json rows_of(const std::string& options) {
  return json::parse(swept().headbench("report --format json " + options).out).at(0).at("rows");
}

std::vector<std::string> column(const json& rows, const std::string& name) {
  std::vector<std::string> texts;
  for (const json& row : rows) texts.push_back(row.at(name));
  return texts;
}

using Texts = std::vector<std::string>;

}  // namespace

TEST_CASE("every mean in a table is the mean over seeds in the results view") {
  const auto [slice, step] =
      GENERATE(table<std::string, std::string>({{"all", "0"}, {"near_barrier", "2"}}));
  const json rows = rows_of("--slice " + slice + " --step " + step);
  const Rows means = swept().query(
      "SELECT head, metric, avg(value) FROM results WHERE label = 'tuesday' AND slice = '" + slice +
      "' AND step = " + step + " GROUP BY head, metric");
  size_t shown = 0;
  for (const json& row : rows) {
    for (const json& field : row) shown += field.is_object() && field.at("value").is_number();
  }
  CHECK(shown == means.size());
  CHECK(shown > 100);
  for (const auto& mean : means) {
    const auto row = std::find_if(rows.begin(), rows.end(),
                                  [&](const json& one) { return one.at("head") == mean[0]; });
    CHECK(row->at(mean[1]).at("value").get<double>() ==
          Approx(std::stod(mean[2])).epsilon(1e-12).margin(1e-15));
  }
}

TEST_CASE("a column may have a slice and a step of its own") {
  CHECK(rows_of("--metric crps@near_barrier@1")[1].at("crps@near_barrier@1") ==
        rows_of("--slice near_barrier --step 1")[1].at("crps"));
}

TEST_CASE("heads, labels, option columns and groups can be chosen") {
  CHECK(column(rows_of("--head climatology"), "head") == Texts{"truth", "climatology"});
  CHECK(column(rows_of("--head g --group-by width"), "width") == Texts{"", "8", "8", "16", "16"});
  CHECK_THAT(swept().headbench("report --format markdown --option steps --option width").out,
             CONTAINS("| g | 100 | 16 |") && CONTAINS("crps ↓") && CONTAINS("→ truth"));
  CHECK_THAT(swept().headbench("report --label monday --label tuesday").out,
             CONTAINS("well under monday") && CONTAINS("well under tuesday"));
}

TEST_CASE("a paper's table has its own order, names and scale, and no other column") {
  const std::string asked =
      "report --label monday --head climatology --head g:steps=1,width=8 --order given --exclude "
      "truth "
      "--metric crps --metric bias --scale crps=1000 --name 'g:steps=1,width=8=K=1 & co' --name "
      "crps=CRPS "
      "--latex-name 'climatology=\\textsc{Clim}' --format ";
  const std::string latex = swept().headbench(asked + "tabular").out;
  CHECK_THAT(latex, CONTAINS("{lrr}") && CONTAINS("CRPS $\\times$1,000") && !CONTAINS("minipage") &&
                        !CONTAINS("\ntruth"));
  CHECK(latex.find("\n{\\textsc{Clim}} & ") < latex.find("\nK=1 \\& co & "));
  CHECK(latex.find("\nK=1 \\& co & ") != latex.npos);
  CHECK_THAT(swept().headbench(asked + "markdown").out,
             CONTAINS("| climatology |") && !CONTAINS("textsc"));
  const json row = json::parse(swept().headbench(asked + "json").out)[0]["rows"][0];
  const json plain = rows_of("--label monday --head climatology")[1];
  for (const char* part : {"value", "std_error", "low_95"})
    CHECK(row.at("crps_x1000").at(part).get<double>() ==
          Approx(1000 * plain.at("crps").at(part).get<double>()));
  CHECK(row.at("bias").at("value") == plain.at("bias").at("value"));
  CHECK(column(rows_of("--head g --order name"), "head") ==
        Texts{"truth", "g:steps=1,width=8", "g:steps=1,width=16", "g:steps=100,width=8",
              "g:steps=100,width=16"});
}

TEST_CASE("no cost is shown as zero, and no column is empty") {
  const std::string table =
      swept().headbench("report --head climatology --details --format markdown").out;
  CHECK_THAT(table, CONTAINS("fit_s") && !CONTAINS("| 0.0 |") && !CONTAINS("| 0 |") &&
                        !CONTAINS("encoder"));
}

TEST_CASE("the first group is best, and the truth never is") {
  for (const json& row : rows_of("--label monday")) {
    CHECK(row.at("excess_crps").at("best") == row.at("group").get<std::string>().starts_with('1'));
  }
  for (const json& row : rows_of("--label monday --head g --group-by width")) {
    CHECK(row.at("wasserstein").at("best") ==
          (row.at("head").get<std::string>().find("steps=100") != std::string::npos));
  }
}

TEST_CASE("a choice that matches nothing is refused, and overwrites nothing") {
  const Workspace& work = swept();
  work.write("kept", "text");
  for (const std::string choice :
       {"--head gausian", "--dataset wel", "--option widht", "--group-by widht",
        "--metric crps@near", "--metric crps@5", "--name gg=G", "--scale crsp=10", "--curve widht",
        "--matrix --skill clim"}) {
    const Outcome outcome = work.headbench("report --out kept " + choice);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, CONTAINS("these results"));
  }
  CHECK(work.read("kept") == "text");
}

TEST_CASE("only figures need gnuplot") {
  const Workspace work;
  const std::string alone = "PATH=/nowhere \"$(command -v headbench)\" ";
  CHECK_THAT(work.shell(alone + "run --head climatology" + small_well).out,
             CONTAINS("least like a bell") && CONTAINS("█"));
  const Outcome page = work.shell(alone + "report --format html --out page");
  CHECK(page.status == 2);
  CHECK_THAT(page.err, CONTAINS("install gnuplot"));
  CHECK(!std::filesystem::exists(work.path("page")));
}

TEST_CASE("all heads keep the same few contexts, which go when their cell goes") {
  const Workspace work;
  const std::string run =
      "run --dataset double-well:series=100 --head climatology --contexts 20 --label a";
  REQUIRE(work.headbench(run).status == 0);
  REQUIRE(work.headbench(run + " --replace").status == 0);
  CHECK(work.query("SELECT count(*), count(DISTINCT context) FROM example") == Rows{{"4", "2"}});
  CHECK(work.number("SELECT sum(length(past) + length(future) + length(paths) + length(quantiles)) "
                    "FROM example GROUP BY cell") < 50'000);
}

TEST_CASE("denoising ends in the draws that were scored") {
  const Workspace work;
  // With so few contexts, nothing is drawn again for figures.
  REQUIRE(work.headbench("run --head ddpm-joint:steps=5,width=16,levels=8 --dataset "
                         "double-well:series=100 --contexts 8 --samples 20")
              .status == 0);
  CHECK(work.query("SELECT length(denoising) / length(quantiles), substr(denoising, "
                   "-length(quantiles)) = quantiles "
                   "FROM example WHERE denoising IS NOT NULL") == Rows{{"5", "1"}});
}

TEST_CASE("a figure that gnuplot leaves unfinished is an error, and is not written") {
  const Workspace work;
  REQUIRE(work.headbench("run --head climatology" + small_well).status == 0);
  work.write("bin/gnuplot", R"sh(#!/bin/sh
    cd "$4" && sed -n "s/^set output '\(.*\)'$/\1/p" script | xargs touch)sh");
  const Outcome outcome =
      work.shell("chmod +x bin/gnuplot; PATH=$PWD/bin:$PATH headbench report --figures out");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, CONTAINS("well-density.pdf unfinished"));
  CHECK(!std::filesystem::exists(work.path("out")));
}

TEST_CASE("a head that cannot draw more for figures keeps its scores") {
  const Workspace work;
  work.write("head.py", R"(
class Small:
    def fit(self, train, validation, rng): pass
    def sample(self, contexts, draws, rng):
        assert draws <= 100
        return rng.normal(size=(len(contexts), draws, contexts.horizon))
)");
  const Outcome run = work.headbench(
      "run --head python:file=head.py,name=h,python=" HEADBENCH_TEST_PYTHON + small_well);
  CHECK(run.status == 0);
  CHECK_THAT(run.out, CONTAINS("its figures are rougher") && CONTAINS("█"));
  CHECK(work.score("h", "crps") > 0);
}
