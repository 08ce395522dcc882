#pragma once

#include "document/examples.h"

#include <QWidget>

class QLabel;
class QListWidget;

namespace graze::ui {

/// What the window shows when it has no file: the examples and the recent files.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    WelcomePage();

signals:
    void exampleTraceWanted();
    void newWanted();
    void openWanted();
    void exampleChosen(const graze::ui::Example& example);
    void fileChosen(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeHeader();
    QLayout* makeCards();

    QLabel* m_recentHeading;
    QListWidget* m_recent;
};

} // namespace graze::ui
