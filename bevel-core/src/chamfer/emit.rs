//! Writes the finished shell out, with neighbouring triangles next to each other.

use super::Chamfer;
use super::motion::Scale;
use super::patches::{PATCH, Patches};
use super::shell::{Face, NONE, Room, Shell, empty};
use super::source::{Seams, VertexSource};
use super::wedges::Wedges;
use crate::math::refill;
use crate::{Analysis, MeshReport};
use alloc::vec::Vec;
use core::hint::select_unpredictable;
use glam::Vec3A;

#[derive(Debug, Default)]
pub(super) struct Emitter {
    patches: Patches,
    /// Unused without seams, when each node is its only wedge.
    wedges: Wedges,
    /// Each wedge's vertex, once it has one.
    vertices: Vec<u32>,
}

impl Emitter {
    /// Appends the shell to `out`.
    pub fn emit(
        &mut self,
        analysis: &Analysis,
        shell: &Shell,
        seams: Seams,
        scale: Scale,
        out: &mut Chamfer,
    ) {
        refill(&mut self.vertices, shell.nodes.len(), NONE);
        if seams.given() {
            self.wedges.reset(shell);
        }
        let mut writer = Writer {
            analysis,
            shell,
            seams,
            scale,
            wedges: &mut self.wedges,
            vertices: &mut self.vertices,
            fresh: [(NONE, NONE); 3 * PATCH],
            out,
        };
        self.patches.for_each(shell, |patch| {
            let fresh = writer.add_triangles(patch);
            writer.add_vertices(fresh);
        });
    }
}

struct Writer<'a> {
    analysis: &'a Analysis,
    shell: &'a Shell,
    seams: Seams<'a>,
    scale: Scale,
    wedges: &'a mut Wedges,
    vertices: &'a mut Vec<u32>,
    /// The node and the wedge of each vertex that the last patch was the first to use.
    fresh: [(u32, u32); 3 * PATCH],
    out: &'a mut Chamfer,
}

impl Writer<'_> {
    #[inline]
    fn position(&self, node: u32) -> Vec3A {
        self.shell.nodes[node as usize].position(1.0) * self.scale.unit
    }

    /// Returns how many vertices are fresh.
    fn add_triangles(&mut self, patch: &[u32]) -> usize {
        let (first_vertex, mut fresh) = (self.out.positions.len(), 0);
        for &triangle in patch {
            let corners = &self.shell.corners.as_chunks::<3>().0[triangle as usize];
            let [a, b, c] = [
                self.position(corners[0].node),
                self.position(corners[1].node),
                self.position(corners[2].node),
            ];
            if (a == b) | (b == c) | (c == a) {
                continue;
            }
            let mut indices = [0; 3];
            for (index, corner) in indices.iter_mut().zip(corners) {
                let mut wedge = corner.node;
                if self.seams.given() {
                    wedge = self.wedges.find(self.seams, corner.node, corner.origin);
                    if wedge as usize == self.vertices.len() {
                        self.vertices.push(NONE);
                    }
                }
                let vertex = &mut self.vertices[wedge as usize];
                let is_fresh = *vertex == NONE;
                *vertex = select_unpredictable(is_fresh, (first_vertex + fresh) as u32, *vertex);
                *index = *vertex;
                self.fresh[fresh] = (corner.node, wedge);
                fresh += usize::from(is_fresh);
            }
            self.out.indices.extend_from_slice(&indices);
            self.out.source_triangles.push(corners[0].origin / 3);
            let face = self.shell.faces[triangle as usize];
            self.out.dominant.push(face == Face::Surface);
        }
        fresh
    }

    fn add_vertices(&mut self, count: usize) {
        for &(node, wedge) in &self.fresh[..count] {
            let normal = self.shell.nodes[node as usize].normal;
            self.out.positions.push(self.position(node).into());
            self.out.normals.push(normal.into());
            if self.seams.given() {
                self.out.sources.push(self.source(node, wedge));
            }
        }
    }

    fn source(&self, node: u32, wedge: u32) -> VertexSource {
        let (analysis, position) = (self.analysis, self.position(node));
        let origin = self.wedges.origin(wedge);
        let paint = self.seams.locate(analysis, origin, position);
        // Parts that merely touch keep their own skins wherever nothing was cut.
        let shape = if analysis.position(origin as usize) == position {
            paint
        } else {
            Seams::NONE.locate(analysis, self.wedges.origin(node), position)
        };
        VertexSource { shape, paint }
    }
}

impl Chamfer {
    /// Empties it, and makes room for the chamfer of such a mesh.
    pub(super) fn clear(&mut self, mesh: &MeshReport, seams: Seams) {
        let room = Room::new(mesh.triangles, mesh.points, mesh.creases);
        empty(&mut self.positions, room.nodes);
        empty(&mut self.normals, room.nodes);
        empty(&mut self.sources, room.nodes * usize::from(seams.given()));
        empty(&mut self.indices, 3 * room.triangles);
        empty(&mut self.source_triangles, room.triangles);
        empty(&mut self.dominant, room.triangles);
    }
}
