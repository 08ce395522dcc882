#include "debugger/wording.h"

#include "analysis/explain.h"

#include <QCoreApplication>

namespace graze::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Wording)
};

QString nameWithTile(const Scene& scene, const Thing& thing) {
    const QString name = toQt(nameOf(scene, thing));
    return thing.isCell() ? Text::tr("%1 (%2)").arg(name, toQt(tileNameOf(scene, thing.glyph))) : name;
}

QString deathOf(const QString& a, const QString& b, DeathCause cause) {
    switch (cause) {
    case DeathCause::Hazard: return Text::tr("%1 was killed by %2").arg(a, b);
    case DeathCause::Damage: return Text::tr("%1 lost its last health to %2").arg(a, b);
    case DeathCause::Crush: return Text::tr("%1 was crushed by %2").arg(a, b);
    case DeathCause::Edge: break;
    }
    return Text::tr("%1 died past %2").arg(a, b);
}

} // namespace

QString sideName(Side side) {
    return std::array{Text::tr("left"), Text::tr("right"), Text::tr("top"),
                      Text::tr("bottom")}[static_cast<std::size_t>(side)];
}

QString pairOf(const Scene& scene, const Contact& contact) {
    return QString("%1 ▸ %2").arg(toQt(scene.objects[contact.a].id), toQt(nameOf(scene, contact.b)));
}

QString beginningOf(const Scene& scene, const Contact& contact) {
    const QString form = contact.kind == ContactKind::Block ? Text::tr("%1 hit %2 with its %3 side")
                                                            : Text::tr("%1 touched %2 with its %3 side");
    return form.arg(toQt(scene.objects[contact.a].id), nameWithTile(scene, contact.b), sideName(contact.side()));
}

QString endOf(const Scene& scene, const Contact& contact) {
    const QString form =
        contact.kind == ContactKind::Block ? Text::tr("%1 is no longer blocked by %2") : Text::tr("%1 left %2");
    return form.arg(toQt(scene.objects[contact.a].id), nameWithTile(scene, contact.b));
}

QString sentenceOf(const Scene& scene, const Event& event) {
    const QString a = toQt(scene.objects[event.a].id);
    const QString b = event.b ? nameWithTile(scene, *event.b) : QString();
    switch (event.type) {
    case EventType::Jump: return Text::tr("%1 jumped").arg(a);
    case EventType::Damage: return Text::tr("%1 lost %2 health to %3").arg(a, shown(event.amount), b);
    case EventType::Death: return deathOf(a, b, event.cause);
    case EventType::Goal: return Text::tr("%1 reached %2").arg(a, b);
    case EventType::Switch: return Text::tr("%1 set off %2").arg(a, b);
    case EventType::Stuck: break;
    }
    return Text::tr("%1 is stuck in %2").arg(a, b);
}

} // namespace graze::ui
