#include "panels/inspector/field_text.h"

#include "common/text.h"

namespace graze::ui {
namespace {

using Captions = std::map<std::string, FieldCaption>;

Captions worldCaptions() {
    return {
        {"world.bounds", {Text::tr("Bounds"), Text::tr("x, y, width and height. Empty one for an endless world.")}},
        {"world.seed", {Text::tr("Seed"), Text::tr("Sets all that is random.")}},
        {"world.watch", {Text::tr("Watch"), Text::tr("Edges this near to a moving body are active, and drawn red.")}},
        {"world.on_death", {Text::tr("On death"), Text::tr("respawn brings back the dead body; restart, everything.")}},
        {"world.left", {Text::tr("Left"), {}}},
        {"world.right", {Text::tr("Right"), {}}},
        {"world.top", {Text::tr("Top"), {}}},
        {"world.bottom", {Text::tr("Bottom"), {}}},
        {"tile.polygons",
         {Text::tr("Polygons"), Text::tr("x, y pairs in cell units; | parts the polygons. If empty, the whole cell.")}},
        {"name", {Text::tr("Name"), {}}},
        {"layer.cell", {Text::tr("Cell size"), Text::tr("Width and height.")}},
        {"layer.offset", {Text::tr("Offset"), Text::tr("Where the top left of cell 0, 0 lies.")}},
    };
}

Captions shapeCaptions() {
    return {
        {"shape.x",
         {Text::tr("Position"),
          Text::tr("x and y: a rect's top left, a circle's centre, the middle of a spike's base.")}},
        {"shape.w", {Text::tr("Size"), Text::tr("Width and height.")}},
        {"shape.base", {Text::tr("Size"), Text::tr("Base and height.")}},
        {"shape.r", {Text::tr("Radius"), {}}},
        {"shape.angle",
         {Text::tr("Angle"), Text::tr("Clockwise, about the position. Players and bouncers collide upright.")}},
        {"shape.points", {Text::tr("Points"), Text::tr("x, y pairs from the position, parted by semicolons.")}},
    };
}

Captions sharedCaptions() {
    return {
        {"solid", {Text::tr("Solid"), Text::tr("It blocks bodies. Otherwise they only touch it.")}},
        {"one_way", {Text::tr("One-way"), Text::tr("It blocks only what comes down on it.")}},
        {"deadly", {Text::tr("Deadly"), Text::tr("Any contact kills a player.")}},
        {"damage", {Text::tr("Damage"), Text::tr("Taken from a player's health at each new contact.")}},
        {"goal", {Text::tr("Goal"), Text::tr("A player that meets it has reached the goal.")}},
        {"climbable", {Text::tr("Ladder"), Text::tr("A platformer can climb it.")}},
        {"speed_factor",
         {Text::tr("Speed factor"), Text::tr("Scales the speed of a player whose centre is in it: 0.5 is water.")}},
        {"friction", {Text::tr("Friction"), Text::tr("1 starts and stops at once; 0.1 is ice.")}},
        {"opens",
         {Text::tr("Opens"), Text::tr("The ids of the doors that go when a player meets it, parted by commas.")}},
        {"health", {Text::tr("Health"), Text::tr("A player's, at the start.")}},
        {"hurtbox",
         {Text::tr("Hurtbox"), Text::tr("x, y, width and height from the position. Hazards meet only this box.")}},
        {"marker", {Text::tr("Marker"), Text::tr("It is only a note: it meets nothing.")}},
        {"tags", {Text::tr("Tags"), Text::tr("Words that others can ignore, parted by commas.")}},
        {"ignores",
         {Text::tr("Ignores"), Text::tr("Tags, ids or tile names that it does not meet, parted by commas.")}},
        {"color", {Text::tr("Colour"), Text::tr("Such as #7a5230. If empty, its role sets it.")}},
        {"visible", {Text::tr("Visible"), Text::tr("In the editor. Hidden things still collide.")}},
        {"locked", {Text::tr("Locked"), Text::tr("It cannot be changed on the canvas.")}},
        {"imported", {Text::tr("Imported"), Text::tr("It came from another program's level.")}},
        {"properties", {Text::tr("Properties"), Text::tr("Any JSON of your own. Graze keeps it as it is.")}},
    };
}

Captions mechanicsCaptions() {
    return {
        {"spring",
         {Text::tr("Spring"),
          Text::tr("The vx and vy that a player gets at a new contact. 0 leaves that part as it is; up is below 0.")}},
        {"conveyor",
         {Text::tr("Conveyor"), Text::tr("The vx and vy by which it carries a platformer on it, or a walker in it.")}},
        {"checkpoint", {Text::tr("Checkpoint"), Text::tr("A player that has met it respawns here.")}},
        {"pickup",
         {Text::tr("Pickup"),
          Text::tr("A name, such as coin or key. A player takes it, and then holds one more of that name.")}},
        {"needs",
         {Text::tr("Needs"), Text::tr("Such as: key, 3 coin. They open a solid, and a goal counts only with them.")}},
        {"leads_to",
         {Text::tr("Leads to"), Text::tr("The id of the object at which a player that meets it comes out.")}},
        {"crumble",
         {Text::tr("Crumble"),
          Text::tr("Ticks from the first contact until it is gone, and from then until it is back. 0 is never back.")}},
        {"stomp",
         {Text::tr("Stomp"),
          Text::tr("A platformer that comes down on it is not hurt, removes it, and rises at this speed.")}},
    };
}

} // namespace

FieldCaption captionOf(std::string_view group, const Field& field) {
    if (field.caption != nullptr) {
        return {Text::tr(field.caption), Text::tr(field.help)};
    }
    const std::string_view key = field.key;
    static const Captions captions = [] {
        Captions all = worldCaptions();
        all.merge(shapeCaptions());
        all.merge(sharedCaptions());
        all.merge(mechanicsCaptions());
        return all;
    }();
    auto found = captions.find(std::string(group) + "." + std::string(key));
    found = found != captions.end() ? found : captions.find(std::string(key));
    return found != captions.end() ? found->second : FieldCaption{toQt(key), {}};
}

QString unitOf(const Field& field) {
    if (field.key == "polygons") {
        return Text::tr("cells");
    }
    switch (field.quantity) {
    case Quantity::Coordinate:
    case Quantity::Size:
    case Quantity::Distance: return Text::tr("px");
    case Quantity::Velocity:
    case Quantity::Speed: return Text::tr("px/tick");
    case Quantity::Acceleration: return Text::tr("px/tick²");
    case Quantity::Angle:
    case Quantity::Spread:
    case Quantity::Slope: return Text::tr("°");
    case Quantity::TurnRate: return Text::tr("°/tick");
    case Quantity::Ticks:
    case Quantity::Period: return Text::tr("ticks");

    default: return std::holds_alternative<std::optional<Rect>*>(field.target) ? Text::tr("px") : QString();
    }
}

QString placeholderOf(const Field& field) {
    if (field.whenEmpty != nullptr) {
        return Text::tr(field.whenEmpty);
    }
    if (field.key == "polygons") {
        return Text::tr("whole cell");
    }
    if (field.key == "color") {
        return Text::tr("by role");
    }
    return Text::tr("none");
}

} // namespace graze::ui
