#pragma once

#include "document/document.h"
#include "query/query.h"

namespace graze::ui {

/// Why a run pauses at a tick.
struct Break {
    QString reason;
    int contact = -1; ///< The index in the frame of the contact that caused it, if any.
};

/// When to pause. It is a value, so a worker can search with it.
struct BreakRule {
    bool onBegin = false;
    bool onEnd = false;
    std::vector<Query> queries;

    [[nodiscard]] bool isEmpty() const { return !onBegin && !onEnd && queries.empty(); }

    /// A state that lasts, such as "body vy>6", breaks when it begins. `firstTick` is the run's.
    [[nodiscard]] std::optional<Break> check(const Moment& moment, Tick firstTick) const;
};

/// The scene's breakpoints or, for a trace, which is never written, a list of the window's own.
class Breakpoints : public QObject {
    Q_OBJECT

public:
    explicit Breakpoints(Document& document);

    [[nodiscard]] const std::vector<Breakpoint>& list() const;

    /// Made of the enabled breakpoints that parse.
    [[nodiscard]] const BreakRule& rule() const { return m_rule; }

    void edit(const QString& name, const std::function<void(std::vector<Breakpoint>&)>& change);

    /// Adds a breakpoint, or enables an existing one with that query.
    void add(const std::string& when);

    /// Removes these if all are there, and else adds them. Says whether they are there now.
    bool toggle(const std::vector<std::string>& queries);

    void setOnBegin(bool on) { m_rule.onBegin = on; }
    void setOnEnd(bool on) { m_rule.onEnd = on; }

signals:
    void changed();

private:
    void read();

    Document& m_document;
    std::optional<std::vector<Breakpoint>> m_ofTrace; ///< Once the user has changed them.
    BreakRule m_rule;
};

} // namespace graze::ui
