//! Adding up what a file would decode to, from its JSON alone, before any memory is set aside.

use std::collections::BTreeSet;

use super::mesh::Mode;
use super::schema::{Int, Mesh, Primitive, Root};
use crate::files::{Result, limits};

/// What one element of any vertex attribute, a triangle or a keyframe takes at most, once decoded.
const ELEMENT_BYTES: u128 = 16;

/// Sums are 128-bit, so that no counts a file can hold overflow them.
pub(super) fn check(root: &Root) -> Result<()> {
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let triangles: u128 = primitives.map(|primitive| triangles(root, primitive)).sum();
    limits::TRIANGLES.check(triangles)?;

    let instancing = root
        .nodes
        .iter()
        .filter_map(|node| node.extensions.instancing.as_ref());
    let instances = instancing.filter_map(|copies| {
        copies
            .attributes
            .values()
            .map(|&index| count(root, index))
            .max()
    });
    limits::INSTANCES.check(instances.sum::<u128>())?;

    let packed = root.buffer_views.iter().filter_map(|view| view.meshopt());
    let unpacked: u128 = packed
        .map(|view| view.count.0 as u128 * view.byte_stride.0 as u128)
        .sum();
    let elements = root
        .meshes
        .iter()
        .map(|mesh| mesh_elements(root, mesh))
        .sum::<u128>()
        + keyframes(root);
    let bytes =
        unpacked + (elements + triangles) * ELEMENT_BYTES + node_bytes(root) + skin_bytes(root);
    limits::DECODED_BYTES.check(bytes)?;
    limits::check_memory(bytes as u64)
}

/// An accessor that does not exist is reported where it is read.
fn count(root: &Root, accessor: Int) -> u128 {
    root.accessors
        .get(accessor.0)
        .map_or(0, |accessor| accessor.count.0 as u128)
}

fn vertices(root: &Root, primitive: &Primitive) -> u128 {
    primitive
        .attributes
        .get("POSITION")
        .map_or(0, |&positions| count(root, positions))
}

fn corners(root: &Root, primitive: &Primitive) -> u128 {
    primitive
        .indices
        .map_or(vertices(root, primitive), |indices| count(root, indices))
}

fn triangles(root: &Root, primitive: &Primitive) -> u128 {
    match Mode::of(primitive) {
        Ok(Mode::Triangles) => corners(root, primitive) / 3,
        Ok(Mode::Strip | Mode::Fan) => corners(root, primitive).saturating_sub(2),
        _ => 0,
    }
}

/// An object holds every attribute of any of its primitives for all its vertices.
fn mesh_elements(root: &Root, mesh: &Mesh) -> u128 {
    let mut arrays = BTreeSet::new();
    let mut used_vertices = 0;
    for primitive in mesh
        .primitives
        .iter()
        .filter(|primitive| triangles(root, primitive) > 0)
    {
        used_vertices += vertices(root, primitive).min(corners(root, primitive));
        for (set, attributes) in [&primitive.attributes]
            .into_iter()
            .chain(&primitive.targets)
            .enumerate()
        {
            arrays.extend(attributes.keys().map(|name| (set, name)));
        }
    }
    used_vertices * arrays.len() as u128
}

/// Each channel has its own copy of the keyframes.
fn keyframes(root: &Root) -> u128 {
    let samplers = root.animations.iter().flat_map(|animation| {
        animation
            .channels
            .iter()
            .filter_map(|channel| animation.samplers.get(channel.sampler.0))
    });
    samplers
        .map(|sampler| count(root, sampler.input) + count(root, sampler.output))
        .sum()
}

/// A node may need its own copy of its skin, with two matrices and a number for each joint.
fn skin_bytes(root: &Root) -> u128 {
    let skins = (root.nodes.iter()).filter_map(|node| root.skins.get(node.skin?.0));
    skins
        .map(|skin| skin.joints.len() as u128 * (2 * 64 + 8))
        .sum()
}

/// Each node has its own copy of its mesh's morph weights.
fn node_bytes(root: &Root) -> u128 {
    let targets = |mesh: &Mesh| {
        mesh.primitives
            .iter()
            .map(|primitive| primitive.targets.len())
            .max()
    };
    let targets: Vec<_> = root
        .meshes
        .iter()
        .map(|mesh| targets(mesh).unwrap_or(0) as u128)
        .collect();
    root.nodes
        .iter()
        .filter_map(|node| targets.get(node.mesh?.0))
        .sum::<u128>()
        * 4
}
