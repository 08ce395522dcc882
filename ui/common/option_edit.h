#pragma once

#include "common/glue.h"
#include "model/error.h"

#include <QLineEdit>
#include <QTimer>

namespace graze::ui {

/// A field of a dialog that acts while the user types. It says what is wrong with it once the typing pauses.
class OptionEdit final : public QLineEdit {
public:
    /// Turns what was typed, which is not blank, into the option's text.
    using Reader = Result<std::string>(const QString& text);

    OptionEdit(const char* name, const QString& spoken, Reader* reader, const std::string& first);

    /// Empty if the field is blank, or is wrong but disabled.
    [[nodiscard]] Result<std::string> option() const;

    /// What came of using the option. Says whether `problem` is this field's, whose name then begins its place.
    bool takeOutcome(const std::optional<Problem>& problem);

    /// If it is wrong, says why and takes the focus.
    bool objects();

private:
    bool showsProblem();

    Reader* m_reader;
    QString m_refusal;
    QTimer m_pause;
};

/// WxH, or one number for both. Each may be arithmetic.
OptionEdit::Reader readSizeOption;
OptionEdit::Reader readWholeOption;
OptionEdit::Reader readTextOption;

} // namespace graze::ui
