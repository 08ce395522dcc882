#pragma once

#include "common/glue.h"
#include "model/error.h"
#include "model/progress.h"

#include <memory>
#include <optional>

// Work that the user has asked for and must wait for. It runs on another thread, so it must own all that it uses. If it
// takes a while, a modal dialog shows how far it is, and can cancel it.

namespace graze::ui {

inline constexpr int waitingPatience = 400; // ms until the dialog shows

enum class OnCancel : std::uint8_t {
    Abandon, ///< Go on at once, and leave the work to end by itself.
    Await    ///< Wait until it has stopped, to learn what it did.
};

/// Says whether `work` has returned. If it ran out of memory, the user has been told.
bool waitForWork(const QString& title, std::function<void(const Progress&)> work, OnCancel onCancel);

/// What `work(progress)` returns, or nothing if it was cancelled.
template <class Work>
[[nodiscard]] auto waitFor(const QString& title, Work work, OnCancel onCancel = OnCancel::Abandon) {
    using Outcome = std::optional<std::invoke_result_t<Work&, const Progress&>>;
    const auto outcome = std::make_shared<Outcome>();
    auto keep = [outcome, work = std::move(work)](const Progress& progress) mutable {
        outcome->emplace(work(progress));
    };
    return waitForWork(title, std::move(keep), onCancel) ? std::move(*outcome) : Outcome();
}

/// The same for work that writes a file and returns a `Result`. A cancel that comes too late is passed over, so
/// nothing is returned only if nothing was written.
template <class Write>
[[nodiscard]] auto waitForWriting(const QString& title, Write write) {
    const auto unlessStopped = [write = std::move(write)](const Progress& progress) {
        auto written = write(progress);
        return written || !progress.stop.stop_requested() ? std::optional(std::move(written)) : std::nullopt;
    };
    return waitFor(title, unlessStopped, OnCancel::Await).value_or(std::nullopt);
}

} // namespace graze::ui
