// bevel: rounded-looking edges for sharp meshes.
// Generated from bindings/c/src by `cargo test -p bevel-c`. Do not edit.
//
// Errors: a function that can fail returns a BevelStatus and leaves its output untouched, and
//   bevel_last_error() says why. Null pointers and misaligned arrays are reported.
//   No panic reaches the caller, but running out of memory aborts the process.
// Memory: inputs are only borrowed, and for the call alone unless stated. The arrays in an output belong
//   to the builder, and last until it is next used or freed. Copy them before passing them back to it.
// Threads: a builder serves one thread at a time. Everything else can be shared.
// Defaults: a struct member left at zero has its default.

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A vertex layout: 36 bytes, for `bevelClassicDecodeCompact`.
#define BEVEL_LAYOUT_COMPACT 0

// A vertex layout: 18 floats, for `bevelClassicDecodeArticle`.
#define BEVEL_LAYOUT_ARTICLE 1

// A vertex layout: a normal and five texture coordinate sets, for `bevelClassicDecodeTexcoord`.
#define BEVEL_LAYOUT_TEXCOORD 2

// A profile: the ray tracer's.
#define BEVEL_SOFT 0

// A profile: a circular fillet.
#define BEVEL_ROUND 1

// A profile: a flat chamfer.
#define BEVEL_FLAT 2

// Edges to round: all of them.
#define BEVEL_ALL 0

// Edges to round: ridges.
#define BEVEL_CONVEX 1

// Edges to round: valleys.
#define BEVEL_CONCAVE 2

// A shading language: GLSL 4.20 and later.
#define BEVEL_LANGUAGE_GLSL 0

// A shading language: GLSL ES 3.00.
#define BEVEL_LANGUAGE_GLSL_ES 1

// A shading language: WGSL.
#define BEVEL_LANGUAGE_WGSL 2

// A shading language: HLSL, shader model 5.0 and later.
#define BEVEL_LANGUAGE_HLSL 3

// A shading language: Metal 2.0 and later.
#define BEVEL_LANGUAGE_MSL 4

// Whether a call worked.
typedef enum BevelStatus {
  // It did.
  BEVEL_STATUS_OK,
  // A pointer is null or misaligned, or a constant is unknown.
  BEVEL_STATUS_INVALID_ARGUMENT,
  // The mesh, radius or stored field was refused.
  BEVEL_STATUS_INVALID_INPUT,
  // A bug in this library. The builder can still be used.
  BEVEL_STATUS_INTERNAL_ERROR,
} BevelStatus;

// How each number of a channel is stored.
typedef enum BevelFormat {
  // A float.
  BEVEL_FORMAT_FLOAT32,
  // -1 to 1 in an `int16_t`.
  BEVEL_FORMAT_SNORM16,
  // -1 to 1 in an `int8_t`.
  BEVEL_FORMAT_SNORM8,
  // A `uint16_t`.
  BEVEL_FORMAT_UINT16,
} BevelFormat;

// Scratch memory and the latest output. Reuse one, and rebuilding allocates nothing.
typedef struct BevelBuilder BevelBuilder;

// A field that has been checked.
typedef struct BevelView BevelView;

// Counter-clockwise triangles in the caller's own buffers. They need not be welded, closed or clean.
typedef struct BevelMesh {
  // Three floats a vertex, at any alignment.
  const void *positions;
  // Bytes from one position to the next. By default 12.
  size_t position_stride;
  // Three floats a vertex, or null. Where they jump, there is a crease.
  const void *normals;
  // Bytes from one normal to the next. By default 12.
  size_t normal_stride;
  // How many positions there are.
  size_t vertex_count;
  // Three a triangle, or null if every three vertices make one.
  const void *indices;
  // Bytes in an index: 2 or 4.
  size_t index_size;
  // How many indices there are.
  size_t index_count;
  // Without normals: faces that meet at more degrees than this make a crease. By default 30.
  float crease_angle;
} BevelMesh;

// What a mesh is made of. None of its defects is an error.
typedef struct BevelAnalysis {
  // Three a triangle: the normals to draw a mesh with when it has none of its own.
  const float (*corner_normals)[3];
  // Triangles given.
  size_t triangles;
  // Triangles without area.
  size_t degenerate;
  // Triangles that repeat another.
  size_t duplicate;
  // Triangles wound against their neighbours.
  size_t flipped;
  // Edges with one triangle.
  size_t open_edges;
  // Edges with over two.
  size_t non_manifold_edges;
  // Edges across which the normal jumps.
  size_t creases;
  // Groups of connected triangles.
  size_t parts;
  // The diagonal of the mesh's box. Half a percent to one percent of it is a good first radius.
  float diagonal;
} BevelAnalysis;

// A place on the input mesh. An attribute there is the weighted sum over the triangle's corners.
typedef struct BevelSource {
  // An input triangle.
  uint32_t triangle;
  // For its three corners.
  float weights[3];
} BevelSource;

// Where a new vertex takes its other attributes from.
typedef struct BevelVertexSource {
  // For skin weights and morph targets.
  struct BevelSource shape;
  // For texture coordinates, colours and tangents.
  struct BevelSource paint;
} BevelVertexSource;

// A chamfered mesh.
typedef struct BevelChamfer {
  // One a vertex.
  const float (*positions)[3];
  // One a vertex.
  const float (*normals)[3];
  // One a vertex, or null if no seams were given.
  const struct BevelVertexSource *sources;
  // How many vertices there are.
  size_t vertex_count;
  // Three a triangle.
  const uint32_t *indices;
  // For each triangle, the input triangle whose material it has.
  const uint32_t *source_triangles;
  // How many triangles there are.
  size_t triangle_count;
  // Sharp edges that could not be cut.
  size_t uncut_creases;
} BevelChamfer;

// One vertex attribute.
typedef struct BevelChannel {
  // Bytes from the start of the vertex.
  size_t offset;
  // How many numbers it has.
  size_t components;
  // How they are stored.
  enum BevelFormat format;
} BevelChannel;

// A packed mesh, to draw without indices. Triangles keep their order and winding.
typedef struct BevelClassic {
  // Interleaved vertices.
  const uint8_t *vertices;
  // The input vertex that each came from, for carrying other attributes along.
  const uint32_t *remap;
  // Three a triangle.
  size_t vertex_count;
  // Bytes in a vertex.
  size_t stride;
  // The position, then the arguments of the layout's decode function.
  const struct BevelChannel *channels;
  // How many channels there are.
  size_t channel_count;
} BevelClassic;

// A built field.
typedef struct BevelField {
  // The stored format, to upload or save as it is.
  const uint32_t *words;
  // How many words there are: a multiple of four.
  size_t word_count;
  // Pieces of surface that it holds.
  size_t pieces;
  // Pieces left out where creases are too dense for the radius.
  size_t dropped_pieces;
} BevelField;

// A point on the surface, and how to round it.
typedef struct BevelQuery {
  // In object space.
  float position[3];
  // The mesh's own unit normal there.
  float normal[3];
  // At most the radius that the field was built for.
  float radius;
  // The size of a pixel. By default nothing is filtered.
  float footprint;
  // Null, or the three columns of the object-to-world matrix. Radius and footprint are then in world units.
  const float (*stretch)[3];
  // BEVEL_SOFT, BEVEL_ROUND or BEVEL_FLAT.
  uint32_t profile;
  // BEVEL_ALL, BEVEL_CONVEX or BEVEL_CONCAVE.
  uint32_t edges;
  // Edges that turn by fewer degrees stay sharp.
  float min_angle;
  // Whether parts that cross or touch keep a sharp joint.
  bool no_joints;
} BevelQuery;

// The bevel at a point.
typedef struct BevelBlend {
  // The rounded unit normal, in object space.
  float normal[3];
  // From -1 on concave edges to 1 on convex ones.
  float mask;
  // How much the normal varies inside the pixel.
  float variance;
} BevelBlend;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// A new builder. Never null.
struct BevelBuilder *bevel_builder_new(void);

// Frees a builder and its output. Null is allowed.
void bevel_builder_free(struct BevelBuilder *builder);

// Analyses a mesh. The build functions do not need this to be called first.
enum BevelStatus bevel_analyze(struct BevelBuilder *builder,
                               const struct BevelMesh *mesh,
                               struct BevelAnalysis *analysis);

// Replaces each sharp edge with a narrow face that reaches `radius / 2` into its neighbours.
// To carry attributes over, give `seams`: three numbers a triangle, which differ between corners whose
// attributes or materials do. 32-bit indices will do. Otherwise pass null.
enum BevelStatus bevel_build_chamfer(struct BevelBuilder *builder,
                                     const struct BevelMesh *mesh,
                                     float radius,
                                     const uint32_t *seams,
                                     struct BevelChamfer *chamfer);

// Packs the attributes for `bevelClassicAt`, which takes the radius. `layout` is a BEVEL_LAYOUT_ constant.
// `strengths` is null, or scales the edge mask: three numbers a triangle, for the side that leaves each corner.
enum BevelStatus bevel_build_classic(struct BevelBuilder *builder,
                                     const struct BevelMesh *mesh,
                                     uint32_t layout,
                                     const float *strengths,
                                     struct BevelClassic *classic);

// Builds the field for radii up to `radius`, in the mesh's units.
enum BevelStatus bevel_build_field(struct BevelBuilder *builder,
                                   const struct BevelMesh *mesh,
                                   float radius,
                                   struct BevelField *field);

// Checks a field, as one from a file must be before a shader reads it.
// The words must stay in place, unchanged, until the view is freed.
enum BevelStatus bevel_view_new(const uint32_t *words, size_t word_count, struct BevelView **view);

// Frees a view, but not its words. Null is allowed.
void bevel_view_free(struct BevelView *view);

// The radius that the field was built for, or 0 for null.
float bevel_view_radius(const struct BevelView *view);

// Finds whether the field was built from this mesh.
enum BevelStatus bevel_view_matches(const struct BevelView *view,
                                    const struct BevelMesh *mesh,
                                    bool *matches);

// What the shader's `bevelAt` computes, on the CPU.
enum BevelStatus bevel_blend(const struct BevelView *view,
                             const struct BevelQuery *query,
                             struct BevelBlend *blend);

// The source of `bevelAt`, which reads this version's fields. Static, or null for an unknown language.
const char *bevel_field_shader(uint32_t language);

// The source of `bevelClassicAt` and the decode functions. Static, or null for an unknown language.
const char *bevel_classic_shader(uint32_t language);

// This library's version, such as "1.2.3".
const char *bevel_version(void);

// Why this thread's latest failed call failed. Never null, and valid until its next failure.
const char *bevel_last_error(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
