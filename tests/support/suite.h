#pragma once

#include <QObject>

#include <memory>

// Many suites are compiled as one unit and linked into one program, whose first argument names the one to run. So each
// has a namespace of its own.

namespace graze::testing {

using MakeSuite = std::unique_ptr<QObject> (*)();

bool addSuite(const char* name, MakeSuite make);

/// Runs the suite that `argv[1]` names, with Qt Test's options after it. The application must exist.
int runSuite(int argc, char** argv);

} // namespace graze::testing

/// `name` is that of the file, without "test" and its ending.
#define GRAZE_SUITE(name, Class)                                                                                       \
    const bool name##Added = ::graze::testing::addSuite(#name, [] { return std::unique_ptr<QObject>(new Class); });
