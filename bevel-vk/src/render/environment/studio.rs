//! The built-in studio: a dim room and six softboxes. y is up, and the camera stands towards z.
//!
//! A flat face mirrors one direction and a rounded edge a whole arc of them. So the room is dim, and
//! the boxes are long and bright, and lie across the arcs that edges sweep.

use glam::{Vec2, Vec3, Vec3A};

use super::Key;
use super::cube::Cube;

/// A rectangle of light that faces the model.
struct Softbox {
    /// Degrees to the right of the camera, and above the horizon.
    place: [f32; 2],
    /// Half its width and height, at a distance of one.
    half_size: [f32; 2],
    light: [f32; 3],
}

/// Matt surfaces get only this much of the studio's light, so that highlights stand out on them.
pub const DIFFUSE_SHARE: f32 = 0.3;

const KEY_PLACE: [f32; 2] = [-48.0, 46.0];

const SOFTBOXES: [Softbox; 6] = [
    // Around the key light.
    Softbox {
        place: KEY_PLACE,
        half_size: [0.3, 0.24],
        light: [7.0, 6.5, 5.8],
    },
    // A long strip over the camera, for the edges between tops and fronts.
    Softbox {
        place: [10.0, 26.0],
        half_size: [0.8, 0.06],
        light: [10.0, 10.0, 10.0],
    },
    // A tall one beside the camera, for upright edges. The faces on either side seldom mirror it.
    Softbox {
        place: [-14.0, -18.0],
        half_size: [0.06, 0.5],
        light: [13.0, 12.4, 11.6],
    },
    // A cool fill on the right.
    Softbox {
        place: [78.0, 30.0],
        half_size: [0.1, 0.5],
        light: [8.0, 9.8, 12.6],
    },
    // High behind the model, for its far edges.
    Softbox {
        place: [165.0, 64.0],
        half_size: [0.9, 0.1],
        light: [7.0, 7.6, 8.6],
    },
    // A dim bounce card, which gives upright metal faces a gradient.
    Softbox {
        place: [100.0, -25.0],
        half_size: [0.55, 0.5],
        light: [0.4, 0.42, 0.46],
    },
];

pub fn key() -> Key {
    Key {
        direction: axes(KEY_PLACE)[2].into(),
        color: Vec3::new(0.8, 0.75, 0.68),
    }
}

pub fn light(size: usize) -> Cube {
    let frames = SOFTBOXES.each_ref().map(|softbox| axes(softbox.place));
    Cube::from_fn(size, |direction| {
        let boxes = SOFTBOXES.iter().zip(&frames);
        room(direction.y)
            + boxes
                .map(|(softbox, axes)| softbox.seen(axes, direction))
                .sum::<Vec3A>()
    })
}

/// A box's right, up and outward directions.
fn axes(place: [f32; 2]) -> [Vec3A; 3] {
    let [yaw, pitch] = place.map(|degrees| Vec2::from_angle(degrees.to_radians()));
    let outward = Vec3A::new(yaw.y * pitch.x, pitch.y, yaw.x * pitch.x);
    let right = Vec3A::new(yaw.x, 0.0, -yaw.y);
    [right, outward.cross(right), outward]
}

/// From a warm floor, through darker walls, to a cool ceiling.
fn room(height: f32) -> Vec3A {
    const FLOOR: Vec3A = Vec3A::new(0.2, 0.185, 0.17);
    const WALLS: Vec3A = Vec3A::new(0.085, 0.09, 0.1);
    const CEILING: Vec3A = Vec3A::new(0.24, 0.26, 0.3);
    WALLS.lerp(if height < 0.0 { FLOOR } else { CEILING }, height.abs())
}

impl Softbox {
    fn seen(&self, [right, up, outward]: &[Vec3A; 3], direction: Vec3A) -> Vec3A {
        const BORDER: f32 = 0.04;
        let depth = direction.dot(*outward);
        if depth <= 0.0 {
            return Vec3A::ZERO;
        }
        let half_size = Vec2::from(self.half_size);
        let offset = Vec2::new(direction.dot(*right), direction.dot(*up)).abs() / depth;
        let inside = ((half_size - offset) / BORDER + 0.5).clamp(Vec2::ZERO, Vec2::ONE);
        // Brighter in the middle, as cloth over a lamp is.
        let glow = 1.2 - 0.3 * (offset / half_size).length_squared().min(2.0);
        Vec3A::from(self.light) * (inside.element_product() * glow)
    }
}
