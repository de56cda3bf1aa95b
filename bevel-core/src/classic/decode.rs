//! Reads a profile's bytes back, as a vertex shader does.

use super::Datum::{self, *};
use super::encode::slot_order;
use super::{Format, Misfit, Profile, Vertex};
use alloc::vec::Vec;
use glam::{Vec2, Vec3A};

/// Each normal, and its octahedral form.
const FOLDED: [(Datum, Datum); 4] = [
    (Sharp, SharpOct),
    (Smooth, SmoothOct),
    (LineAhead, LineAheadOct),
    (LineBehind, LineBehindOct),
];

impl Profile<'_> {
    /// Decodes packed vertices, as a vertex shader does. Without strengths in the profile they are 1.
    pub fn read(&self, vertices: &[u8]) -> Result<Vec<Vertex>, Misfit> {
        self.check()?;
        if !vertices.len().is_multiple_of(self.stride()) {
            return Err(self.wrong_size(vertices));
        }
        Ok(vertices
            .chunks(self.stride())
            .map(|bytes| self.read_vertex(bytes))
            .collect())
    }

    fn read_vertex(&self, bytes: &[u8]) -> Vertex {
        let mut data = [Vec3A::ZERO; Datum::COUNT];
        for (offset, format, (datum, axis)) in self.numbers() {
            data[datum as usize][axis] = load(&bytes[offset..], format);
        }
        let get = |datum: Datum| self.has(datum).then_some(data[datum as usize]);
        let [sharp, smooth, ahead, behind] = FOLDED.map(|(normal, folded)| {
            get(normal).unwrap_or_else(|| unfold(data[folded as usize].truncate()))
        });
        let edge = get(Edge)
            .unwrap_or(data[EdgeCode as usize].map(|code| f32::from_bits((code as u32) << 16)));
        let code = get(StrengthCode).map(|code| {
            (code.x as u16)
                .to_le_bytes()
                .map(|byte| (f32::from(byte) - 128.0) / 127.0)
        });
        let mut slots = [Slot0, Slot1, Slot2].map(get);
        for (slot, normal) in slot_order(edge.min_position())
            .into_iter()
            .zip([sharp, ahead, behind])
        {
            slots[slot].get_or_insert(normal);
        }
        Vertex {
            position: data[Position as usize].into(),
            smooth: smooth.into(),
            slots: slots.map(|slot| slot.unwrap_or_default().into()),
            edge: edge.into(),
            strength: get(Strength)
                .map(|both| [both.x, both.y])
                .or(code)
                .unwrap_or([1.0; 2]),
        }
    }
}

impl Format {
    /// The number that `bytes` start with, if there are enough of them.
    pub fn read(self, bytes: &[u8]) -> Option<f32> {
        (bytes.len() >= self.size()).then(|| load(bytes, self))
    }
}

fn load(bytes: &[u8], format: Format) -> f32 {
    match format {
        Format::Float32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
        Format::Snorm16 => f32::from(i16::from_le_bytes([bytes[0], bytes[1]])) / 32767.0,
        Format::Snorm8 => f32::from(bytes[0] as i8) / 127.0,
        Format::Uint16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
    }
}

fn unfold(folded: Vec2) -> Vec3A {
    let z = 1.0 - folded.abs().element_sum();
    let [x, y] = folded
        .to_array()
        .map(|n| n + if n < 0.0 { -z.min(0.0) } else { z.min(0.0) });
    Vec3A::new(x, y, z).normalize_or(Vec3A::Z)
}
