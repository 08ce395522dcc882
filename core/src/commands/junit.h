#pragma once

#include <string>
#include <vector>

namespace graze::core {

struct TestCase {
    enum class Outcome : unsigned char { Passed, Failed, Error };

    std::string name;
    Outcome outcome = Outcome::Passed;
    std::string message; ///< Why it did not pass.
};

struct TestSuite {
    std::string name;
    std::vector<TestCase> cases;
};

/// The XML report that CI services read.
[[nodiscard]] std::string junitReport(const std::vector<TestSuite>& suites);

} // namespace graze::core
