#include "sharing/bug_report.h"

#include "analysis/explain.h"
#include "analysis/sentences.h"
#include "common/text.h"
#include "debugger/explainer.h"
#include "debugger/wording.h"
#include "formats/graze/scene_file.h"
#include "formats/trace/run_clip.h"
#include "model/method_override.h"
#include "sharing/markdown.h"

namespace graze::ui {
namespace {

constexpr std::size_t mostReportedSteps = 80;
constexpr std::size_t mostSceneBytes = 40'000; // An issue on GitHub takes 65,536 letters.

using Facts = QList<std::pair<QString, QString>>;

QString asPath(const QString& name) {
    return asShellWord(name.startsWith('-') ? "./" + name : name);
}

class ReportWriter {
public:
    ReportWriter(Debugger& debugger, const Explainer& explainer, const ReportedFile& file)
        : m_debugger(debugger),
          m_file(file),
          m_frame(*debugger.frame()),
          m_scene(*m_frame.scene),
          m_contact(explainer.contact()),
          m_body(m_frame.body(m_contact != nullptr ? m_contact->a : explainer.subject().value_or(-1))),
          m_findings(explainer.findings()) {}

    [[nodiscard]] QString text() const {
        QStringList parts{"### " + prose(title()) + '\n', table(), happenings(), steps(), replay()};
        parts.removeAll(QString());
        return parts.join('\n');
    }

private:
    /// With the names that the window shows.
    [[nodiscard]] QString prose(const QString& text) const {
        return asMarkdownText(m_debugger.document().readable(text));
    }

    [[nodiscard]] QString idOfBody() const { return toQt(m_scene.objects[m_body->object].id); }
    [[nodiscard]] QString tick() const { return QString::number(m_frame.tick); }

    [[nodiscard]] QString title() const {
        if (!m_findings.empty()) {
            return Text::tr("Tick %1: %2 of %3")
                .arg(tick(), toQt(keyword(m_findings.front().kind)), toQt(m_findings.front().a));
        }
        if (m_contact == nullptr) {
            return m_body != nullptr ? Text::tr("Tick %1: %2 has no contact").arg(tick(), idOfBody())
                                     : Text::tr("Tick %1").arg(tick());
        }
        const QString form = m_contact->kind == ContactKind::Block ? Text::tr("Tick %1: %2 is blocked by %3")
                                                                   : Text::tr("Tick %1: %2 touches %3");
        return form.arg(tick(), idOfBody(), toQt(nameOf(m_scene, m_contact->b)));
    }

    [[nodiscard]] Facts contactFacts(const Contact& contact) const {
        const bool hasTile = contact.b.isCell() && contact.b.glyph != emptyGlyph;
        Facts facts{{Text::tr("Contact"),
                     Text::tr("%1 with %2%3")
                         .arg(toQt(keyword(contact.kind)), toQt(nameOf(m_scene, contact.b)),
                              hasTile ? " (" + toQt(tileNameOf(m_scene, contact.b.glyph)) + ")" : QString())}};
        if (contact.hasNormal()) {
            facts << Facts{
                {Text::tr("Side"), sideName(contact.side())},
                {Text::tr("Normal"), shown(contact.normal)},
                {Text::tr("Depth"), Text::tr("%1 px").arg(shown(contact.depth))},
                {Text::tr("Offsets"),
                 contact.b.isEdge()
                     ? QString()
                     : Text::tr("x %1 px, y %2 px").arg(shown(contact.offsets().x), shown(contact.offsets().y))},
                {Text::tr("Point"), shown(contact.point)},
                {Text::tr("Time in the tick"), shown(contact.time)}};
        }
        if (contact.derived || (contact.derivedNormal && contact.hasNormal())) {
            facts.append({Text::tr("Numbers"), Text::tr("worked out by Graze from the shapes")});
        }
        return facts;
    }

    [[nodiscard]] Facts bodyFacts(const BodyFrame& body) const {
        const Method* method =
            m_debugger.run() != nullptr ? chosenMethod(m_scene.objects[body.object].motion) : nullptr;
        const int where = m_contact != nullptr && m_contact->where >= 0 ? m_contact->where : body.where;
        return {{Text::tr("Body"), idOfBody()},
                {Text::tr("Ends at"), shown(body.at)},
                {body.derivedVelocity ? Text::tr("Moved") : Text::tr("Velocity"),
                 Text::tr("%1 px a tick").arg(shown(body.velocity))},
                {Text::tr("Method"), method != nullptr ? toQt(keyword(*method)) : QString()},
                {Text::tr("Code"), toQt(m_frame.sourceLine(where))}};
    }

    [[nodiscard]] QString table() const {
        Facts facts{{Text::tr("Input"), joined(wordsOf(m_frame.input), " ")}};
        facts << (m_body != nullptr ? bodyFacts(*m_body) : Facts())
              << (m_contact != nullptr ? contactFacts(*m_contact) : Facts());
        facts.append({"Graze", QCoreApplication::applicationVersion()});
        QString text = Text::tr("| Tick | %1 |\n|---|---|\n").arg(tick());
        for (const auto& [name, value] : facts) {
            text += value.isEmpty() ? QString() : QString("| %1 | %2 |\n").arg(name, prose(value));
        }
        return text;
    }

    [[nodiscard]] QString happenings() const {
        QString text;
        for (const Finding& finding : m_findings) {
            const QString where =
                finding.text.find(finding.where) != std::string::npos ? QString() : " (" + toQt(finding.where) + ")";
            text += QString("- **%1**: %2\n").arg(toQt(keyword(finding.kind)), prose(toQt(finding.text) + where));
        }
        for (const Event& event : m_frame.events) {
            if (m_body != nullptr && event.a == m_body->object) {
                text += Text::tr("- Event: %1.\n").arg(prose(toQt(sentenceOf(m_scene, event))));
            }
        }
        return text;
    }

    [[nodiscard]] QString steps() const {
        const std::span<const SolverStep> all = m_body != nullptr
                                                    ? m_debugger.detailOf(m_body->object).stepsOf(m_body->object)
                                                    : std::span<const SolverStep>();
        QString text = all.empty() ? QString() : Text::tr("**What the solver did**\n\n");
        for (std::size_t index = 0; index < std::min(all.size(), mostReportedSteps); ++index) {
            text += QString("%1. %2\n").arg(QString::number(index + 1), prose(toQt(describe(m_scene, all, index))));
        }
        return text + (all.size() > mostReportedSteps ? Text::tr("\nThe command prints all %1 steps.\n").arg(all.size())
                                                      : QString());
    }

    [[nodiscard]] QString replay() const {
        return Text::tr("**To see it again**\n\n") +
               (m_debugger.run() != nullptr ? replayOf(*m_debugger.run()) : replayOfTrace());
    }

    [[nodiscard]] QString replayOfTrace() const {
        const QString trace = asPath(m_file.name);
        const QString moment = "--tick " + tick() + (m_file.run > 0 ? QString(" --run %1").arg(m_file.run) : QString());
        QString commands = QString("graze %1 %2\ngraze-cli audit %1\n").arg(trace, moment);
        if (m_contact != nullptr) {
            const QString other = m_contact->b.isEdge() ? "bounds" : toQt(nameOf(m_scene, m_contact->b));
            commands += QString("graze-cli why %1 -- %2 %3 %4\n")
                            .arg(moment, trace, asShellWord(idOfBody()), asShellWord(other));
        }
        return asCodeBlock("sh", commands) +
               (m_file.isAsOnShow ? Text::tr("\nAttach that trace, or a clip of it.\n")
                                  : Text::tr("\nSave a copy of the trace under that name, and attach it.\n"));
    }

    [[nodiscard]] QString replayOf(const Run& run) const {
        InputTrack inputs = run.inputs();
        inputs.resize(m_frame.tick);
        const QString commands =
            m_frame.tick > 0
                ? "inputs=%2\ngraze %1 --inputs \"$inputs\"\ngraze-cli run %1 --inputs \"$inputs\" --detail --last"
                : "graze %1 --inputs %2\ngraze-cli run %1 --ticks 0 --last";
        const QString command =
            asCodeBlock("sh", commands.arg(asPath(m_file.name), asShellWord(joined(inputLines(inputs), "; "))));
        return m_file.isAsOnShow ? command : command + '\n' + attachmentOf(run.level()->scene());
    }

    [[nodiscard]] QString attachmentOf(const Scene& scene) const {
        const QString name = asMarkdownText(m_file.name);
        const std::string text = writeScene(standingAlone(scene));
        if (text.size() <= mostSceneBytes) {
            return Text::tr("Save this scene as %1 first.\n\n<details><summary>The scene</summary>\n\n%2\n</details>\n")
                .arg(name, asCodeBlock("json", toQt(text)));
        }
        return m_debugger.startsAsDrawn()
                   ? Text::tr("The scene is too large to go here. Save it as %1, and attach that.\n").arg(name)
                   : Text::tr("This run began with Play from here, in a scene that is too large to go here. Attach a "
                              "clip of it.\n");
    }

    Debugger& m_debugger;
    const ReportedFile& m_file;
    const Frame& m_frame;
    const Scene& m_scene;
    const Contact* m_contact;
    const BodyFrame* m_body;
    std::vector<Finding> m_findings;
};

} // namespace

QString bugReport(Debugger& debugger, const Explainer& explainer, const ReportedFile& file) {
    return ReportWriter(debugger, explainer, file).text();
}

} // namespace graze::ui
