//! Cube maps on the CPU, and the blurs that turn one into lighting.

use glam::{Vec2, Vec3A};
use rayon::prelude::*;

/// Each face's outward direction, and those of its rows and columns, in Vulkan's order.
const FACES: [[Vec3A; 3]; 6] = [
    [Vec3A::X, Vec3A::NEG_Z, Vec3A::NEG_Y],
    [Vec3A::NEG_X, Vec3A::Z, Vec3A::NEG_Y],
    [Vec3A::Y, Vec3A::X, Vec3A::Z],
    [Vec3A::NEG_Y, Vec3A::X, Vec3A::NEG_Z],
    [Vec3A::Z, Vec3A::X, Vec3A::NEG_Y],
    [Vec3A::NEG_Z, Vec3A::NEG_X, Vec3A::NEG_Y],
];

/// Six square faces of linear RGB, one after the other.
pub struct Cube {
    pub size: usize,
    pub texels: Vec<Vec3A>,
}

/// Where a texel's centre lies on the cube from -1 to 1.
fn point(size: usize, texel: usize) -> Vec3A {
    let [out, across, down] = FACES[texel / (size * size)];
    let [s, t] =
        [texel % size, texel / size % size].map(|at| (2 * at + 1) as f32 / size as f32 - 1.0);
    out + across * s + down * t
}

impl Cube {
    /// Calls `light` with each texel's unit direction.
    pub fn from_fn(size: usize, light: impl Fn(Vec3A) -> Vec3A + Sync) -> Self {
        let texels = (0..6 * size * size).into_par_iter().with_min_len(256);
        let texels = texels
            .map(|texel| light(point(size, texel).normalize()))
            .collect();
        Self { size, texels }
    }

    /// Bilinear within one face.
    fn sample(&self, direction: Vec3A) -> Vec3A {
        let axis = direction.abs().max_position();
        let face = 2 * axis + usize::from(direction[axis] < 0.0);
        let [out, across, down] = FACES[face];
        let on_face = Vec2::new(direction.dot(across), direction.dot(down)) / direction.dot(out);
        let last = (self.size - 1) as f32;
        let at = ((on_face + 1.0) * (0.5 * self.size as f32) - 0.5)
            .clamp(Vec2::ZERO, Vec2::splat(last - 1e-3));
        let (x, y) = (at.x as usize, at.y as usize);
        let row = |y: usize| {
            let first = (face * self.size + y) * self.size + x;
            self.texels[first].lerp(self.texels[first + 1], at.x - x as f32)
        };
        row(y).lerp(row(y + 1), at.y - y as f32)
    }

    /// Half the size, under a Gaussian of `sigma` radians.
    pub fn blurred(&self, sigma: f32) -> Self {
        const TAPS: usize = 12;
        const GOLDEN_ANGLE: f32 = 2.399_963;
        // Spaced so that equal weights make a Gaussian.
        let taps: [Vec2; TAPS] = std::array::from_fn(|tap| {
            let within = (tap as f32 + 0.5) / TAPS as f32;
            Vec2::from_angle(tap as f32 * GOLDEN_ANGLE)
                * sigma
                * (-2.0 * (1.0 - within).ln()).sqrt()
        });
        Self::from_fn(self.size / 2, |direction| {
            let (x, y) = direction.any_orthonormal_pair();
            let samples = taps
                .iter()
                .map(|tap| self.sample(direction + x * tap.x + y * tap.y));
            samples.sum::<Vec3A>() / TAPS as f32
        })
    }

    /// Each texel's direction, and its light times its solid angle.
    pub fn beams(&self) -> Vec<(Vec3A, Vec3A)> {
        let area = (2.0 / self.size as f32).powi(2);
        let beam = |(texel, &light): (usize, &Vec3A)| {
            let (direction, distance) = point(self.size, texel).normalize_and_length();
            (direction, light * area / distance.powi(3))
        };
        self.texels.iter().enumerate().map(beam).collect()
    }

    /// What a white, matt surface facing each direction shows.
    pub fn irradiance(&self, size: usize) -> Self {
        let beams = self.beams();
        Self::from_fn(size, |normal| {
            let received =
                (beams.iter()).map(|&(direction, power)| power * direction.dot(normal).max(0.0));
            received.sum::<Vec3A>() / std::f32::consts::PI
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sampling_finds_the_direction_that_was_stored() {
        let cube = Cube::from_fn(32, |direction| direction);
        for texel in 0..6 * 25 {
            let direction = point(5, texel).normalize();
            assert!(cube.sample(direction).abs_diff_eq(direction, 0.01));
        }
    }

    #[test]
    fn an_even_sky_stays_as_bright() {
        let sky = Cube::from_fn(16, |_| Vec3A::ONE);
        for cube in [sky.blurred(0.3), sky.irradiance(4)] {
            assert!(
                cube.texels
                    .iter()
                    .all(|light| light.abs_diff_eq(Vec3A::ONE, 0.01))
            );
        }
    }
}
