// An engine's own shader. main.rs appends the bevel library to it.

override radius: f32;
override profile: u32;

@group(0) @binding(0) var<storage> field: array<vec4<u32>>;

fn bevelQuad(index: u32) -> vec4<u32> {
    return field[index];
}

fn bevelWord(index: u32) -> u32 {
    return field[index / 4u][index % 4u];
}

struct Surface {
    @builtin(position) clip: vec4<f32>,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) @interpolate(flat) corner: u32,
}

@vertex
fn vertex(@location(0) position: vec3<f32>, @location(1) normal: vec3<f32>, @builtin(vertex_index) corner: u32) -> Surface {
    let right = normalize(vec3(1.0, -1.2, 0.0));
    let back = normalize(vec3(1.2, 1.0, 0.9));
    let view = position * mat3x3(-right, cross(right, back), back) * 0.6;
    return Surface(vec4(view.xy, 0.5 - 0.25 * view.z, 1.0), position, normal, corner);
}

struct Pixel {
    // The bevelled normal and the edge mask: what an engine would go on to shade with.
    @location(0) bevel: vec4<f32>,
    // The position and the corner, for main.rs to repeat the query on the CPU.
    @location(1) query: vec4<f32>,
}

@fragment
fn fragment(surface: Surface) -> Pixel {
    var query: BevelQuery;
    query.position = surface.position;
    query.normal = normalize(surface.normal);
    query.radius = radius;
    // To filter: query.footprint = bevelFootprint(dpdx(surface.position), dpdy(surface.position));
    var style = bevelDefaultStyle();
    style.profile = profile;
    let bevel = bevelAt(bevelGrid(bevelQuad(1u), bevelQuad(2u)), query, style);
    return Pixel(vec4(bevel.normal, bevel.mask), vec4(surface.position, f32(surface.corner)));
}
