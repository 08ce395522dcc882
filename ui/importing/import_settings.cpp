#include "importing/import_settings.h"

#include "common/option_edit.h"
#include "common/widgets.h"
#include "formats/import/importer.h"
#include "importing/choice_list.h"
#include "importing/tileset_view.h"
#include "model/motion_type.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QPlainTextEdit>
#include <QTabWidget>

namespace graze::ui {
namespace {

QString linesOf(const std::vector<std::string>& rules) {
    QStringList lines;
    for (const std::string& rule : rules) {
        lines << toQt(rule);
    }
    return lines.join('\n');
}

} // namespace

ImportSettings::ImportSettings(ImportOptions options, bool offersPlayer)
    : m_options(std::move(options)), m_firstGuess(m_options.guessVersion), m_offersPlayer(offersPlayer) {
    setFixedWidth(400);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(makeForm());
    column->addWidget(makeRoleTabs(), 1);
    column->addLayout(makeGuesses());
    column->addWidget(makeRules());
    setFocusProxy(m_choices);
    connectFields();
    readFields();
}

QFormLayout* ImportSettings::makeForm() {
    m_level = named<QComboBox>("level", tr("Level"));
    m_level->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_cell = new OptionEdit("cell", tr("Cell size"), readSizeOption, m_options.cell);
    m_cell->setPlaceholderText("16x16");
    m_empty = new OptionEdit("empty", tr("Empty value"), readWholeOption, m_options.empty);
    m_empty->setPlaceholderText(tr("-1 if there is any, else 0"));
    m_form = new QFormLayout;
    m_form->addRow(tr("&Level"), m_level);
    m_form->addRow(tr("&Cell size"), m_cell);
    m_form->addRow(tr("&Empty value"), m_empty);
    m_form->setRowVisible(m_level, false);
    m_form->setRowVisible(m_cell, !m_cell->option());
    m_form->setRowVisible(m_empty, !m_empty->option());
    addPlayerRows();
    return m_form;
}

void ImportSettings::addPlayerRows() {
    m_playerSize = new OptionEdit("playerSize", tr("Player's size"), readSizeOption, {});
    m_playerSize->setToolTip(tr("Width x height of its hit box, in px. Its feet stay where they are."));
    m_motion = named<QComboBox>("motion", tr("Player's motion"));
    m_motion->addItem(tr("as guessed"));
    for (const std::string_view word : playerMotionWords()) {
        m_motion->addItem(toQt(word), toQt(word));
    }
    for (const std::string_view part : split(m_options.player, ",")) {
        const std::optional<MotionKind> kind = parseKeyword<MotionKind>(part);
        kind ? m_motion->setCurrentText(toQt(keyword(*kind))) : m_playerSize->setText(toQt(part));
    }
    m_form->addRow(tr("&Player's size"), m_playerSize);
    m_form->addRow(tr("Player's &motion"), m_motion);
    m_form->addRow(tr("Player from"), makePlayerFrom());
}

QLayout* ImportSettings::makeGuesses() {
    m_guess = named<QCheckBox>("guess", tr("Guess"));
    m_guess->setText(tr("&Guess roles"));
    m_guess->setChecked(m_options.guess);
    m_newerGuess = named<QCheckBox>("newerGuess", tr("Newer guess"));
    m_newerGuess->setText(tr("Use the &newer guess"));
    m_newerGuess->setToolTip(tr(
        "This scene keeps the guess that it was made with. The newer one knows more, and may change what is solid."));
    m_newerGuess->setChecked(m_options.guessVersion == newestGuess);
    m_newerGuess->setHidden(m_newerGuess->isChecked());
    auto* guesses = new QHBoxLayout;
    guesses->addWidget(m_guess);
    guesses->addWidget(m_newerGuess);
    return guesses;
}

QWidget* ImportSettings::makeRules() {
    m_rules = named<QPlainTextEdit>("rules", tr("Rules"));
    m_rules->setPlaceholderText(
        tr("Your rules, one a line; later ones win. Such as:\nlayer:Walls*=solid\nvalue:1-59=water"));
    m_rules->setPlainText(linesOf(m_options.rules));
    m_rules->setTabChangesFocus(true);
    m_rules->setFixedHeight(fontMetrics().lineSpacing() * 4 + 12);
    return m_rules;
}

QWidget* ImportSettings::makeRoleTabs() {
    m_choices = new ChoiceList;
    m_tilesets = new TilesetView(std::bind_front(&ImportSettings::setRole, this));
    m_tabs = named<QTabWidget>("roleTabs", tr("Ways to set roles"));
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(m_choices, tr("Names"));
    m_tabs->addTab(m_tilesets, tr("Tileset"));
    m_tabs->setTabVisible(1, false);
    return m_tabs;
}

QWidget* ImportSettings::makePlayerFrom() {
    m_playerFrom = named<QLineEdit>("playerFrom", tr("The scene that the player comes from"));
    m_playerFrom->setPlaceholderText(tr("a scene with your hero"));
    m_playerFrom->setText(toQt(m_options.playerFrom));
    auto* browse = new QPushButton(tr("Choose…"));
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this, [this] {
        const QString path = QFileDialog::getOpenFileName(this, tr("Take the player from"), m_playerFrom->text(),
                                                          tr("Graze scenes (*.graze)"));
        if (!path.isEmpty()) {
            m_playerFrom->setText(path);
            readFields();
        }
    });
    return fieldWith(m_playerFrom, browse);
}

void ImportSettings::connectFields() {
    constexpr int typingPause = 250; // ms
    m_typing.setSingleShot(true);
    m_typing.setInterval(typingPause);
    connect(&m_typing, &QTimer::timeout, this, &ImportSettings::readFields);
    for (const QLineEdit* field : std::initializer_list<QLineEdit*>{m_cell, m_empty, m_playerSize, m_playerFrom}) {
        connect(field, &QLineEdit::textEdited, &m_typing, qOverload<>(&QTimer::start));
    }
    connect(m_rules, &QPlainTextEdit::textChanged, &m_typing, qOverload<>(&QTimer::start));
    connect(m_guess, &QCheckBox::toggled, this, &ImportSettings::readFields);
    connect(m_newerGuess, &QCheckBox::toggled, this, &ImportSettings::readFields);
    connect(m_motion, &QComboBox::currentIndexChanged, this, &ImportSettings::readFields);
    connect(m_level, &QComboBox::currentIndexChanged, this, [this] {
        m_options.level = m_level->currentData().toString().toStdString();
        emit levelChosen();
        readFields();
    });
    connect(m_choices, &ChoiceList::roleChosen, this, &ImportSettings::setRole);
}

void ImportSettings::setRole(const QString& selector, const QString& role) {
    QStringList rules = m_rules->toPlainText().split('\n', Qt::SkipEmptyParts);
    rules.removeIf([&](const QString& rule) { return rule.left(rule.lastIndexOf('=')) == selector; });
    if (!role.isEmpty()) {
        rules << selector + "=" + role;
    }
    m_rules->setPlainText(rules.join('\n'));
    readFields();
}

void ImportSettings::readFields() {
    m_typing.stop();
    m_options.rules.clear();
    for (const QString& line : m_rules->toPlainText().split('\n')) {
        if (!line.trimmed().isEmpty()) {
            m_options.rules.push_back(line.toStdString());
        }
    }
    m_options.playerFrom = m_playerFrom->text().trimmed().toStdString();
    m_playerSize->setEnabled(m_options.playerFrom.empty());
    m_motion->setEnabled(m_options.playerFrom.empty());
    m_size = m_playerSize->option().value_or(m_size);
    QStringList player{toQt(m_size), m_motion->currentData().toString()};
    player.removeAll(QString());
    m_options.player = player.join(',').toStdString();
    m_options.guess = m_guess->isChecked();
    m_options.guessVersion = m_newerGuess->isChecked() || !m_options.guess ? newestGuess : m_firstGuess;
    m_options.cell = m_cell->option().value_or(m_options.cell);
    m_options.empty = m_empty->option().value_or(m_options.empty);
    emit changed();
}

bool ImportSettings::finishTyping() {
    if (isTyping()) {
        readFields();
    }
    return !m_cell->objects() && !m_empty->objects() && !m_playerSize->objects();
}

void ImportSettings::showChoicesOf(const Imported& imported) {
    const ImportReport& report = *imported.loaded.report;
    const SourceMap& map = report.map;
    const QSignalBlocker quiet(m_level);
    m_level->clear();
    for (const std::string& level : map.levels) {
        m_level->addItem(toQt(level), toQt(level));
    }
    m_level->addItem(tr("All rooms"), "*");
    m_level->setCurrentIndex(m_level->findData(toQt(map.level)));
    m_form->setRowVisible(m_level, map.levels.size() > 1);
    m_form->setRowVisible(m_cell, map.isGrid);
    m_form->setRowVisible(m_empty, map.isGrid);
    m_form->setRowVisible(m_playerSize, m_offersPlayer);
    m_form->setRowVisible(m_motion, m_offersPlayer);
    m_form->setRowVisible(m_playerFrom->parentWidget(), m_offersPlayer);
    if (m_motion->currentIndex() == 0) {
        m_motion->setItemText(0, tr("as guessed: %1").arg(toQt(keyword(report.motion))));
    }
    m_choices->show(imported.choices, m_options.rules, map.isGrid || !map.definitions.empty());
    m_tabs->setTabVisible(1, m_tilesets->showTiles(imported, m_options.rules));
}

bool ImportSettings::takeOutcome(const std::optional<Problem>& problem) {
    const bool isCells = m_cell->takeOutcome(problem);
    if (isCells) {
        m_form->setRowVisible(m_cell, true);
    }
    return isCells;
}

void ImportSettings::showPlayerSize(Vec2 size) {
    m_playerSize->setPlaceholderText(shown(size.x) + "x" + shown(size.y));
}

} // namespace graze::ui
