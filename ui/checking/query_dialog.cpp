#include "checking/query_dialog.h"

#include "common/text.h"
#include "common/widgets.h"
#include "panels/run/query_edit.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QVBoxLayout>

namespace graze::ui {

std::optional<Query> askForQuery(const Document& document, QString& text, QWidget* window) {
    QDialog dialog(window);
    dialog.setWindowTitle(Text::tr("Solve for a query"));
    auto* edit = new QueryEdit(document);
    edit->setObjectName("solveQuery");
    edit->setText(text);
    edit->selectAll();
    QLabel* remark = plainLabel({}, "muted");
    remark->setWordWrap(true);
    remark->setAlignment(Qt::AlignTop);
    remark->setMinimumSize(420, 3 * remark->fontMetrics().lineSpacing());
    auto* buttons = new QDialogButtonBox;
    QPushButton* solve = buttons->addButton(Text::tr("Solve"), QDialogButtonBox::AcceptRole);
    buttons->addButton(Text::tr("Cancel"), QDialogButtonBox::RejectRole);
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(plainLabel(Text::tr("Search for inputs that make this match, with no death before:")));
    column->addWidget(edit);
    column->addWidget(remark, 1);
    column->addWidget(buttons);
    solve->setDefault(true);
    const auto validate = [&] {
        const std::string typed = edit->text().toStdString();
        const QString fault = edit->text().isEmpty() ? QString() : remarkOn(typed, document.scene());
        remark->setText(!fault.isEmpty() ? fault
                                         : Text::tr("\"finding kind=tunnel\" hunts for a way through a wall, and "
                                                    "\"death cause=crush\" for a way to get crushed."));
        solve->setEnabled(parseQuery(typed).has_value());
    };
    validate();
    QObject::connect(edit, &QLineEdit::textChanged, &dialog, validate);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    text = edit->text();
    return parseQuery(text.toStdString()).value();
}

} // namespace graze::ui
