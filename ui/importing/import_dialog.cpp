#include "importing/import_dialog.h"

#include "canvas/painting/looks.h"
#include "common/theme.h"
#include "common/widgets.h"
#include "formats/common/files.h"
#include "formats/import/level_switch.h"
#include "formats/import/player.h"
#include "formats/import/pointing.h"
#include "formats/shared_player.h"
#include "importing/choice_list.h"
#include "importing/tileset_view.h"
#include "model/motion_type.h"
#include "model/validate.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QScreen>
#include <QTabWidget>

namespace graze::ui {
namespace {

constexpr int typingPause = 250; // ms

template <class Widget>
Widget* named(const char* name, const QString& spoken) {
    auto* widget = new Widget;
    widget->setObjectName(name);
    widget->setAccessibleName(spoken);
    return widget;
}

QString sizeText(Vec2 size) {
    return shown(size.x) + "x" + shown(size.y);
}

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

QString linesOf(const std::vector<std::string>& rules) {
    QStringList lines;
    for (const std::string& rule : rules) {
        lines << toQt(rule);
    }
    return lines.join('\n');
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
      m_options(std::move(options)),
      m_offersPlayer(offersPlayer) {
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
    grid->addWidget(makeSettings(), 0, 0);
    grid->addWidget(makePreview(), 0, 1);
    grid->addWidget(m_progress, 1, 0);
    grid->addWidget(buttons, 1, 1);
    grid->setColumnStretch(1, 1);
    connectSettings();
    resize(QSize(1180, 700).boundedTo(screen()->availableSize() - QSize(40, 60)));
    m_choices->setFocus();
    readSettings();
}

// Qt would destroy the canvas after the preview's document, which it uses.
ImportDialog::~ImportDialog() {
    delete m_canvas;
}

QWidget* ImportDialog::makeSettings() {
    m_level = named<QComboBox>("level", tr("Level"));
    m_level->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_cell = named<QLineEdit>("cell", tr("Cell size"));
    m_cell->setPlaceholderText("16x16");
    m_cell->setText(toQt(m_options.cell));
    m_empty = named<QLineEdit>("empty", tr("Empty value"));
    m_empty->setPlaceholderText(tr("-1 if there is any, else 0"));
    m_empty->setText(toQt(m_options.empty));
    m_playerSize = named<QLineEdit>("playerSize", tr("Player's size"));
    m_playerSize->setToolTip(tr("Width x height of its hit box, in px. Its feet stay where they are."));
    m_motion = named<QComboBox>("motion", tr("Player's motion"));
    m_motion->addItem(tr("as guessed"));
    for (const std::string_view word : playerMotionWords()) {
        m_motion->addItem(toQt(word), toQt(word));
    }
    for (const std::string_view part : split(m_options.player, ",")) {
        const std::optional<MotionKind> kind = parseKeyword<MotionKind>(part);
        kind ? m_motion->setCurrentText(toQt(keyword(*kind))) : m_playerSize->setText(toQt(part));
    }
    m_newerGuess = named<QCheckBox>("newerGuess", tr("Newer guess"));
    m_newerGuess->setText(tr("Use the &newer guess"));
    m_newerGuess->setToolTip(tr(
        "This scene keeps the guess that it was made with. The newer one knows more, and may change what is solid."));
    m_newerGuess->setChecked(m_options.guessVersion == newestGuess);
    m_newerGuess->setHidden(m_newerGuess->isChecked());
    m_guess = named<QCheckBox>("guess", tr("Guess"));
    m_guess->setText(tr("&Guess roles"));
    m_guess->setChecked(m_options.guess);
    m_rules = named<QPlainTextEdit>("rules", tr("Rules"));
    m_rules->setPlaceholderText(
        tr("Your rules, one a line; later ones win. Such as:\nlayer:Walls*=solid\nvalue:1-59=water"));
    m_rules->setPlainText(linesOf(m_options.rules));
    m_rules->setTabChangesFocus(true);
    m_rules->setFixedHeight(fontMetrics().lineSpacing() * 4 + 12);

    m_form = new QFormLayout;
    m_form->addRow(tr("&Level"), m_level);
    m_form->addRow(tr("&Cell size"), m_cell);
    m_form->addRow(tr("&Empty value"), m_empty);
    m_form->addRow(tr("&Player's size"), m_playerSize);
    m_form->addRow(tr("Player's &motion"), m_motion);
    m_form->addRow(tr("Player from"), makePlayerFrom());
    for (QWidget* field : std::initializer_list<QWidget*>{m_level, m_cell, m_empty}) {
        m_form->setRowVisible(field, false);
    }
    auto* page = new QWidget;
    page->setFixedWidth(400);
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->addLayout(m_form);
    column->addWidget(makeRoleTabs(), 1);
    auto* guesses = new QHBoxLayout;
    guesses->addWidget(m_guess);
    guesses->addWidget(m_newerGuess);
    column->addLayout(guesses);
    column->addWidget(m_rules);
    return page;
}

QWidget* ImportDialog::makeRoleTabs() {
    m_choices = new ChoiceList;
    m_tilesets = new TilesetView(std::bind_front(&ImportDialog::setRole, this));
    m_tabs = named<QTabWidget>("roleTabs", tr("Ways to set roles"));
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(m_choices, tr("Names"));
    m_tabs->addTab(m_tilesets, tr("Tileset"));
    m_tabs->setTabVisible(1, false);
    return m_tabs;
}

QWidget* ImportDialog::makePlayerFrom() {
    m_playerFrom = named<QLineEdit>("playerFrom", tr("The scene that the player comes from"));
    m_playerFrom->setPlaceholderText(tr("a scene with your hero"));
    m_playerFrom->setText(toQt(m_options.playerFrom));
    auto* browse = new QPushButton(tr("Choose…"));
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this, [this] {
        const QString path = QFileDialog::getOpenFileName(this, tr("Take the player from"), m_playerFrom->text(),
                                                          tr("Graze scenes (*.graze)"));
        if (!path.isEmpty()) {
            m_playerFrom->setText(path);
            readSettings();
        }
    });
    return fieldWith(m_playerFrom, browse);
}

QWidget* ImportDialog::makePreview() {
    m_canvas = new Canvas(m_preview);
    m_canvas->setMode(this);
    m_canvas->setGridShown(false);
    m_summary = plainLabel();
    m_summary->setObjectName("summary");
    m_problem = plainLabel({}, "problem");
    m_problem->setObjectName("problem");
    m_problem->hide();
    m_doubts = plainLabel();
    m_doubts->setObjectName("doubts");
    m_doubts->setStyleSheet("color: " + Theme::current().warning.name());
    m_doubts->hide();
    m_leftOut =
        named<QPlainTextEdit>("leftOut", tr("Warnings, what was left out, and where the player's numbers are from"));
    m_leftOut->setReadOnly(true);
    m_leftOut->setPlaceholderText(tr("Nothing was left out."));
    m_leftOut->setFixedHeight(m_rules->minimumHeight());

    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->addWidget(m_canvas, 1);
    for (QLabel* label : {m_problem, m_doubts, m_summary}) {
        label->setWordWrap(true);
        column->addWidget(label);
    }
    column->addWidget(m_leftOut);
    return page;
}

void ImportDialog::connectSettings() {
    m_typing.setSingleShot(true);
    m_typing.setInterval(typingPause);
    connect(&m_typing, &QTimer::timeout, this, &ImportDialog::readSettings);
    for (const QLineEdit* field : {m_cell, m_empty, m_playerSize, m_playerFrom}) {
        connect(field, &QLineEdit::textEdited, &m_typing, qOverload<>(&QTimer::start));
    }
    connect(m_rules, &QPlainTextEdit::textChanged, &m_typing, qOverload<>(&QTimer::start));
    connect(m_guess, &QCheckBox::toggled, this, &ImportDialog::readSettings);
    connect(m_newerGuess, &QCheckBox::toggled, this, &ImportDialog::readSettings);
    connect(m_motion, &QComboBox::currentIndexChanged, this, &ImportDialog::readSettings);
    connect(m_level, &QComboBox::currentIndexChanged, this, [this] {
        m_options.level = m_level->currentData().toString().toStdString();
        m_playerPlace.reset();
        readSettings();
    });
    connect(&m_jobs, &Jobs::failed, this, [this](const QString& text) { take(failure({}, text.toStdString())); });
    connect(m_choices, &ChoiceList::roleChosen, this, &ImportDialog::setRole);
}

void ImportDialog::setRole(const QString& selector, const QString& role) {
    QStringList rules = m_rules->toPlainText().split('\n', Qt::SkipEmptyParts);
    rules.removeIf([&](const QString& rule) { return rule.left(rule.lastIndexOf('=')) == selector; });
    if (!role.isEmpty()) {
        rules << selector + "=" + role;
    }
    m_rules->setPlainText(rules.join('\n'));
    readSettings();
}

void ImportDialog::readSettings() {
    m_typing.stop();
    m_options.rules.clear();
    for (const QString& line : m_rules->toPlainText().split('\n')) {
        if (!line.trimmed().isEmpty()) {
            m_options.rules.push_back(line.toStdString());
        }
    }
    QStringList player{m_playerSize->text().trimmed().replace(u'×', u'x'), m_motion->currentData().toString()};
    player.removeAll(QString());
    m_options.player = player.join(',').toStdString();
    m_options.guess = m_guess->isChecked();
    m_options.guessVersion = m_newerGuess->isChecked() || !m_options.guess ? newestGuess : m_first.guessVersion;
    m_options.cell = m_cell->text().trimmed().toStdString();
    m_options.empty = m_empty->text().trimmed().toStdString();
    m_options.playerFrom = m_playerFrom->text().trimmed().toStdString();
    m_playerSize->setEnabled(m_options.playerFrom.empty());
    m_motion->setEnabled(m_options.playerFrom.empty());
    m_progress->show();
    const auto work = [import = m_import, options = m_options](const Progress& progress) {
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
    m_problem->setVisible(m_failed);
    m_ok->setEnabled(!m_failed);
    const bool wasAsked = std::exchange(m_acceptsWhenDone, false);
    if (!result) {
        m_problem->setText(toQt(result.error().message()));
        return;
    }
    const SourceMap& map = result->loaded.report->map;
    const bool isNewLevel =
        !m_shown || m_shown->loaded.report->map.level != map.level || m_shown->loaded.report->map.bounds != map.bounds;
    m_shown = std::move(*result);
    showSettings(*m_shown->loaded.report);
    showPreview(isNewLevel);
    showWarnings(*m_shown->loaded.report);
    if (wasAsked) {
        accept();
    }
}

void ImportDialog::showSettings(const ImportReport& report) {
    const SourceMap& map = report.map;
    const QSignalBlocker quiet(m_level);
    m_level->clear();
    for (const std::string& level : map.levels) {
        m_level->addItem(toQt(level), toQt(level));
    }
    m_level->addItem(tr("All rooms"), "*");
    m_level->setCurrentIndex(m_level->findData(toQt(map.level)));
    m_form->setRowVisible(m_level, map.levels.size() > 1);
    m_form->setRowVisible(m_cell, map.isGrid);
    m_form->setRowVisible(m_empty, map.isGrid);
    m_form->setRowVisible(m_playerSize, m_offersPlayer);
    m_form->setRowVisible(m_motion, m_offersPlayer);
    m_form->setRowVisible(m_playerFrom->parentWidget(), m_offersPlayer);
    if (m_motion->currentIndex() == 0) {
        m_motion->setItemText(0, tr("as guessed: %1").arg(toQt(keyword(report.motion))));
    }
    m_choices->show(m_shown->choices, m_options.rules, map.isGrid || !map.definitions.empty());
    m_tabs->setTabVisible(1, m_tilesets->showTiles(*m_shown, m_options.rules));
}

void ImportDialog::showWarnings(const ImportReport& report) {
    QStringList doubts;
    QStringList lines;
    for (const Problem& warning : m_shown->loaded.warnings) {
        const bool isDoubt = std::ranges::count(report.doubts, warning.cause, &Problem::cause) > 0;
        (isDoubt ? doubts : lines) << (warning.place.empty() ? capitalised(toQt(warning.cause))
                                                             : toQt(warning.message()));
    }
    m_doubts->setText(doubts.join('\n'));
    m_doubts->setVisible(!doubts.empty());
    m_leftOut->clear();
    QTextCursor end(m_leftOut->document());
    const auto add = [&](const QString& line, const QColor& colour) {
        QTextCharFormat format;
        format.setForeground(colour);
        end.insertText((end.atStart() ? "" : "\n") + m_preview.readable(line), format);
    };
    std::ranges::for_each(lines, [&](const QString& own) { add(own, Theme::current().warning); });
    std::ranges::for_each(report.reasons, [&](const std::string& own) { add(toQt(own), palette().text().color()); });
    m_leftOut->moveCursor(QTextCursor::Start);
    constexpr int mostLines = 9;
    const int height = (std::min(m_leftOut->blockCount() + 1, mostLines)) * fontMetrics().lineSpacing() + 10;
    m_leftOut->setFixedHeight(std::max(m_rules->minimumHeight(), height));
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
    m_summary->setText(tr("Cells: %L1. Objects: %L2. Markers: %L3. ")
                           .arg(cells)
                           .arg(static_cast<qulonglong>(scene.objects.size()) - markers)
                           .arg(markers) +
                       player);
    m_playerSize->setPlaceholderText(sizeText(sizeOfPlayer(scene, *m_shown->loaded.report)));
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
    if (m_typing.isActive()) {
        readSettings();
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
    return !hasPlayer(scene) || (m_options.level != m_first.level && !firstPlayerIn(scene, true));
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
    offerRolesFor(*menu, map, items, m_options.rules, std::bind_front(&ImportDialog::setRole, this));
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
