#include "debugger/wording.h"

#include "analysis/explain.h"
#include "common/text.h"
#include "common/theme.h"

namespace graze::ui {

QString sideName(Side side) {
    return std::array{Text::tr("left"), Text::tr("right"), Text::tr("top"),
                      Text::tr("bottom")}[static_cast<std::size_t>(side)];
}

QString pairOf(const Scene& scene, const Contact& contact) {
    return QString("%1 ▸ %2").arg(toQt(scene.objects[contact.a].id), toQt(nameOf(scene, contact.b)));
}

QColor colorOf(const Finding& finding) {
    return finding.note ? Theme::current().emphasis : legible(failRed);
}

} // namespace graze::ui
