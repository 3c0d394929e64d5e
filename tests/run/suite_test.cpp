#include "harness/suite/run_options.hpp"

#include "harness/catalog/variants.hpp"
#include "support/catch.hpp"
#include "support/workspace.hpp"

using namespace headbench;

TEST_CASE("a spec's values may hold commas, colons and spaces") {
  const catalog::Spec spec = catalog::parse_spec("csv: path=C:/a,b.csv, value=Load, in MW,id=x");
  CHECK(spec.plugin == "csv");
  CHECK(spec.options ==
        OptionValues{{"path", "C:/a,b.csv"}, {"value", "Load, in MW"}, {"id", "x"}});
  CHECK(catalog::parse_spec("a:b/head.so:width=8").plugin == "a:b/head.so");
  CHECK_THROWS_WITH(catalog::parse_spec("mdn:8"), CONTAINS("NAME:key=value"));
  CHECK_THROWS_WITH(catalog::parse_spec("mdn:a=1,a=2"), CONTAINS("twice"));
}

TEST_CASE("the name shown is the plugin's with its options sorted, unless one is given") {
  CHECK(display_name(catalog::parse_spec("x.so:width=8,depth=1"), "mdn") == "mdn:depth=1,width=8");
  CHECK(display_name(catalog::parse_spec("mdn:width=8,name=mine"), "mdn") == "mine");
}

TEST_CASE("a suite gives run's options, and a variant for each swept combination") {
  const testing::Workspace folder;
  folder.write("in/suite.toml", R"(
    Truth_Samples = 7
    data-seed = 3
    db = "out.db"
    dataset = ["ar", "jumps:rate=0.1"]
    [[head]]
    plugin = "mdn"
    name = "m"
    covariates = ["a", "b"]
    sweep.width = [64, 128]
    sweep.depth = [1, 2]
  )");
  const suite::RunOptions options = suite::read_suite(folder.path("in/suite.toml"));
  CHECK(options.sizes.truth_samples == 7);
  CHECK(options.sizes.data_seed == 3);
  CHECK(options.db == folder.path("in/out.db"));
  REQUIRE(options.datasets.size() == 2);
  CHECK(options.datasets[1].options == OptionValues{{"rate", "0.1"}});
  REQUIRE(options.heads.size() == 1);
  const std::vector<catalog::Spec> variants = catalog::variants_of(options.heads[0], "mdn");
  REQUIRE(variants.size() == 4);
  CHECK(variants[1].folder == folder.path("in"));
  CHECK(variants[1].options == OptionValues{{"name", "m:depth=1,width=128"},
                                            {"covariates", "a+b"},
                                            {"depth", "1"},
                                            {"width", "128"}});
}

TEST_CASE("a suite's dates and booleans need no quotes") {
  const testing::Workspace folder;
  folder.write(
      "suite.toml",
      "replace = true\n[[dataset]]\nplugin = 'csv'\ntest = 2023-01-01\nend = 2024-01-01T06:00:00");
  const suite::RunOptions options = suite::read_suite(folder.path("suite.toml"));
  CHECK(options.replace);
  CHECK(options.datasets.at(0).options ==
        OptionValues{{"test", "2023-01-01"}, {"end", "2024-01-01T06:00:00"}});
}

TEST_CASE("a mistake in a suite is named with its line") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"seed = 1\nhorizn = 3", "line 2: a suite has no key 'horizn'; did you mean 'horizon'?"},
      {"# cut short", "is empty"},
      {"samples = 1", "line 1: samples must be an integer from 2"},
      {"\n[[head]]\nwidth = 3", "line 2: this entry names no plugin"},
      {"[[head]]\nplugin = mdn", "line 2"},
      {"[[head]]\nplugin = 'mdn'\nsweep.width = 3", "line 3: write a sweep as"},
  }));
  const testing::Workspace folder;
  folder.write("suite.toml", text);
  CHECK_THROWS_WITH(suite::read_suite(folder.path("suite.toml")), CONTAINS(message));
}
