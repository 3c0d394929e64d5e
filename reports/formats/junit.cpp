#include <sstream>

#include <boost/property_tree/ptree.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include <nlohmann/json.hpp>

#include "reports/formats/formats.hpp"

namespace headbench::reports {
namespace {
using boost::property_tree::ptree;

// XML allows neither control characters nor broken UTF-8, and a plugin's message may have both.
std::string legal(const std::string& text) {
  using nlohmann::json;
  return json::parse(json(printable(text)).dump(-1, ' ', false, json::error_handler_t::replace));
}

ptree& add_case(ptree& suite, const std::string& group, const std::string& name) {
  ptree& test = suite.add_child("testcase", {});
  test.put("<xmlattr>.classname", legal(group));
  test.put("<xmlattr>.name", legal(name));
  return test;
}

void add_pair(ptree& suite, const gate::CheckedPair& pair) {
  ptree& test = add_case(suite, pair.dataset, pair.head);
  const gate::Judgement& judgement = pair.judgement;
  const std::string message = legal(sentence(judgement.observations.front()));
  if (is_alarm(judgement.verdict())) {
    test.put("failure.<xmlattr>.message", message);
  } else if (judgement.has(gate::Verdict::not_compared)) {
    test.put("error.<xmlattr>.message", message);
  } else if (!judgement.was_compared) {
    test.put("skipped.<xmlattr>.message", message);
  }
  std::string details;
  for (const gate::Observation& seen : judgement.observations)
    details += legal(sentence(seen)) + "\n";
  test.put("system-out", details + legal(pair.changes));
}

}  // namespace

std::string to_junit(const gate::Check& check) {
  ptree document;
  ptree& suite = document.add_child("testsuites.testsuite", {});
  suite.put("<xmlattr>.name", legal("headbench check " + check.candidate));
  for (const gate::CheckedPair& pair : check.pairs) add_pair(suite, pair);
  // A suite in which all is skipped would read as a pass.
  if (!check.settled_any()) {
    add_case(suite, "headbench", "check")
        .put("error.<xmlattr>.message", "nothing could be compared");
  }
  suite.put("<xmlattr>.tests", suite.count("testcase"));
  for (const auto& [total, element] :
       {std::pair("failures", "failure"), {"errors", "error"}, {"skipped", "skipped"}}) {
    size_t count = 0;
    for (const auto& child : suite) count += child.second.count(element);
    suite.put(std::string("<xmlattr>.") + total, count);
  }
  std::ostringstream text;
  write_xml(text, document, boost::property_tree::xml_writer_make_settings<std::string>(' ', 2));
  return text.str();
}

}  // namespace headbench::reports
