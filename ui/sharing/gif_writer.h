#pragma once

#include <QImage>

#include <string>

struct GifFileType;

namespace graze::ui {

/// Encodes a looping GIF in memory. A frame holds only the pixels that have changed, in a palette of its own.
class GifWriter {
public:
    explicit GifWriter(QSize size);
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;
    ~GifWriter();

    /// `picture` has the writer's size, and shows for `delay` hundredths of a second.
    void add(const QImage& picture, int delay);

    /// Bytes so far.
    [[nodiscard]] std::size_t size() const { return m_bytes.size(); }

    [[nodiscard]] std::string finish();

private:
    std::string m_bytes;
    GifFileType* m_file;
    QImage m_last;
};

} // namespace graze::ui
