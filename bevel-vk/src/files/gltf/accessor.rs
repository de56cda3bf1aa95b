//! Typed elements out of buffer views: interleaved, quantized or sparse.

use super::Document;
use super::schema::{self, Int, check_finite};
use crate::files::error::{invalid, quoted};
use crate::files::{Cause, Result, limits};

/// How one number is stored. The discriminant is glTF's `componentType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Component {
    /// A signed byte.
    I8 = 5120,
    /// An unsigned byte.
    U8 = 5121,
    /// A signed 16-bit integer.
    I16 = 5122,
    /// An unsigned 16-bit integer.
    U16 = 5123,
    /// An unsigned 32-bit integer.
    U32 = 5125,
    /// A 32-bit float.
    F32 = 5126,
}

impl Component {
    fn new(code: Int) -> Result<Self> {
        let all = [
            Self::I8,
            Self::U8,
            Self::I16,
            Self::U16,
            Self::U32,
            Self::F32,
        ];
        let found = all
            .into_iter()
            .find(|&component| component as usize == code.0);
        found.ok_or_else(|| Cause::Invalid(format!("{} is not a component type", code.0)))
    }

    /// Its size in bytes.
    pub fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }
}

pub(super) fn component_count(kind: &str) -> Result<usize> {
    Ok(match kind {
        "SCALAR" => 1,
        "VEC2" => 2,
        "VEC3" => 3,
        "VEC4" | "MAT2" => 4,
        "MAT3" => 9,
        "MAT4" => 16,
        _ => invalid!("{} is not an accessor type", quoted(kind)),
    })
}

/// An array of elements in a document, every one within its buffer.
#[derive(Clone, Debug)]
pub struct Accessor<'a> {
    index: usize,
    count: usize,
    components: usize,
    component: Component,
    normalized: bool,
    /// Without a buffer view this is zeros, with a stride of zero.
    bytes: &'a [u8],
    stride: usize,
    /// The elements that are replaced, in rising order, and their bytes.
    sparse_rows: Vec<u32>,
    sparse_bytes: &'a [u8],
}

impl<'a> Accessor<'a> {
    pub(super) fn new(document: &'a Document, index: Int) -> Result<Self> {
        let json = index.of(&document.root.accessors, "accessor")?;
        Self::check(document, index.0, json)
            .map_err(|cause| cause.within(format_args!("accessor {}", index.0)))
    }

    fn check(document: &'a Document, index: usize, json: &schema::Accessor) -> Result<Self> {
        let mut accessor = Self {
            index,
            count: json.count.0,
            components: component_count(&json.r#type)?,
            component: Component::new(json.component_type)?,
            normalized: json.normalized,
            bytes: &[0; 64],
            stride: 0,
            sparse_rows: Vec::new(),
            sparse_bytes: &[],
        };
        let size = accessor.element_size();
        if matches!(
            (json.r#type.as_str(), accessor.component.size()),
            ("MAT2", 1) | ("MAT3", 1 | 2)
        ) {
            invalid!("matrices with padded columns are not supported");
        }
        if let Some(view) = json.buffer_view {
            let stride = view
                .of(&document.root.buffer_views, "buffer view")?
                .byte_stride;
            accessor.stride = stride
                .map(|stride| stride.0)
                .filter(|&stride| stride > 0)
                .unwrap_or(size);
            accessor.bytes = elements(
                document.views.get(view)?,
                json.byte_offset,
                accessor.count,
                accessor.stride,
                size,
            )?;
        }
        limits::DECODED_BYTES.check(accessor.count as u128 * size as u128)?;
        if let Some(sparse) = &json.sparse {
            accessor
                .add_sparse(document, sparse)
                .map_err(|cause| cause.within("sparse data"))?;
        }
        Ok(accessor)
    }

    fn add_sparse(&mut self, document: &'a Document, sparse: &schema::Sparse) -> Result<()> {
        let packed = |array: &schema::SparseArray, size| {
            elements(
                document.views.get(array.buffer_view)?,
                array.byte_offset,
                sparse.count.0,
                size,
                size,
            )
        };
        let component = Component::new(sparse.indices.component_type)?;
        let (bytes, stride) = (packed(&sparse.indices, component.size())?, component.size());
        let rows = Self {
            count: sparse.count.0,
            components: 1,
            component,
            bytes,
            stride,
            ..self.clone()
        }
        .indices()?;
        if !rows.is_sorted_by(|a, b| a < b) {
            invalid!("its indices do not rise");
        }
        if let Some(last) = rows.last().filter(|&&last| last as usize >= self.count) {
            invalid!("index {last} is out of range: there are {}", self.count);
        }
        self.sparse_bytes = packed(&sparse.values, self.element_size())?;
        self.sparse_rows = rows;
        Ok(())
    }

    /// How many elements it has.
    pub fn count(&self) -> usize {
        self.count
    }

    /// How many numbers an element has.
    pub fn components(&self) -> usize {
        self.components
    }

    /// How each number is stored.
    pub fn component(&self) -> Component {
        self.component
    }

    /// Whether its integers stand for fractions.
    pub fn normalized(&self) -> bool {
        self.normalized
    }

    fn element_size(&self) -> usize {
        self.components * self.component.size()
    }

    /// One element's bytes as stored, with any sparse replacement.
    ///
    /// # Panics
    /// May panic if `row` is not below [`count`](Self::count).
    #[inline]
    pub fn element(&self, row: usize) -> &'a [u8] {
        let size = self.element_size();
        match self.sparse_rows.binary_search(&(row as u32)) {
            Ok(place) => &self.sparse_bytes[place * size..][..size],
            Err(_) => &self.bytes[row * self.stride..][..size],
        }
    }

    /// Every number as a float, element after element, with normalized integers as fractions.
    pub fn floats(&self) -> Vec<f32> {
        let mut floats = vec![0.0; self.count * self.components];
        self.convert(floats.chunks_exact_mut(self.components).enumerate());
        floats
    }

    /// Some of the [`floats`](Self::floats). The rows are in range.
    pub(in crate::files) fn rows(&self, rows: &[u32]) -> Vec<f32> {
        let mut floats = vec![0.0; rows.len() * self.components];
        self.convert(
            rows.iter()
                .map(|&row| row as usize)
                .zip(floats.chunks_exact_mut(self.components)),
        );
        floats
    }

    /// Writes each row's numbers to the slice beside it, as far as both go.
    #[inline]
    fn convert<'o>(&self, rows: impl Iterator<Item = (usize, &'o mut [f32])>) {
        let fraction = |value: f32, full: f32| {
            if self.normalized {
                (value / full).max(-1.0)
            } else {
                value
            }
        };
        match self.component {
            Component::I8 => self.convert_with(rows, |bytes| {
                fraction(i8::from_le_bytes(bytes).into(), 127.0)
            }),
            Component::U8 => self.convert_with(rows, |bytes| {
                fraction(u8::from_le_bytes(bytes).into(), 255.0)
            }),
            Component::I16 => self.convert_with(rows, |bytes| {
                fraction(i16::from_le_bytes(bytes).into(), 32_767.0)
            }),
            Component::U16 => self.convert_with(rows, |bytes| {
                fraction(u16::from_le_bytes(bytes).into(), 65_535.0)
            }),
            Component::U32 => self.convert_with(rows, |bytes| u32::from_le_bytes(bytes) as f32),
            Component::F32 => self.convert_with(rows, f32::from_le_bytes),
        }
    }

    #[inline]
    fn convert_with<'o, const SIZE: usize>(
        &self,
        rows: impl Iterator<Item = (usize, &'o mut [f32])>,
        number: impl Fn([u8; SIZE]) -> f32,
    ) {
        for (row, out) in rows {
            for (out, bytes) in out.iter_mut().zip(self.element(row).as_chunks().0) {
                *out = number(*bytes);
            }
        }
    }

    /// Fills `out` from the given rows, which are in range. Only a colour may lack its last number.
    pub(super) fn read_into<const N: usize>(
        &self,
        rows: impl Iterator<Item = usize>,
        out: &mut [[f32; N]],
    ) -> Result<()> {
        self.convert(rows.zip(out.iter_mut().map(|element| element.as_mut_slice())));
        check_finite(out.as_flattened()).map_err(|cause| self.blame(cause))
    }

    /// Every element, which must have `N` finite numbers.
    pub(super) fn read<const N: usize>(&self) -> Result<Vec<[f32; N]>> {
        self.expect_components(&[N])?;
        let mut out = vec![[0.0; N]; self.count];
        self.read_into(0..self.count, &mut out)?;
        Ok(out)
    }

    pub(super) fn expect_components(&self, allowed: &[usize]) -> Result<()> {
        if !allowed.contains(&self.components) {
            let problem = format!(
                "its elements have {} numbers, not {}",
                self.components, allowed[0]
            );
            return Err(self.blame(Cause::Invalid(problem)));
        }
        Ok(())
    }

    pub(super) fn blame(&self, cause: Cause) -> Cause {
        cause.within(format_args!("accessor {}", self.index))
    }

    /// Every element as an index.
    pub(super) fn indices(&self) -> Result<Vec<u32>> {
        match (self.components, self.component) {
            (1, Component::U8) => Ok(self.integers(|bytes| u8::from_le_bytes(bytes).into())),
            (1, Component::U16) => Ok(self.integers(|bytes| u16::from_le_bytes(bytes).into())),
            (1, Component::U32) => Ok(self.integers(u32::from_le_bytes)),
            _ => invalid!("indices must be single unsigned integers"),
        }
    }

    fn integers<const SIZE: usize>(&self, number: impl Fn([u8; SIZE]) -> u32) -> Vec<u32> {
        if self.stride == SIZE && self.sparse_rows.is_empty() {
            return self
                .bytes
                .as_chunks()
                .0
                .iter()
                .map(|&bytes| number(bytes))
                .collect();
        }
        (0..self.count)
            .map(|row| number(self.element(row).as_chunks().0[0]))
            .collect()
    }

    /// The least and greatest of each component as stored, which is what `min` and `max` hold.
    pub(super) fn stored_bounds(mut self) -> (Vec<f32>, Vec<f32>) {
        self.normalized = false;
        let floats = self.floats();
        let extreme = |pick: fn(f32, f32) -> f32| {
            let column = |at| {
                floats
                    .iter()
                    .skip(at)
                    .step_by(self.components)
                    .copied()
                    .reduce(pick)
            };
            (0..self.components).filter_map(column).collect()
        };
        (extreme(f32::min), extreme(f32::max))
    }
}

/// The bytes from the first element to the end of the last.
fn elements(view: &[u8], offset: Int, count: usize, stride: usize, size: usize) -> Result<&[u8]> {
    if stride < size {
        invalid!("a stride of {stride} bytes is too short for elements of {size}");
    }
    let length = count
        .checked_sub(1)
        .map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
    let bytes = view.get(offset.0..).and_then(|rest| rest.get(..length));
    bytes.ok_or_else(|| {
        Cause::Invalid(format!(
            "its {count} elements do not fit in a buffer view of {} bytes",
            view.len()
        ))
    })
}
