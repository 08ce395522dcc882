#include "commands/play_options.h"

#include "model/method_override.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

Result<InputTrack> inputsOfTake(const Scene& scene, const std::string& name) {
    if (const auto take = std::ranges::find(*scene.takes, name, &Take::name); take != scene.takes->end()) {
        return parseInputLines(take->inputs);
    }
    if (scene.takes->empty()) {
        return failure({}, "the level has no takes. Save one in the editor, or give --inputs.");
    }
    std::vector<std::string_view> names;
    for (const Take& take : *scene.takes) {
        names.emplace_back(take.name);
    }
    return failure({}, fmt::format("no take is called {}; the nearest is {}.", inQuotes(name),
                                   inQuotes(nearestWord(name, names))));
}

bool takesAMethod(const Level& level) {
    return std::ranges::any_of(level.bodies(),
                               [](const Body& body) { return chosenMethod(body.source->motion) != nullptr; });
}

} // namespace

std::optional<PlaySetup> setUpPlay(const PlayOptions& options, const Console& console) {
    Result<InputTrack> inputs = parseInputs(options.inputs.value_or(""));
    if (!inputs) {
        refuse(console, "--inputs", inputs.error());
        return std::nullopt;
    }
    for (const std::string& cause : inputs->warnings()) {
        warn(console, "--inputs", {{}, cause});
    }
    std::optional<LoadedScene> loaded = openLevel(console, options.level, options.import);
    if (!loaded) {
        return std::nullopt;
    }
    if (options.take && !(inputs = inputsOfTake(loaded->scene, *options.take))) {
        refuse(console, "--take", inputs.error());
        return std::nullopt;
    }
    PlaySetup setup{
        std::make_shared<Level>(options.method ? withMethod(loaded->scene, *options.method) : std::move(loaded->scene)),
        options.inputs || options.take ? std::optional(std::move(*inputs)) : std::nullopt};
    if (options.method && !takesAMethod(*setup.level)) {
        warn(console, "--method", {{}, "it changes nothing: only walk, platformer, pointer and orbit take a method."});
    }
    return setup;
}

} // namespace graze::core
