#pragma once

#include <QDateTime>
#include <QWidget>

#include <filesystem>

class QLabel;
class QPlainTextEdit;

namespace graze::ui {

/// A line of the game's code among those round it, and a way to open it in the user's editor.
class SourceView : public QWidget {
    Q_OBJECT

public:
    SourceView();

    /// `where` is such as "player.lua:212", from the folder `root`. With an empty one, it hides.
    /// It says so if the file was saved after the trace was `recorded`.
    void showLine(const QString& where, const std::filesystem::path& root, const QDateTime& recorded);

private:
    void load(const QString& path);
    void markLine();
    void openEditor(bool asks);

    QLabel* m_title;
    QWidget* m_tools;
    QPlainTextEdit* m_code;
    QString m_where;
    QString m_path; ///< Empty if the file is not there.
    QDateTime m_loaded;
    int m_line = 0; ///< From 1.
};

} // namespace graze::ui
