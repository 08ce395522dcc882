#include "traces/trace_viewer.h"

#include "common/message.h"
#include "formats/trace/recording.h"
#include "workbench/recent_files.h"

#include <QDateTime>
#include <QDir>
#include <QTemporaryDir>

namespace graze::ui {
namespace {

constexpr std::uint64_t firstSlice = 64 << 10; // bytes; enough for a first frame as a rule
constexpr std::uint64_t laterSlice = 8 << 20;
constexpr int pollInterval = 25; // ms

std::pair<qint64, QDateTime> stampOf(const QString& path) {
    const QFileInfo file(path);
    return {file.size(), file.lastModified()};
}

} // namespace

struct TraceViewer::Source {
    explicit Source(Jobs& jobs) : job(jobs) {}

    QString path;
    QString name;
    std::filesystem::path levelFolder; ///< Where the paths in its headers start.
    bool follows = false;
    std::unique_ptr<Spool> spool;
    std::unique_ptr<QTemporaryDir> folder; ///< Holds the copy of a built-in trace.
    std::shared_ptr<TraceIndexer> indexer; ///< The worker's while the job runs.
    std::shared_ptr<const TraceIndex> index;
    std::pair<qint64, QDateTime> seen;          ///< The file's size and time when it was last read.
    std::optional<std::pair<int, Tick>> wanted; ///< A run and a tick to go to.
    Job job;
};

TraceViewer::TraceViewer(Document& document, Debugger& debugger, SceneFiles& files, Jobs& jobs, QWidget* window)
    : m_document(document), m_debugger(debugger), m_files(files), m_jobs(jobs), m_window(window) {
    m_poller.setInterval(pollInterval);
    connect(&m_poller, &QTimer::timeout, this, &TraceViewer::poll);
    // Frames are read from the file as they are needed, so one that is written anew cannot be shown as it was.
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, [this] {
        if (m_shown && !m_shown->follows && m_shown->seen != stampOf(m_shown->path)) {
            setFollowing(true);
            emit noticed(tr("%1 has changed, so it is followed from now on.").arg(name()));
        }
        wake();
    });
    connect(&debugger, &Debugger::modeChanged, this, &TraceViewer::wake);
    connect(&document, &Document::aboutToReset, this, &TraceViewer::close);
}

TraceViewer::~TraceViewer() = default;

void TraceViewer::open(const QString& path, bool follow) {
    auto source = std::make_unique<Source>(m_jobs);
    source->path = QFileInfo(path).absoluteFilePath();
    source->name = QFileInfo(path).fileName();
    source->follows = follow;
    begin(std::move(source), {});
}

void TraceViewer::openAt(const QString& path, int run, Tick tick) {
    open(path);
    if (m_opening) {
        m_opening->wanted = {run, tick};
    }
}

void TraceViewer::openPipe(int descriptor) {
    auto source = std::make_unique<Source>(m_jobs);
    source->spool = std::make_unique<Spool>(
        descriptor, [this] { QMetaObject::invokeMethod(this, &TraceViewer::wake, Qt::QueuedConnection); });
    source->path = source->spool->path();
    source->name = tr("standard input");
    source->follows = true;
    begin(std::move(source), QDir::currentPath());
}

void TraceViewer::openBuiltIn(const QString& resource) {
    auto source = std::make_unique<Source>(m_jobs);
    source->folder = std::make_unique<QTemporaryDir>();
    source->name = QFileInfo(resource).fileName();
    source->path = source->folder->filePath(source->name);
    const QFileInfo trace(resource);
    for (const QFileInfo& file :
         trace.dir().entryInfoList({trace.completeBaseName() + ".*"})) { // With its game's code.
        QFile::copy(file.filePath(), source->folder->filePath(file.fileName()));
    }
    begin(std::move(source), {});
}

void TraceViewer::begin(std::unique_ptr<Source> source, const QString& folder) {
    source->levelFolder = toPath(folder.isEmpty() ? QFileInfo(source->path).path() : folder);
    source->indexer = std::make_shared<TraceIndexer>(
        toPath(source->path), TraceOptions{.folder = source->levelFolder, .import = {}, .keepsArt = true});
    m_opening = std::move(source);
    if (!m_opening->follows) {
        read(*m_opening);
    } else if (showOpening()) {
        emit waiting(tr("Waiting for the first frame from %1…").arg(name()));
        m_poller.start();
        read(*m_shown);
    }
}

/// Makes the trace that is being opened the one on show, unless the user would rather keep unsaved work.
bool TraceViewer::showOpening() {
    std::unique_ptr<Source> source = std::move(m_opening);
    if (!m_files.start({})) {
        return false;
    }
    m_shown = std::move(source);
    m_document.showTraceLevel(m_document.level());
    if (!m_shown->spool && !m_shown->folder) {
        addRecentFile(m_shown->path);
        if (QFileInfo::exists(m_shown->path)) {
            m_watcher.addPath(m_shown->path);
        }
    }
    emit changed();
    return true;
}

void TraceViewer::close() {
    m_opening.reset();
    if (std::exchange(m_shown, nullptr)) {
        m_poller.stop();
        if (!m_watcher.files().empty()) {
            m_watcher.removePaths(m_watcher.files());
        }
        m_run = -1;
        emit changed();
    }
}

QString TraceViewer::name() const {
    return m_shown ? m_shown->name : QString();
}

QString TraceViewer::path() const {
    return m_shown ? m_shown->path : QString();
}

std::filesystem::path TraceViewer::levelFolder() const {
    return m_shown ? m_shown->levelFolder : std::filesystem::path();
}

std::filesystem::path TraceViewer::sourceRoot() const {
    return m_run >= 0 && m_run < runCount() ? index()->runs[m_run].header->sourceRoot : levelFolder();
}

const TraceIndex* TraceViewer::index() const {
    return m_shown ? m_shown->index.get() : nullptr;
}

std::vector<std::string> TraceViewer::lastOutput() const {
    return m_run >= 0 && m_run < runCount() ? index()->runs[m_run].lastOutput : std::vector<std::string>();
}

bool TraceViewer::isFollowing() const {
    return m_shown && m_shown->follows;
}

bool TraceViewer::canStopFollowing() const {
    return m_shown && !m_shown->spool && !m_shown->folder;
}

void TraceViewer::setFollowing(bool on) {
    if (m_shown && std::exchange(m_shown->follows, on) != on) {
        on ? m_poller.start() : m_poller.stop();
        m_debugger.traceFeed().setLive(on);
        if (!m_shown->job.isRunning()) {
            read(*m_shown);
        }
        emit changed();
    }
}

void TraceViewer::wake() {
    if (m_shown && (m_shown->follows || m_debugger.isLive()) && !m_poller.isActive()) {
        m_poller.start();
    }
}

/// Not every file system tells of changes, so it polls while playing. Otherwise it sleeps until it is told.
void TraceViewer::poll() {
    Source& source = *m_shown;
    const bool isAtEnd = m_debugger.mode() == Debugger::Mode::Playing && m_debugger.tick() == m_debugger.lastTick();
    if (isAtEnd && m_run + 1 < runCount()) { // The game has started over, or gone to the next room.
        showRun(m_run + 1);
        m_debugger.play();
        m_debugger.traceFeed().setLive(true);
    }
    if (source.job.isRunning()) {
        return;
    }
    if (source.spool && source.spool->state() != Spool::State::Open && source.follows) {
        emit noticed(source.spool->state() == Spool::State::Ended
                         ? tr("The game's output has ended. Debug > Save a copy of the trace keeps it.")
                         : tr("The temporary folder is full, so the trace ends here."));
        source.follows = false;
        read(source);
    } else if (source.follows && source.seen != stampOf(source.path)) {
        read(source);
    } else if (!source.follows && (m_run + 1 >= runCount() || m_debugger.mode() != Debugger::Mode::Playing)) {
        m_poller.stop();
        m_debugger.traceFeed().setLive(false);
        emit changed();
    } else if (m_debugger.mode() == Debugger::Mode::Paused && (source.spool || !m_watcher.files().empty())) {
        m_poller.stop();
    } else if (!source.spool && m_watcher.files().empty() && QFileInfo::exists(source.path)) {
        m_watcher.addPath(source.path); // It is new, or was replaced.
    }
}

void TraceViewer::read(Source& source) {
    source.seen = stampOf(source.path);
    const bool isFirst = !source.index || source.index->runs.empty();
    const auto work = [indexer = source.indexer, growing = source.follows,
                       slice = isFirst ? firstSlice : laterSlice](const Progress& progress) {
        const auto tell = [&](double /*share*/) {
            progress.listener(shareOf(static_cast<std::int64_t>(indexer->index().bytesRead),
                                      static_cast<std::int64_t>(indexer->index().bytes)));
        };
        return std::make_shared<const TraceIndex>(indexer->read(growing, slice, {progress.stop, tell}));
    };
    source.job.start(tr("Reading %1").arg(source.name), work, [this, &source](std::shared_ptr<const TraceIndex> index) {
        source.index = std::move(index);
        const bool stopped = source.job.wasStopped();
        if (!source.index->atEnd && !stopped && (&source == m_shown.get() || source.index->runs.empty())) {
            read(source);
        }
        if (&source != m_shown.get()) {
            QMetaObject::invokeMethod(this, &TraceViewer::finishOpening,
                                      Qt::QueuedConnection); // It may delete the job.
            return;
        }
        showNewFrames();
        if (stopped) {
            source.follows = false;
            wake();
            emit noticed(tr("Reading was cancelled, so only a part of the trace is shown and audited."));
        }
    });
}

void TraceViewer::finishOpening() {
    if (!m_opening || !m_opening->index || m_opening->job.isRunning()) {
        return;
    }
    const std::shared_ptr<const TraceIndex> index = m_opening->index;
    if (index->runs.empty()) {
        const std::unique_ptr<Source> source = std::move(m_opening);
        if (!source->job.wasStopped()) {
            const Problem none{{}, tr("it has no frames. Record at least one.").toStdString()};
            Message(m_window,
                    toQt(index->error.value_or(none).message(QDir::toNativeSeparators(source->path).toStdString())))
                .exec();
        }
    } else if (showOpening()) {
        showNewFrames();
        if (!index->atEnd) {
            read(*m_shown);
        }
    }
}

void TraceViewer::showNewFrames() {
    const TraceIndex& now = *index();
    if (now.runs.empty() && m_run >= 0) { // Cut to nothing: the game is starting over.
        m_debugger.close();
        m_run = -1;
    }
    if (now.runs.empty()) {
        emit waiting(now.error ? capitalised(toQt(now.error->message()))
                               : tr("Waiting for the first frame from %1…").arg(name()));
    } else if (m_run < 0 || m_generation != now.generation) {
        showRun(0);
        if (m_shown->follows || m_shown->spool) {
            m_debugger.play();
            m_debugger.traceFeed().setLive(true);
        }
    } else {
        m_debugger.traceFeed().extend(std::make_unique<TraceRecording>(m_shown->index, m_run));
    }
    goToWantedTick();
    if (now.error && !now.runs.empty()) {
        emit noticed(tr("The trace is shown only up to %1").arg(toQt(now.error->message())));
    }
    emit changed();
}

void TraceViewer::goToWantedTick() {
    if (!m_shown->wanted || m_run < 0) {
        return;
    }
    const auto [run, tick] = *m_shown->wanted;
    if (run != m_run && run < runCount()) {
        showRun(run);
    }
    const bool isThere = run == m_run && tick <= m_debugger.lastTick();
    if (isThere || index()->atEnd) {
        m_shown->wanted.reset();
        m_debugger.seek(tick);
    }
    if (index()->atEnd && (!isThere || tick < m_debugger.firstTick())) {
        emit noticed(tr("The trace has no tick %1 in run %2.").arg(tick).arg(run + 1));
    }
}

void TraceViewer::showRun(int run) {
    const bool isAnotherLevel = m_run < 0 || (m_generation == index()->generation &&
                                              index()->runs[m_run].header->start != index()->runs[run].header->start);
    m_run = run;
    m_generation = index()->generation;
    auto recording = std::make_unique<TraceRecording>(m_shown->index, run);
    const double tolerance = recording->tolerance();
    const double tickRate = recording->run().header->units.tickRate;
    const std::shared_ptr<const TraceHeader> header = recording->run().header;
    m_debugger.surveyor().setHeaderIgnores(header->ignore);
    m_debugger.showTrace(std::move(recording), tolerance, tickRate);
    m_debugger.traceFeed().setLive(m_shown->follows);
    if (std::exchange(m_artSource, header->start->report) != header->start->report || isAnotherLevel) {
        m_files.source().showArt(withArt({{}, {}, false, m_artSource}).art);
    }
    if (isAnotherLevel) {
        emit levelChanged();
    }
    emit changed();
}

} // namespace graze::ui
