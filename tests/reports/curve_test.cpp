#include <set>

#include <nlohmann/json.hpp>

#include "support/outcomes.hpp"

using namespace headbench::testing;

namespace {

// Each as line, value and head.
Rows curve_points(const Workspace& work, const std::string& options) {
  Rows points;
  for (const auto& table :
       nlohmann::json::parse(work.headbench("report --format json --curve " + options).out)) {
    for (const auto& row : table.at("rows"))
      points.push_back({row.at("line"), row.at("value"), row.at("head")});
  }
  return points;
}

}  // namespace

TEST_CASE("a curve joins the heads that differ in the option alone, in the order of its numbers") {
  const Workspace work;
  work.write("suite.toml", R"(
    head = ["climatology", "mse:steps=20,width=4,name=small", "mse:steps=20,width=100,name=large",
            { plugin = "gaussian", name = "g", sweep.width = [100, 9, 20], sweep.steps = [1, 150] }])");
  REQUIRE(work.headbench("run suite.toml" + small_well).status == 0);
  CHECK(curve_points(work, "width --select validation --order name") ==
        Rows{{"climatology", "", "climatology"},
             {"g", "9", "g:steps=150,width=9"},
             {"g", "20", "g:steps=150,width=20"},
             {"g", "100", "g:steps=150,width=100"},
             {"mse", "4", "small"},
             {"mse", "100", "large"}});
  std::set<std::string> lines;
  for (const auto& point : curve_points(work, "Width --head g")) lines.insert(point[0]);
  CHECK(lines == std::set<std::string>{"g:steps=1", "g:steps=150"});

  const auto row = nlohmann::json::parse(
      work.headbench("report --format json --curve width --head mse --metric crps --exclude truth")
          .out)[0]["rows"][0];
  CHECK(row["score"]["value"].get<double>() == Approx(work.score("small", "crps")));
  expect(work.headbench("report --curve width --format markdown"), 0,
         "| width: 4 | width: 9 | width: 20 | width: 100 | width: none |");
  expect(work.headbench("report --curve horizon"), 2, "horizon has one value");
}

TEST_CASE("a curve follows a dataset's option, or a size across labels") {
  const Workspace work;
  work.write("suite.toml", R"(
    head = ["climatology"]
    dataset = ["two-bumps:series=50", { plugin = "ar", sweep.series = [1000, 50, 200] }])");
  const std::string run = "run suite.toml --contexts 40 --truth-samples 20 --horizon 2 ";
  REQUIRE(work.headbench(run + "--label many --samples 100").status == 0);
  REQUIRE(work.headbench(run + "--label few --samples 20").status == 0);
  const auto of_climatology = [](std::initializer_list<const char*> values) {
    Rows points;
    for (const char* value : values) points.push_back({"climatology", value, "climatology"});
    return points;
  };
  CHECK(curve_points(work, "series") == of_climatology({"50", "200", "1000"}));
  expect(work.headbench("report --curve series"), 0, "left out two-bumps:series=50");
  CHECK(curve_points(work, "samples --label many --label few --dataset two-bumps") ==
        of_climatology({"20", "100"}));
  expect(work.headbench("report --curve samples"), 2, "--label");
}

TEST_CASE("a diffusion head's default calls is no point at zero") {
  const Workspace work;
  const std::string head = " --head ddpm:steps=5,levels=8";
  REQUIRE(
      work.headbench("run" + head + head + ",calls=2" + head + ",calls=4" + small_well).status ==
      0);
  const Rows points = curve_points(work, "calls");
  REQUIRE(points.size() == 3);
  CHECK(points[2] ==
        std::vector<std::string>{"ddpm:levels=8,steps=5 (calls=0)", "", "ddpm:levels=8,steps=5"});
}
