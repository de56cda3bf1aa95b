//! What a model holds, what is wrong with it, and what its fields cost.

use std::time::Instant;

use rayon::prelude::*;

use super::{Error, Method, Source, chamfer};

/// Counts for a whole model. Defects and fields count once for each object, however often it is drawn.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "files", derive(serde::Serialize))]
pub struct Summary {
    /// As drawn: every instance counts, and so do degenerate triangles.
    pub triangles: usize,
    /// Objects that are drawn.
    pub objects: usize,
    /// Drawings of them.
    pub instances: usize,
    /// Materials.
    pub materials: usize,
    /// Animations.
    pub animations: usize,
    /// Groups of triangles connected through shared points.
    pub parts: usize,
    /// Edges across which the shading normal jumps.
    pub creases: usize,
    /// Triangles without area.
    pub degenerate: usize,
    /// Triangles that repeat another.
    pub duplicate: usize,
    /// Triangles wound against their shell.
    pub flipped: usize,
    /// Edges of one triangle alone.
    pub open_edges: usize,
    /// Edges of more than two.
    pub non_manifold_edges: usize,
    /// Of the whole model's box.
    pub diagonal: f32,
    /// In world units.
    pub radius: f32,
    /// The size of all fields.
    pub field_bytes: usize,
    /// Wall time to analyse the objects and build their fields.
    pub field_build_ms: f64,
    /// Pieces of surface in the fields.
    pub field_pieces: usize,
    /// The most pieces that one pixel may read.
    pub field_densest_cell: usize,
    /// Pieces left out where creases were too dense.
    pub field_dropped_pieces: usize,
    /// Only for [`Method::Chamfer`].
    #[cfg_attr(feature = "files", serde(flatten))]
    pub chamfer: Option<ChamferSummary>,
}

/// What chamfering makes of the objects.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "files", derive(serde::Serialize))]
pub struct ChamferSummary {
    /// As drawn, after cutting.
    pub chamfer_triangles: usize,
    /// Creases that stay sharp.
    pub chamfer_uncut_creases: usize,
}

impl ChamferSummary {
    fn new(source: &Source, counts: &[usize], radius: f32) -> Result<Self, Error> {
        let mut summary = Self::default();
        for (object, count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            let cut = chamfer::cut(
                source.analysis(object),
                radius,
                source.scale(object).typical,
                None,
            );
            let cut = cut.map_err(Error::in_object(&source.model().objects[object]))?;
            summary.chamfer_triangles += count * cut.indices.len() / 3;
            summary.chamfer_uncut_creases += cut.report.uncut_creases;
        }
        Ok(summary)
    }
}

impl Summary {
    /// Builds the fields at a world `radius`, to measure them, and the chamfers if `method` is theirs.
    pub fn new(source: &Source, method: Method, radius: f32) -> Result<Self, Error> {
        let counts = source.instance_counts();
        let drawn: Vec<_> = (0..counts.len())
            .filter(|&object| counts[object] > 0)
            .collect();
        let start = Instant::now();
        let fields = drawn
            .par_iter()
            .map(|&object| Ok(source.field(object, radius)?.report));
        let fields = fields.collect::<Result<Vec<_>, Error>>()?;
        let model = source.model();
        let mut summary = Self {
            field_build_ms: (start.elapsed() + source.analysis_time).as_secs_f64() * 1e3,
            triangles: model.triangle_count(),
            instances: model.instances.len(),
            materials: model.materials.len(),
            animations: model.animations.len(),
            diagonal: source.framing().diagonal,
            radius,
            chamfer: (method == Method::Chamfer)
                .then(|| ChamferSummary::new(source, &counts, radius))
                .transpose()?,
            ..Self::default()
        };
        let mut counted = std::collections::HashSet::new();
        for (&object, field) in drawn.iter().zip(fields) {
            summary.field_bytes += field.bytes;
            summary.field_pieces += field.pieces;
            summary.field_dropped_pieces += field.dropped_pieces;
            summary.field_densest_cell = summary.field_densest_cell.max(field.densest_cell);
            // Copies made for other scales share their original's analysis.
            if counted.insert(std::ptr::from_ref(source.analysis(object))) {
                summary.objects += 1;
                summary.parts += field.mesh.parts;
                summary.creases += field.mesh.creases;
                summary.degenerate += field.mesh.degenerate;
                summary.duplicate += field.mesh.duplicate;
                summary.flipped += field.mesh.flipped;
                summary.open_edges += field.mesh.open_edges;
                summary.non_manifold_edges += field.mesh.non_manifold_edges;
            }
        }
        Ok(summary)
    }

    /// Labels and values, for people.
    pub fn rows(&self) -> Vec<(&'static str, String)> {
        let counts = [
            ("Triangles", self.triangles),
            ("Objects", self.objects),
            ("Instances", self.instances),
            ("Materials", self.materials),
            ("Animations", self.animations),
            ("Parts", self.parts),
            ("Creases", self.creases),
            ("Degenerate triangles", self.degenerate),
            ("Duplicate triangles", self.duplicate),
            ("Flipped triangles", self.flipped),
            ("Open edges", self.open_edges),
            ("Non-manifold edges", self.non_manifold_edges),
        ];
        let per_triangle = self.field_bytes / self.triangles.max(1);
        let mut rows = counts
            .map(|(label, count)| (label, count.to_string()))
            .to_vec();
        rows.extend([
            (
                "Box diagonal",
                super::significant(self.diagonal, 5).to_string(),
            ),
            ("Radius", super::describe_radius(self.radius, self.diagonal)),
            (
                "Field size",
                format!("{} bytes, {per_triangle} a triangle", self.field_bytes),
            ),
            ("Field build", format!("{:.2} ms", self.field_build_ms)),
            ("Field pieces", self.field_pieces.to_string()),
            (
                "Densest cell",
                format!("{} pieces", self.field_densest_cell),
            ),
        ]);
        if self.field_dropped_pieces > 0 {
            let dropped = self.field_dropped_pieces;
            rows.push((
                "Simplified",
                format!("{dropped} pieces left out; a smaller radius keeps more"),
            ));
        }
        if let Some(chamfer) = self.chamfer {
            rows.push(("Chamfered triangles", chamfer.chamfer_triangles.to_string()));
            rows.push((
                "Creases left sharp",
                chamfer.chamfer_uncut_creases.to_string(),
            ));
        }
        rows
    }
}
