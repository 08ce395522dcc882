#include "workbench/source_follower.h"

#include "formats/common/files.h"
#include "formats/import/merge.h"
#include "formats/shared_player.h"

#include <QApplication>
#include <QScopedValueRollback>

namespace graze::ui {
namespace {

std::vector<std::string> messagesOf(const std::vector<Problem>& warnings) {
    std::vector<std::string> messages(warnings.size());
    std::ranges::transform(warnings, messages.begin(), [](const Problem& warning) { return warning.message(); });
    return messages;
}

/// The selection in the scene `after`, matched by id.
Selection carriedOver(const Draft& before, const Scene& after) {
    Selection selection;
    if (before.selection.layer >= 0) {
        selection.layer = after.findLayer(before.scene.layers[before.selection.layer].id).value_or(-1);
    }
    const IdIndex ids(after.objects);
    for (const int index : before.selection.objects) {
        if (const std::optional<int> same = ids.find(before.scene.objects[index].id)) {
            selection.objects.push_back(*same);
        }
    }
    return selection;
}

} // namespace

SourceFollower::SourceFollower(Document& document, Jobs& jobs) : m_document(document), m_job(jobs) {
    document.setReview(
        [this](const Scene& before, Scene& after) { return m_replacing ? std::nullopt : reviewEdit(before, after); });
    connect(&document, &Document::levelChanged, this, &SourceFollower::followLink);
    connect(&m_watcher, &PathWatcher::changed, this, [this] { refresh(true); });
}

SourceFollower::~SourceFollower() {
    m_document.setReview(nullptr);
}

void SourceFollower::track(const Imported& imported) {
    const Scene& scene = imported.loaded.scene;
    m_job.drop();
    m_reverted.reset();
    m_source = {scene.source, scene.sourceFolder};
    m_link = scene.sourceFolder.empty() ? std::nullopt : linkOf(scene);
    m_path = m_link ? sourcePathOf(scene, *m_link) : std::filesystem::path();
    m_art = imported.art;
    m_report = imported.loaded.report;
    m_shownWarnings = messagesOf(imported.loaded.warnings);
    m_watcher.clear();
    watch(imported.loaded.report.get());
}

void SourceFollower::open(Imported imported) {
    track(imported);
    m_document.reset(std::move(imported.loaded.scene));
    emit changed();
}

void SourceFollower::replace(const QString& name, Imported imported) {
    track(imported);
    apply(name, std::move(imported.loaded.scene));
    emit changed();
}

void SourceFollower::apply(const QString& name, Scene scene) {
    const QScopedValueRollback replacing(m_replacing, true);
    const std::optional<Problem> refusal = m_document.edit(name, [&](Draft& draft) {
        Selection selection = carriedOver(draft, scene);
        draft = {std::move(scene), std::move(selection)};
    });
    if (refusal) {
        emit warned(toQt(refusal->cause));
    }
}

/// Undo can bring back another link, or other options.
void SourceFollower::followLink() {
    const Scene& scene = m_document.scene();
    if (m_document.isTrace() ||
        std::tie(scene.source, scene.sourceFolder) == std::tie(m_source.first, m_source.second)) {
        return;
    }
    std::optional<SourceLink> link = scene.sourceFolder.empty() ? std::nullopt : linkOf(scene);
    if (link && m_link && link->options == m_link->options && sourcePathOf(scene, *link) == m_path) {
        m_source = {scene.source, scene.sourceFolder};
        m_link = std::move(link);
        return;
    }
    track({{scene}});
    refresh(false);
    emit changed();
}

void SourceFollower::watch(const ImportReport* report) {
    std::vector<std::filesystem::path> files(m_link ? 1 : 0, m_path);
    if (report != nullptr && m_link) {
        files.insert(files.end(), report->map.files.begin(), report->map.files.end());
        std::ranges::transform(report->map.images, std::back_inserter(files), &SourceImage::path);
    }
    for (const std::filesystem::path& path : files) {
        m_watcher.add(toQt(pathText(path)));
    }
}

void SourceFollower::refresh(bool changesScene) {
    if (!m_link) {
        return;
    }
    m_changesScene = changesScene;
    m_watcher.markSeen();
    const auto work = [scene = m_document.settledScene(), link = *m_link](const Progress& progress) {
        return importSource(scene, link, progress).map(withArt);
    };
    m_job.start(tr("Importing %1").arg(toQt(pathText(m_path.filename()))), work,
                [this](Result<Imported> fresh) { take(std::move(fresh)); });
}

void SourceFollower::take(Result<Imported> fresh) {
    if (fresh && m_changesScene && (m_document.hasGesture() || QApplication::activeModalWidget() != nullptr)) {
        m_watcher.askAgainSoon();
        return;
    }
    if (fresh) {
        watch(fresh->loaded.report.get());
        m_art = fresh->art;
        m_report = fresh->loaded.report;
        emit changed();
    }
    if (!m_changesScene) {
        return;
    }
    SourceLink link = *m_link;
    const std::optional<std::vector<std::string>> reverted = std::exchange(m_reverted, std::nullopt);
    std::erase_if(link.overrides, [&](const auto& entry) {
        return reverted && (reverted->empty() || std::ranges::count(*reverted, entry.first) > 0);
    });
    if (reverted && reverted->empty()) {
        link.reshaped.clear();
    }
    Result<LoadedScene> merged =
        fresh ? mergeImport(m_document.scene(), link, fresh->loaded) : tl::unexpected(fresh.error());
    const std::string name = pathText(m_path.filename());
    if (!merged) {
        emit warned(tr("Not imported again, so the level stays as it was: %1").arg(toQt(merged.error().message(name))));
        return;
    }
    // Opening the file imports again too, so a re-import alone is no unsaved change.
    const bool staysClean = m_document.history().isClean() && !reverted;
    apply(reverted ? tr("Revert to source") : tr("Import again"), std::move(merged->scene));
    if (staysClean) {
        m_document.history().setClean();
    }
    emit reported(tr("Imported %1 again").arg(toQt(name)));
    const std::vector<std::string> told = std::exchange(m_shownWarnings, messagesOf(merged->warnings));
    const auto news = std::ranges::find_if(m_shownWarnings,
                                           [&](const std::string& own) { return std::ranges::count(told, own) == 0; });
    if (news != m_shownWarnings.end()) {
        emit warned(toQt(name + ": " + *news));
    }
}

void SourceFollower::revert() {
    if (!m_link) {
        return;
    }
    m_reverted.emplace();
    for (const int index : m_document.selection().objects) {
        m_reverted->push_back(importedIdOf(*m_link, m_document.scene().objects[index].id));
    }
    refresh(true);
}

void SourceFollower::detach() {
    Scene scene = m_document.settledScene();
    core::detach(scene);
    apply(tr("Detach from source"), std::move(scene));
}

} // namespace graze::ui
