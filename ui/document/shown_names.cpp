#include "document/shown_names.h"

#include <QRegularExpression>

namespace graze::ui {
namespace {

const QRegularExpression& uuidEnding() {
    static const QRegularExpression form("#[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}");
    return form;
}

/// A shape node's name that says no more than what it is.
const QRegularExpression& shapeEnding() {
    static const QRegularExpression form(R"(/\w*collision_?(shape|polygon)?_?(2d)?(?![\w/]))",
                                         QRegularExpression::CaseInsensitiveOption);
    return form;
}

} // namespace

ShownNames::ShownNames(const Scene& scene) {
    constexpr std::size_t uuidLength = 36;
    QHash<QString, QStringList> endingsByName;
    scene.objects.forEach([&](int, const Object& object) {
        if (const std::size_t slash = object.id.rfind('/'); object.imported && slash != std::string::npos) {
            const QString ending = toQt(std::string_view(object.id).substr(slash));
            if (!m_shapeNames.contains(ending) && shapeEnding().match(ending).captured() == ending) {
                m_shapeNames << ending;
            }
        }
        if (object.id.size() > uuidLength) {
            const QString id = toQt(object.id);
            if (const QRegularExpressionMatch match = uuidEnding().match(id); match.hasMatch()) {
                endingsByName[id.left(match.capturedStart())] << match.captured();
            }
        }
    });
    for (const Layer& layer : scene.layers) {
        m_shapeNames.remove("/" + toQt(layer.id).section('/', -1));
    }
    for (const QStringList& endings : endingsByName) {
        for (qsizetype i = 0; i < endings.size(); ++i) {
            m_endings.insert(endings[i], endings.size() > 1 ? QString(" %1").arg(i + 1) : QString());
        }
    }
}

QString ShownNames::in(QString text) const {
    for (qsizetype from = 0; !m_shapeNames.isEmpty();) {
        const QRegularExpressionMatch match = shapeEnding().match(text, from);
        if (!match.hasMatch()) {
            break;
        }
        const qsizetype dropped = m_shapeNames.contains(match.captured()) ? match.capturedLength() : 0;
        text.remove(match.capturedStart(), dropped);
        from = match.capturedEnd() - dropped;
    }
    for (qsizetype from = 0; !m_endings.isEmpty();) {
        const QRegularExpressionMatch match = uuidEnding().match(text, from);
        if (!match.hasMatch()) {
            break;
        }
        const QString ending = m_endings.value(match.captured(), match.captured());
        text.replace(match.capturedStart(), match.capturedLength(), ending);
        from = match.capturedStart() + ending.size();
    }
    return text;
}

} // namespace graze::ui
