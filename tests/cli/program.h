#pragma once

#include "support/files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

// graze-cli from outside.

namespace graze::testing {

struct Outcome {
    int status = -1; ///< -1 for a crash.
    QByteArray out;
    QByteArray messages;

    [[nodiscard]] QByteArrayList lines() const { return out.trimmed().split('\n'); }
    [[nodiscard]] QJsonObject lastLine() const { return QJsonDocument::fromJson(lines().last()).object(); }
    [[nodiscard]] bool isRefusal(const char* words) const {
        return status == 2 && out.isEmpty() && messages.contains(words);
    }
};

inline Outcome finish(QProcess& process, const std::vector<std::string>& arguments) {
    QStringList list;
    std::ranges::transform(arguments, std::back_inserter(list), QString::fromStdString);
    process.start(GRAZE_CLI, list);
    const bool exited = process.waitForFinished() && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

inline Outcome cli(const std::vector<std::string>& arguments) {
    QProcess process;
    return finish(process, arguments);
}

} // namespace graze::testing
