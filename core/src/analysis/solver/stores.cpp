#include "analysis/solver/stores.h"

#include <cstring>
#include <utility>

namespace graze::core {
namespace {

constexpr std::size_t wordBytes = 8;
constexpr std::size_t bodyWords = sizeof(BodyState) / wordBytes;
static_assert(std::is_trivially_copyable_v<BodyState> && sizeof(BodyState) % wordBytes == 0 && bodyWords <= 32);
static_assert(std::is_trivially_copyable_v<Destinations> && std::is_trivially_copyable_v<Vanishing>);

template <class T>
void put(std::string& bytes, const T* values, std::size_t count = 1) {
    bytes.append(reinterpret_cast<const char*>(values), count * sizeof(T));
}

template <class T>
void take(std::string_view& bytes, T* values, std::size_t count = 1) {
    std::copy_n(bytes.data(), count * sizeof(T), reinterpret_cast<char*>(values));
    bytes.remove_prefix(count * sizeof(T));
}

bool comesLater(const Frontier::Entry& a, const Frontier::Entry& b) {
    return std::tie(a.cost, a.node) > std::tie(b.cost, b.node);
}

std::size_t bytesOf(const Frontier::Entry& entry) {
    return 2 * sizeof(entry) + entry.state.size() + 24; // With the heap's spare room, and the allocator's.
}

} // namespace

SeenStates::Slot& SeenStates::slotFor(std::uint64_t bucket) {
    const std::size_t mask = m_slots.size() - 1;
    std::size_t index = (bucket >> 1U) & mask;
    while (m_slots[index].bucket != 0 && m_slots[index].bucket != bucket) {
        index = (index + 1) & mask;
    }
    return m_slots[index];
}

bool SeenStates::admit(const StateKey& key) {
    if (m_count * 10 > m_slots.size() * 7) {
        for (const Slot& old : std::exchange(m_slots, std::vector<Slot>(m_slots.size() * 2))) {
            if (old.bucket != 0) {
                slotFor(old.bucket) = old;
            }
        }
    }
    Slot own{key.bucket | 1U, static_cast<std::uint32_t>(key.exact), static_cast<float>(key.health), {}};
    if (m_edge > 0) {
        const std::int64_t x = stepOf(key.lead.x, m_edge);
        const std::int64_t y = stepOf(key.lead.y, m_edge);
        own.extremes = {static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y), static_cast<std::uint16_t>(-x),
                        static_cast<std::uint16_t>(-y)};
    }
    Slot& slot = slotFor(own.bucket);
    m_count += slot.bucket == 0 ? 1 : 0;
    m_exact = m_exact && (slot.bucket == 0 || slot.exact == own.exact);
    if (slot.bucket == 0 || own.health > slot.health) {
        slot = own;
        return true;
    }
    bool beyond = false;
    for (std::size_t i = 0; i < own.extremes.size(); ++i) {
        if (static_cast<std::int16_t>(own.extremes[i] - slot.extremes[i]) > 0) {
            slot.extremes[i] = own.extremes[i];
            beyond = true;
        }
    }
    return beyond;
}

std::string StatePacker::pack(const State& state) {
    m_buffer.clear();
    put(m_buffer, &state.tick);
    put(m_buffer, &state.input.keys);
    put(m_buffer, &state.random);
    put(m_buffer, state.doors.data(), state.doors.size());
    put(m_buffer, state.pickups.data(), state.pickups.size());
    put(m_buffer, state.destinations.data(), state.destinations.size());
    const auto vanishing = static_cast<std::uint32_t>(state.vanishing.size());
    put(m_buffer, &vanishing);
    put(m_buffer, state.vanishing.data(), vanishing);
    for (std::size_t index = 0; index < state.bodies.size(); ++index) {
        const char* own = reinterpret_cast<const char*>(&state.bodies[index]);
        const char* first = reinterpret_cast<const char*>(&m_first.bodies[index]);
        std::array<char, sizeof(BodyState)> words;
        std::uint32_t changed = 0;
        std::size_t size = 0;
        for (std::size_t word = 0; word < bodyWords; ++word) {
            if (std::memcmp(own + word * wordBytes, first + word * wordBytes, wordBytes) != 0) {
                changed |= 1U << word;
                std::memcpy(&words[size], own + word * wordBytes, wordBytes);
                size += wordBytes;
            }
        }
        put(m_buffer, &changed);
        put(m_buffer, words.data(), size);
    }
    put(m_buffer, state.contacts.data(), state.contacts.size());
    return m_buffer;
}

void StatePacker::unpack(std::string_view bytes, State& state) const {
    state.bodies = m_first.bodies;
    state.doors.resize(m_first.doors.size());
    take(bytes, &state.tick);
    take(bytes, &state.input.keys);
    take(bytes, &state.random);
    take(bytes, state.doors.data(), state.doors.size());
    state.pickups.resize(m_first.pickups.size());
    take(bytes, state.pickups.data(), state.pickups.size());
    state.destinations.resize(m_first.destinations.size());
    take(bytes, state.destinations.data(), state.destinations.size());
    std::uint32_t vanishing = 0;
    take(bytes, &vanishing);
    state.vanishing.resize(vanishing);
    take(bytes, state.vanishing.data(), vanishing);
    for (BodyState& body : state.bodies) {
        std::uint32_t changed = 0;
        take(bytes, &changed);
        for (std::size_t word = 0; changed != 0; ++word, changed >>= 1U) {
            if ((changed & 1U) != 0) {
                take(bytes, reinterpret_cast<char*>(&body) + word * wordBytes, wordBytes);
            }
        }
    }
    state.contacts.resize(bytes.size() / sizeof(ContactKey));
    take(bytes, state.contacts.data(), state.contacts.size());
}

void Frontier::add(std::size_t index, Entry entry) {
    Region& region = m_regions[index];
    if (region.entries.empty()) {
        m_turns.emplace(region.rank, index);
    }
    m_bytes += bytesOf(entry);
    region.entries.push_back(std::move(entry));
    std::ranges::push_heap(region.entries, comesLater);
}

Frontier::Entry Frontier::pop() {
    const std::size_t index = m_turns.top().second;
    m_turns.pop();
    Region& region = m_regions[index];
    std::ranges::pop_heap(region.entries, comesLater);
    Entry entry = std::move(region.entries.back());
    region.entries.pop_back();
    m_bytes -= bytesOf(entry);
    m_rank = region.rank++;
    if (!region.entries.empty()) {
        m_turns.emplace(region.rank, index);
    }
    if (region.entries.size() * 4 < region.entries.capacity()) {
        region.entries.shrink_to_fit();
    }
    return entry;
}

} // namespace graze::core
