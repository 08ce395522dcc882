#include "sharing/markdown.h"

#include "common/glue.h"

#include <QRegularExpression>

namespace graze::ui {

QString asMarkdownText(const QString& text) {
    // A bracket makes a link only before a parenthesis or another bracket, so a cell's name stays as it is.
    static const QRegularExpression markup(R"(([\\`*<>|~&$]|(?<![^\W_])_|_(?![^\W_])|(?<=\])[(\[]))");
    static const QRegularExpression mention("([@#])(?=\\w)");
    QString plain = toQt(printable(text.toStdString()));
    return plain.replace(markup, R"(\\1)").replace(mention, R"(\1&#8203;)");
}

QString asCodeBlock(const QString& language, const QString& code) {
    QString fence = "```";
    while (code.contains(fence)) {
        fence += '`';
    }
    return fence + language + '\n' + code.trimmed() + '\n' + fence + '\n';
}

QString asShellWord(QString text) {
    static const QRegularExpression plain(R"(\A[\w./][\w./-]*\z)");
    return plain.match(text).hasMatch() ? text : "'" + text.replace("'", R"('\'')") + "'";
}

} // namespace graze::ui
