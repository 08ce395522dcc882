#include "commands/test.h"

#include "analysis/takes.h"
#include "commands/junit.h"
#include "formats/common/files.h"
#include "formats/common/json_writer.h"
#include "formats/formats.h"
#include "formats/import/link.h"

#include <fmt/format.h>

#include <sstream>

namespace graze::core {
namespace {

using Outcome = TestCase::Outcome;

/// It is there, but the saved collision had to stand in for it.
bool hasDamagedSource(const LoadedScene& loaded) {
    const std::optional<SourceLink> link = linkOf(loaded.scene);
    std::error_code ignored;
    return link && std::ranges::count(loaded.warnings, "source", &Problem::place) > 0 &&
           std::filesystem::exists(sourcePathOf(loaded.scene, *link), ignored);
}

class Tester {
public:
    Tester(const TestOptions& options, const Console& console) : m_options(options), m_console(console) {}

    void testLevel(const std::filesystem::path& path) {
        const std::string file = pathText(path);
        m_suites.push_back({file, {}});
        std::ostringstream messages;
        std::optional<LoadedScene> loaded =
            openLevel({m_console.out, messages, m_console.meter}, path, m_options.import);
        m_console.messages << messages.str();
        if (loaded && hasDamagedSource(*loaded)) {
            refuse(m_console, file,
                   {"source", "it cannot be imported, so the takes would not test today's map. Mend it."});
            loaded.reset();
        }
        if (!loaded) {
            m_suites.back().cases.push_back({"opens", Outcome::Error, std::string(trimmed(messages.str()))});
            return;
        }
        const auto level = std::make_shared<const Level>(std::move(loaded->scene));
        const std::vector<Take>& takes = *level->scene().takes;
        if (takes.empty()) {
            warn(m_console, file, {{}, "it has no takes, so nothing was tested. Save one in the editor."});
        }
        for (std::size_t i = 0; i < takes.size(); ++i) {
            const TakeResult result = m_console.watch(
                "Testing", [&](const Progress& progress) { return checkTake(level, takes[i], progress); });
            if (m_console.meter.isCancelled()) {
                return;
            }
            report(file, takes[i], fmt::format("takes[{}].", i), result);
        }
    }

    Exit finish() {
        const std::int64_t failed = count(Outcome::Failed) + count(Outcome::Error);
        std::string summary;
        if (m_options.json) {
            JsonScope json(summary, "{}");
            json.add("passed", count(Outcome::Passed));
            json.add("failed", failed);
            json.add("takes", m_takes);
        } else {
            summary = fmt::format("{} passed, {} failed", count(Outcome::Passed), failed);
        }
        m_console.out << summary << '\n';
        if (m_options.junit) {
            if (const Result<void> written = writeFileAtomically(*m_options.junit, junitReport(m_suites)); !written) {
                return refuse(m_console, pathText(*m_options.junit), written.error());
            }
        }
        return count(Outcome::Error) > 0 ? Exit::BadInput : (failed > 0 ? Exit::Failed : Exit::Fine);
    }

private:
    void report(const std::string& file, const Take& take, const std::string& place, const TakeResult& result) {
        for (const Problem& warning : result.warnings) {
            warn(m_console, file, {place + warning.place, warning.cause});
        }
        const bool unreadable = result.verdict == TakeResult::Verdict::Unreadable;
        if (unreadable) {
            refuse(m_console, file, {place + result.problem.place, result.problem.cause});
        }
        const std::string text = result.problem.message();
        const Outcome outcome = result.passed() ? Outcome::Passed : (unreadable ? Outcome::Error : Outcome::Failed);
        m_suites.back().cases.push_back({take.name, outcome, text});
        if (!m_options.json) {
            m_console.print(fmt::format("{} {}: {}{}", result.passed() ? "pass" : "FAIL", file, inQuotes(take.name),
                                        result.passed() ? fmt::format(", {} ticks", result.ticks) : ": " + text));
        }
        JsonScope json(m_takes.emplace_back().text, "{}");
        json.add("level", file);
        json.add("name", take.name);
        json.add("passed", result.passed());
        if (outcome == Outcome::Failed) {
            json.add("tick", result.tick);
        }
        json.add("text", text);
    }

    [[nodiscard]] std::int64_t count(Outcome outcome) const {
        std::int64_t sum = 0;
        for (const TestSuite& suite : m_suites) {
            sum += std::ranges::count(suite.cases, outcome, &TestCase::outcome);
        }
        return sum;
    }

    const TestOptions& m_options;
    const Console& m_console;
    std::vector<TestSuite> m_suites;
    std::vector<RawJson> m_takes;
};

} // namespace

Exit testCommand(const TestOptions& options, const Console& console) {
    // As in "test --junit *.graze", where the report's name was forgotten.
    if (options.junit && isInputPath(*options.junit)) {
        return refuse(
            console, "--junit",
            {pathText(*options.junit), "the report would overwrite a level. Give it a name such as report.xml."});
    }
    for (const std::filesystem::path& level : options.levels) {
        if (options.junit && isSameFile(level, *options.junit)) {
            return refuse(console, "--junit", {{}, "the report would overwrite the level. Give it another name."});
        }
    }
    Tester tester(options, console);
    for (const std::filesystem::path& level : options.levels) {
        tester.testLevel(level);
        if (console.meter.isCancelled()) {
            return Exit::Cancelled;
        }
    }
    return tester.finish();
}

} // namespace graze::core
