#include "sharing/animation.h"

#include "canvas/canvas.h"
#include "common/theme.h"
#include "sharing/gif_writer.h"

#include <QPainter>
#include <QProgressDialog>
#include <QScopedValueRollback>

namespace graze::ui {
namespace {

constexpr double widestAnimation = 1000; // px
constexpr double narrowestAnimation = 320;
constexpr double mostFrameRate = 30; // a second; browsers slow down a GIF that is much faster
constexpr std::size_t mostShots = 3600;
constexpr int momentDelay = 200; // hundredths of a second
constexpr int endDelay = 70;

void addTickLabel(QImage& picture, const Camera& camera, Tick tick) {
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    Labels(painter, {{}, toQt(camera.screen)})
        .addBanner(AnimationMaker::tr("tick %1").arg(tick), Theme::current().emphasis);
}

} // namespace

std::vector<AnimationMaker::Shot> AnimationMaker::shotsOf(const AnimationOptions& options) const {
    const double rate = m_debugger.clock().tickRate() * options.speed;
    const auto stride = static_cast<Tick>(std::ceil(rate / mostFrameRate));
    const auto timeOf = [&](Tick tick) { return std::lround(100 * static_cast<double>(tick - options.from) / rate); };
    std::vector<Shot> shots;
    for (Tick tick = options.from; tick < options.to && shots.size() <= mostShots;) {
        const Tick next = std::min(tick + stride, tick < m_moment ? std::min(m_moment, options.to) : options.to);
        shots.push_back(
            {tick, tick == m_moment ? momentDelay : static_cast<int>(std::max(2L, timeOf(next) - timeOf(tick)))});
        tick = next;
    }
    shots.push_back({options.to, options.to == m_moment ? momentDelay : endDelay});
    return shots;
}

bool AnimationMaker::goTo(Tick tick, const std::function<bool()>& isCancelled) {
    m_debugger.seek(tick, tick == m_moment ? m_focus : -1);
    while (m_debugger.isSeeking() && !isCancelled()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    return m_debugger.frame() != nullptr && !isCancelled();
}

QImage AnimationMaker::shoot(double scale) {
    bool& magnifies = m_runMode.overlays().magnifier;
    const QScopedValueRollback onlyAtTheMoment(magnifies, magnifies && m_debugger.tick() == m_moment);
    const QScopedValueRollback noControls(m_runMode.overlays().controls, false);
    QImage picture = m_canvas.picture(scale);
    addTickLabel(picture, m_canvas.camera(), m_debugger.tick());
    return picture;
}

std::optional<Result<Animation>> AnimationMaker::makeToFit(const AnimationOptions& options) {
    const std::vector<Shot> shots = shotsOf(options);
    QProgressDialog dialog(tr("Drawing the animation"), tr("Cancel"), 0, static_cast<int>(shots.size()),
                           m_canvas.window());
    dialog.setWindowModality(Qt::ApplicationModal);
    dialog.show(); // At once, so that nothing else can change the run.
    const auto isCancelled = [&] { return dialog.wasCanceled(); };
    const Camera camera = m_canvas.camera();
    double scale = std::min(1.0, widestAnimation / camera.screen.x);
    while (shots.size() <= mostShots && scale * camera.screen.x >= std::min(narrowestAnimation, camera.screen.x)) {
        const QSize size = QRectF({}, toQt(camera.screen * scale)).toAlignedRect().size();
        GifWriter gif(size);
        std::size_t done = 0;
        for (; done < shots.size() && gif.size() < options.mostBytes; ++done) {
            dialog.setValue(static_cast<int>(done));
            if (!goTo(shots[done].tick, isCancelled)) {
                return std::nullopt;
            }
            gif.add(shoot(scale).copy({{}, size}), shots[done].delay);
        }
        if (gif.size() < options.mostBytes) {
            return Animation{gif.finish(), size};
        }
        scale *= 0.85 * std::sqrt(static_cast<double>(done) / static_cast<double>(shots.size()));
    }
    return failure(
        {},
        tr("So many ticks would make a GIF that is too large to share. Choose fewer, or save a clip.").toStdString());
}

std::optional<Result<Animation>> AnimationMaker::make(const AnimationOptions& options) {
    const Contact* focus = m_debugger.focus();
    m_moment = m_debugger.tick();
    m_focus = focus != nullptr ? static_cast<int>(focus - m_debugger.frame()->contacts.data()) : -1;
    const Camera camera = m_canvas.camera();
    std::optional<Result<Animation>> made = makeToFit(options);
    m_debugger.seek(m_moment, m_focus);
    if (m_canvas.camera() != camera) {
        m_canvas.lookAt(camera.centre, camera.zoom);
    }
    return made;
}

} // namespace graze::ui
