#pragma once

#include "geometry/assert.h"
#include "model/motion_kind.h"

#include <memory>
#include <string>
#include <type_traits>
#include <utility>

namespace graze::core {

/// How a player's move is resolved against solids.
enum class Method : std::uint8_t { Swept, Axis, AxisSnap, Pixel, Overlap };

/// The settings of a motion: a struct from its folder of motions/. Speeds are px a tick, accelerations px a tick², and
/// times ticks. The defaults are part of the scene format.
template <class T>
concept MotionSettings = std::is_same_v<decltype(T::kind), const MotionKind>;

/// The settings of any one motion, as a value. By default it is none, and allocates nothing.
class Motion {
public:
    Motion() = default;
    template <MotionSettings Settings>
    Motion(Settings settings) : m_kind(Settings::kind), m_held(new Held<Settings>(std::move(settings))) {}
    Motion(const Motion& other) : m_kind(other.m_kind), m_held(other.m_held ? other.m_held->clone() : nullptr) {}
    Motion(Motion&& other) noexcept
        : m_kind(std::exchange(other.m_kind, MotionKind::Still)), m_held(std::move(other.m_held)) {}
    Motion& operator=(Motion other) noexcept {
        m_kind = other.m_kind;
        m_held = std::move(other.m_held);
        return *this;
    }
    ~Motion() = default;

    /// Null if it is another motion.
    template <MotionSettings Settings>
    [[nodiscard]] Settings* ifIs() {
        return m_kind == Settings::kind ? &as<Settings>() : nullptr;
    }
    template <MotionSettings Settings>
    [[nodiscard]] const Settings* ifIs() const {
        return m_kind == Settings::kind ? &as<Settings>() : nullptr;
    }

    template <MotionSettings Settings>
    [[nodiscard]] Settings& as() {
        return const_cast<Settings&>(std::as_const(*this).template as<Settings>());
    }
    template <MotionSettings Settings>
    [[nodiscard]] const Settings& as() const {
        GRAZE_ASSERT(m_kind == Settings::kind);
        return static_cast<const Held<Settings>&>(*m_held).settings;
    }

    friend MotionKind kindOf(const Motion& motion) { return motion.m_kind; }

    /// The setting `method`; null for a motion that has no choice of one.
    friend Method* chosenMethod(Motion& motion) { return motion.m_held ? motion.m_held->method() : nullptr; }
    friend const Method* chosenMethod(const Motion& motion) { return chosenMethod(const_cast<Motion&>(motion)); }

    friend bool operator==(const Motion& a, const Motion& b) {
        return a.m_kind == b.m_kind && (!a.m_held || a.m_held->equals(*b.m_held));
    }

private:
    struct Holder {
        virtual ~Holder() = default;
        [[nodiscard]] virtual Holder* clone() const = 0;
        [[nodiscard]] virtual bool equals(const Holder& ofSameKind) const = 0;
        [[nodiscard]] virtual Method* method() = 0;
    };

    template <class Settings>
    struct Held final : Holder {
        explicit Held(Settings own) : settings(std::move(own)) {}
        [[nodiscard]] Holder* clone() const override { return new Held(settings); }
        [[nodiscard]] bool equals(const Holder& other) const override {
            return settings == static_cast<const Held&>(other).settings;
        }
        [[nodiscard]] Method* method() override {
            if constexpr (requires { settings.method; }) {
                return &settings.method;
            } else {
                return nullptr;
            }
        }

        Settings settings;
    };

    MotionKind m_kind = MotionKind::Still;
    std::unique_ptr<Holder> m_held;
};

/// With its defaults.
[[nodiscard]] Motion motionOf(MotionKind kind);

/// The id of the object that a motion refers to, or null.
[[nodiscard]] std::string* linkOf(Motion& motion);
[[nodiscard]] const std::string* linkOf(const Motion& motion);

} // namespace graze::core
