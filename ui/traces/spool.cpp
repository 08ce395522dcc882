#include "traces/spool.h"

#include <QDir>
#include <QTemporaryFile>

#include <array>
#include <atomic>
#include <cerrno>
#include <mutex>
#include <thread>

#ifdef Q_OS_WIN
#include <fcntl.h>
#include <io.h>
#else
#include <unistd.h>
#endif

namespace graze::ui {

struct Spool::Shared {
    QString path;
    std::atomic<State> state = State::Open;
    std::mutex mutex;
    std::unique_ptr<QTemporaryFile> file; ///< Null once the spool is gone.
    std::function<void()> changed;

    void keep(const char* bytes, qint64 count) {
        const std::scoped_lock lock(mutex);
        if (file && state == State::Open && (file->write(bytes, count) != count || !file->flush())) {
            state = State::DiskFull;
        }
    }

    void tell() {
        const std::scoped_lock lock(mutex);
        if (file) {
            changed();
        }
    }
};

Spool::Spool(int descriptor, std::function<void()> changed) : m_shared(std::make_shared<Shared>()) {
    m_shared->changed = std::move(changed);
    m_shared->file = std::make_unique<QTemporaryFile>(QDir::temp().filePath("graze-XXXXXX.grazetrace"));
    m_shared->state = m_shared->file->open() ? State::Open : State::DiskFull;
    m_shared->path = m_shared->file->fileName();
#ifdef Q_OS_WIN
    _setmode(descriptor, _O_BINARY);
#endif
    // Nothing portable can end a read that waits, so the thread is left to end with the pipe or the program.
    std::thread([shared = m_shared, descriptor] {
        std::array<char, 1 << 16> buffer{};
        for (;;) {
            const auto count = read(descriptor, buffer.data(), static_cast<unsigned>(buffer.size()));
            if (count > 0) {
                shared->keep(buffer.data(), count);
                shared->tell();
            } else if (count == 0 || errno != EINTR) {
                break;
            }
        }
        State open = State::Open;
        shared->state.compare_exchange_strong(open, State::Ended);
        shared->tell();
    }).detach();
}

Spool::~Spool() {
    const std::scoped_lock lock(m_shared->mutex);
    m_shared->file.reset();
}

QString Spool::path() const {
    return m_shared->path;
}

Spool::State Spool::state() const {
    return m_shared->state;
}

} // namespace graze::ui
