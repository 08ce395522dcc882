#include "commands/junit.h"

#include "formats/common/files.h"
#include "model/text.h"

#include <pugixml.hpp>

#include <algorithm>
#include <span>
#include <sstream>

namespace graze::core {
namespace {

using Outcome = TestCase::Outcome;

/// A file's name need not be UTF-8, and a message may quote anything.
std::string xmlText(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const char32_t code = takeCodePoint(text);
        appendUtf8(result, fitsXml(code) ? code : replacementCharacter);
    }
    return result;
}

/// Jenkins takes what follows the last dot for the class, and the rest for its package: so the level, and its folders.
std::string classNameOf(std::string_view file) {
    const std::string path = pathText(pathOf(file).relative_path().replace_extension());
    std::string name;
    for (const std::string_view part : split(path, "/\\")) {
        std::string own(part == "." || part == ".." ? "" : part);
        std::ranges::replace(own, '.', '_');
        name += (name.empty() || own.empty() ? "" : ".") + own;
    }
    return name;
}

void addCounts(pugi::xml_node node, std::span<const TestSuite> suites) {
    long long tests = 0;
    long long failures = 0;
    long long errors = 0;
    for (const TestSuite& suite : suites) {
        tests += std::ssize(suite.cases);
        failures += std::ranges::count(suite.cases, Outcome::Failed, &TestCase::outcome);
        errors += std::ranges::count(suite.cases, Outcome::Error, &TestCase::outcome);
    }
    node.append_attribute("tests") = tests;
    node.append_attribute("failures") = failures;
    node.append_attribute("errors") = errors;
}

void addSuite(pugi::xml_node parent, const TestSuite& suite) {
    pugi::xml_node node = parent.append_child("testsuite");
    node.append_attribute("name") = xmlText(suite.name).c_str();
    addCounts(node, {&suite, 1});
    for (const TestCase& test : suite.cases) {
        pugi::xml_node own = node.append_child("testcase");
        own.append_attribute("name") = xmlText(test.name).c_str();
        own.append_attribute("classname") = xmlText(classNameOf(suite.name)).c_str();
        if (test.outcome != Outcome::Passed) {
            pugi::xml_node fault = own.append_child(test.outcome == Outcome::Failed ? "failure" : "error");
            fault.append_attribute("message") = xmlText(test.message).c_str();
            fault.text() = xmlText(test.message).c_str();
        }
    }
}

} // namespace

std::string junitReport(const std::vector<TestSuite>& suites) {
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("testsuites");
    addCounts(root, suites);
    for (const TestSuite& suite : suites) {
        addSuite(root, suite);
    }
    std::ostringstream out;
    document.save(out, "  ");
    return out.str();
}

} // namespace graze::core
