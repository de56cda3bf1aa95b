//! Turning Draco primitives into ordinary ones, whose accessors have buffer views.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use draco_gltf::{
    DecodeLimits, DracoPrimitiveContract, DracoPrimitiveExtension, JsonValue, PackedGeometry,
};
use rayon::prelude::*;

use super::Document;
use super::accessor::component_count;
use super::mesh::Mode;
use super::schema::{Accessor, BufferView, Draco, Int, Primitive};
use crate::files::error::invalid;
use crate::files::{Cause, Result, limits};

pub(super) fn decompress(document: &mut Document) -> Result<()> {
    add_index_accessors(document)?;
    let jobs = distinct_primitives(document);
    if jobs.is_empty() {
        return Ok(());
    }
    let spent = Spent::default();
    let decoded: Vec<_> = jobs
        .par_iter()
        .map(|(_, primitive, draco)| decode(document, primitive, draco, &spent))
        .collect();

    let mut reused_views = HashSet::new();
    for ((mesh, primitive, draco), geometry) in jobs.iter().zip(decoded) {
        // The indices take the compressed bytes' view, so that no view is left unused.
        let view = reused_views
            .insert(draco.buffer_view)
            .then_some(draco.buffer_view.0);
        let stored = geometry.and_then(|geometry| store(document, primitive, &geometry, view));
        stored.map_err(|cause| cause.within(format_args!("mesh {mesh}")))?;
    }
    Ok(())
}

/// Draco always decodes to an indexed triangle list, whatever the primitive was before.
fn add_index_accessors(document: &mut Document) -> Result<()> {
    let root = &mut document.root;
    let primitives = root.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives);
    for primitive in primitives.filter(|primitive| primitive.extensions.draco.is_some()) {
        if Mode::of(primitive)? == Mode::NotTriangles {
            invalid!("Draco-compressed points and lines are not allowed in glTF");
        }
        primitive.mode = None;
        primitive.indices.get_or_insert_with(|| {
            root.accessors.push(Accessor {
                r#type: "SCALAR".into(),
                ..Accessor::default()
            });
            Int(root.accessors.len() - 1)
        });
    }
    Ok(())
}

/// The compressed primitives and their meshes, leaving out those that repeat another's data.
fn distinct_primitives(document: &Document) -> Vec<(usize, Primitive, Draco)> {
    let mut seen = HashSet::new();
    let mut jobs = Vec::new();
    for (number, mesh) in document.root.meshes.iter().enumerate() {
        for primitive in &mesh.primitives {
            if let Some(draco) = &primitive.extensions.draco
                && seen.insert((draco.buffer_view, primitive.indices, &primitive.attributes))
            {
                jobs.push((number, primitive.clone(), draco.clone()));
            }
        }
    }
    jobs
}

/// What has been decoded so far. Draco data may hold more than its accessors declare.
#[derive(Default)]
struct Spent {
    triangles: AtomicUsize,
    bytes: AtomicUsize,
}

impl Spent {
    fn add(&self, triangles: usize, bytes: usize) -> Result<()> {
        limits::TRIANGLES
            .check(self.triangles.fetch_add(triangles, Ordering::Relaxed) + triangles)?;
        limits::DECODED_BYTES.check(self.bytes.fetch_add(bytes, Ordering::Relaxed) + bytes)
    }
}

fn decode(
    document: &Document,
    primitive: &Primitive,
    draco: &Draco,
    spent: &Spent,
) -> Result<PackedGeometry> {
    spent.add(0, 0)?;
    let mut contract = DracoPrimitiveContract::new();
    let mut ids = Vec::new();
    let mut declared_vertices = 0;
    for (name, id) in &draco.attributes {
        if let Some(accessor) = primitive.attributes.get(name) {
            let accessor = accessor.of(&document.root.accessors, "accessor")?;
            contract = contract.with_attribute(name, accessor.count.0 as u64, accessor.normalized);
            declared_vertices = accessor.count.0.max(declared_vertices);
            ids.push((name, JsonValue::from(id.0)));
        }
    }
    let indices = primitive
        .indices
        .unwrap_or_default()
        .of(&document.root.accessors, "accessor")?;
    // Counts are bounded by what the JSON declares, which has passed the limits. A strip has up to
    // one triangle for each index, and decoding may split vertices.
    let faces = (indices.count.0.max(declared_vertices) as u64).min(limits::TRIANGLES.most);
    let ceiling = DecodeLimits::default()
        .with_max_faces(faces)
        .with_max_points(3 * faces);

    let view = JsonValue::from(draco.buffer_view.0);
    let extension =
        JsonValue::object([("bufferView", view), ("attributes", JsonValue::object(ids))]);
    let payload = document.views.get(draco.buffer_view)?;
    let geometry = DracoPrimitiveExtension::from_json(&extension)
        .and_then(|extension| extension.decode(payload, &contract.with_limits(ceiling)))
        .map_err(|error| {
            Cause::Invalid(format!(
                "its Draco data is damaged or does not match its accessors ({error})"
            ))
        })?;
    let bytes = geometry
        .attributes()
        .iter()
        .map(|attribute| attribute.bytes().len())
        .sum();
    spent.add(
        geometry.indices().map_or(0, |indices| indices.count() / 3),
        bytes,
    )?;
    Ok(geometry)
}

fn store(
    document: &mut Document,
    primitive: &Primitive,
    geometry: &PackedGeometry,
    view: Option<usize>,
) -> Result<()> {
    if let Some((accessor, indices)) = primitive.indices.zip(geometry.indices()) {
        let code = indices.component_type().to_gltf();
        let view = add_view(document, view, indices.bytes().to_vec(), None);
        redirect(document, accessor, view, code, indices.count(), 1)?;
    }
    for attribute in geometry.attributes() {
        // Vertex attributes must start on four-byte boundaries.
        let size = attribute.bytes().len() / attribute.count();
        let stride = size.next_multiple_of(4);
        let mut bytes = vec![0; stride * attribute.count()];
        for (to, from) in bytes
            .chunks_exact_mut(stride)
            .zip(attribute.bytes().chunks_exact(size))
        {
            to[..size].copy_from_slice(from);
        }
        let view = add_view(document, None, bytes, Some(Int(stride)));
        let accessor = primitive.attributes[attribute.semantic()];
        let code = attribute.component_type().to_gltf();
        redirect(
            document,
            accessor,
            view,
            code,
            attribute.count(),
            attribute.components().into(),
        )?;
    }
    Ok(())
}

fn add_view(
    document: &mut Document,
    number: Option<usize>,
    bytes: Vec<u8>,
    byte_stride: Option<Int>,
) -> Int {
    let views = &mut document.root.buffer_views;
    let number = number.unwrap_or(views.len());
    views.resize_with(views.len().max(number + 1), BufferView::default);
    views[number] = BufferView {
        byte_length: Int(bytes.len()),
        byte_stride,
        ..BufferView::default()
    };
    document.views.set(number, bytes);
    Int(number)
}

fn redirect(
    document: &mut Document,
    index: Int,
    view: Int,
    code: u32,
    count: usize,
    components: usize,
) -> Result<()> {
    let accessor = &mut document.root.accessors[index.0];
    if component_count(&accessor.r#type)? != components {
        invalid!(
            "accessor {} is {}, but its Draco data has {components} components",
            index.0,
            accessor.r#type
        );
    }
    accessor.buffer_view = Some(view);
    accessor.byte_offset = Int(0);
    accessor.component_type = Int(code as usize);
    accessor.count = Int(count);
    document.decompressed.push(index.0);
    Ok(())
}
