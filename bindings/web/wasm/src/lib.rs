//! The WebAssembly side of `src/wasm.ts`.
//!
//! Rust owns all memory, so no pointer comes in. JavaScript asks for [`input`] buffers, fills them,
//! calls an operation and copies out the [`output`]. An operation returns false when it fails, and
//! the [`text`] then says why.

use bevel_core::field::{self, Edges, FieldOptions, FieldView, Profile, Query, Style};
use bevel_core::{Analysis, AnalysisOptions, Indices, Mesh};
use bytemuck::{Pod, Zeroable, cast_slice};
use std::{cell::RefCell, error::Error};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

#[derive(Default)]
struct Buffers {
    inputs: [Vec<u32>; 3],
    output: Vec<u32>,
    text: String,
}

thread_local! {
    static BUFFERS: RefCell<Buffers> = RefCell::default();
}

/// Where to write the `words` 32-bit values of input `slot`.
#[unsafe(no_mangle)]
pub extern "C" fn input(slot: usize, words: usize) -> *mut u32 {
    BUFFERS.with_borrow_mut(|buffers| {
        buffers.inputs[slot].resize(words, 0);
        buffers.inputs[slot].as_mut_ptr()
    })
}

/// The 32-bit values that the last operation produced.
#[unsafe(no_mangle)]
pub extern "C" fn output() -> *const u32 {
    BUFFERS.with_borrow(|buffers| buffers.output.as_ptr())
}

/// How many values [`output`] has.
#[unsafe(no_mangle)]
pub extern "C" fn output_length() -> usize {
    BUFFERS.with_borrow(|buffers| buffers.output.len())
}

/// The UTF-8 text that the last operation produced.
#[unsafe(no_mangle)]
pub extern "C" fn text() -> *const u8 {
    BUFFERS.with_borrow(|buffers| buffers.text.as_ptr())
}

/// How many bytes [`text`] has.
#[unsafe(no_mangle)]
pub extern "C" fn text_length() -> usize {
    BUFFERS.with_borrow(|buffers| buffers.text.len())
}

/// Text: the shader library that reads this build's fields.
#[unsafe(no_mangle)]
pub extern "C" fn glsl() -> bool {
    operate(|_| Ok((Vec::new(), shaders::FIELD.glsl_es.into())))
}

/// Inputs: a mesh. Output: its field. Text: the report, as JSON.
#[unsafe(no_mangle)]
pub extern "C" fn build_field(radius: f32, crease_angle: f32, indexed: bool) -> bool {
    operate(|inputs| {
        let mut options = FieldOptions::new(radius);
        options.analysis.crease_angle = crease_angle;
        let field::Field { words, report } = field::build(&mesh(inputs, indexed)?, &options)?;
        let json = format!(
            r#"{{"triangles":{},"creases":{},"parts":{},"pieces":{},"droppedPieces":{}}}"#,
            report.mesh.triangles,
            report.mesh.creases,
            report.mesh.parts,
            report.pieces,
            report.dropped_pieces,
        );
        Ok((words, json))
    })
}

/// Inputs: a mesh. Output: a normal for each corner.
#[unsafe(no_mangle)]
pub extern "C" fn corner_normals(crease_angle: f32, indexed: bool) -> bool {
    operate(|inputs| {
        let analysis = Analysis::new(&mesh(inputs, indexed)?, &AnalysisOptions { crease_angle })?;
        Ok((
            cast_slice(analysis.corner_normals()).to_vec(),
            String::new(),
        ))
    })
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PackedQuery {
    position: [f32; 3],
    normal: [f32; 3],
    radius: f32,
    footprint: f32,
    /// All zeros for none.
    stretch: [[f32; 3]; 3],
}

/// Inputs: a field, and packed queries. Output: the normal, mask and variance for each.
#[unsafe(no_mangle)]
pub extern "C" fn blend(profile: usize, edges: usize, min_angle: f32, joints: bool) -> bool {
    operate(|[words, queries, _]| {
        let field = FieldView::new(words)?;
        let style = Style {
            profile: *[Profile::Soft, Profile::Round, Profile::Flat]
                .get(profile)
                .ok_or("unknown profile")?,
            edges: *[Edges::All, Edges::Convex, Edges::Concave]
                .get(edges)
                .ok_or("unknown choice of edges")?,
            min_angle,
            joints,
        };
        let results = cast_slice(queries).iter().flat_map(|packed: &PackedQuery| {
            let query = Query {
                footprint: packed.footprint,
                stretch: Some(packed.stretch).filter(|stretch| *stretch != [[0.0; 3]; 3]),
                ..Query::new(packed.position, packed.normal, packed.radius)
            };
            let bevel = field.blend(&query, &style);
            let [x, y, z] = bevel.normal;
            [x, y, z, bevel.mask, bevel.variance].map(f32::to_bits)
        });
        Ok((results.collect(), String::new()))
    })
}

fn operate(operation: impl FnOnce(&[Vec<u32>; 3]) -> Result<(Vec<u32>, String)>) -> bool {
    BUFFERS.with_borrow_mut(|buffers| {
        let result = operation(&buffers.inputs);
        let succeeded = result.is_ok();
        (buffers.output, buffers.text) =
            result.unwrap_or_else(|error| (Vec::new(), error.to_string()));
        succeeded
    })
}

fn mesh([positions, normals, indices]: &[Vec<u32>; 3], indexed: bool) -> Result<Mesh<'_>> {
    let vectors = |words| {
        bytemuck::try_cast_slice::<u32, [f32; 3]>(words)
            .map_err(|_| "positions and normals need three numbers a vertex")
    };
    Ok(Mesh {
        positions: vectors(positions)?.into(),
        normals: Some(vectors(normals)?)
            .filter(|normals| !normals.is_empty())
            .map(Into::into),
        indices: if indexed {
            Indices::U32(indices)
        } else {
            Indices::None
        },
    })
}
