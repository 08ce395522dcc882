#pragma once

#include <QColor>
#include <QFont>
#include <QRectF>
#include <QString>

#include <functional>
#include <vector>

class QPainter;

namespace graze::ui {

using PlacedLabels = std::vector<std::pair<QString, QRectF>>;

/// Places labels on the canvas so that they cover neither each other nor what they point at. They are drawn when it
/// goes out of scope, over all that was painted meanwhile.
class Labels {
public:
    using Wording = std::function<QString(const QString&)>;

    /// Every text goes through `wording`, if there is one.
    Labels(QPainter& painter, const QRectF& view, Wording wording = {})
        : m_painter(painter), m_view(view), m_wording(std::move(wording)) {}

    [[nodiscard]] QString worded(const QString& text) const { return m_wording ? m_wording(text) : text; }

    Labels(const Labels&) = delete;
    Labels& operator=(const Labels&) = delete;
    ~Labels();

    /// No label will cover `area`.
    void keepClear(const QRectF& area) { m_taken.push_back(area); }

    /// Puts a text beside `anchor`, the way of the unit vector `way` if there is room, else at the nearest free place
    /// with a line to it. With no room anywhere near, it is left out.
    void add(const QString& given, QPointF anchor, QPointF way, const QColor& color, bool bold = false);

    /// Puts a text just above `anchor`. If that place is taken it is left out, since elsewhere it would name the wrong
    /// thing.
    void addSign(const QString& given, QPointF anchor, const QColor& color);

    /// A line of text at the top left of the view.
    void addBanner(const QString& text, const QColor& color);

    /// Where the labels went.
    [[nodiscard]] const PlacedLabels& placed() const { return m_placed; }

private:
    QSizeF prepare(const QString& text, bool bold);
    [[nodiscard]] bool isFree(const QRectF& area) const;
    void place(const QString& text, const QRectF& area, const QColor& color);

    QPainter& m_painter;
    QRectF m_view;
    Wording m_wording;
    std::vector<QRectF> m_taken;
    std::vector<std::pair<QColor, QFont>> m_looks; ///< As `m_placed`.
    PlacedLabels m_placed;
};

} // namespace graze::ui
