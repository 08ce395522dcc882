#pragma once

#include "model/keywords.h"
#include "panels/inspector/inspector_rows.h"

// Inspector rows made from the table of fields, for one part of a scene or for several at once.

namespace graze::ui {

/// The parts that rows are about, by their indices.
template <class Part>
struct Subjects {
    std::vector<int> indices;
    std::function<Part(const Scene&, int)> get;
    std::function<void(Scene&, int, Part)> put;

    /// For more subjects than can be read in a moment: one of each kind. Their values then all show as mixed.
    std::vector<int> standIns = {};

    [[nodiscard]] std::span<const int> toRead() const { return standIns.empty() ? indices : standIns; }
};

using KeyFilter = std::function<bool(std::string_view)>;

/// A row with its kind, captions and units, that does not read or write yet.
[[nodiscard]] InspectorRow blankRow(std::string_view group, const Field& field, bool perSecond);

/// The text of each box for `count` fields from the one with `key`, which is there.
[[nodiscard]] QStringList boxesOf(const Fields& fields, std::string_view key, std::size_t count, bool perSecond);
[[nodiscard]] Result<void> typeInto(const Fields& fields, std::string_view key, std::size_t count, int part,
                                    const QString& text, bool perSecond);

/// Gives `row` a reader and a writer that do for all subjects what `read` and `write` do for one.
template <class Part, class Read, class Write>
InspectorRow forAll(InspectorRow row, const std::shared_ptr<const Subjects<Part>>& subjects, Read read, Write write) {
    row.read = [=](const Scene& scene) {
        QStringList texts;
        for (const int index : subjects->toRead()) {
            Part part = subjects->get(scene, index);
            const QStringList own = read(part);
            texts = texts.empty() ? own : texts;
            for (int box = 0; box < own.size(); ++box) {
                texts[box] = texts[box] == own[box] && subjects->standIns.empty() ? own[box] : InspectorRow::mixed();
            }
        }
        return texts;
    };
    row.write = [=](Scene& scene, int box, const QString& text) -> Result<void> {
        for (const int index : subjects->indices) {
            Part part = subjects->get(scene, index);
            if (Result<void> written = write(part, box, text); !written) {
                return written;
            }
            subjects->put(scene, index, std::move(part));
        }
        return {};
    };
    return row;
}

/// Adds a row for each wanted field that all the subjects have.
template <class Part>
void addFieldRows(std::vector<InspectorRow>& rows, const Scene& scene,
                  const std::shared_ptr<const Subjects<Part>>& subjects, std::string_view group,
                  Fields (*fieldsIn)(Part&), const KeyFilter& wanted = nullptr) {
    Part first = subjects->get(scene, subjects->indices.front());
    Fields shared = fieldsIn(first);
    for (const int index : subjects->toRead().subspan(1)) {
        Part part = subjects->get(scene, index);
        const Fields own = fieldsIn(part);
        std::erase_if(shared, [&](const Field& field) {
            return std::ranges::none_of(
                own, [&](const Field& other) { return other.key == field.key && other.quantity == field.quantity; });
        });
    }
    for (std::size_t i = 0, count = 1; i < shared.size(); i += count) {
        const std::string_view key = shared[i].key;
        count = group == "shape" && (key == "x" || key == "w" || key == "base") ? 2 : 1;
        const bool perSecond =
            shared[i].quantity == Quantity::Speed && std::holds_alternative<double*>(shared[i].target);
        if (!wanted || wanted(key)) {
            rows.push_back(forAll(
                blankRow(group, shared[i], perSecond), subjects,
                [=](Part& part) { return boxesOf(fieldsIn(part), key, count, perSecond); },
                [=](Part& part, int box, const QString& text) {
                    return typeInto(fieldsIn(part), key, count, box, text, perSecond);
                }));
        }
    }
}

template <HasKeywords Enum>
QStringList choicesOf(const std::function<bool(Enum)>& allowed = nullptr) {
    QStringList choices;
    for (std::size_t i = 0; i < Keywords<Enum>::words.size(); ++i) {
        if (!allowed || allowed(static_cast<Enum>(i))) {
            choices << toQt(Keywords<Enum>::words[i]);
        }
    }
    return choices;
}

inline InspectorRow heading(const QString& text) {
    return {InspectorRow::Kind::Heading, text, {text, {}}};
}

inline KeyFilter among(std::vector<std::string_view> keys) {
    return [keys = std::move(keys)](std::string_view key) { return std::ranges::count(keys, key) > 0; };
}

/// Renames whatever has the id that `idIn` finds.
[[nodiscard]] InspectorRow idRow(const std::function<std::string(const Scene&)>& idIn);

[[nodiscard]] std::vector<InspectorRow> objectRows(const Scene& scene, const std::vector<int>& indices, Vec2 cell);

} // namespace graze::ui
