//! Turns corners into a profile's bytes, and back.

use super::Datum::{self, *};
use super::{Corner, Format, Misfit, Profile, Vertex};
use crate::Mesh;
use alloc::vec::Vec;
use glam::{Vec2, Vec3A};

/// Triangles encoded together. Their numbers fit the first-level cache.
const BLOCK_TRIANGLES: usize = 32;
const BLOCK: usize = 3 * BLOCK_TRIANGLES;
/// Adding this leaves a float's rounded value in the low bits, in two's complement.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
/// Each normal, and its octahedral form.
const FOLDED: [(Datum, Datum); 4] = [
    (Sharp, SharpOct),
    (Smooth, SmoothOct),
    (LineAhead, LineAheadOct),
    (LineBehind, LineBehindOct),
];

/// One number of a block of vertices. Whole columns are converted at once, which vectorises.
type Column = [f32; BLOCK];

struct Block([[Column; 3]; Datum::COUNT]);

/// Writes three vertices for each triangle.
pub(super) fn write(
    mesh: &Mesh,
    profile: &Profile,
    triangle: impl Fn(usize) -> [Corner; 3],
    bytes: &mut Vec<u8>,
) {
    let stride = profile.stride();
    crate::math::refill(bytes, mesh.corner_count() * stride, 0);
    let mut used = [false; Datum::COUNT];
    profile
        .numbers()
        .for_each(|(_, _, (datum, _))| used[datum as usize] = true);
    let mut block = Block([[[0.0; BLOCK]; 3]; Datum::COUNT]);
    for (index, bytes) in bytes.chunks_mut(BLOCK * stride).enumerate() {
        for row in (0..bytes.len() / stride).step_by(3) {
            let first = index * BLOCK + row;
            for (k, corner) in triangle(first / 3).iter().enumerate() {
                block.set(
                    row + k,
                    mesh.positions.get(mesh.vertex(first + k) as usize),
                    corner,
                );
            }
        }
        block.derive(&used);
        for (offset, format, (datum, axis)) in profile.numbers() {
            store(
                &block.0[datum as usize][axis],
                format,
                bytes,
                offset,
                stride,
            );
        }
    }
}

impl Block {
    #[inline]
    fn set(&mut self, row: usize, position: [f32; 3], corner: &Corner) {
        let mut set = |datum: Datum, value: [f32; 3]| {
            for (column, number) in self.0[datum as usize]
                .iter_mut()
                .zip(value)
                .take(datum.width())
            {
                column[row] = number;
            }
        };
        set(Position, position);
        set(Sharp, corner.sharp.into());
        set(Smooth, corner.smooth.into());
        set(LineAhead, corner.lines[0].into());
        set(LineBehind, corner.lines[1].into());
        set(Edge, corner.edge.into());
        set(Strength, [corner.strength[0], corner.strength[1], 0.0]);
    }

    /// Works out the used data that are other forms of those set.
    fn derive(&mut self, used: &[bool; Datum::COUNT]) {
        let data = &mut self.0;
        for (normal, folded) in FOLDED
            .into_iter()
            .filter(|&(_, folded)| used[folded as usize])
        {
            for row in 0..BLOCK {
                let [x, y, z] = &data[normal as usize];
                [data[folded as usize][0][row], data[folded as usize][1][row]] =
                    fold([x[row], y[row], z[row]]);
            }
        }
        for corner in 0..3 {
            for (slot, source) in slot_order(corner)
                .into_iter()
                .zip([Sharp, LineAhead, LineBehind])
            {
                let slot = Slot0 as usize + slot;
                for axis in (0..3).filter(|_| used[slot]) {
                    for row in (corner..BLOCK).step_by(3) {
                        data[slot][axis][row] = data[source as usize][axis][row];
                    }
                }
            }
        }
        let [
            ..,
            edges,
            edge_codes,
            [ahead, behind, _],
            [strength_codes, ..],
        ] = data;
        for (code, edge) in edge_codes
            .as_flattened_mut()
            .iter_mut()
            .zip(edges.as_flattened())
        {
            *code = ((edge.to_bits().wrapping_add(0x8000) >> 16) as i32) as f32;
        }
        let byte = |strength: f32| (strength * 127.0 + ROUNDER) - ROUNDER + 128.0;
        for (code, (&ahead, &behind)) in strength_codes.iter_mut().zip(ahead.iter().zip(&*behind)) {
            *code = byte(ahead) + 256.0 * byte(behind);
        }
    }
}

/// The slots that hold a corner's sharp normal, line ahead and line behind.
pub(super) fn slot_order(corner: usize) -> [usize; 3] {
    [corner, (corner + 2) % 3, (corner + 1) % 3]
}

fn store(column: &Column, format: Format, bytes: &mut [u8], offset: usize, stride: usize) {
    fn scatter<const N: usize>(
        column: &Column,
        bytes: &mut [u8],
        offset: usize,
        stride: usize,
        encode: impl Fn(f32) -> f32,
    ) {
        for (vertex, &number) in bytes.chunks_exact_mut(stride).zip(column) {
            vertex[offset..offset + N].copy_from_slice(&encode(number).to_le_bytes()[..N]);
        }
    }
    match format {
        Format::Float32 => scatter::<4>(column, bytes, offset, stride, |number| number),
        Format::Snorm16 => scatter::<2>(column, bytes, offset, stride, |number| {
            number * 32767.0 + ROUNDER
        }),
        Format::Snorm8 => scatter::<1>(column, bytes, offset, stride, |number| {
            number * 127.0 + ROUNDER
        }),
        Format::Uint16 => scatter::<2>(column, bytes, offset, stride, |number| number + ROUNDER),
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

/// Projects a direction onto an octahedron, and folds the lower half out over the corners.
#[inline]
fn fold([x, y, z]: [f32; 3]) -> [f32; 2] {
    let scale = 1.0 / (x.abs() + y.abs() + z.abs());
    let below = if z < 0.0 { -z } else { 0.0 };
    [
        (x.abs() + below).copysign(x) * scale,
        (y.abs() + below).copysign(y) * scale,
    ]
}

fn unfold(folded: Vec2) -> Vec3A {
    let z = 1.0 - folded.abs().element_sum();
    let [x, y] = folded
        .to_array()
        .map(|n| n + if n < 0.0 { -z.min(0.0) } else { z.min(0.0) });
    Vec3A::new(x, y, z).normalize_or(Vec3A::Z)
}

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
