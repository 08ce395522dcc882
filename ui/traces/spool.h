#pragma once

#include <QString>

#include <functional>
#include <memory>

namespace graze::ui {

/// Copies a pipe into a temporary file as it fills, so that a game's output can be sought in like any trace. The game
/// is never held up: once this is gone, what comes is read and thrown away.
class Spool {
public:
    enum class State : unsigned char { Open, Ended, DiskFull };

    /// Reads the file descriptor on a thread of its own, which calls `changed` whenever the file or the state has.
    Spool(int descriptor, std::function<void()> changed);
    Spool(const Spool&) = delete;
    Spool& operator=(const Spool&) = delete;
    ~Spool();

    [[nodiscard]] QString path() const;

    /// Unless that is `Open`, the file has all that it ever will.
    [[nodiscard]] State state() const;

private:
    struct Shared;

    std::shared_ptr<Shared> m_shared;
};

} // namespace graze::ui
