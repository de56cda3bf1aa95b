//! Keyframes, sampled as glTF defines.

use glam::{Quat, Vec4};

/// Channels that play together.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animation {
    /// May be empty.
    pub name: String,
    /// What moves.
    pub channels: Vec<Channel>,
}

impl Animation {
    /// The time of the last keyframe, in seconds.
    pub fn duration(&self) -> f32 {
        let ends = self
            .channels
            .iter()
            .filter_map(|channel| channel.times.last());
        ends.copied().fold(0.0, f32::max)
    }
}

/// The keyframes of one property of one node.
#[derive(Clone, Debug, PartialEq)]
pub struct Channel {
    /// Index into the model's nodes.
    pub node: usize,
    /// What changes.
    pub property: Property,
    /// How it changes between keyframes.
    pub interpolation: Interpolation,
    /// Seconds, never decreasing; at least one.
    pub times: Vec<f32>,
    /// The property's numbers at each time. A cubic spline has in-tangent, value and out-tangent.
    pub values: Vec<f32>,
}

/// What a channel changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// Three numbers.
    Translation,
    /// A quaternion: x, y, z, w.
    Rotation,
    /// Three numbers.
    Scale,
    /// One number for each of the node's morph weights.
    MorphWeights,
}

/// How a value changes between keyframes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    /// It holds until the next.
    Step,
    /// At an even rate; rotations take the short way.
    Linear,
    /// Along a Hermite spline.
    CubicSpline,
}

impl Channel {
    /// Writes the value at `time` to `out`, which has the property's length. The ends hold.
    pub(super) fn sample(&self, time: f32, out: &mut [f32]) {
        let width = out.len();
        let item = |index: usize| &self.values[index * width..][..width];
        let value = |key: usize| match self.interpolation {
            Interpolation::CubicSpline => item(3 * key + 1),
            _ => item(key),
        };
        let next = self.times.partition_point(|&key_time| key_time <= time);
        let key = next.saturating_sub(1);
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return out.copy_from_slice(value(key));
        }

        let span = self.times[next] - self.times[key];
        let t = (time - self.times[key]) / span;
        let (from, to) = (value(key), value(next));
        if self.interpolation == Interpolation::CubicSpline {
            let (leaving, arriving) = (item(3 * key + 2), item(3 * next));
            let eased = t * t * (3.0 - 2.0 * t);
            for (i, out) in out.iter_mut().enumerate() {
                let slopes = leaving[i] * (1.0 - t) - arriving[i] * t;
                *out = from[i] + (to[i] - from[i]) * eased + span * t * (1.0 - t) * slopes;
            }
        } else if self.property == Property::Rotation {
            unit_rotation(from)
                .slerp(unit_rotation(to), t)
                .write_to_slice(out);
        } else {
            for (i, out) in out.iter_mut().enumerate() {
                *out = from[i] + (to[i] - from[i]) * t;
            }
        }
    }
}

/// The rotation that four numbers stand for: quantized keyframes and splines leave the unit sphere.
/// Zeros mean no rotation.
pub fn unit_rotation(xyzw: &[f32]) -> Quat {
    let raw = Vec4::from_slice(xyzw);
    Quat::from_vec4((raw / raw.abs().max_element()).normalize_or(Vec4::W))
}
