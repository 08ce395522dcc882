#include "importing/picture_dialog.h"

#include "common/number_box.h"
#include "common/option_edit.h"
#include "common/text.h"
#include "common/theme.h"
#include "common/widgets.h"
#include "formats/level_file.h"
#include "formats/picture/picture_settings.h"
#include "formats/picture/picture_tile.h"
#include "importing/preview_canvas.h"

#include <QComboBox>
#include <QFileInfo>
#include <QPen>
#include <QScreen>
#include <QSlider>

namespace graze::ui {
namespace {

enum Use : std::uint8_t { AsOutline, AsTileset, AsArt };

constexpr double simplifySteps = 4; // of its slider, for each px
constexpr double usualOpacity = 0.9;
constexpr const char* usualCell = "16x16";

/// A tileset has no cells of its own, so each tile is painted where it lies in the picture.
Scene previewOf(const LoadedScene& loaded, const ImportOptions& options) {
    Scene scene = loaded.scene;
    const SourceMap& map = loaded.report->map;
    if (!map.isTileset) {
        return scene;
    }
    const PictureSettings settings = pictureSettingsOf(options).value();
    const Vec2 pitch = map.cellSize + Vec2{1, 1} * settings.spacing;
    for (const TileType& type : map.paintable) {
        const Vec2 at = map.tiles[type.glyph - firstPictureGlyph].picture.part.at - Vec2{1, 1} * settings.margin;
        scene.layers.front().cells.set({static_cast<int>(at.x / pitch.x), static_cast<int>(at.y / pitch.y)},
                                       type.glyph);
    }
    return scene;
}

std::vector<Polygon> ringsOf(const Scene& scene) {
    std::vector<Polygon> rings;
    scene.objects.forEach([&](int, const Object& own) { rings.push_back(ringOf(own.shape)); });
    for (const Layer& layer : scene.layers) {
        layer.cells.forCells(CellRange::all(), [&](Cell cell, Glyph glyph) {
            for (Outline& own :
                 std::ranges::lower_bound(*scene.tileTypes, glyph, {}, &TileType::glyph)->outlines(layer.cellSize)) {
                rings.push_back(
                    ringOf({.kind = ShapeKind::Polygon, .at = layer.placeOf(cell), .points = std::move(own.points)}));
            }
        });
    }
    return rings;
}

QString summaryOf(const LoadedScene& loaded, Use use) {
    const SourceMap& map = loaded.report->map;
    qulonglong points = 0;
    loaded.scene.objects.forEach([&](int, const Object& object) { points += object.shape.points.size(); });
    QStringList lines{Text::tr("The picture lies under what you draw, and has no collision.")};
    if (use == AsOutline) {
        lines = {Text::tr("Polygons: %L1. Points: %L2.").arg(loaded.scene.objects.size()).arg(points)};
    } else if (use == AsTileset) {
        lines = {Text::tr("Tiles with a shape: %L1 of %L2. They go into the palette, to paint with.")
                     .arg(map.paintable.size())
                     .arg(map.tiles.size())};
    }
    std::ranges::transform(loaded.warnings, std::back_inserter(lines),
                           [](const Problem& warning) { return capitalised(toQt(warning.cause)); });
    return lines.join('\n');
}

/// The command line's words name a flag.
QString textOf(const Problem& problem) {
    return problem.cause.find("no transparency") != std::string::npos
               ? Text::tr("The picture has no transparency. Type its background colour, or click Top left to take that "
                          "of its first px.")
               : capitalised(toQt(problem.message()));
}

} // namespace

PictureDialog::PictureDialog(QWidget* window, QString path, const ImportOptions& options, Purpose purpose)
    : QDialog(window),
      m_path(std::move(path)),
      m_options(options),
      m_preview(new PreviewCanvas),
      m_summary(plainLabel()),
      m_problem(plainLabel({}, "problem")) {
    setObjectName("pictureDialog");
    setProperty("manualPage", "pictures.md");
    setWindowTitle(tr("Import %1").arg(QFileInfo(m_path).fileName()));
    m_summary->setObjectName("summary");
    m_problem->setObjectName("problem");
    auto* grid = new QGridLayout(this);
    grid->addWidget(makeSettings(), 0, 0);
    grid->addWidget(m_preview, 0, 1);
    grid->addWidget(makeButtons(purpose), 1, 0, 1, 2);
    m_accepts.front()->setDefault(true);
    grid->setColumnStretch(1, 1);
    resize(QSize(1100, 660).boundedTo(screen()->availableSize() - QSize(40, 60)));
    connect(&m_jobs, &Jobs::failed, this, [this](const QString& text) { take({{}, Problem{{}, text.toStdString()}}); });
    m_preview->canvas().addOverlay([this](QPainter& painter, Labels&) {
        m_preview->paintRings(painter, m_rings, QPen(Theme::current().accent, 2));
    });
    readSettings();
}

QWidget* PictureDialog::makeButtons(Purpose purpose) {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Cancel)->setIcon({});
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    const auto add = [&](const char* name, const QString& text, bool isForThisScene) {
        QPushButton* button = m_accepts.emplace_back(buttons->addButton(text, QDialogButtonBox::AcceptRole));
        button->setObjectName(name);
        connect(button, &QPushButton::clicked, this, [this, isForThisScene] {
            m_isForThisScene = isForThisScene;
            accept();
        });
    };
    if (purpose == Purpose::OpenOrAdd) {
        add("add", tr("A&dd to this scene"), true);
    }
    add("accept", purpose == Purpose::OpenOrAdd ? tr("&New scene") : tr("&Import"), purpose == Purpose::Change);
    return buttons;
}

QWidget* PictureDialog::makeSettings() {
    const PictureSettings first = pictureSettingsOf(m_options).value_or(PictureSettings());
    auto* page = new QWidget;
    page->setFixedWidth(360);
    m_form = new QFormLayout(page);
    m_form->setContentsMargins({});
    m_form->setVerticalSpacing(12);
    m_use = new QComboBox;
    m_use->setObjectName("use");
    m_use->addItems({tr("an outline"), tr("a tileset"), tr("art to draw over")});
    m_use->setCurrentIndex(first.isArtOnly ? AsArt : (first.cell ? AsTileset : AsOutline));
    connect(m_use, &QComboBox::currentIndexChanged, this, &PictureDialog::readSettings);
    m_form->addRow(tr("&Take it as"), m_use);
    m_cell = new OptionEdit("cell", tr("Tile size"), readSizeOption, first.cell ? m_options.cell : usualCell);
    m_cell->setPlaceholderText(usualCell);
    connect(m_cell, &QLineEdit::textEdited, this, &PictureDialog::readSettings);
    m_form->addRow(tr("Tile si&ze"), m_cell);
    m_margin = addSpace("margin", tr("&Margin"), first.margin);
    m_spacing = addSpace("spacing", tr("S&pacing"), first.spacing);
    m_alpha = addSlider("alpha", tr("&Alpha"), {1, 255}, first.alpha, [](int value) { return QString::number(value); });
    m_alpha->setToolTip(tr("A px that is at least so opaque is solid."));
    const int steps = qRound(first.simplify * simplifySteps);
    m_simplify = addSlider("simplify", tr("&Simplify"), {0, std::max(40, steps)}, steps,
                           [](int value) { return tr("%1 px").arg(value / simplifySteps); });
    m_simplify->setToolTip(tr("How far the outline may stray from the picture's edge."));
    addBackground();
    m_opacity = addSlider("opacity", tr("&Opacity"), {0, 100}, qRound(first.opacity.value_or(usualOpacity) * 100),
                          [](int value) { return tr("%1%").arg(value); });
    for (QLabel* label : {m_problem, m_summary}) {
        label->setWordWrap(true);
        m_form->addRow(label);
    }
    return page;
}

WholeNumberBox* PictureDialog::addSpace(const char* name, const QString& label, int value) {
    auto* box = new WholeNumberBox(name, 0, std::max(256, value), value);
    box->setSuffix(tr(" px"));
    connect(box, &WholeNumberBox::valueChanged, this, &PictureDialog::readSettings);
    m_form->addRow(label, box);
    return box;
}

QSlider* PictureDialog::addSlider(const char* name, const QString& label, std::pair<int, int> range, int value,
                                  const std::function<QString(int)>& text) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName(name);
    slider->setAccessibleName(QString(label).remove('&'));
    slider->setRange(range.first, range.second);
    slider->setValue(value);
    QLabel* number = plainLabel(text(value));
    number->setFixedWidth(fontMetrics().horizontalAdvance("10.25 px"));
    connect(slider, &QSlider::valueChanged, this, [this, number, text](int now) {
        number->setText(text(now));
        readSettings();
    });
    m_form->addRow(label, fieldWith(slider, number));
    return slider;
}

void PictureDialog::addBackground() {
    m_background = new OptionEdit("background", tr("Background"), readTextOption, m_options.picture.background);
    m_background->setPlaceholderText(tr("none, or #rrggbb"));
    m_background->setToolTip(tr("A colour that counts as clear."));
    auto* corner = new QPushButton(tr("Top &left"));
    corner->setObjectName("topLeft");
    corner->setAutoDefault(false);
    connect(m_background, &QLineEdit::textChanged, this, &PictureDialog::readSettings);
    connect(corner, &QPushButton::clicked, this, [this] {
        if (m_shown && !m_shown->art->image(0).isNull()) {
            m_background->setText(m_shown->art->image(0).pixelColor(0, 0).name());
        }
    });
    m_form->addRow(tr("&Background"), fieldWith(m_background, corner));
}

PictureDialog::Outcome PictureDialog::work(const QString& path, ImportOptions options, const Progress& progress) {
    Result<LoadedScene> loaded = loadLevel(toPath(path), options, progress);
    Outcome outcome;
    if (!loaded) {
        outcome.problem = loaded.error();
        options = {.picture = {.opacity = options.picture.opacity, .isArtOnly = true}};
        loaded = loadLevel(toPath(path), options, progress);
    }
    if (loaded && loaded->report && loaded->report->map.isPicture) {
        outcome.picture = withArt(std::move(*loaded));
    } else if (!outcome.problem) {
        outcome.problem = Problem{{}, "the file is no picture any more. Open it again."};
    }
    return outcome;
}

/// A job that is under way is let finish, so that a slider which never rests still shows outlines.
void PictureDialog::readSettings() {
    const int use = m_use->currentIndex();
    const auto enable = [this](QWidget* row, bool on) {
        row->setEnabled(on);
        m_form->labelForField(row)->setEnabled(on);
    };
    for (QWidget* row : std::initializer_list<QWidget*>{m_cell, m_margin, m_spacing}) {
        enable(row, use == AsTileset);
    }
    for (const QWidget* field : std::initializer_list<QWidget*>{m_alpha, m_simplify, m_background}) {
        enable(field->parentWidget(), use != AsArt);
    }
    m_isStale = isBusy();
    if (m_isStale) {
        return;
    }
    const auto space = [&](const WholeNumberBox* box) {
        return use == AsTileset && box->number() > 0 ? std::to_string(box->number()) : "";
    };
    const std::string cell = m_cell->option().value_or(m_options.cell);
    m_options.cell = use == AsTileset ? (cell.empty() ? usualCell : cell) : "";
    m_options.picture = {.alpha = std::to_string(m_alpha->value()),
                         .simplify = numberText(m_simplify->value() / simplifySteps),
                         .background = m_background->option().value(),
                         .margin = space(m_margin),
                         .spacing = space(m_spacing),
                         .opacity = numberText(m_opacity->value() / 100.0),
                         .isArtOnly = use == AsArt};
    m_job.start(
        windowTitle(),
        [path = m_path, options = m_options](const Progress& progress) { return work(path, options, progress); },
        [this](Outcome outcome) { take(std::move(outcome)); });
}

/// One with an option shows at that option's field, and does again when the user accepts.
void PictureDialog::showProblem(std::optional<Problem> problem) {
    for (OptionEdit* field : {m_cell, m_background}) {
        problem = field->takeOutcome(problem) ? std::nullopt : problem;
    }
    m_problem->setText(problem ? textOf(*problem) : QString());
    m_problem->setVisible(problem.has_value());
    std::ranges::for_each(m_accepts, [&](QPushButton* button) { button->setEnabled(!problem); });
}

void PictureDialog::take(Outcome outcome) {
    m_failed = outcome.problem.has_value();
    showProblem(outcome.problem);
    m_summary->clear();
    if (outcome.picture) {
        m_shown = std::move(outcome.picture);
        const SourceMap& map = m_shown->loaded.report->map;
        const Vec2 cell = map.isTileset ? map.cellSize : Vec2{};
        Scene scene = previewOf(m_shown->loaded, m_options);
        m_rings = ringsOf(scene);
        m_preview->canvas().setArt(m_shown->art);
        m_preview->canvas().setGridShown(map.isTileset);
        m_preview->showScene(std::move(scene), std::exchange(m_fittedCell, cell) != cell);
        if (!m_failed) {
            m_summary->setText(summaryOf(
                m_shown->loaded, map.isTileset ? AsTileset : (m_options.picture.isArtOnly ? AsArt : AsOutline)));
        }
    }
    if (m_isStale) {
        readSettings();
    }
}

void PictureDialog::accept() {
    while (isBusy()) {
        m_job.wait();
    }
    if (!m_cell->objects() && !m_margin->objects() && !m_spacing->objects() && !m_background->objects() && !m_failed) {
        QDialog::accept();
    }
}

} // namespace graze::ui
