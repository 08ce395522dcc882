#pragma once

#include <memory>

namespace graze::core {

/// A value whose copies share it until one of them is edited.
template <class T>
class Cow {
public:
    const T& operator*() const { return *m_value; }
    const T* operator->() const { return m_value.get(); }

    T& edit() {
        if (m_value.use_count() > 1) {
            m_value = std::make_shared<T>(*m_value);
        }
        return *m_value;
    }

    /// Shared values are not compared, so comparing a scene with its edited copy costs what the edit touched.
    friend bool operator==(const Cow& a, const Cow& b) { return a.m_value == b.m_value || *a == *b; }

private:
    std::shared_ptr<T> m_value = std::make_shared<T>();
};

} // namespace graze::core
