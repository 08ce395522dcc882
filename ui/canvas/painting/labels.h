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
    /// with a line to it. With no room anywhere near, or with a panel over the anchor, it is left out.
    void add(const QString& given, QPointF anchor, QPointF way, const QColor& color, bool bold = false);

    /// Puts a text just above `anchor`. If that place is taken it is left out, since elsewhere it would name the wrong
    /// thing. The view's edge does not cut it.
    void addSign(const QString& given, QPointF anchor, const QColor& color);

    /// A line of text at the top left of the view.
    void addBanner(const QString& text, const QColor& color);

    /// Takes `area` for a drawing that lies over all but the labels, such as a legend. Labels that are there are
    /// dropped. `texts` are those in it, which then count as placed.
    void addPanel(const QRectF& area, std::function<void(QPainter&)> paint, const PlacedLabels& texts = {});

    /// Whether `area` is in the view, and clear of all that has a place.
    [[nodiscard]] bool isFree(const QRectF& area) const;

    /// Where the labels went.
    [[nodiscard]] PlacedLabels placed() const;

private:
    struct Label {
        QString text;
        QRectF area;
        QColor color;
        QFont font;
    };

    QSizeF prepare(const QString& text, bool bold);
    void place(const QString& text, const QRectF& area, const QColor& color);

    QPainter& m_painter;
    QRectF m_view;
    Wording m_wording;
    std::vector<QRectF> m_taken;
    std::vector<Label> m_labels;
    std::vector<std::pair<QRectF, std::function<void(QPainter&)>>> m_panels;
    PlacedLabels m_inPanels;
};

} // namespace graze::ui
