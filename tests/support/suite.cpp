#include "support/suite.h"

#include <QTest>

#include <cstdio>
#include <map>
#include <string>

namespace graze::testing {
namespace {

std::map<std::string, MakeSuite>& suites() {
    static std::map<std::string, MakeSuite> all;
    return all;
}

} // namespace

bool addSuite(const char* name, MakeSuite make) {
    return suites().emplace(name, make).second;
}

int runSuite(int argc, char** argv) {
    const auto suite = suites().find(argc > 1 ? argv[1] : "");
    if (suite == suites().end()) {
        std::fprintf(stderr, "Usage: %s SUITE [FUNCTION]...\nThe suites are:\n", argv[0]);
        for (const auto& [name, make] : suites()) {
            std::fprintf(stderr, "  %s\n", name.c_str());
        }
        return 2;
    }
    argv[1] = argv[0];
    return QTest::qExec(suite->second().get(), argc - 1, argv + 1);
}

} // namespace graze::testing
