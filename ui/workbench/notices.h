#pragma once

#include <QObject>

namespace graze::ui {

/// Carries what the user should read, and need not answer, to the status bar.
class Notices : public QObject {
    Q_OBJECT

public:
    /// Something that went wrong or was not done.
    void warn(const QString& text) { emit warned(text); }

    /// What was just done. An empty text takes the last one back.
    void report(const QString& text) { emit reported(text); }

signals:
    void warned(const QString& text);
    void reported(const QString& text);
};

} // namespace graze::ui
