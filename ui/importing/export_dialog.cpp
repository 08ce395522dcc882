#include "importing/export_dialog.h"

#include "common/theme.h"
#include "common/widgets.h"
#include "formats/format_texts.h"
#include "formats/shapes/terrain.h"
#include "importing/preview_canvas.h"

#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPen>
#include <QScreen>

namespace graze::ui {

ExportDialog::ExportDialog(QWidget* window, const Scene& scene, const ExportTarget& first,
                           std::function<bool(const QString&)> mayWrite)
    : QDialog(window),
      m_mayWrite(std::move(mayWrite)),
      m_folder(QFileInfo(first.path).path()),
      m_preview(new PreviewCanvas),
      m_format(new QComboBox),
      m_path(new QLineEdit(QDir::toNativeSeparators(first.path))),
      m_summary(plainLabel()) {
    setObjectName("exportDialog");
    setProperty("manualPage", "export.md");
    setWindowTitle(tr("Export the level"));
    m_summary->setObjectName("summary");
    m_summary->setWordWrap(true);
    addKinds(first.godot);
    auto* column = new QVBoxLayout(this);
    auto* form = new QFormLayout;
    column->addWidget(m_preview, 1);
    column->addWidget(m_summary);
    column->addLayout(form);
    form->addRow(tr("&Format"), m_format);
    form->addRow(tr("Fi&le"), makePathRow());
    addDialogButtons(*this, *form, tr("&Export"));
    resize(QSize(940, 660).boundedTo(screen()->availableSize() - QSize(40, 60)));

    m_preview->canvas().addOverlay([this](QPainter& painter, Labels&) { paintShapes(painter); });
    m_preview->showScene(scene, true);
    connect(m_format, &QComboBox::activated, this, &ExportDialog::followKind);
    connect(m_path, &QLineEdit::textChanged, this, &ExportDialog::followPath);
    followPath();
    m_format->setFocus();
    m_job.start(
        windowTitle(), [scene](const Progress& progress) { return drawingOf(scene, progress); },
        [this](Result<Drawing> drawing) {
            m_drawing = std::move(drawing);
            showSummary();
        });
}

void ExportDialog::addKinds(int godot) {
    m_format->setObjectName("format");
    std::vector<const FormatWriter*> writers = writersOf(&Format::isExported);
    std::ranges::stable_partition(writers, &FormatWriter::merges);
    for (const FormatWriter* writer : writers) {
        const bool isGodots = writer == Formats::godot.writers.data();
        for (const int version : isGodots ? std::vector{4, 3} : std::vector{4}) {
            m_kinds.push_back({writer, version});
            const QString caption = isGodots ? tr("A scene for Godot %1").arg(version) : toQt(writer->caption);
            m_format->addItem(QString("%1 (%2)").arg(caption, toQt(writer->extension)));
            if (isGodots && version == godot) {
                m_format->setCurrentIndex(m_format->count() - 1);
            }
        }
    }
}

QWidget* ExportDialog::makePathRow() {
    m_path->setObjectName("path");
    auto* choose = new QPushButton(tr("C&hoose…"));
    choose->setAutoDefault(false);
    connect(choose, &QPushButton::clicked, this, [this] {
        const QString path =
            QFileDialog::getSaveFileName(this, windowTitle(), target().path, toQt(fileFilter(*kind().writer)), nullptr,
                                         QFileDialog::DontConfirmOverwrite);
        m_path->setText(path.isEmpty() ? m_path->text() : QDir::toNativeSeparators(path));
    });
    return fieldWith(m_path, choose);
}

const ExportDialog::Kind& ExportDialog::kind() const {
    return m_kinds[static_cast<std::size_t>(m_format->currentIndex())];
}

ExportTarget ExportDialog::target() const {
    QString path = QDir::fromNativeSeparators(m_path->text().trimmed());
    path = QDir(m_folder).absoluteFilePath(path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path);
    return {writerFor(toPath(path), &Format::isExported) != nullptr ? path : path + toQt(kind().writer->extension),
            kind().godot};
}

void ExportDialog::followPath() {
    const FormatWriter* named = writerFor(toPath(m_path->text().trimmed()), &Format::isExported);
    if (named != nullptr && named != kind().writer) {
        m_format->setCurrentIndex(static_cast<int>(std::ranges::find(m_kinds, named, &Kind::writer) - m_kinds.begin()));
    }
    showSummary();
}

void ExportDialog::followKind() {
    QString path = m_path->text().trimmed();
    if (const FormatWriter* named = writerFor(toPath(path), &Format::isExported)) {
        path.chop(std::ssize(named->extension));
    }
    m_path->setText(path + toQt(kind().writer->extension));
    showSummary();
}

Result<ExportDialog::Drawing> ExportDialog::drawingOf(const Scene& scene, const Progress& progress) {
    return terrainOf(scene, progress).map([&](std::vector<TerrainPart> terrain) {
        Drawing drawing{.regions = terrain.size()};
        for (TerrainPart& own : terrain) {
            Region::forRings(own.region, [&](Polygon& ring) { drawing.outlines.push_back(std::move(ring)); });
            std::ranges::move(own.convex, std::back_inserter(drawing.pieces));
        }
        scene.objects.forEach([&](int, const Object& object) {
            std::ranges::move(convexPiecesOf(object), std::back_inserter(drawing.pieces));
            if (object.shape.kind == ShapeKind::Polygon) {
                drawing.outlines.push_back(ringOf(object.shape));
            }
        });
        return drawing;
    });
}

void ExportDialog::showSummary() {
    QString text = tr("Merging the ground…");
    if (!kind().writer->merges) {
        text = kind().writer->writesOneLayer ? tr("It holds the cells of the active layer, and no objects.")
                                             : tr("It is for Tiled, so cells stay cells and nothing is merged.");
    } else if (m_drawing && *m_drawing) {
        text = tr("Merged regions, in bold: %L1. Convex pieces, in thin lines: %L2. F7 exports again to the same file.")
                   .arg((*m_drawing)->regions)
                   .arg((*m_drawing)->pieces.size());
    } else if (m_drawing) {
        text = capitalised(toQt(m_drawing->error().message()));
    }
    m_summary->setText(text);
    m_preview->canvas().refresh();
}

void ExportDialog::paintShapes(QPainter& painter) const {
    if (m_drawing && *m_drawing && kind().writer->merges) {
        m_preview->paintRings(painter, (*m_drawing)->pieces, QPen(Theme::current().ink, 0.8));
        m_preview->paintRings(painter, (*m_drawing)->outlines, QPen(Theme::current().accent, 2.5));
    }
}

void ExportDialog::accept() {
    if (m_path->text().trimmed().isEmpty()) {
        m_path->setFocus();
    } else if (m_mayWrite(target().path)) {
        QDialog::accept();
    }
}

} // namespace graze::ui
