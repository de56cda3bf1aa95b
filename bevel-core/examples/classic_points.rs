//! Draws a cube's normals on the CPU with each choice of unique and smooth points, as a PPM picture on standard output.

use bevel_core::classic::{self, ClassicOptions, Points, Profile, Varyings, Vertex};
use glam::{Mat3, Quat, Vec3};
use std::error::Error;
use std::io::Write;

const SIZE: usize = 400;
const RADIUS: f32 = 0.4;

fn main() -> Result<(), Box<dyn Error>> {
    // The cube's last point is the corner nearest the viewer.
    let all_but_nearest = Points::Chosen(&[true, true, true, true, true, true, true, false]);
    let panels = [
        triangles(Points::All, Points::All)?,
        triangles(Points::All, all_but_nearest)?,
        triangles(Points::None, Points::All)?,
        triangles(Points::None, Points::None)?,
    ];
    let mut picture = format!("P6 {} {SIZE} 255\n", panels.len() * SIZE).into_bytes();
    for y in 0..SIZE {
        for panel in &panels {
            picture.extend((0..SIZE).flat_map(|x| shade(panel, [x, y])));
        }
    }
    Ok(std::io::stdout().write_all(&picture)?)
}

fn triangles(unique: Points, smooth: Points) -> Result<Vec<[Vertex; 3]>, bevel_core::Error> {
    let turn = Quat::from_rotation_x(0.5) * Quat::from_rotation_y(-0.65);
    let cube = bevel_core::shapes::cube().mapped(|position| (turn * Vec3::from(position)).into());
    let options = ClassicOptions {
        unique,
        smooth,
        ..ClassicOptions::default()
    };
    let packed = classic::pack(&cube.mesh(), &Profile::COMPACT, &options)?;
    let vertices = Profile::COMPACT.read(&packed.vertices)?;
    let vertex = |corner: usize| {
        vertices[packed
            .indices
            .get(corner)
            .map_or(corner, |&index| index as usize)]
    };
    Ok((0..12)
        .map(|triangle| [0, 1, 2].map(|k| vertex(3 * triangle + k)))
        .collect())
}

/// The normal of the front face under a pixel, as a colour.
fn shade(triangles: &[[Vertex; 3]], pixel: [usize; 2]) -> [u8; 3] {
    let [x, y] = pixel.map(|place| 3.6 * ((place as f32 + 0.5) / SIZE as f32 - 0.5));
    let normal = triangles.iter().find_map(|triangle| {
        let corners = Mat3::from_cols_array_2d(
            &triangle.map(|vertex| [vertex.position[0], vertex.position[1], 1.0]),
        );
        let weights = corners.inverse() * Vec3::new(x, -y, 1.0);
        let covers = corners.determinant() > 0.0 && weights.min_element() >= 0.0;
        covers.then(|| {
            Varyings::at(triangle, weights.into())
                .blend(RADIUS, 0.0)
                .normal
        })
    });
    normal.map_or([255; 3], |normal| normal.map(|n| (127.5 + 127.5 * n) as u8))
}
