#pragma once

#include "debugger/debugger.h"
#include "formats/trace/index.h"
#include "traces/spool.h"
#include "workbench/scene_files.h"

#include <QFileSystemWatcher>

namespace graze::ui {

/// Opens a game's trace in the debugger, reads it on a worker, and follows it as it grows. It ends when the document is
/// given another scene.
class TraceViewer : public QObject {
    Q_OBJECT

public:
    TraceViewer(Document& document, Debugger& debugger, SceneFiles& files, Jobs& jobs, QWidget* window);
    ~TraceViewer() override;

    /// The open scene stays until the trace has a frame to show. A file to follow need not be there yet.
    void open(const QString& path, bool follow = false);

    /// The same, and goes to that tick of that run, from 0, once it has been read.
    void openAt(const QString& path, int run, Tick tick);

    /// Follows what comes from that file descriptor.
    void openPipe(int descriptor);

    /// Opens one of the program's resources.
    void openBuiltIn(const QString& resource);

    [[nodiscard]] QString name() const;
    [[nodiscard]] QString path() const;

    /// Where the paths of levels start, and those of the game's code.
    [[nodiscard]] std::filesystem::path levelFolder() const;
    [[nodiscard]] std::filesystem::path sourceRoot() const;

    /// Null until some of it has been read.
    [[nodiscard]] const TraceIndex* index() const;
    [[nodiscard]] int runCount() const { return index() != nullptr ? static_cast<int>(index()->runs.size()) : 0; }
    [[nodiscard]] int shownRun() const { return m_run; }
    [[nodiscard]] std::vector<std::string> lastOutput() const;
    void showRun(int run);

    [[nodiscard]] bool isFollowing() const;
    [[nodiscard]] bool canStopFollowing() const;
    void setFollowing(bool on);

signals:
    void changed();

    /// The run on show is in another level than the one before.
    void levelChanged();
    void noticed(const QString& text);

    /// A live trace has no frame yet.
    void waiting(const QString& text);

private:
    struct Source;

    void begin(std::unique_ptr<Source> source, const QString& folder);
    [[nodiscard]] bool showOpening();
    void close();
    void wake();
    void poll();
    void read(Source& source);
    void finishOpening();
    void showNewFrames();
    void goToWantedTick();

    Document& m_document;
    Debugger& m_debugger;
    SceneFiles& m_files;
    Jobs& m_jobs;
    QWidget* m_window;
    std::unique_ptr<Source> m_opening;
    std::unique_ptr<Source> m_shown;
    int m_run = -1;
    int m_generation = 0;
    QTimer m_poller;
    QFileSystemWatcher m_watcher;
    std::shared_ptr<const ImportReport> m_artSource;
};

} // namespace graze::ui
