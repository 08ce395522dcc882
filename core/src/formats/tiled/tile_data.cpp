#include "formats/tiled/tile_data.h"

#include "formats/common/base64.h"
#include "formats/common/encoding.h"

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

#include <charconv>

namespace graze::core {
namespace {

constexpr std::size_t blockSize = 1 << 16; // bytes
constexpr std::string_view cure = "Save the map again from Tiled, or restore a copy.";

class Decoder {
public:
    Decoder(const TileData& source, const std::function<void(std::span<const std::uint32_t>)>& visit)
        : m_source(source), m_visit(visit) {}

    void run() {
        const Node& data = m_source.data;
        if (data.isJson(JsonType::Array)) {
            data.json()->forItems([&](std::size_t, Json item) { addWritten(Node(data.file(), item).content()); });
        } else if (equalsIgnoringCase(m_source.encoding, "base64")) {
            std::optional<std::string> bytes = fromBase64(data.content());
            bytes ? unpack(std::move(*bytes)) : fail("the layer's data is not valid base64.");
        } else if (equalsIgnoringCase(m_source.encoding, "csv")) {
            addList(data.content());
        } else if (m_source.encoding.empty()) {
            data.forEach("tile", [&](const Node& tile) { addWritten(tile.raw("gid").value_or("0")); });
        } else {
            data.fail(fmt::format("the encoding {} is unknown. Use CSV or Base64.", inQuotes(m_source.encoding)));
        }
        if (m_count < m_source.cells || m_bytes != 0) {
            fail(fmt::format("the layer's data has {} cells, but its size says {}.", m_count, m_source.cells));
        }
        m_visit(m_gids);
    }

private:
    [[noreturn]] void fail(std::string_view cause) const { m_source.data.fail(fmt::format("{} {}", cause, cure)); }

    void add(std::uint32_t gid) {
        if (++m_count > m_source.cells) {
            fail(fmt::format("the layer's data holds more than its stated size of {} cells.", m_source.cells));
        }
        m_gids.push_back(gid);
        if (m_gids.size() >= blockSize) {
            m_visit(m_gids);
            m_gids.clear();
        }
    }

    /// Some tools write the flipped ones as negative numbers.
    void addWritten(std::string_view text) {
        std::int64_t gid = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), gid);
        const double value = error == std::errc{} && end == text.data() + text.size() ? static_cast<double>(gid)
                                                                                      : parseNumber(text).value_or(0.5);
        if (value != std::floor(value) || value < -0x1p31 || value >= 0x1p32) {
            fail(fmt::format("cell {} is {}, which is no tile's number.", m_count + 1, inQuotes(validUtf8(text))));
        }
        add(static_cast<std::uint32_t>(static_cast<std::int64_t>(value)));
    }

    void addList(std::string_view text) {
        const auto separates = [](char letter) { return letter == ',' || static_cast<unsigned char>(letter) <= ' '; };
        for (auto at = text.begin(); (at = std::find_if_not(at, text.end(), separates)) != text.end();) {
            const auto end = std::find_if(at, text.end(), separates);
            addWritten({at, end});
            at = end;
        }
    }

    void addBytes(std::string_view bytes) {
        for (const char byte : bytes) {
            m_word = m_word >> 8U | std::uint32_t{static_cast<unsigned char>(byte)} << 24U;
            if (++m_bytes == 4) {
                m_bytes = 0;
                add(m_word);
            }
        }
    }

    void unpack(std::string bytes) {
        const std::string& how = m_source.compression;
        if (how.empty()) {
            addBytes(bytes);
        } else if (equalsIgnoringCase(how, "zlib") || equalsIgnoringCase(how, "gzip")) {
            inflateZlib(bytes);
        } else if (equalsIgnoringCase(how, "zstd")) {
            inflateZstd(bytes);
        } else {
            m_source.data.fail(fmt::format("the compression {} is unknown. Use zlib, gzip or zstd.", inQuotes(how)));
        }
    }

    void inflateZlib(std::string& bytes) {
        constexpr int zlibOrGzip = MAX_WBITS + 32;
        z_stream stream{};
        if (inflateInit2(&stream, zlibOrGzip) != Z_OK) {
            throw std::bad_alloc();
        }
        const std::unique_ptr<z_stream, int (*)(z_streamp)> closer(&stream, inflateEnd);
        stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
        stream.avail_in = static_cast<uInt>(bytes.size());
        std::string block(std::min(blockSize, 4 * m_source.cells + 4), '\0');
        for (int status = Z_OK; status != Z_STREAM_END;) {
            stream.next_out = reinterpret_cast<Bytef*>(block.data());
            stream.avail_out = static_cast<uInt>(block.size());
            status = inflate(&stream, Z_NO_FLUSH);
            if (status != Z_OK && status != Z_STREAM_END) {
                fail("the layer's compressed data is damaged or cut short.");
            }
            addBytes({block.data(), block.size() - stream.avail_out});
        }
    }

    void inflateZstd(const std::string& bytes) {
        const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> stream(ZSTD_createDCtx(), ZSTD_freeDCtx);
        if (!stream) {
            throw std::bad_alloc();
        }
        ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
        std::string block(std::min(blockSize, 4 * m_source.cells + 4), '\0');
        for (std::size_t wanted = 1; wanted != 0;) {
            ZSTD_outBuffer out{block.data(), block.size(), 0};
            wanted = ZSTD_decompressStream(stream.get(), &out, &in);
            if (ZSTD_isError(wanted) != 0 || (wanted != 0 && in.pos == in.size && out.pos < out.size)) {
                fail("the layer's compressed data is damaged or cut short.");
            }
            addBytes({block.data(), out.pos});
        }
    }

    const TileData& m_source;
    const std::function<void(std::span<const std::uint32_t>)>& m_visit;
    std::vector<std::uint32_t> m_gids;
    std::size_t m_count = 0;
    std::uint32_t m_word = 0;
    int m_bytes = 0; ///< In `m_word` so far.
};

} // namespace

void forGids(const TileData& source, const std::function<void(std::span<const std::uint32_t>)>& visit) {
    Decoder(source, visit).run();
}

} // namespace graze::core
