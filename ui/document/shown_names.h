#pragma once

#include "common/glue.h"
#include "model/scene.h"

#include <QHash>
#include <QSet>

namespace graze::ui {

/// What people read for the ids that an import makes: "Chest 2" for "Chest#" and a UUID, and a Godot body's path for
/// that of its shape.
class ShownNames {
public:
    ShownNames() = default;
    explicit ShownNames(const Scene& scene);

    /// The same text, with each such id replaced.
    [[nodiscard]] QString in(QString text) const;

private:
    QHash<QString, QString> m_endings; ///< Such as " 2", by "#" and the UUID.
    QSet<QString> m_shapeNames;        ///< Such as "/CollisionShape2D", if no layer ends so.
};

} // namespace graze::ui
