#include "manual/manual_page.h"

#include "common/theme.h"

#include <QRegularExpression>
#include <QTextBlock>
#include <QTextTable>

namespace graze::ui {
namespace {

constexpr int widestPicture = 800; // px

void typesetBlock(const QTextBlock& block) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    const bool isCode = format.hasProperty(QTextFormat::BlockCodeFence);
    if (format.headingLevel() > 0) {
        format.setTopMargin(format.headingLevel() > 1 ? 22 : 0);
        format.setBottomMargin(8);
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({ManualPage::anchorOf(block.text())});
        cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(anchor);
    } else if (isCode) {
        format.setBackground(Theme::current().hover);
        format.setNonBreakableLines(false);
    } else if (cursor.currentTable() == nullptr) {
        format.setTopMargin(block.textList() != nullptr ? 4 : 9);
        format.setBottomMargin(block.textList() != nullptr ? 4 : 9);
    }
    cursor.setBlockFormat(format);
}

void typesetTable(QTextTable& table) {
    QTextTableFormat format = table.format();
    format.setBorderCollapse(true);
    format.setBorder(0);
    format.setCellPadding(5);
    format.setCellSpacing(0);
    format.setTopMargin(8);
    format.setBottomMargin(8);
    table.setFormat(format);
    for (int index = 0; index < table.rows() * table.columns(); ++index) {
        QTextTableCell cell = table.cellAt(index / table.columns(), index % table.columns());
        QTextTableCellFormat ruled = cell.format().toTableCellFormat();
        ruled.setBottomBorder(1);
        ruled.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        ruled.setBottomBorderBrush(Theme::current().line);
        cell.setFormat(ruled);
    }
}

} // namespace

ManualPage::ManualPage() {
    setObjectName("manualPage");
    setOpenExternalLinks(true);
    setFrameShape(NoFrame);
    QFont larger = font();
    larger.setPointSizeF(larger.pointSizeF() * 1.1);
    setFont(larger);
    connect(this, &QTextBrowser::sourceChanged, this, &ManualPage::typeset); // Back and Forward come this way only.
}

void ManualPage::open(const QString& page) {
    setSource(QUrl("qrc:/docs/" + page));
}

QString ManualPage::anchorOf(const QString& heading) {
    static const QRegularExpression dropped(R"([^\w\- ])", QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(dropped).replace(' ', '-');
}

void ManualPage::doSetSource(const QUrl& url, QTextDocument::ResourceType /*type*/) {
    QTextBrowser::doSetSource(source().resolved(url), QTextDocument::MarkdownResource);
    if (url.hasFragment()) { // Its headings have their anchors only now.
        scrollToAnchor(url.fragment());
    }
}

QVariant ManualPage::loadResource(int type, const QUrl& url) {
    if (type != QTextDocument::ImageResource) {
        return QTextBrowser::loadResource(type, url);
    }
    QImage picture(":/docs/images/" + url.fileName());
    const double ratio = devicePixelRatio();
    if (picture.width() > widestPicture) {
        picture = picture.scaledToWidth(qRound(widestPicture * ratio), Qt::SmoothTransformation);
        picture.setDevicePixelRatio(ratio);
    }
    return picture;
}

void ManualPage::typeset() {
    document()->setDocumentMargin(20);
    QTextCursor all(document());
    all.beginEditBlock();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        typesetBlock(block);
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            typesetTable(*table);
        }
    }
    all.endEditBlock();
}

} // namespace graze::ui
