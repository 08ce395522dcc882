#include "sharing/gif_writer.h"

#include "geometry/assert.h"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <new>
#include <unordered_map>
#include <utility>
#include <vector>

namespace graze::ui {
namespace {

constexpr int unchangedIndex = 255;

/// Writing to memory fails only when that runs out.
void require(bool succeeded) {
    if (!succeeded) {
        throw std::bad_alloc();
    }
}

int appendToString(GifFileType* file, const GifByteType* bytes, int count) {
    static_cast<std::string*>(file->UserData)->append(bytes, bytes + count);
    return count;
}

const QRgb* rowOf(const QImage& image, int y) {
    return reinterpret_cast<const QRgb*>(image.constScanLine(y));
}

/// One pixel if nothing has changed, since a frame cannot be empty.
QRect changedArea(const QImage& before, const QImage& now) {
    QRect area = before.isNull() ? now.rect() : QRect();
    for (int y = 0; y < before.height(); ++y) {
        for (int x = 0; x < now.width(); ++x) {
            area = rowOf(before, y)[x] != rowOf(now, y)[x] ? area.united({x, y, 1, 1}) : area;
        }
    }
    return area.isNull() ? QRect(0, 0, 1, 1) : area;
}

/// The commonest colours, so that flat areas and the overlays keep theirs exactly, and a coarse cube for all the rest.
QList<QRgb> paletteOf(const QImage& image) {
    std::unordered_map<QRgb, int> counts;
    for (int y = 0; y < image.height(); ++y) {
        std::for_each_n(rowOf(image, y), image.width(), [&](QRgb color) { ++counts[color]; });
    }
    std::vector<std::pair<QRgb, int>> ranked(counts.begin(), counts.end());
    std::ranges::sort(ranked, {}, [](const auto& own) { return std::pair(-own.second, own.first); });
    QList<QRgb> palette;
    for (int i = 0; i < 64 && ranked.size() > unchangedIndex; ++i) {
        palette << qRgb(i / 16 * 85, i / 4 % 4 * 85, i % 4 * 85);
    }
    for (auto own = ranked.begin(); own != ranked.end() && palette.size() < unchangedIndex; ++own) {
        palette << own->first;
    }
    return palette;
}

void putFrameHeader(GifFileType* file, const QRect& area, const QList<QRgb>& palette, int delay) {
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, delay, unchangedIndex};
    std::array<GifByteType, 4> block{};
    EGifGCBToExtension(&control, block.data());
    require(EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()) == GIF_OK);
    std::array<GifColorType, 256> colors{};
    std::ranges::transform(palette, colors.begin(), [](QRgb own) {
        return GifColorType{static_cast<GifByteType>(qRed(own)), static_cast<GifByteType>(qGreen(own)),
                            static_cast<GifByteType>(qBlue(own))};
    });
    const ColorMapObject map{colors.size(), 8, false, colors.data()};
    require(EGifPutImageDesc(file, area.x(), area.y(), area.width(), area.height(), false, &map) == GIF_OK);
}

} // namespace

GifWriter::GifWriter(QSize size) : m_file(EGifOpen(&m_bytes, appendToString, nullptr)) {
    require(m_file != nullptr);
    EGifSetGifVersion(m_file, true);
    constexpr std::array<GifByteType, 3> forEver{1, 0, 0};
    require(EGifPutScreenDesc(m_file, size.width(), size.height(), 8, 0, nullptr) == GIF_OK &&
            EGifPutExtensionLeader(m_file, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
            EGifPutExtensionBlock(m_file, 11, "NETSCAPE2.0") == GIF_OK &&
            EGifPutExtensionBlock(m_file, forEver.size(), forEver.data()) == GIF_OK &&
            EGifPutExtensionTrailer(m_file) == GIF_OK);
}

GifWriter::~GifWriter() {
    EGifCloseFile(m_file, nullptr);
}

void GifWriter::add(const QImage& picture, int delay) {
    GRAZE_ASSERT(picture.size() == QSize(m_file->SWidth, m_file->SHeight) && picture.format() == QImage::Format_RGB32);
    const QRect area = changedArea(m_last, picture);
    const QImage part = picture.copy(area);
    const QList<QRgb> palette = paletteOf(part);
    QImage indexed = part.convertToFormat(QImage::Format_Indexed8, palette);
    putFrameHeader(m_file, area, palette, delay);
    for (int y = 0; y < area.height(); ++y) {
        uchar* row = indexed.scanLine(y);
        for (int x = 0; x < area.width() && !m_last.isNull(); ++x) {
            row[x] = rowOf(m_last, area.y() + y)[area.x() + x] == rowOf(part, y)[x] ? unchangedIndex : row[x];
        }
        require(EGifPutLine(m_file, row, area.width()) == GIF_OK);
    }
    m_last = picture;
}

std::string GifWriter::finish() {
    EGifCloseFile(std::exchange(m_file, nullptr), nullptr);
    return std::move(m_bytes);
}

} // namespace graze::ui
