#include "cli/program.h"
#include "support/suite.h"

#include <QTest>

// `find`, `why`, `clip` and `convert` on a game's trace, and the triage of `audit`.

namespace trace_commands_suite {

using namespace graze::testing;

namespace {

std::string trace() {
    return sample("cause-v1.grazetrace").string();
}

QString ticksOf(const std::string& path, const std::string& query) {
    QStringList ticks;
    for (const auto& match : cli({"find", path, query, "--json"}).lastLine()["matches"].toArray()) {
        ticks << QString::number(match.toObject()["tick"].toInt());
    }
    return ticks.join(' ');
}

} // namespace

class TestTraceCommands : public QObject {
    Q_OBJECT

private slots:
    void findKnowsVariablesLinesAndFindings() {
        QCOMPARE(ticksOf(trace(), "body properties.state=run"), "5 6 7");
        QCOMPARE(ticksOf(trace(), "body properties.ammo.left<3 properties.hurt=true"), "8 9");
        QCOMPARE(ticksOf(trace(), "contact where=*:9"), "7");
        QCOMPARE(ticksOf(trace(), "finding kind=sunk"), "8");
        QVERIFY(cli({"find", trace(), "body properties.state=run"}).out.startsWith("ticks 5 to 7: hero is at"));
        const Outcome none = cli({"find", trace(), "body id=heor"});
        QVERIFY(none.status == 1 && none.messages.contains("the nearest is \"hero\""));
        QCOMPARE(ticksOf(trace(), "body properties.ammo.left<3 properties.hurt=True"), "8 9");
        QVERIFY(cli({"find", trace(), "body properties.State=run"}).messages.contains("the nearest is \"state\""));
        QVERIFY(cli({"find", trace(), "body state=run"}).isRefusal("properties.state"));
        QVERIFY(cli({"find", trace(), "bdy"}).isRefusal("column 1"));
    }

    void whyAnswersForATickOfARun() {
        QCOMPARE(cli({"why", trace(), "hero", "map[4,0]", "--tick", "7", "--json"}).lastLine()["reason"].toString(),
                 "blocked");
        QVERIFY(cli({"why", trace(), "hero", "map", "--tick", "70"}).isRefusal("from 5 to 9"));
        QVERIFY(cli({"why", trace(), "hero", "map", "--tick", "2"}).isRefusal("from 5 to 9"));
        QVERIFY(cli({"why", trace(), "hero", "map", "--tick", "7", "--run", "2"}).isRefusal("the trace has 1 run"));
    }

    void aClipHoldsAllThatCameBeforeIt() {
        const Folder folder;
        const std::string clip = folder.path("clip.grazetrace").string();
        QCOMPARE(cli({"clip", trace(), clip, "--from", "7", "--to", "99"}).out.left(21), "Wrote ticks 7 to 9 as");
        const Outcome audit = cli({"audit", clip, "--json"});
        QCOMPARE(audit.messages, "");
        QCOMPARE(audit.lastLine()["findings"], cli({"audit", trace(), "--json"}).lastLine()["findings"]);
        QCOMPARE(ticksOf(clip, "body properties.state=run where=*:4"), "7");
        QCOMPARE(ticksOf(clip, "body id=shot"), "8 9");
        for (const std::string& from : {trace(), clip}) {
            QCOMPARE(cli({"convert", from, folder.path(from == clip ? "b.graze" : "a.graze").string(), "--tick", "7"})
                         .status,
                     0);
        }
        QCOMPARE(contentOf(folder.path("a.graze")), contentOf(folder.path("b.graze")));
        QVERIFY(cli({"clip", clip, clip, "--from", "7", "--to", "8"}).isRefusal("the trace itself"));
        QVERIFY(cli({"clip", trace(), clip, "--from", "8", "--to", "7"}).isRefusal("before --from"));
    }

    void aConvertedTraceCanBePlayed() {
        const Folder folder;
        const std::string level = folder.path("level.graze").string();
        QVERIFY(cli({"convert", trace(), level, "--tick", "6"}).messages.contains("\"hero\" is the player"));
        const std::string text = contentOf(level);
        QVERIFY(text.find("#.###") != std::string::npos && text.find("shot") == std::string::npos);
        QCOMPARE(cli({"run", level, "--inputs", "99 right", "--last"}).lastLine()["bodies"][0]["x"].toInt(), 56);
        QVERIFY(cli({"convert", level, level, "--tick", "6"}).isRefusal("only a trace"));
    }

    void whatIsIgnoredIsOnlyCounted() {
        const QJsonObject all = cli({"audit", trace(), "--json"}).lastLine();
        QCOMPARE(all["ignored"].toInt(), 2);
        QCOMPARE(all["groups"][0]["worst"]["tick"].toInt(), 8);
        QCOMPARE(all["findings"][0]["where"].toString(), "hero.lua:5");
        QCOMPARE(all["findings"][0]["depth"].toInt(), 2);
        const Outcome quiet = cli({"audit", "--ignore", "finding kind=sunk a=he*", trace()});
        QVERIFY(quiet.status == 0 && quiet.out.contains("3 ignored"));
        QVERIFY(cli({"audit", trace(), "--ignore", "body x>1"}).isRefusal("picks out no findings"));
        QVERIFY(cli({"audit", trace(), "--ignore", "kind=sunk"}).isRefusal("such as \"finding\""));
        QCOMPARE(cli({"audit", trace(), "--groups"}).lines().first(), "sunk of hero, at tick 8:");
    }
};

GRAZE_SUITE(trace_commands, TestTraceCommands)

} // namespace trace_commands_suite

#include "test_trace_commands.moc"
