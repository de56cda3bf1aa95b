// What the examples share: a mesh as an engine might hold it, and a check that is on in every build.
#pragma once

#include <bevel.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check((condition), #condition, __LINE__)

static void check(bool holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s failed (last error: %s)\n", line, condition, bevel_last_error());
        exit(EXIT_FAILURE);
    }
}

typedef struct Vertex {
    float uv[2];
    float position[3];
} Vertex;

static const Vertex cube_vertices[8] = {
    {{0, 0}, {-1, -1, -1}}, {{1, 0}, {1, -1, -1}}, {{0, 1}, {-1, 1, -1}}, {{1, 1}, {1, 1, -1}},
    {{0, 0}, {-1, -1, 1}},  {{1, 0}, {1, -1, 1}},  {{0, 1}, {-1, 1, 1}},  {{1, 1}, {1, 1, 1}},
};

static const uint16_t cube_indices[36] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                          2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};

static BevelMesh cube(void) {
    const BevelMesh mesh = {
        .positions = cube_vertices[0].position,
        .position_stride = sizeof(Vertex),
        .vertex_count = 8,
        .indices = cube_indices,
        .index_size = sizeof(uint16_t),
        .index_count = 36,
    };
    return mesh;
}
