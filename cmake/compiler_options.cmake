# These hold for Graze's folders only, so a project that includes Graze keeps its own options.

if(MSVC)
    add_compile_options($<IF:$<BOOL:${PROJECT_IS_TOP_LEVEL}>,/W4,/w> /utf-8 /fp:precise)
    add_compile_definitions(NOMINMAX _CRT_SECURE_NO_WARNINGS)
    return()
endif()

if(PROJECT_IS_TOP_LEVEL)
    add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
else()
    # The options of the including project come first. Its warnings are not for this code, and games like -ffast-math.
    add_compile_options(-w -fno-fast-math)
endif()

# Fused multiply-adds round differently, and runs must give the same bits on every processor.
add_compile_options(-ffp-contract=off -fno-math-errno)

# Assertions and tests name a file from the root, so that what is compiled does not depend on where the checkout is.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)

# For code whose own speed does not matter. Not -O0: the linker keeps one copy of each template for the whole program.
set(graze_light_optimisation $<$<CONFIG:Release>:-O1>)
