#include "importing/import_dialog.h"

#include "canvas/painting/looks.h"
#include "formats/common/files.h"
#include "formats/import/level_switch.h"
#include "formats/import/player.h"
#include "formats/import/pointing.h"
#include "formats/shared_player.h"
#include "importing/import_notes.h"
#include "importing/import_settings.h"
#include "importing/role_menu.h"
#include "model/motion_type.h"
#include "model/validate.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QMenu>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>
#include <QScreen>

namespace graze::ui {
namespace {

/// Of the scene's player, or of the one that a click would place.
Vec2 sizeOfPlayer(Scene scene, const ImportReport& report) {
    std::optional<int> player = firstPlayerIn(scene, true);
    if (!player) {
        placePlayer(scene, report, {});
        player = firstPlayerIn(scene, false);
    }
    return player ? boundsOf(scene.objects[*player].shape).size() : report.playerSize;
}

Result<Imported> withPlayerFrom(Imported imported, const std::string& hero, const Progress& progress) {
    if (hero.empty()) {
        return imported;
    }
    Scene& scene = imported.loaded.scene;
    linkPlayer(scene, pathOf(scene.sourceFolder), pathOf(hero));
    return loadSharedPlayer(scene, progress).map([&](Object player) {
        imported.sharedPlayer = std::move(player);
        return std::move(imported);
    });
}

} // namespace

bool hasPlayer(const Scene& scene) {
    bool found = false;
    scene.objects.forEach([&](int, const Object& object) { found = found || isPlayer(kindOf(object.motion)); });
    return found;
}

ImportDialog::ImportDialog(QWidget* window, const QString& name, ImportOptions options, Import import,
                           bool offersPlayer)
    : QDialog(window),
      m_import(std::move(import)),
      m_first(options),
      m_offersPlayer(offersPlayer),
      m_settings(new ImportSettings(std::move(options), offersPlayer)),
      m_notes(new ImportNotes) {
    setObjectName("importDialog");
    setProperty("manualPage", "importing.md");
    setWindowTitle(tr("Import %1").arg(name));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    m_ok = buttons->button(QDialogButtonBox::Ok);
    m_ok->setText(tr("&Import"));
    for (QAbstractButton* button : buttons->buttons()) {
        button->setIcon({});
    }
    connect(buttons, &QDialogButtonBox::accepted, this, &ImportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    m_progress = new QProgressBar;
    m_progress->setRange(0, 0);
    m_progress->setMaximumSize(120, 8);

    auto* grid = new QGridLayout(this);
    grid->addWidget(m_settings, 0, 0);
    grid->addWidget(makePreview(), 0, 1);
    grid->addWidget(m_progress, 1, 0);
    grid->addWidget(buttons, 1, 1);
    grid->setColumnStretch(1, 1);
    connect(m_settings, &ImportSettings::changed, this, &ImportDialog::importAgain);
    connect(m_settings, &ImportSettings::levelChosen, this, [this] { m_playerPlace.reset(); });
    connect(&m_jobs, &Jobs::failed, this, [this](const QString& text) { take(failure({}, text.toStdString())); });
    resize(QSize(1180, 700).boundedTo(screen()->availableSize() - QSize(40, 60)));
    m_settings->setFocus();
    importAgain();
}

// Qt would destroy the canvas after the preview's document, which it uses.
ImportDialog::~ImportDialog() {
    delete m_canvas;
}

QWidget* ImportDialog::makePreview() {
    m_canvas = new Canvas(m_preview);
    m_canvas->setMode(this);
    m_canvas->setGridShown(false);
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->addWidget(m_canvas, 1);
    column->addWidget(m_notes);
    return page;
}

void ImportDialog::importAgain() {
    m_progress->show();
    const auto work = [import = m_import, options = m_settings->options()](const Progress& progress) {
        ImportOptions own = options;
        const std::string hero = std::exchange(own.playerFrom, {});
        return import(own, progress).and_then([&](LoadedScene loaded) {
            Imported imported = withArt(std::move(loaded));
            imported.choices = choicesIn(imported.loaded.report->map, options);
            imported.tileRoles = rolesOfTiles(imported.loaded.report->map, options);
            return withPlayerFrom(std::move(imported), hero, progress);
        });
    };
    m_job.start(windowTitle(), work, [this](Result<Imported> result) { take(std::move(result)); });
}

void ImportDialog::take(Result<Imported> result) {
    m_progress->hide();
    m_failed = !result;
    const bool isAtField = m_settings->takeOutcome(m_failed ? std::optional(result.error()) : std::nullopt);
    m_notes->showProblem(m_failed && !isAtField ? toQt(result.error().message()) : QString());
    m_ok->setEnabled(!m_failed || isAtField);
    const bool wasAsked = std::exchange(m_acceptsWhenDone, false);
    if (!result) {
        return;
    }
    const SourceMap& map = result->loaded.report->map;
    const bool isNewLevel =
        !m_shown || m_shown->loaded.report->map.level != map.level || m_shown->loaded.report->map.bounds != map.bounds;
    m_shown = std::move(*result);
    m_settings->showChoicesOf(*m_shown);
    showPreview(isNewLevel);
    m_notes->showWarnings(m_shown->loaded, m_preview);
    if (wasAsked) {
        accept();
    }
}

void ImportDialog::showPreview(bool isNewLevel) {
    Scene scene = result().loaded.scene;
    qulonglong cells = 0;
    qulonglong markers = 0;
    for (const Layer& layer : scene.layers) {
        cells += layer.cells.filled();
    }
    scene.objects.forEach([&](int, const Object& object) { markers += object.isMarker() ? 1 : 0; });
    QString player;
    if (canPlacePlayer() && !m_playerPlace) {
        player = hasPlayer(scene) ? tr("This level has no player of its own: click where yours should start.")
                                  : tr("There is no player: click where it should start.");
    }
    if (const std::string& id = m_shown->loaded.report->player; !id.empty() && m_offersPlayer) {
        player = tr("The player is %1.").arg(ShownNames(scene).in(toQt(id)));
    }
    player += tr(" Click a tile or an object to change its role.");
    m_notes->showSummary(tr("Cells: %L1. Objects: %L2. Markers: %L3. ")
                             .arg(cells)
                             .arg(static_cast<qulonglong>(scene.objects.size()) - markers)
                             .arg(markers) +
                         player);
    m_settings->showPlayerSize(sizeOfPlayer(scene, *m_shown->loaded.report));
    m_canvas->setArt(m_shown->art);
    m_canvas->showRoomsOf(&m_shown->loaded.report->map);
    if (isNewLevel) {
        m_preview.reset(std::move(scene));
        m_canvas->fit();
    } else {
        m_preview.preview({std::move(scene), {}});
    }
    m_canvas->refresh();
}

bool ImportDialog::isBusy() const {
    return m_job.isRunning() || m_settings->isTyping();
}

bool ImportDialog::hasChanges() const {
    return m_settings->options() != m_first || m_playerPlace.has_value();
}

Imported ImportDialog::result() const {
    Imported imported = m_shown.value();
    if (m_playerPlace && canPlacePlayer()) {
        placePlayer(imported.loaded.scene, *imported.loaded.report, *m_playerPlace);
    }
    if (imported.sharedPlayer) {
        wearPlayer(imported.loaded.scene, *imported.sharedPlayer);
    }
    return imported;
}

void ImportDialog::accept() {
    if (!m_settings->finishTyping()) {
        return;
    }
    m_acceptsWhenDone = isBusy();
    if (!isBusy() && !m_failed) {
        QDialog::accept();
    }
}

/// A player that was placed in another level stands nowhere in particular in this one.
bool ImportDialog::canPlacePlayer() const {
    if (!m_offersPlayer || !m_shown) {
        return false;
    }
    const Scene& scene = m_shown->loaded.scene;
    return !hasPlayer(scene) || (m_settings->options().level != m_first.level && !firstPlayerIn(scene, true));
}

void ImportDialog::release(const PointerEvent& event) {
    if (!m_shown) {
        return;
    }
    constexpr double reach = 5; // screen px
    const SourceMap& map = m_shown->loaded.report->map;
    const Vec2 feet{std::round(event.at.x), std::round(event.at.y)};
    const std::vector<Pickable> items = pickablesAt(map, event.at, reach / m_canvas->camera().zoom);
    if (items.empty()) {
        placePlayerAt(feet);
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (canPlacePlayer()) {
        menu->addAction(tr("&Start the player here"), this, [this, feet] { placePlayerAt(feet); });
    }
    offerRolesFor(*menu, map, items, m_settings->options().rules,
                  std::bind_front(&ImportSettings::setRole, m_settings));
    menu->popup(m_canvas->viewport()->mapToGlobal(m_canvas->camera().toScreen(event.at).toPoint()));
}

void ImportDialog::placePlayerAt(Vec2 feet) {
    if (canPlacePlayer() && !findObjectFault(playerFor(*m_shown->loaded.report, feet))) {
        m_playerPlace = feet;
        showPreview(false);
    }
}

Qt::CursorShape ImportDialog::cursor() const {
    return canPlacePlayer() ? Qt::CrossCursor : Qt::PointingHandCursor;
}

std::vector<OverlaySpec> ImportDialog::overlaySpecs() {
    return {{"player's ring", Depth::Tool, [this](QPainter& painter, Labels&) { ringPlayer(painter); }}};
}

/// In a whole level the player is a speck, so it gets a ring.
void ImportDialog::ringPlayer(QPainter& painter) const {
    painter.setPen(QPen(QColor(playerBlue), 2));
    painter.setBrush(Qt::NoBrush);
    const Camera& camera = m_canvas->camera();
    for (const Body& body : m_preview.level()->bodies()) {
        const QRectF box = camera.toScreen(boundsOf(body.source->shape));
        if (constexpr double radius = 14; isPlayer(body.motion) && std::max(box.width(), box.height()) < radius) {
            painter.drawEllipse(box.center(), radius, radius);
        }
    }
}

} // namespace graze::ui
