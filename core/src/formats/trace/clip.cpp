#include "formats/trace/clip.h"

#include "formats/common/files.h"
#include "formats/common/json_writer.h"
#include "formats/trace/run_clip.h"
#include "formats/trace/writer.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

/// The members of an object as they were written.
using Written = std::map<std::string, std::string, std::less<>>;

constexpr auto passingKeys = std::to_array<std::string_view>({"teleport", "via", "where", "wanted"});

std::string lowerCase(std::string_view key) {
    std::string text(key);
    std::ranges::transform(text, text.begin(), [](char own) {
        return own >= 'A' && own <= 'Z' ? static_cast<char>(own - 'A' + 'a') : own;
    });
    return text;
}

Written membersOf(Json object) {
    Written members;
    object.forMembers([&](std::string_view key, Json value) { members[lowerCase(key)] = value.written(); });
    return members;
}

void appendObject(std::string& out, const Written& members, std::string_view firstKey) {
    JsonScope json(out, "{}");
    json.key(firstKey) += members.find(firstKey)->second;
    for (const auto& [key, value] : members) {
        if (key != firstKey) {
            json.key(key) += value;
        }
    }
}

template <class Visit>
void forItemsOf(Json object, std::string_view wanted, Visit visit) {
    object.forMembers([&](std::string_view key, Json list) {
        if (equalsIgnoringCase(key, wanted) && list.type() == JsonType::Array) {
            list.forItems([&](std::size_t, Json item) { visit(item); });
        }
    });
}

template <class Visit>
void forIdsOf(Json entry, Visit visit) {
    entry.forMembers([&](std::string_view key, Json value) {
        if (equalsIgnoringCase(key, "id") || equalsIgnoringCase(key, "a") || equalsIgnoringCase(key, "b")) {
            visit(std::string(value.text()));
        }
    });
}

/// What the frames so far have said that lasts, in the game's own units.
class Lasting {
public:
    void absorb(Json frame) {
        for (const std::size_t passed : std::exchange(m_latest, {})) {
            std::erase_if(m_bodies[passed].members,
                          [](const auto& own) { return std::ranges::count(passingKeys, own.first) > 0; });
        }
        forItemsOf(frame, "bodies",
                   [&](Json entry) { forIdsOf(entry, [&](std::string id) { absorbBody(std::move(id), entry); }); });
        forItemsOf(frame, "cells", [&](Json cell) {
            std::string place;
            cell.forItems(
                [&](std::size_t index, Json part) { place += index < 3 ? std::string(part.text()) + '\0' : ""; });
            m_cells[place] = cell.written();
        });
    }

    /// What a frame of the clip names is kept even if it is gone at the clip's start.
    void keepNamedIn(Json frame) {
        for (const std::string_view list : {"bodies", "contacts", "events"}) {
            forItemsOf(frame, list, [&](Json entry) {
                forIdsOf(entry, [&](const std::string& id) {
                    if (const auto found = m_places.find(id); found != m_places.end()) {
                        m_bodies[found->second].isNamed = true;
                    }
                });
            });
        }
    }

    /// `frame` is the last that was absorbed, and `level` has the ids that the header gives.
    [[nodiscard]] std::string wholeLine(Written frame, const IdIndex& level) const {
        {
            JsonScope list(frame["bodies"] = {}, "[]");
            for (const Body& body : m_bodies) {
                const auto gone = body.members.find("gone");
                const bool isGone =
                    gone != body.members.end() && (containsIgnoringCase(gone->second, "true") || gone->second == "1");
                if (level.find(body.id) || (body.members.contains("shape") && (!isGone || body.isNamed))) {
                    appendObject(list.item(), body.members, "id");
                }
            }
        }
        if (!m_cells.empty()) {
            JsonScope list(frame["cells"] = {}, "[]");
            for (const auto& [place, cell] : m_cells) {
                list.item() += cell;
            }
        }
        std::string line;
        appendObject(line, frame, "tick");
        return line + '\n';
    }

private:
    struct Body {
        std::string id;
        Written members;
        bool isNamed = false;
    };

    void absorbBody(std::string id, Json entry) {
        const auto [found, isNew] = m_places.try_emplace(id, m_bodies.size());
        if (isNew) {
            m_bodies.push_back({std::move(id), {}});
        }
        for (auto& [key, value] : membersOf(entry)) {
            m_bodies[found->second].members[key] = std::move(value);
        }
        m_latest.push_back(found->second);
    }

    std::vector<Body> m_bodies; ///< In the order in which they came.
    std::unordered_map<std::string, std::size_t> m_places;
    std::vector<std::size_t> m_latest; ///< Those that the last frame had.
    std::map<std::string, std::string> m_cells;
};

std::string headerOf(const TraceStream& stream, LineJsonParser& parser, const std::filesystem::path& path) {
    const TraceHeader& header = *stream.state().header;
    const std::string& line = stream.headerLine();
    Result<JsonDocument> document = parser.parse(line);
    document = document ? document : parser.parse(line.substr(line.rfind(R"({"graze_trace")"))); // After a crash.
    Written members = membersOf(Json(document.value()));
    std::erase_if(members, [](const auto& own) {
        return own.first == "level" || own.first == "rules" || own.first == "source_root";
    });
    members["scene"] = sceneOnOneLine(standingAlone(header.start->level->scene()));
    const auto whole = [](const std::filesystem::path& folder) {
        return std::filesystem::absolute(folder / ".").lexically_normal();
    };
    if (const std::filesystem::path root = whole(header.sourceRoot).lexically_proximate(whole(path.parent_path()));
        root != ".") {
        appendJson(members["source_root"], pathText(root));
    }
    std::string text;
    appendObject(text, members, "graze_trace");
    return text + '\n';
}

/// Takes the frames of one run, up to the clip's last.
class Clipper {
public:
    Clipper(const TraceStream& stream, const std::filesystem::path& path) : m_stream(stream), m_path(path) {}

    void add(bool isInClip) {
        const JsonDocument document = m_parser.parse(m_stream.line()).value();
        const Json frame(document);
        if (!m_clip) {
            m_lasting.absorb(frame);
        }
        if (!isInClip) {
            return;
        }
        m_lasting.keepNamedIn(frame);
        const Tick tick = m_stream.state().frame.tick;
        if (m_clip) {
            m_rest.append(m_stream.line()) += '\n';
            m_clip->last = tick;
        } else {
            m_clip = {headerOf(m_stream, m_parser, m_path), tick, tick};
            m_first = membersOf(frame);
            m_level = m_stream.state().header->start;
        }
    }

    [[nodiscard]] std::optional<Clip> finish() {
        if (m_clip) {
            m_clip->text += m_lasting.wholeLine(std::move(m_first), m_level->ids) + m_rest;
        }
        return std::move(m_clip);
    }

private:
    const TraceStream& m_stream;
    const std::filesystem::path& m_path;
    LineJsonParser m_parser;
    Lasting m_lasting;
    std::optional<Clip> m_clip; ///< With only its header.
    std::shared_ptr<const TraceLevel> m_level;
    Written m_first;
    std::string m_rest;
};

} // namespace

Result<Clip> clipOf(TraceStream& stream, const TickRange& range, const std::filesystem::path& path,
                    const Progress& progress) {
    Clipper clipper(stream, path);
    const auto visit = [&] { clipper.add(stream.state().frame.tick >= range.from); };
    return stream.readRange(range, visit, progress).map([&] { return clipper.finish().value(); });
}

} // namespace graze::core
