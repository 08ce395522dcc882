#include "workbench/player_follower.h"

#include "common/waiting.h"
#include "formats/common/files.h"
#include "formats/shared_player.h"

#include <QApplication>

namespace graze::ui {

PlayerFollower::PlayerFollower(Document& document, SourceFollower& source, Jobs& jobs)
    : m_document(document), m_source(source), m_job(jobs) {
    connect(&document, &Document::levelChanged, this, &PlayerFollower::watch);
    connect(&m_watcher, &PathWatcher::changed, this, &PlayerFollower::refresh);
}

void PlayerFollower::watch() {
    const Scene& scene = m_document.scene();
    const bool isLinked = !scene.playerFrom.empty() && !scene.playerFolder.empty();
    const QString path = isLinked ? toQt(pathText(playerPathOf(scene))) : QString();
    if (std::exchange(m_path, path) != path) {
        m_job.drop();
        m_watcher.clear();
        if (isLinked) {
            m_watcher.add(path);
        }
    }
}

void PlayerFollower::link(const QString& path) {
    m_document.cancelGesture();
    Scene scene = m_document.scene();
    if (!firstPlayerOf(scene)) {
        emit warned(tr("This level has no player yet. Place one from the palette first."));
        return;
    }
    linkPlayer(scene, diskFiles().folderOf(toPath(path)), toPath(path));
    const auto load = [scene](const Progress& progress) { return loadSharedPlayer(scene, progress); };
    if (const std::optional<Result<Object>> hero = waitFor(tr("Reading the player"), load)) {
        wear(scene, *hero);
    }
}

void PlayerFollower::refresh() {
    m_watcher.markSeen();
    m_job.start(
        tr("Reading the player"),
        [scene = m_document.settledScene()](const Progress& progress) { return loadSharedPlayer(scene, progress); },
        [this](const Result<Object>& hero) {
            if (m_document.hasGesture() || QApplication::activeModalWidget() != nullptr) {
                m_watcher.askAgainSoon();
                return;
            }
            const bool staysClean = m_document.history().isClean(); // Opening the file would do the same.
            wear(m_document.scene(), hero);
            if (staysClean) {
                m_document.history().setClean();
            }
        });
}

void PlayerFollower::wear(const Scene& linked, const Result<Object>& hero) {
    if (!hero) {
        emit warned(tr("The player stays as it was: %1").arg(toQt(hero.error().cause)));
        return;
    }
    Scene scene = linked;
    wearPlayer(scene, *hero);
    const QString name = toQt(pathText(playerPathOf(scene).filename()));
    m_source.apply(tr("Take the player from %1").arg(name), std::move(scene));
    emit reported(tr("The player follows that of %1").arg(name));
}

} // namespace graze::ui
