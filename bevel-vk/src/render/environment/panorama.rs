//! A user's own environment.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, Vec3A};

use super::Key;
use super::cube::Cube;
use crate::gpu::{Error, Result};

/// An equirectangular picture of the light from every direction. Its middle is behind the model.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Panorama {
    /// Texels around the horizon.
    pub width: u32,
    /// Texels from straight up to straight down.
    pub height: u32,
    /// Linear light, top row first.
    pub rgb: Vec<[f32; 3]>,
}

impl Panorama {
    /// Each cube texel averages enough taps to miss none of ours, so a small sun keeps its energy.
    pub(super) fn light(&self, size: usize) -> Result<Cube> {
        if self.rgb.is_empty()
            || self.rgb.len() as u64 != u64::from(self.width) * u64::from(self.height)
        {
            return Err(Error::Input(
                "a panorama needs one colour for each texel".into(),
            ));
        }
        let texel_angle = 2.0 / size as f32;
        let taps = (texel_angle * self.width as f32 / TAU)
            .ceil()
            .clamp(2.0, 16.0) as usize;
        let offset = |tap: usize| ((tap as f32 + 0.5) / taps as f32 - 0.5) * texel_angle;
        Ok(Cube::from_fn(size, |direction| {
            let (x, y) = direction.any_orthonormal_pair();
            let around = (0..taps * taps)
                .map(|tap| direction + x * offset(tap % taps) + y * offset(tap / taps));
            around
                .map(|direction| self.nearest(direction))
                .sum::<Vec3A>()
                / (taps * taps) as f32
        }))
    }

    fn nearest(&self, direction: Vec3A) -> Vec3A {
        let u = 0.5 + direction.x.atan2(-direction.z) / TAU;
        let v = (direction.y * direction.length_recip())
            .clamp(-1.0, 1.0)
            .acos()
            / PI;
        let [x, y] = [(u, self.width), (v, self.height)]
            .map(|(at, side)| ((at * side as f32) as u32).min(side - 1) as usize);
        let light = self.rgb[y * self.width as usize + x];
        Vec3A::from(light.map(|channel| if channel > 0.0 { channel.min(1e9) } else { 0.0 }))
    }
}

/// A key light from where most of an environment's light comes, so that shadows agree with it. The
/// more even the light, the weaker the key.
pub(super) fn key(light: &Cube) -> Key {
    let beams = light.beams();
    let flow: Vec3A = beams
        .iter()
        .map(|&(direction, power)| direction * power.element_sum())
        .sum();
    let direction = flow.normalize_or(Vec3A::Y);
    let net: Vec3A = beams
        .iter()
        .map(|&(from, power)| power * from.dot(direction))
        .sum();
    Key {
        direction: direction.into(),
        color: Vec3::from(net.max(Vec3A::ZERO)) * (0.5 / PI),
    }
}
