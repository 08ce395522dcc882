#include "formats/trace/frames.h"

#include "analysis/audit/audit.h"
#include "analysis/audit/frame_geometry.h"

namespace graze::core {
namespace {

/// From the deepest or nearest of the mover's pieces.
Approach approachOf(const Placed& mover, const Placed& obstacle, double reach) {
    Approach best;
    mover.forPieces(obstacle.bounds().grown(reach), [&](const Convex& piece) {
        if (const Approach own = approach(piece, obstacle, reach); own.apart.distance < best.apart.distance) {
            best = own;
        }
    });
    return best;
}

/// The cell of its layer that a contact most likely means: one that acts as it says, and then the nearest.
std::optional<Obstacle> likeliestCell(const FrameGeometry& geometry, int body, const ReportedContact& reported) {
    const Contact& contact = reported.contact;
    const Placed own = geometry.obstacleOf(body).shape;
    const bool blocks = contact.kind == ContactKind::Block;
    std::optional<Obstacle> best;
    std::tuple<bool, double, Thing> bestRank{true, infinity, {}};
    for (const double reach : {1.0, 32.0}) { // px
        geometry.level.forStill(own.bounds().grown(reach), [&](const Obstacle& cell) {
            if (!cell.thing.isCell() || cell.thing.index != contact.b.index || (blocks && !cell.surface->solid) ||
                (!reported.tile.empty() && tileNameOf(geometry.level.scene(), cell.thing.glyph) != reported.tile)) {
                return;
            }
            const Separation apart = apartOf(own, cell.shape, reach);
            const bool fits =
                blocks ? !contact.hasNormal() || dot(apart.normal, contact.normal) > 0.5 : !cell.surface->solid;
            if (const std::tuple rank{!fits, apart.distance, cell.thing}; apart.distance <= reach && rank < bestRank) {
                bestRank = rank;
                best = cell;
            }
        });
        if (!std::get<0>(bestRank)) {
            break;
        }
    }
    return best;
}

/// Moves `box` along one axis until it has that penetration offset in `other`.
void setOffset(Box& box, const Box& other, double Vec2::*axis, double offset) {
    if (offset > 0 || penetrationOffsets(box, other).*axis > 0) {
        Vec2 shift;
        shift.*axis = box.centre().*axis < other.centre().*axis ? other.min.*axis + offset - box.max.*axis
                                                                : other.max.*axis - offset - box.min.*axis;
        box = box.movedBy(shift);
    }
}

/// How far past the surface of `other` a body would have been at `wanted`.
double depthAlong(Vec2 normal, const Placed& body, Vec2 wanted, const Placed& other) {
    return std::max(0.0, dot(body.at - wanted, normal) - apartOf(body, other, infinity).distance);
}

Contact completed(const FrameGeometry& geometry, const ReportedContact& reported) {
    Contact contact = reported.contact;
    const int body = geometry.level.bodyOf(contact.a);
    const Vec2 at = geometry.frame.bodies[body].at;
    contact.wanted =
        geometry.isPlaced(body) ? geometry.obstacleOf(body).shape.bounds() : Box::at(isWithinReach(at) ? at : Vec2{});
    contact.point = reported.point.value_or(contact.wanted.centre());
    contact.other = Box::at(contact.wanted.min); // No offsets, unless there is a shape to have them in.
    contact.depth = reported.depth.value_or(0);
    if (!geometry.isPlaced(body)) {
        return contact;
    }
    const std::optional<Obstacle> other =
        contact.derivedCell ? likeliestCell(geometry, body, reported) : geometry.find(contact.b);
    if (!other) {
        return contact;
    }
    contact.b = other->thing;
    contact.other = other->shape.bounds();
    if (!reported.point || !reported.depth || !contact.hasNormal()) {
        const Approach met = approachOf(geometry.obstacleOf(body).shape, other->shape, infinity);
        contact.normal = contact.hasNormal() ? contact.normal : met.apart.normal;
        contact.point = reported.point.value_or(met.point);
        contact.depth = reported.depth.value_or(met.apart.overlaps() ? -met.apart.distance : 0);
    }
    if (const std::optional<Vec2> wanted = geometry.frame.bodies[body].wanted;
        wanted && contact.kind == ContactKind::Block) {
        contact.wanted = contact.wanted.movedBy(*wanted - at);
        contact.depth = reported.depth.value_or(
            depthAlong(contact.normal, {geometry.obstacleOf(body).shape.hull, at}, *wanted, other->shape));
    } else if (contact.kind == ContactKind::Block && reported.depth) {
        const double sunk = std::max(0.0, -apartOf(geometry.obstacleOf(body).shape, other->shape, 0).distance);
        contact.wanted = contact.wanted.movedBy(contact.normal * -std::max(0.0, contact.depth - sunk));
    }
    if (reported.offset && !contact.b.isEdge()) {
        setOffset(contact.wanted, contact.other, &Vec2::x, std::abs(reported.offset->x));
        setOffset(contact.wanted, contact.other, &Vec2::y, std::abs(reported.offset->y));
    }
    return contact;
}

bool isSameContact(const Scene& scene, const Contact& a, const Contact& b) {
    return a.kind == b.kind && (a.kind == ContactKind::Touch || a.side() == b.side()) && isSameThing(scene, a.b, b.b);
}

/// Whether two boxes meet only corner to corner, as a body on a floor does with the next cell of it.
bool meetAtCorner(const Box& a, const Box& b, double tolerance) {
    const Vec2 offsets = penetrationOffsets(a, b);
    return offsets.x <= tolerance && offsets.y <= tolerance;
}

/// What a body overlaps, and the solids that it rests against: of each, the deepest part.
void deriveContacts(const FrameGeometry& geometry, int body, double tolerance, std::vector<Contact>& contacts) {
    const Obstacle own = geometry.obstacleOf(body);
    const bool rises = geometry.frame.bodies[body].velocity.y < 0;
    std::vector<Contact> found;
    geometry.forNear(body, own.shape.bounds().grown(tolerance), [&](const Obstacle& other, Meeting meeting) {
        const bool theirs = !geometry.leads(body, other.body) && geometry.meeting(other.body, own) == meeting;
        if (theirs || (meeting == Meeting::Touch && other.body >= 0 && geometry.isRunning(other.body) &&
                       geometry.meeting(other.body, own) == Meeting::Block)) {
            return;
        }
        const Approach met = approachOf(own.shape, other.shape, tolerance);
        const double distance = met.apart.distance;
        const bool rests = distance <= tolerance && !meetAtCorner(own.shape.bounds(), other.shape.bounds(), tolerance);
        const bool lands = rests && !rises && distance >= -tolerance && met.apart.normal.y < -0.5;
        if (meeting == Meeting::Touch ? met.apart.overlaps() : meeting == Meeting::OneWay ? lands : rests) {
            Contact& contact = found.emplace_back();
            contact.a = own.thing.index;
            contact.b = other.thing;
            contact.kind = meeting == Meeting::Touch ? ContactKind::Touch : ContactKind::Block;
            contact.derived = true;
            contact.normal = met.apart.normal;
            contact.depth = met.apart.overlaps() ? -distance : 0;
            contact.point = met.point;
            contact.time = 1;
            contact.wanted = own.shape.bounds();
            contact.other = other.shape.bounds();
        }
    });
    std::ranges::sort(found, {}, [](const Contact& contact) { return std::pair(-contact.depth, contact.b); });
    const std::size_t first = contacts.size();
    for (const Contact& contact : found) {
        if (std::ranges::none_of(std::span(contacts).subspan(first), [&](const Contact& kept) {
                return isSameContact(geometry.level.scene(), kept, contact);
            })) {
            contacts.push_back(contact);
        }
    }
}

bool isNew(const Scene& scene, const Contact& contact, const Frame* before) {
    return before == nullptr || std::ranges::none_of(before->contactsOf(contact.a), [&](const Contact& old) {
               return isSameContact(scene, old, contact);
           });
}

} // namespace

Frame FrameMaker::frameOf(const TraceState& state, const Frame* before) {
    const std::shared_ptr<const Level>& start = state.header->start->level;
    if (state.revision == 0) {
        m_level = start;
    } else if (!m_level || m_revision != state.revision) {
        m_level = std::make_shared<const Level>(state.scene, m_level ? m_level.get() : start.get());
    }
    m_revision = state.revision;

    Frame frame = state.frame;
    frame.scene = m_level->sharedScene();
    const bool derives = m_derive && !state.reportsContacts;
    if (!derives && state.contacts.empty()) {
        return frame;
    }
    const FrameGeometry geometry(*m_level, frame);
    for (const ReportedContact& reported : state.contacts) {
        Contact& contact = frame.contacts.emplace_back(completed(geometry, reported));
        contact.isNew = reported.isNew ? *reported.isNew : isNew(*frame.scene, contact, before);
    }
    for (int body = 0; derives && body < geometry.bodyCount(); ++body) {
        if (geometry.isRunning(body) && geometry.isPlaced(body)) {
            deriveContacts(geometry, body, state.header->tolerance.value_or(defaultAuditTolerance), frame.contacts);
        }
    }
    for (Contact& contact : frame.contacts) {
        contact.isNew = contact.derived ? isNew(*frame.scene, contact, before) : contact.isNew;
    }
    std::ranges::stable_sort(frame.contacts, {}, [](const Contact& c) { return std::tie(c.a, c.time, c.b); });
    return frame;
}

} // namespace graze::core
