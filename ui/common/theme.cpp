#include "common/theme.h"

#include "common/resource.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace graze::ui {
namespace {

class ThemedIcon final : public QIconEngine {
public:
    explicit ThemedIcon(QString name) : m_name(std::move(name)) {}

    [[nodiscard]] QIconEngine* clone() const override { return new ThemedIcon(m_name); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QString ink = Theme::current().text.name();
        const QString key = QString("%1 %2 %3 %4").arg(m_name, ink).arg(size.width()).arg(mode);
        QPixmap result;
        if (!QPixmapCache::find(key, &result)) {
            result = QPixmap(size);
            result.fill(Qt::transparent);
            QPainter painter(&result);
            painter.setOpacity(mode == QIcon::Disabled ? 0.3 : 1);
            QSvgRenderer(resource(":/icons/" + m_name + ".svg").replace("currentColor", ink.toLatin1()))
                .render(&painter);
            painter.end();
            QPixmapCache::insert(key, result);
        }
        return result;
    }

private:
    QString m_name;
};

QPalette paletteOf(const Theme& theme) {
    QPalette palette(theme.panel, theme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText,
                            QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, withAlpha(theme.muted, 170));
    }
    palette.setColor(QPalette::Base, theme.field);
    palette.setColor(QPalette::AlternateBase, theme.panel);
    palette.setColor(QPalette::ToolTipBase, theme.field);
    palette.setColor(QPalette::Highlight, theme.selected);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::Link, theme.accent);
    palette.setColor(QPalette::Disabled, QPalette::Light, Qt::transparent); // No etched shadow on disabled text.
    return palette;
}

} // namespace

const Theme& Theme::dark() {
    static const Theme theme{.window = 0x22252c,
                             .panel = 0x2b2f38,
                             .field = 0x20232a,
                             .fieldLine = 0x20232a,
                             .line = 0x3d4350,
                             .hover = 0x363b46,
                             .selected = 0x35507d,
                             .text = 0xdde1e8,
                             .muted = 0x98a0b0,
                             .accent = 0x4c9aff,
                             .warning = 0xffc247,
                             .canvas = 0x181b22,
                             .outside = 0x0f1115,
                             .grid = 0x232731,
                             .solid = 0x414859,
                             .solidEdge = 0x858da1,
                             .ink = 0xf2f4f8,
                             .emphasis = 0xffc247,
                             .labelBack = 0x0e1014,
                             .tapArc = 0x4fd1b0,
                             .laterArc = 0xc4a7ff,
                             .edgeLightness = 125,
                             .darkening = 100};
    return theme;
}

const Theme& Theme::light() {
    static const Theme theme{.window = 0xe3e6eb,
                             .panel = 0xf6f7f9,
                             .field = 0xffffff,
                             .fieldLine = 0xd3d8e0,
                             .line = 0xcdd2db,
                             .hover = 0xe4e8ee,
                             .selected = 0xc7dcfb,
                             .text = 0x20242c,
                             .muted = 0x5f6878,
                             .accent = 0x1f6fe0,
                             .warning = 0xa35b00,
                             .canvas = 0xfdfdfe,
                             .outside = 0xeaedf1,
                             .grid = 0xe7eaef,
                             .solid = 0xb4bccb,
                             .solidEdge = 0x606a7e,
                             .ink = 0x171a21,
                             .emphasis = 0xa35b00,
                             .labelBack = 0xffffff,
                             .tapArc = 0x12876c,
                             .laterArc = 0x7a4fd6,
                             .edgeLightness = 71,
                             .darkening = 150};
    return theme;
}

const Theme& Theme::current() {
    return QApplication::palette().color(QPalette::Window).lightness() < 128 ? dark() : light();
}

void Theme::apply() const {
    QString sheet = QString::fromUtf8(resource(":/style.qss"));
    const std::initializer_list<std::pair<const char*, QColor>> colors{
        {"@window", window}, {"@panel", panel},   {"@fieldLine", fieldLine}, {"@field", field},
        {"@line", line},     {"@hover", hover},   {"@selected", selected},   {"@text", text},
        {"@muted", muted},   {"@accent", accent}, {"@warning", warning}};
    for (const auto& [name, color] : colors) {
        sheet.replace(name, color.name());
    }
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
    }
    QApplication::setPalette(paletteOf(*this));
    qApp->setStyleSheet(sheet);
}

QIcon icon(const QString& name) {
    return QIcon(new ThemedIcon(name));
}

QColor legible(QRgb color) {
    return QColor(color).darker(Theme::current().darkening).toRgb();
}

QColor withAlpha(QColor color, int alpha) {
    color.setAlpha(alpha);
    return color;
}

} // namespace graze::ui
