// From C++, through the shared library: a stored field, and what bad input gets.

#include "cube.h"
#include <memory>
#include <vector>

static bool refused(BevelStatus status, BevelStatus expected, const char *reason) {
    printf("refused: %s\n", bevel_last_error());
    return status == expected && strstr(bevel_last_error(), reason) != nullptr;
}

static void refuse_bad_meshes(BevelBuilder *builder) {
    BevelField field{};
    BevelMesh mesh = cube();
    CHECK(refused(bevel_build_field(builder, &mesh, -1, &field), BEVEL_STATUS_INVALID_INPUT, "radius"));
    CHECK(refused(bevel_build_field(nullptr, &mesh, 1, &field), BEVEL_STATUS_INVALID_ARGUMENT, "builder"));
    CHECK(refused(bevel_build_field(builder, &mesh, 1, nullptr), BEVEL_STATUS_INVALID_ARGUMENT, "output"));
    BevelClassic classic;
    CHECK(refused(bevel_build_classic(builder, &mesh, 9, nullptr, &classic), BEVEL_STATUS_INVALID_ARGUMENT, "layout"));
    mesh.vertex_count = 7;
    CHECK(refused(bevel_build_field(builder, &mesh, 1, &field), BEVEL_STATUS_INVALID_INPUT, "vertex 7"));
    mesh.vertex_count = SIZE_MAX;
    CHECK(refused(bevel_build_field(builder, &mesh, 1, &field), BEVEL_STATUS_INVALID_ARGUMENT, "positions"));
    mesh.index_size = 0;
    CHECK(refused(bevel_build_field(builder, &mesh, 1, &field), BEVEL_STATUS_INVALID_ARGUMENT, "index_size"));
    CHECK(field.words == nullptr && bevel_field_shader(9) == nullptr);
}

static void load_stored_field(std::vector<uint32_t> words) {
    BevelView *view = nullptr;
    CHECK(refused(bevel_view_new(words.data(), words.size() - 4, &view), BEVEL_STATUS_INVALID_INPUT, "field"));
    CHECK(bevel_view_new(words.data(), words.size(), &view) == BEVEL_STATUS_OK);
    CHECK(bevel_view_radius(view) == 0.25f);

    BevelMesh mesh = cube();
    bool matches = false;
    CHECK(bevel_view_matches(view, &mesh, &matches) == BEVEL_STATUS_OK && matches);
    mesh.index_count -= 3;
    CHECK(bevel_view_matches(view, &mesh, &matches) == BEVEL_STATUS_OK && !matches);
    bevel_view_free(view);
}

int main() {
    std::unique_ptr<BevelBuilder, decltype(&bevel_builder_free)> builder(bevel_builder_new(), bevel_builder_free);
    refuse_bad_meshes(builder.get());

    const BevelMesh mesh = cube();
    BevelField field;
    CHECK(bevel_build_field(builder.get(), &mesh, 0.25f, &field) == BEVEL_STATUS_OK);
    const std::vector<uint32_t> stored(field.words, field.words + field.word_count);
    builder.reset();
    load_stored_field(stored);
}
