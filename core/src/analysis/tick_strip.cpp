#include "analysis/tick_strip.h"

namespace graze::core {
namespace {

constexpr Tick mostSummaries = 1 << 17;

} // namespace

void TickSummary::join(const TickSummary& other) {
    marks |= other.marks;
    for (std::size_t curve = 0; curve < curves.size(); ++curve) {
        curves[curve].join(other.curves[curve]);
    }
}

void TickStrip::add(Tick tick, const TickSummary& summary) {
    m_first = m_summaries.empty() ? tick : m_first;
    while ((tick - m_first) / m_width >= mostSummaries) {
        std::vector<TickSummary> halved((m_summaries.size() + 1) / 2);
        for (std::size_t i = 0; i < m_summaries.size(); ++i) {
            halved[i / 2].join(m_summaries[i]);
        }
        m_summaries = std::move(halved);
        m_width *= 2;
    }
    m_summaries.resize(static_cast<std::size_t>((tick - m_first) / m_width + 1));
    m_summaries.back().join(summary);
}

void TickStrip::cutAfter(Tick tick) {
    m_summaries.resize(
        static_cast<std::size_t>(std::clamp<Tick>((tick - m_first) / m_width + 1, 0, std::ssize(m_summaries))));
}

TickSummary TickStrip::over(Tick first, Tick last) const {
    TickSummary joined;
    const Tick end = last < m_first ? 0 : std::min<Tick>((last - m_first) / m_width + 1, std::ssize(m_summaries));
    for (Tick i = std::max<Tick>(first - m_first, 0) / m_width; i < end; ++i) {
        joined.join(m_summaries[static_cast<std::size_t>(i)]);
    }
    return joined;
}

} // namespace graze::core
