#pragma once

#include <QFrame>

#include <functional>
#include <vector>

class QHBoxLayout;
class QLabel;

class QAbstractScrollArea;

namespace graze::ui {

/// The solver's latest answer, in a corner of the canvas until it is closed.
class ResultCard : public QFrame {
    Q_OBJECT

public:
    /// `hiddenBy` says how much would be lost under an area. The card takes the corner where that is least.
    ResultCard(QAbstractScrollArea& canvas, std::function<double(const QRectF&)> hiddenBy);

    enum class Tone : std::uint8_t { Waiting, Good, Bad };

    struct Button {
        const char* name;
        QString text;
        std::function<void()> act;
    };

    struct Content {
        Tone tone = Tone::Waiting;
        QString headline;
        QString detail = {};
        std::vector<Button> buttons = {};
        QStringList assumptions = {}; ///< Folded away until asked for.
    };

    /// Every text goes through it.
    void setWording(std::function<QString(const QString&)> wording) { m_wording = std::move(wording); }

    void present(const Content& content);
    void dismiss();
    void place();

    /// It keeps below the banner of a paused run, and out of the way of one that plays.
    void follow(bool playing);

signals:
    void closed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void applyStyle();

    std::function<double(const QRectF&)> m_hiddenBy;
    std::function<QString(const QString&)> m_wording = std::identity();
    Tone m_tone = Tone::Waiting;
    bool m_open = false;
    bool m_playing = false;
    QLabel* m_headline;
    QLabel* m_detail;
    QLabel* m_assumptions;
    QHBoxLayout* m_buttons;
};

} // namespace graze::ui
