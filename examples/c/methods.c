// The three methods from C, on a cube.

#include "cube.h"
#include <math.h>

static const float radius = 0.2f;

static void use_field(BevelBuilder *builder, const BevelMesh *mesh) {
    BevelField field;
    CHECK(bevel_build_field(builder, mesh, radius, &field) == BEVEL_STATUS_OK);
    // An engine uploads field.words, and includes this in its fragment shader.
    CHECK(strstr(bevel_field_shader(BEVEL_LANGUAGE_HLSL), "Bevel bevelAt(") != NULL);

    BevelView *view;
    CHECK(bevel_view_new(field.words, field.word_count, &view) == BEVEL_STATUS_OK);
    const BevelQuery on_edge = {.position = {1, 1, 0}, .normal = {0, 1, 0}, .radius = radius};
    BevelBlend blend;
    CHECK(bevel_blend(view, &on_edge, &blend) == BEVEL_STATUS_OK);
    CHECK(fabsf(blend.normal[0] - sqrtf(0.5f)) < 0.01f && blend.mask > 0.5f);
    bevel_view_free(view);

    printf("field: %zu bytes; the normal on an edge is %.2f %.2f %.2f\n", 4 * field.word_count, blend.normal[0],
           blend.normal[1], blend.normal[2]);
}

static void use_classic(BevelBuilder *builder, const BevelMesh *mesh) {
    BevelClassic classic;
    CHECK(bevel_build_classic(builder, mesh, BEVEL_LAYOUT_COMPACT, NULL, &classic) == BEVEL_STATUS_OK);
    CHECK(strstr(bevel_classic_shader(BEVEL_LANGUAGE_GLSL), "bevelClassicDecodeCompact(") != NULL);
    CHECK(classic.vertex_count == 36 && classic.channel_count == 4);
    CHECK(classic.channels[3].format == BEVEL_FORMAT_UINT16 && classic.channels[3].components == 4);
    for (size_t i = 0; i < classic.vertex_count; i++) {
        // The remap leads to the engine's own vertex, and so to its UVs.
        const Vertex *original = &cube_vertices[classic.remap[i]];
        const uint8_t *position = classic.vertices + i * classic.stride + classic.channels[0].offset;
        CHECK(memcmp(position, original->position, sizeof original->position) == 0);
    }
    printf("classic: %zu vertices of %zu bytes\n", classic.vertex_count, classic.stride);
}

static void use_chamfer(BevelBuilder *builder, const BevelMesh *mesh) {
    uint32_t seams[36];
    for (size_t corner = 0; corner < 36; corner++) {
        seams[corner] = cube_indices[corner];
    }
    BevelChamfer chamfer;
    CHECK(bevel_build_chamfer(builder, mesh, radius, seams, &chamfer) == BEVEL_STATUS_OK);
    CHECK(chamfer.triangle_count == 44 && chamfer.uncut_creases == 0);
    for (size_t i = 0; i < 3 * chamfer.triangle_count; i++) {
        // Carry the cube's u over. It runs along x.
        const uint32_t vertex = chamfer.indices[i];
        const BevelSource source = chamfer.sources[vertex].paint;
        float u = 0;
        for (size_t k = 0; k < 3; k++) {
            u += source.weights[k] * cube_vertices[cube_indices[3 * source.triangle + k]].uv[0];
        }
        CHECK(fabsf(2 * u - 1 - chamfer.positions[vertex][0]) < 1e-4f);
    }
    printf("chamfer: %zu triangles\n", chamfer.triangle_count);
}

int main(void) {
    const BevelMesh mesh = cube();
    BevelBuilder *builder = bevel_builder_new();

    BevelAnalysis analysis;
    CHECK(bevel_analyze(builder, &mesh, &analysis) == BEVEL_STATUS_OK);
    CHECK(analysis.creases == 12 && analysis.corner_normals[0][0] == -1);
    printf("bevel %s: %zu triangles, %zu creases\n", bevel_version(), analysis.triangles, analysis.creases);

    use_field(builder, &mesh);
    use_classic(builder, &mesh);
    use_chamfer(builder, &mesh);
    bevel_builder_free(builder);
    return EXIT_SUCCESS;
}
