#include "checks.h"

/// The input is the level, and after each form feed another file that it can name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::string_view rest(reinterpret_cast<const char*>(data), size);
    graze::core::MemoryFiles files;
    for (const char* name : {"level.tscn", "part.tscn", "player.gd", "project.godot", "set.tres"}) {
        const std::string_view text = rest.substr(0, rest.find('\f'));
        rest.remove_prefix(std::min(text.size() + 1, rest.size()));
        files.put(name, std::string(text));
    }
    graze::core::checkImport(files.read("level.tscn").value(), "level.tscn", files);
    return 0;
}
