#include "window/status_bar.h"

#include "canvas/canvas.h"
#include "common/list_views.h"
#include "common/theme.h"
#include "common/widgets.h"
#include "debugger/debugger.h"

#include <QApplication>
#include <QClipboard>
#include <QEvent>
#include <QHBoxLayout>
#include <QProgressBar>
#include <QToolButton>

namespace graze::ui {
namespace {

/// Setting a style sheet is slow, and this is called in every tick.
void setStyleIfOther(QLabel& label, const QString& style) {
    if (label.styleSheet() != style) {
        label.setStyleSheet(style);
    }
}

} // namespace

StatusBar::StatusBar(const Document& document, const Debugger& debugger, const Canvas& canvas, const Jobs& jobs)
    : m_document(document),
      m_debugger(debugger),
      m_canvas(canvas),
      m_jobs(jobs),
      m_mode(addLabel("mode", tr("Playing") + "W")),
      m_tick(addLabel("tick", tr("tick %1 of %1").arg(8888))),
      m_cursor(addLabel("cursor", "x 8888.8  y 8888.8    cell 888, 888")),
      m_text(addLabel("notice", {}, 1)),
      m_zoom(addLabel("zoom", "8888%")) {
    setSizeGripEnabled(false);
    QSizePolicy policy = sizePolicy();
    policy.setRetainSizeWhenHidden(true); // Or the docks would be resized each time that the welcome page shows.
    setSizePolicy(policy);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QAction* copy =
        panelAction(*m_text, tr("&Copy this message"), "", [this] { QApplication::clipboard()->setText(wholeText()); });
    copy->setIcon({});
    m_text->addAction(copy);
    m_text->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_zoom->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_noticeTimer.setSingleShot(true);
    m_noticeTimer.setInterval(8000);
    connect(&m_noticeTimer, &QTimer::timeout, this, &StatusBar::clearNotice);
    // A notice is about what was just tried, and makes way for whatever is done next.
    connect(&document, &Document::sceneChanged, this, [this] {
        if (!m_document.isTrace()) {
            clearNotice();
        }
    });
    connect(&document, &Document::selectionChanged, this, &StatusBar::clearNotice);
    connect(&debugger, &Debugger::modeChanged, this, &StatusBar::showText);
    connect(&debugger, &Debugger::frameChanged, this, &StatusBar::showRun);
    connect(&document, &Document::isTraceChanged, this, &StatusBar::showRun);
    connect(&document, &Document::isTraceChanged, this, &StatusBar::showText);
    connect(&document, &Document::wasReset, m_cursor, &QLabel::clear);
    connect(&canvas, &Canvas::cursorMoved, this, &StatusBar::showCursor);
    connect(&canvas, &Canvas::cameraChanged, this, [this] {
        const double percent = 100 * m_canvas.camera().zoom;
        m_zoom->setText(tr("%1%").arg(shown(percent < 10 ? percent : std::round(percent))));
    });
    addJobView();
    showRun();
}

void StatusBar::addJobView() {
    m_jobView = new QWidget;
    m_jobTitle = plainLabel();
    m_jobTitle->setObjectName("jobTitle");
    m_jobBar = new QProgressBar;
    m_jobBar->setTextVisible(false);
    m_jobBar->setFixedWidth(110);
    auto* cancel = new QToolButton;
    cancel->setObjectName("cancelJob");
    cancel->setText(tr("Cancel"));
    cancel->setFocusPolicy(Qt::TabFocus);
    auto* row = new QHBoxLayout(m_jobView);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(m_jobTitle);
    row->addWidget(m_jobBar);
    row->addWidget(cancel);
    insertPermanentWidget(4, m_jobView);
    m_jobView->hide();
    m_jobTimer.setInterval(100);
    connect(&m_jobTimer, &QTimer::timeout, this, &StatusBar::showJob);
    connect(&m_jobs, &Jobs::changed, this, [this] {
        if (!m_jobTimer.isActive()) {
            m_jobTimer.start();
        }
    });
    connect(cancel, &QToolButton::clicked, this, [this] {
        if (Job* job = slowJob()) {
            job->stop();
        }
    });
}

/// The one that has run longest, if that is long enough to be noticed.
Job* StatusBar::slowJob() const {
    constexpr qint64 noticed = 300; // ms
    const QList<Job*>& jobs = m_jobs.running();
    const auto oldest = std::ranges::max_element(jobs, {}, &Job::age);
    return oldest != jobs.end() && (*oldest)->age() >= noticed ? *oldest : nullptr;
}

void StatusBar::showJob() {
    const Job* job = slowJob();
    if (job != nullptr) {
        m_jobTitle->setText(fontMetrics().elidedText(job->title(), Qt::ElideMiddle, 240));
        m_jobBar->setValue(static_cast<int>(100 * job->share()));
    }
    m_jobView->setVisible(job != nullptr);
    showText();
    if (m_jobs.running().empty()) {
        m_jobTimer.stop();
    }
}

QLabel* StatusBar::addLabel(const char* name, const QString& widest, int stretch) {
    QLabel* label = plainLabel();
    label->setObjectName(name);
    label->setMinimumWidth(fontMetrics().horizontalAdvance(widest) +
                           20); // So that changing numbers do not move the other labels.
    addPermanentWidget(label, stretch);
    return label;
}

void StatusBar::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) {
        QTimer::singleShot(0, this, [this] {
            showRun();
            showText();
        });
    }
    QStatusBar::changeEvent(event);
}

void StatusBar::resizeEvent(QResizeEvent* event) {
    QStatusBar::resizeEvent(event);
    showText();
}

void StatusBar::showRun() {
    const Theme& theme = Theme::current();
    const auto mode = static_cast<std::size_t>(m_debugger.mode());
    m_mode->setText(std::array{m_document.isTrace() ? tr("Waiting") : tr("Edit"), tr("Playing"), tr("Paused")}[mode]);
    setStyleIfOther(*m_mode,
                    "font-weight: bold; color: " + std::array{theme.text, theme.accent, theme.warning}[mode].name());
    m_tick->clear();
    if (m_debugger.frame() != nullptr) {
        const Tick tick = m_debugger.tick();
        m_tick->setText(tick < m_debugger.lastTick() ? tr("tick %1 of %2").arg(tick).arg(m_debugger.lastTick())
                                                     : tr("tick %1").arg(tick));
    }
}

void StatusBar::showCursor(Vec2 at) {
    const Cell cell = m_document.gridLayer().cellAt(at);
    const int decimals = std::clamp(static_cast<int>(std::log10(m_canvas.camera().zoom)) + 1, 1, 3);
    m_cursor->setText(tr("x %1  y %2    cell %3, %4")
                          .arg(at.x, 0, 'f', decimals)
                          .arg(at.y, 0, 'f', decimals)
                          .arg(cell.column)
                          .arg(cell.row));
}

void StatusBar::showTool(const QString& hint, bool outlastsEditing) {
    m_toolHint = hint;
    m_toolOutlastsEditing = outlastsEditing;
    m_debugger.frame() == nullptr ? clearNotice() : showText();
}

QString StatusBar::hint() const {
    if (m_document.isTrace()) {
        return tr("F5 plays the trace, F10 and the comma step. It cannot be edited.");
    }
    if (m_toolOutlastsEditing || m_debugger.mode() == Debugger::Mode::Edit) {
        return m_toolHint;
    }
    return m_debugger.mode() == Debugger::Mode::Playing
               ? tr("Arrows or WASD move; Space or a click jumps. F5 pauses.")
               : tr("F10 steps, F11 goes into the tick. Any edit redoes the run.");
}

void StatusBar::showNotice(const QString& text, bool warns) {
    m_warns = warns;
    m_notice = capitalised(m_document.readable(text));
    if (!text.isEmpty()) {
        m_noticeTimer.start();
    }
    showText();
}

void StatusBar::showText() {
    const QString text = wholeText();
    m_text->setText(fontMetrics().elidedText(text, Qt::ElideRight, m_text->width() - 20));
    m_text->setToolTip(plainToolTip(text));
    setStyleIfOther(*m_text, m_notice.isEmpty()
                                 ? QString()
                                 : "color: " + (m_warns ? Theme::current().warning : Theme::current().text).name());
}

} // namespace graze::ui
