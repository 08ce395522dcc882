#pragma once

#include <QTextBrowser>

namespace graze::ui {

/// Shows a page of docs/, which the program has among its resources.
class ManualPage : public QTextBrowser {
public:
    ManualPage();

    /// Such as "debugger.md#takes".
    void open(const QString& page);

    /// What a link to that heading ends in, as on GitHub.
    [[nodiscard]] static QString anchorOf(const QString& heading);

protected:
    void doSetSource(const QUrl& url, QTextDocument::ResourceType type) override;
    QVariant loadResource(int type, const QUrl& url) override;

private:
    void typeset();
};

} // namespace graze::ui
