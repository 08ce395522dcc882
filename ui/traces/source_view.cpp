#include "traces/source_view.h"

#include "common/glue.h"
#include "common/list_views.h"
#include "common/message.h"
#include "formats/common/files.h"

#include <QDir>
#include <QFontDatabase>
#include <QInputDialog>
#include <QPlainTextEdit>
#include <QProcess>
#include <QRegularExpression>
#include <QSettings>
#include <QTextBlock>
#include <QTextStream>
#include <QTimer>

namespace graze::ui {
namespace {

constexpr qint64 largestSource = 2 << 20; // bytes
constexpr int longestSourceLine = 400;    // letters

/// The game may have run elsewhere, or name its files by a URL, so ever shorter ends of the path are tried too.
QString findSource(QString path, const QDir& root) {
    path.replace('\\', '/');
    for (; !path.isEmpty(); path = path.section('/', 1)) {
        const QFileInfo file(root, path);
        if (!path.startsWith("//") && file.isFile() && file.size() <= largestSource) {
            return file.absoluteFilePath();
        }
    }
    return {};
}

/// To one space a level, since the panel is narrow and the line that matters is often deep in loops.
void narrowIndents(QStringList& lines) {
    const auto indentOf = [](const QString& line) {
        return std::find_if(line.begin(), line.end(), [](QChar own) { return own != ' '; }) - line.begin();
    };
    const auto halfSteps = std::ranges::count_if(lines, [&](const QString& line) { return indentOf(line) == 2; });
    const int step = halfSteps * 20 > lines.size() ? 2 : 4;
    for (QString& line : lines) {
        line.remove(0, indentOf(line) - indentOf(line) / step);
    }
}

} // namespace

SourceView::SourceView() : m_title(plainLabel({})), m_code(new QPlainTextEdit) {
    m_title->setObjectName("where");
    m_title->setWordWrap(true);
    m_title->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QAction* open = panelAction(*this, tr("Open"), "", [this] { openEditor(false); });
    open->setToolTip(tr("Open this line in your editor"));
    QAction* choose = panelAction(*this, tr("with…"), "", [this] { openEditor(true); });
    choose->setToolTip(tr("Choose the editor, and open this line in it"));
    open->setIcon({});
    choose->setIcon({});
    m_tools = toolRow({open, choose}, {});
    m_code->setObjectName("sourceCode");
    m_code->setAccessibleName(tr("The game's code"));
    m_code->setReadOnly(true);
    m_code->setStyleSheet(QString("font-family: '%1'; font-size: 11px")
                              .arg(QFontDatabase::systemFont(QFontDatabase::FixedFont).family()));
    m_code->setMinimumHeight(70);
    auto* row = new QHBoxLayout;
    row->addWidget(m_title, 1);
    row->addWidget(m_tools);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(2);
    column->addLayout(row);
    column->addWidget(m_code, 1);
}

void SourceView::showLine(const QString& where, const std::filesystem::path& root, const QDateTime& recorded) {
    constexpr int copyingTime = 10; // s by which files that were copied together may differ
    static const QRegularExpression form(R"(^(.*?):(\d+)(:\d+)?$)");
    setVisible(!where.isEmpty());
    const QRegularExpressionMatch parts = form.match(where);
    const QString path = where.isEmpty()
                             ? QString()
                             : findSource(parts.hasMatch() ? parts.captured(1) : where, QDir(toQt(pathText(root))));
    const bool isSameFile = path == m_path && QFileInfo(path).lastModified() == m_loaded;
    if (std::exchange(m_where, where) == where && isSameFile) {
        return;
    }
    m_line = std::max(1, parts.captured(2).toInt());
    m_tools->setVisible(!path.isEmpty());
    m_code->setVisible(!path.isEmpty());
    if (!isSameFile) {
        load(path);
    }
    if (path.isEmpty()) {
        m_title->setText(
            tr("%1 (that file is not beside the trace; the header's \"source_root\" names its folder)").arg(where));
    } else {
        const bool isNewer = m_loaded > recorded.addSecs(copyingTime) || m_line > m_code->blockCount();
        m_title->setText(isNewer ? tr("%1 (changed since the trace, so the line may have moved)").arg(where) : where);
    }
    QTimer::singleShot(0, this, &SourceView::markLine); // Once it has its size.
}

void SourceView::load(const QString& path) {
    m_path = path;
    m_loaded = QFileInfo(path).lastModified();
    QFile file(path);
    QStringList lines;
    if (!path.isEmpty() && file.open(QIODevice::ReadOnly)) {
        for (QTextStream text(&file); !text.atEnd();) {
            lines << text.readLine().left(longestSourceLine).replace('\t', "    ");
        }
    }
    narrowIndents(lines);
    for (qsizetype i = 0; i < lines.size(); ++i) {
        lines[i] = QString::number(i + 1).rightJustified(3) + ' ' + toQt(printable(lines[i].toStdString()));
    }
    m_code->setPlainText(lines.join('\n'));
}

void SourceView::markLine() {
    const QTextBlock block = m_code->document()->findBlockByNumber(m_line - 1);
    if (!block.isValid()) {
        m_code->setExtraSelections({});
        return;
    }
    QTextEdit::ExtraSelection mark{QTextCursor(block), {}};
    mark.format.setBackground(withAlpha(Theme::current().emphasis, 70));
    mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    mark.cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor); // A long line wraps.
    m_code->setExtraSelections({mark});
    m_code->setTextCursor(QTextCursor(block));
    m_code->centerCursor();
}

/// The desktop's own program for a script may be the one that runs it, so the user names an editor.
void SourceView::openEditor(bool asks) {
    QString command = QSettings().value("editor").toString();
    if (asks || command.isEmpty()) {
        QStringList known{"code --goto %f:%l", "subl %f:%l", "kate --line %l %f", "gedit +%l %f",
                          "emacsclient -n +%l %f"};
        if (!command.isEmpty()) {
            known.removeAll(command);
            known.prepend(command);
        }
        bool isChosen = false;
        command = QInputDialog::getItem(this, tr("Open in an editor"),
                                        tr("Its command, with %f for the file and %l for the line:"), known, 0, true,
                                        &isChosen);
        if (!isChosen) {
            return;
        }
    }
    QStringList words = QProcess::splitCommand(command.contains("%f") ? command : command + " %f");
    words.replaceInStrings("%l", QString::number(m_line)).replaceInStrings("%f", QDir::toNativeSeparators(m_path));
    const QString program = words.takeFirst();
    if (words.join(' ').contains(QDir::toNativeSeparators(m_path)) && QProcess::startDetached(program, words)) {
        QSettings().setValue("editor", command);
    } else {
        Message(this,
                tr("\"%1\" could not be started. Choose another editor with the button beside Open.").arg(program))
            .exec();
    }
}

} // namespace graze::ui
