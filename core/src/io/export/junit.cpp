#include "io/export/junit.h"

#include <pugixml.hpp>

#include <algorithm>
#include <span>
#include <sstream>

namespace graze::core {
namespace {

using Outcome = TestCase::Outcome;

/// The bytes of the letter that `text` begins with; 0 if that is no UTF-8, as in a file's name, or XML 1.0 forbids it.
std::size_t allowedLetter(std::string_view text) {
    const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U; };
    const unsigned lead = byte(0);
    if (lead < 0x80) {
        return lead >= ' ' || lead == '\t' || lead == '\n' || lead == '\r' ? 1 : 0;
    }
    const std::size_t size = lead < 0xC2 || lead > 0xF4 ? 0 : (lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4));
    for (std::size_t i = 1; i < size; ++i) {
        if ((byte(i) & 0xC0U) != 0x80) {
            return 0;
        }
    }
    return lead == 0xEF && byte(1) == 0xBF && byte(2) >= 0xBE ? 0 : size;
}

std::string xmlText(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t size = allowedLetter(text);
        result += size > 0 ? text.substr(0, size) : "\xEF\xBF\xBD"; // the replacement character
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return result;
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
        own.append_attribute("classname") = xmlText(suite.name).c_str();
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
