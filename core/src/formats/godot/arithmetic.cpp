#include "formats/godot/arithmetic.h"

#include "model/limits.h"
#include "model/text.h"

#include <algorithm>

namespace graze::core::godot {
namespace {

/// What cannot be read is not a number, which spoils all that it is a part of.
class Calculator {
public:
    Calculator(std::string_view text, const NameLookUp& valueOf) : m_rest(text), m_valueOf(valueOf) {}

    double whole() {
        const double value = sum();
        return trimmed(m_rest).empty() ? value : unknown;
    }

private:
    static constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

    bool take(char letter) {
        m_rest = trimmed(m_rest);
        const bool isNext = m_rest.starts_with(letter);
        m_rest.remove_prefix(isNext ? 1 : 0);
        return isNext;
    }

    double sum() {
        double value = product();
        for (bool adds = take('+'); adds || take('-'); adds = take('+')) {
            value += adds ? product() : -product();
        }
        return value;
    }

    double product() {
        double value = factor();
        for (bool multiplies = take('*'); multiplies || take('/'); multiplies = take('*')) {
            const double other = factor();
            value = multiplies ? value * other : (other != 0 ? value / other : unknown);
        }
        return value;
    }

    double factor() {
        if (++m_depth > limits::nesting) {
            m_rest = {};
            return unknown;
        }
        double value = 0;
        if (take('-')) {
            value = -factor();
        } else if (take('(')) {
            value = sum();
            value = take(')') ? value : unknown;
        } else {
            value = word();
        }
        --m_depth;
        return value;
    }

    double word() {
        std::string text(m_rest.begin(),
                         std::ranges::find_if_not(m_rest, [](char own) { return isInName(own) || own == '.'; }));
        m_rest.remove_prefix(text.size());
        if (text.empty() || text.front() > '9') {
            return m_valueOf(text).value_or(unknown);
        }
        std::erase(text, '_');
        return parseNumber(text).value_or(unknown);
    }

    std::string_view m_rest;
    const NameLookUp& m_valueOf;
    std::size_t m_depth = 0;
};

} // namespace

std::optional<double> evaluate(std::string_view expression, const NameLookUp& valueOf) {
    const double value = Calculator(expression, valueOf).whole();
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

} // namespace graze::core::godot
