//! Closed, sharp-edged solids along the z axis, and the objects they are gathered into.

use std::f32::consts::TAU;

use glam::{Mat4, Vec2, Vec3};

use crate::model::{Object, Primitive};

/// Sides enough for a cylinder to look round and shade smoothly.
const ROUND: usize = 48;

/// Outward-facing triangles.
#[derive(Clone, Default)]
pub(super) struct Solid(Vec<[Vec3; 3]>);

impl Solid {
    /// Skins counter-clockwise rings of equal length. A ring collapsed to a point closes an end.
    fn loft(rings: &[Vec<Vec3>]) -> Self {
        let mut triangles = Vec::new();
        for (low, high) in rings.iter().zip(&rings[1..]) {
            for i in 0..low.len() {
                let next = (i + 1) % low.len();
                triangles.push([low[i], low[next], high[next]]);
                triangles.push([low[i], high[next], high[i]]);
            }
        }
        triangles.retain(|[a, b, c]| a != b && b != c && c != a);
        Self(triangles)
    }

    /// Sweeps an outline through `[scale, z]` steps.
    fn sweep(outline: &[Vec2], steps: &[[f32; 2]]) -> Self {
        let rings: Vec<_> = steps.iter().map(|&step| ring(outline, step)).collect();
        Self::loft(&rings)
    }

    /// Turns `[radius, z]` steps about the axis.
    pub(super) fn lathe(steps: &[[f32; 2]]) -> Self {
        Self::sweep(&polygon(ROUND), steps)
    }

    /// A regular prism, `radius` to its corners.
    pub(super) fn prism(sides: usize, radius: f32, [from, to]: [f32; 2]) -> Self {
        let steps = [[0.0, from], [radius, from], [radius, to], [0.0, to]];
        Self::sweep(&polygon(sides), &steps)
    }

    pub(super) fn cylinder(radius: f32, span: [f32; 2]) -> Self {
        Self::prism(ROUND, radius, span)
    }

    /// Extrudes a convex, counter-clockwise outline.
    pub(super) fn extrude(outline: &[[f32; 2]], [from, to]: [f32; 2]) -> Self {
        let outline: Vec<_> = outline.iter().copied().map(Vec2::from).collect();
        let middle = outline.iter().sum::<Vec2>() / outline.len() as f32;
        Self::loft(&[
            vec![middle.extend(from); outline.len()],
            ring(&outline, [1.0, from]),
            ring(&outline, [1.0, to]),
            vec![middle.extend(to); outline.len()],
        ])
    }

    pub(super) fn block([left, right]: [f32; 2], [low, high]: [f32; 2], z: [f32; 2]) -> Self {
        Self::extrude(&[[left, low], [right, low], [right, high], [left, high]], z)
    }

    /// A toothed rim around a round hole, with a tooth on the x axis.
    pub(super) fn gear(teeth: usize, pitch_radius: f32, hole: f32, [from, to]: [f32; 2]) -> Self {
        let step = TAU / teeth as f32;
        let height = 0.3 * step * pitch_radius;
        let tooth = [(-0.33, -1.0), (-0.14, 1.0), (0.14, 1.0), (0.33, -1.0)];
        let outline: Vec<_> = (0..teeth)
            .flat_map(|index| tooth.map(|(along, out)| (index as f32 + along, out)))
            .map(|(at, out)| Vec2::from_angle(at * step) * (pitch_radius + out * height))
            .collect();
        let circle: Vec<_> = (0..outline.len())
            .map(|index| Vec2::from_angle((index as f32 - 1.5) * step / 4.0))
            .collect();
        Self::loft(&[
            ring(&circle, [hole, from]),
            ring(&outline, [1.0, from]),
            ring(&outline, [1.0, to]),
            ring(&circle, [hole, to]),
            ring(&circle, [hole, from]),
        ])
    }

    /// A screw head with a hexagonal socket, standing on z = 0.
    pub(super) fn socket_head(radius: f32, height: f32) -> Self {
        let (circle, hexagon) = (polygon(24), polygon(6));
        let socket: Vec<_> = (0..circle.len())
            .map(|i| hexagon[i / 4].lerp(hexagon[(i / 4 + 1) % 6], (i % 4) as f32 / 4.0))
            .collect();
        Self::loft(&[
            ring(&circle, [0.0, 0.0]),
            ring(&circle, [radius, 0.0]),
            ring(&circle, [radius, height]),
            ring(&socket, [0.6 * radius, height]),
            ring(&socket, [0.6 * radius, 0.3 * height]),
            ring(&socket, [0.0, 0.3 * height]),
        ])
    }

    /// Moved by a transform that does not mirror.
    pub(super) fn placed(&self, transform: Mat4) -> Self {
        let place = |triangle: &[Vec3; 3]| triangle.map(|p| transform.transform_point3(p));
        Self(self.0.iter().map(place).collect())
    }

    pub(super) fn at(&self, x: f32, y: f32, z: f32) -> Self {
        self.placed(Mat4::from_translation(Vec3::new(x, y, z)))
    }

    /// Copies turned about the z axis by each of these angles.
    pub(super) fn around(&self, degrees: impl IntoIterator<Item = i32>) -> Self {
        let turn = |angle: i32| Mat4::from_rotation_z((angle as f32).to_radians());
        let copies = degrees.into_iter().map(|angle| self.placed(turn(angle)));
        Self(copies.flat_map(|copy| copy.0).collect())
    }
}

fn polygon(sides: usize) -> Vec<Vec2> {
    let corner = |index| Vec2::from_angle(index as f32 * TAU / sides as f32);
    (0..sides).map(corner).collect()
}

fn ring(outline: &[Vec2], [scale, z]: [f32; 2]) -> Vec<Vec3> {
    outline.iter().map(|&at| (at * scale).extend(z)).collect()
}

/// One object of unshared triangles, with a primitive for each material's solids.
pub(super) fn object(name: &str, groups: &[(usize, &[Solid])]) -> Object {
    let mut object = Object {
        name: name.into(),
        ..Object::default()
    };
    for &(material, solids) in groups {
        let start = object.positions.len() as u32;
        let corners = solids.iter().flat_map(|solid| solid.0.as_flattened());
        object.positions.extend(corners.map(Vec3::to_array));
        object.primitives.push(Primitive {
            indices: start..object.positions.len() as u32,
            material,
        });
    }
    object.indices = (0..object.positions.len() as u32).collect();
    object
}
