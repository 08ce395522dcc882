#include "formats/common/encoding.h"
#include "model/text.h"
#include "support/suite.h"

#include <QTest>

namespace encoding_suite {

using namespace graze::core;

namespace {

std::string bytesOf(const std::u32string& units, Encoding encoding) {
    std::string bytes;
    for (const char32_t unit : units) {
        for (std::size_t i = 0; i < encoding.unit; ++i) {
            bytes += static_cast<char>(unit >> 8 * (encoding.bigEndian ? encoding.unit - 1 - i : i));
        }
    }
    return bytes;
}

} // namespace

class TestEncoding : public QObject {
    Q_OBJECT

private slots:
    void wideTextIsToldByItsFirstUnit() {
        for (const bool bigEndian : {false, true}) {
            QCOMPARE(toPlainUtf8(bytesOf({0xFEFF, 0xE9, 0xD83D, 0xDE00}, {2, bigEndian})).value(), "é😀");
            QCOMPARE(toPlainUtf8(bytesOf({'a', 0xE9, 0x1F600}, {4, bigEndian})).value(), "aé😀");
        }
    }

    void noPairOfSurrogatesIsCutInALongText() {
        std::u32string units{'a'};
        std::string text = "a";
        for (int i = 0; i < 20'000; ++i) {
            units += {0xD83D, 0xDE00};
            text += "😀";
        }
        QCOMPARE(toPlainUtf8(bytesOf(units, {2, false})).value(), text);
    }

    void damageIsRefusedAtItsLine() {
        QCOMPARE(toPlainUtf8(bytesOf({'a', '\n', 0xD83D, 'b', '\n'}, {2, false})).error().place, "line 2");
        QCOMPARE(toPlainUtf8(bytesOf({'a', '\n', '\n', 0x110000}, {4, true})).error().place, "line 3");
    }

    void leniencyCostsOnlyTheDamagedUnits() {
        const Encoding utf16{2, false};
        QCOMPARE(toPlainUtf8Leniently(bytesOf({0xD83D, 0xDE00, 0xD83D, 'a', 0xDE00, 'b', 0xD83D}, utf16), utf16),
                 "😀\uFFFDa\uFFFDb\uFFFD");
        const Encoding utf32{4, false};
        QCOMPARE(toPlainUtf8Leniently(bytesOf({0x1F600, 0xD83D, 0x110000, 'z'}, utf32), utf32), "😀\uFFFD\uFFFDz");
    }

    void bytesThatAreNoUtf8AreTakenOneByOne() {
        QCOMPARE(validUtf8("caf\xE9 é \xC3"), "café é Ã");
        QCOMPARE(mendedUtf8("\xC0\x80 é \xE2\x82"), "\uFFFD\uFFFD é \uFFFD\uFFFD");
        QCOMPARE(codePointCount("aé😀\xFF"), 4U);
    }
};

GRAZE_SUITE(encoding, TestEncoding)

} // namespace encoding_suite

#include "test_encoding.moc"
