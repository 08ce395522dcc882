#include "panels/tuning/tuning_panel.h"

#include "analysis/jumps.h"
#include "common/text.h"
#include "common/widgets.h"
#include "formats/shared_player.h"
#include "motions/platformer/presets.h"

#include <QComboBox>
#include <QEvent>
#include <QGridLayout>
#include <QScrollArea>
#include <QSlider>

namespace graze::ui {
namespace {

constexpr int noValue = -1; // The place of a slider that stands for none.

QString summaryOf(const Motion& motion) {
    const auto* settings = motion.ifIs<Platformer>();
    const std::optional<JumpMeasures> jump = settings != nullptr ? measureJump(*settings) : std::nullopt;
    if (settings == nullptr || !jump) {
        return {};
    }
    const auto seconds = [](Tick ticks) { return shown(static_cast<double>(ticks) / ticksPerSecond); };
    const QString dash =
        settings->dash
            ? Text::tr(" A dash goes %1 px.").arg(shown(*settings->dash * static_cast<double>(settings->dashTicks)))
            : QString();
    return Text::tr("A jump is %1 px high after %2 s, and %3 px long after %4 s.")
               .arg(shown(jump->height), seconds(jump->ticksToApex), shown(jump->reach), seconds(jump->airTicks)) +
           dash;
}

} // namespace

TuningPanel::TuningPanel(Document& document)
    : m_document(document),
      m_presets(new QComboBox),
      m_summary(plainLabel({}, "muted")),
      m_problem(plainLabel({}, "problem")),
      m_scroll(new QScrollArea) {
    m_presets->setObjectName("tuningPreset");
    m_presets->setAccessibleName(tr("Preset"));
    m_presets->setPlaceholderText(tr("Your own settings, or pick a preset"));
    m_presets->setFocusPolicy(Qt::TabFocus);
    m_presets->installEventFilter(this);
    for (const PlatformerPreset& preset : platformerPresets()) {
        m_presets->addItem(toQt(preset.name));
    }
    m_summary->setObjectName("tuningSummary");
    m_problem->setObjectName("tuningProblem");
    m_summary->setWordWrap(true);
    m_problem->setWordWrap(true);
    m_scroll->setWidgetResizable(true);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 6, 6, 2);
    column->setSpacing(4);
    for (QWidget* part : std::initializer_list<QWidget*>{m_presets, m_summary, m_scroll, m_problem}) {
        column->addWidget(part, part == m_scroll ? 1 : 0);
    }
    connect(m_presets, &QComboBox::textActivated, this, [this](const QString& name) {
        change(tr("Use the preset %1").arg(name),
               [&](Motion& motion) { applyPreset(motion.as<Platformer>(), name.toStdString()); });
        emit chosen();
    });
    connect(&document, &Document::sceneChanged, this, &TuningPanel::refresh);
    connect(&document, &Document::selectionChanged, this, &TuningPanel::refresh);
}

void TuningPanel::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    refresh();
}

/// The wheel scrolls the panel, and turns no knob that happens to pass under the pointer.
bool TuningPanel::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Wheel) {
        event->ignore();
        return true;
    }
    return QWidget::eventFilter(watched, event);
}

std::optional<int> TuningPanel::player() const {
    const Level& level = *m_document.level();
    std::optional<int> found;
    for (const int body : level.groups().players) {
        const int object = level.bodies()[body].object;
        found = !found || m_document.selection().contains(object) ? object : found;
    }
    return m_document.isTrace() ? std::nullopt : found;
}

void TuningPanel::refresh() {
    if (!isVisible()) {
        return;
    }
    const std::optional<int> object = player();
    const Motion motion = object ? m_document.scene().objects[*object].motion : Motion();
    const auto* platformer = motion.ifIs<Platformer>();
    m_presets->setVisible(platformer != nullptr);
    m_presets->setCurrentIndex(platformer != nullptr ? m_presets->findText(toQt(presetOf(*platformer))) : -1);
    const Scene& scene = m_document.scene();
    const bool isLinked = object && !scene.playerFrom.empty() && object == firstPlayerOf(scene);
    m_presets->setEnabled(!isLinked);
    m_scroll->setEnabled(!isLinked);
    m_summary->setText(
        isLinked ? tr("This player comes from %1. Tune it there, or choose Keep the player as it is in the Level menu.")
                       .arg(toQt(scene.playerFrom))
        : object ? summaryOf(motion)
                 : tr("There is no player to tune."));
    m_summary->setVisible(!m_summary->text().isEmpty());
    m_problem->hide();
    const std::vector<Knob> before = std::exchange(m_knobs, knobsOf(motion));
    if (!std::ranges::equal(before, m_knobs, {}, &Knob::name, &Knob::name)) {
        makeRows();
    }
    for (std::size_t i = 0; i < m_knobs.size(); ++i) {
        const Knob& knob = m_knobs[i];
        const auto [slider, label] = m_rows[i];
        const QSignalBlocker quiet(slider);
        slider->setValue(knob.value ? static_cast<int>(std::lround(std::min(*knob.value, knob.most) / knob.step))
                                    : noValue);
        label->setText(knob.valueText());
    }
}

void TuningPanel::makeRows() {
    auto* form = new QWidget;
    form->setObjectName("form");
    auto* grid = new QGridLayout(form);
    grid->setContentsMargins(0, 0, 4, 0);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(1, 1);
    grid->setColumnMinimumWidth(2, fontMetrics().horizontalAdvance("0.25 · 1000 px/s²"));
    m_rows.clear();
    for (const Knob& knob : m_knobs) {
        auto* slider = new QSlider(Qt::Horizontal);
        slider->setObjectName("tuning." + knob.name);
        slider->setAccessibleName(knob.caption);
        slider->setToolTip(knob.tip);
        slider->setRange(knob.whenEmpty.isEmpty() ? 0 : noValue, static_cast<int>(std::lround(knob.most / knob.step)));
        slider->setPageStep(std::max(1, slider->maximum() / 24));
        slider->setFocusPolicy(Qt::TabFocus);
        slider->setMinimumWidth(48);
        slider->installEventFilter(this);
        connect(slider, &QSlider::valueChanged, this, [this, knob](int place) {
            const double value = std::round(place * knob.step * 100) / 100;
            change(tr("Tune %1").arg(knob.caption.toLower()),
                   [&](Motion& motion) { knob.set(motion, place == noValue ? std::nullopt : std::optional(value)); });
        });
        const int row = static_cast<int>(m_rows.size());
        m_rows.emplace_back(slider, plainLabel({}, "muted"));
        grid->addWidget(plainLabel(knob.caption), row, 0);
        grid->addWidget(slider, row, 1);
        grid->addWidget(m_rows.back().second, row, 2);
    }
    grid->setRowStretch(static_cast<int>(m_rows.size()), 1);
    m_scroll->setWidget(form);
    form->setAutoFillBackground(false);
}

void TuningPanel::change(const QString& name, const std::function<void(Motion&)>& edit) {
    const std::optional<int> object = player();
    const std::optional<Problem> problem =
        object ? m_document.edit(
                     name, [&](Draft& draft) { edit(draft.scene.objects.edit(*object).motion); }, true)
               : std::nullopt;
    if (problem) {
        refresh();
        m_problem->setText(toQt(problem->cause));
        m_problem->show();
    }
}

} // namespace graze::ui
