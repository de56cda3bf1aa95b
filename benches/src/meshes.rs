//! Procedural meshes of any size.

use bevel_core::shapes::{self, Shape};

/// A smooth torus: no creases at all.
pub fn smooth(triangles: usize) -> Shape {
    let around = (triangles / 2).isqrt().max(3) as u32;
    shapes::torus(around, around)
}

/// Separate boxes of varied height in a square, like a town: most edges are creases.
pub fn blocks(triangles: usize) -> Shape {
    square_of(triangles / 12, |index| {
        shapes::cuboid([0.0; 3], [0.8, 0.8, 0.5 + scatter(index)])
    })
}

/// Cylinders in a square with no vertex shared, as an STL file has them.
pub fn pegs(triangles: usize) -> Shape {
    let peg = shapes::cylinder(24)
        .mapped(|position| position.map(|x| 0.4 * x))
        .unshared();
    square_of(triangles / 96, |_| peg.clone())
}

/// Boxes in a square that each cross their eight neighbours.
pub fn overlapping(triangles: usize) -> Shape {
    square_of(triangles / 12, |index| {
        let lift = scatter(index);
        shapes::cuboid(
            [0.3 * lift, 0.2 * lift, lift],
            [1.5 + 0.3 * lift, 1.5 + 0.2 * lift, 1.5 + lift],
        )
    })
}

/// A cylinder whose two caps are each a fan of this many slivers.
pub fn fan(slivers: usize) -> Shape {
    shapes::cylinder(slivers as u32)
}

/// [`blocks`] standing on one triangle a hundred times as wide as all of them.
pub fn huge_among_tiny(triangles: usize) -> Shape {
    let reach = 50.0 * ((triangles / 12) as f32).sqrt();
    let corners = [
        [-reach, -reach, 0.0],
        [reach, -reach, 0.0],
        [0.0, reach, 0.0],
    ];
    blocks(triangles).joined(&Shape::new(&corners, &[[0, 1, 2]]))
}

fn square_of(count: usize, part: impl Fn(usize) -> Shape) -> Shape {
    let columns = count.isqrt().max(1);
    let place =
        |index: usize| part(index).moved([(index % columns) as f32, (index / columns) as f32, 0.0]);
    (0..count.max(1)).fold(Shape::default(), |all, index| all.joined(&place(index)))
}

/// Evenly spread numbers from 0 to 1, by the golden ratio.
fn scatter(index: usize) -> f32 {
    (index as f64 * 0.618_033_988_75).fract() as f32
}
