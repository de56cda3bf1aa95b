//! One vertex attribute of a whole mesh, and its accessors.

use serde_json::{Value, json};

use super::glb::Glb;
use crate::files::gltf::Component;

const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// How a primitive stores an attribute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Storage {
    pub width: usize,
    pub component: Component,
    pub normalized: bool,
}

impl Storage {
    pub fn floats(width: usize) -> Self {
        Self {
            width,
            component: Component::F32,
            normalized: false,
        }
    }

    fn encode(self, value: f32, bytes: &mut Vec<u8>) {
        let whole = |full: f32| (if self.normalized { value * full } else { value }).round();
        match self.component {
            Component::I8 => bytes.extend((whole(127.0) as i8).to_le_bytes()),
            Component::U8 => bytes.push(whole(255.0) as u8),
            Component::I16 => bytes.extend((whole(32_767.0) as i16).to_le_bytes()),
            Component::U16 => bytes.extend((whole(65_535.0) as u16).to_le_bytes()),
            Component::U32 => bytes.extend((value.round() as u32).to_le_bytes()),
            Component::F32 => bytes.extend(value.to_le_bytes()),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Column {
    pub name: String,
    /// The morph target it belongs to, if any.
    pub target: Option<usize>,
    /// Floats for each vertex, with normalized integers as fractions.
    pub width: usize,
    pub values: Vec<f32>,
    /// For each primitive, how it stores this attribute, if it has it.
    pub storage: Vec<Option<Storage>>,
}

/// An accessor that is yet to be given a buffer view.
pub(super) struct Encoded {
    accessor: Value,
    view: Value,
    bytes: Vec<u8>,
}

impl Column {
    pub fn row(&self, vertex: u32) -> &[f32] {
        &self.values[vertex as usize * self.width..][..self.width]
    }

    /// Whether it is this attribute of the mesh itself.
    pub fn is(&self, name: &str) -> bool {
        self.target.is_none() && self.name == name
    }

    /// Has it stored as floats, for values that its integers could not hold.
    pub fn unquantize(&mut self) {
        for storage in self.storage.iter_mut().flatten() {
            *storage = Storage::floats(storage.width);
        }
    }

    pub fn encode(&self, storage: Storage, vertices: &[u32]) -> Encoded {
        let rows = || {
            vertices
                .iter()
                .map(|&vertex| &self.row(vertex)[..storage.width])
        };
        let size = storage.width * storage.component.size();
        let stride = size.next_multiple_of(4);
        let mut bytes = Vec::with_capacity(stride * vertices.len());
        for row in rows() {
            row.iter()
                .for_each(|&value| storage.encode(value, &mut bytes));
            bytes.resize(bytes.len() + stride - size, 0);
        }
        let kind = match storage.width {
            1 => "SCALAR".into(),
            9 => "MAT3".into(),
            16 => "MAT4".into(),
            width => format!("VEC{width}"),
        };
        let mut accessor = json!({"componentType": storage.component as u32, "count": vertices.len(), "type": kind});
        if storage.normalized {
            accessor["normalized"] = true.into();
        }
        if self.name == "POSITION" {
            let bound = |pick: fn(f32, f32) -> f32| -> Vec<_> {
                (0..storage.width)
                    .map(|axis| rows().map(|row| row[axis]).reduce(pick))
                    .collect()
            };
            (accessor["min"], accessor["max"]) = (json!(bound(f32::min)), json!(bound(f32::max)));
        }
        Encoded {
            accessor,
            view: json!({"byteStride": stride, "target": ARRAY_BUFFER}),
            bytes,
        }
    }
}

impl Encoded {
    /// Indices into so many vertices. The greatest value of a type is reserved.
    pub fn indices(indices: &[u32], vertex_count: usize) -> Self {
        let (component, bytes) = if vertex_count <= usize::from(u16::MAX) {
            (
                Component::U16,
                indices
                    .iter()
                    .flat_map(|&index| (index as u16).to_le_bytes())
                    .collect(),
            )
        } else {
            (
                Component::U32,
                indices
                    .iter()
                    .flat_map(|index| index.to_le_bytes())
                    .collect(),
            )
        };
        let accessor =
            json!({"componentType": component as u32, "count": indices.len(), "type": "SCALAR"});
        Self {
            accessor,
            view: json!({"target": ELEMENT_ARRAY_BUFFER}),
            bytes,
        }
    }

    pub fn add_to(mut self, glb: &mut Glb) -> Value {
        self.accessor["bufferView"] = glb.add_view(self.bytes.into(), self.view).into();
        glb.add_accessor(self.accessor).into()
    }
}
