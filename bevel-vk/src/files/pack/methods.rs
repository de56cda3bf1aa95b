//! What each method makes of a mesh.

use bevel_core::chamfer::{Chamfer, ChamferReport};
use bytemuck::cast_slice;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::column::Storage;
use super::glb::{Glb, items};
use super::placement::{self, Group};
use super::rewrite::{self, Geometry, Version};
use super::table::Table;
use super::{PackOptions, Packed, classic};
use crate::files::gltf::{Component, Document, FIELD_EXTENSION};
use crate::files::{Cause, Result};
use crate::prepare::carry::{self, Carrier};
use crate::prepare::{self, Method, SHARED_RATIO, Source};

/// Nodes share a chamfer if that leaves it within 5% of its width.
const CHAMFER_RATIO: f32 = 1.05;

/// Adds the method's data to every mesh. Without a `document`, the meshes have no accessors yet.
pub(super) fn apply<'a>(
    mut glb: Glb<'a>,
    source: &Source,
    document: Option<&Document>,
    options: &PackOptions,
) -> Result<(Glb<'a>, Packed)> {
    let model = source.model();
    let mut packed = Packed {
        radius: source.radius(options.radius),
        diagonal: source.framing().diagonal,
        warnings: model.warnings.clone(),
        ..Packed::default()
    };
    rewrite::strip(&mut glb);
    let order = document
        .map(Document::node_order)
        .transpose()
        .map_err(|error| error.cause)?;
    let nodes = placement::by_node(model, |instance| match &order {
        Some(order) => model.instances[instance].node.map(|node| order[node]),
        None => Some(instance),
    });
    let objects = (0..model.objects.len())
        .filter(|&object| document.is_some() || model.objects[object].triangle_count() > 0);
    let meshes: Vec<_> = objects.zip(items(&glb.json["meshes"])).collect();
    let built = meshes.into_par_iter().map(|(object, json)| {
        let mesh = Mesh {
            source,
            document,
            object,
            json,
            nodes: &nodes[object],
            radius: packed.radius,
        };
        mesh.versions(options)
            .map_err(|cause| cause.within(format_args!("mesh {object}")))
    });
    let (versions, reports): (Vec<_>, Vec<_>) =
        built.collect::<Result<Vec<_>>>()?.into_iter().unzip();
    packed.chamfer = reports.into_iter().flatten().reduce(add_reports);
    rewrite::rewrite(&mut glb, versions, &mut packed.warnings);
    Ok((glb, packed))
}

pub(super) fn refused(error: impl std::fmt::Display) -> Cause {
    Cause::Invalid(error.to_string())
}

struct Mesh<'a> {
    source: &'a Source,
    document: Option<&'a Document>,
    object: usize,
    json: &'a Value,
    nodes: &'a [Group],
    radius: f32,
}

impl Mesh<'_> {
    fn versions(&self, options: &PackOptions) -> Result<(Vec<Version>, Vec<ChamferReport>)> {
        if self.source.model().objects[self.object].indices.is_empty() {
            return Ok(Default::default());
        }
        let version = match options.method {
            Method::Field => return Ok((self.fields()?, Vec::new())),
            Method::Chamfer => return self.chamfers(),
            Method::Flat => Version {
                geometry: self.plain()?,
                ..Version::default()
            },
            Method::Dominant => self.dominant()?,
            Method::Classic | Method::Article => self.classic(options)?,
        };
        Ok((vec![version], Vec::new()))
    }

    fn has_normals(&self) -> bool {
        let mut primitives = items(&self.json["primitives"]).iter();
        let lit = |primitive: &Value| primitive["mode"].as_f64().is_none_or(|mode| mode >= 4.0);
        !self.source.model().objects[self.object].normals.is_empty()
            && primitives
                .all(|primitive| !lit(primitive) || !primitive["attributes"]["NORMAL"].is_null())
    }

    /// Every attribute, with the normals that the mesh is drawn by.
    fn table(&self) -> Result<Table> {
        let Some(document) = self.document else {
            return Ok(Table::of_object(
                self.source.shaded(self.object),
                &self.source.model().materials,
            ));
        };
        let mut table = Table::of_mesh(document, self.object, self.json)?;
        if !self.has_normals() {
            table.adopt_normals(self.source.shaded(self.object));
        }
        Ok(table)
    }

    /// The mesh as it is, unless it lacks the normals that a shader has to agree with.
    fn plain(&self) -> Result<Option<Geometry>> {
        if self.has_normals() {
            return Ok(None);
        }
        Ok(Some(geometry(&self.table()?)))
    }

    fn fields(&self) -> Result<Vec<Version>> {
        let groups = placement::merge(self.nodes, SHARED_RATIO, placement::reach_ratio);
        let field = |group: Group| {
            let field = self
                .source
                .field_reaching(self.object, self.radius / group.scale.smallest);
            Ok(Version {
                nodes: group.nodes,
                geometry: None,
                field: Some(field.map_err(refused)?.words),
                extension: Some((FIELD_EXTENSION, json!({"radius": self.radius}))),
            })
        };
        let (versions, plain) = rayon::join(
            || {
                groups
                    .into_par_iter()
                    .map(field)
                    .collect::<Result<Vec<_>>>()
            },
            || self.plain(),
        );
        let mut versions = versions?;
        versions[0].geometry = plain?;
        Ok(versions)
    }

    fn classic(&self, options: &PackOptions) -> Result<Version> {
        let mut table = self.table()?;
        let mut extension = classic::add(&mut table, self.source, self.object, options)?;
        extension["radius"] = self.radius.into();
        Ok(Version {
            geometry: Some(geometry(&table)),
            extension: Some((classic::EXTENSION, extension)),
            ..Version::default()
        })
    }

    fn dominant(&self) -> Result<Version> {
        let (object, analysis) = (
            self.source.shaded(self.object),
            self.source.analysis(self.object),
        );
        let mut table = self.table()?;
        table.adopt_normals(
            &prepare::chamfer::with_dominant_normals(object, analysis).map_err(refused)?,
        );
        Ok(Version {
            geometry: Some(geometry(&table)),
            ..Version::default()
        })
    }

    fn chamfers(&self) -> Result<(Vec<Version>, Vec<ChamferReport>)> {
        let table = self.table()?;
        let painted = table
            .columns
            .iter()
            .filter(|column| !column.is("POSITION") && column.name != "NORMAL");
        let columns: Vec<_> = painted.map(|column| cast_slice(&column.values)).collect();
        let seams = carry::seams(
            &table.corners,
            &table.primitives,
            &columns,
            table.vertex_count,
        );
        let cut = |group: Group| {
            let analysis = self.source.analysis(self.object);
            let chamfer =
                prepare::chamfer::cut(analysis, self.radius, group.scale.typical, Some(&seams))
                    .map_err(refused)?;
            let report = scaled(chamfer.report, group.scale.mean());
            // glTF allows no mesh without a primitive.
            let carried = if chamfer.indices.is_empty() {
                table.clone()
            } else {
                carried(&table, &chamfer)
            };
            let geometry = Some(Geometry::new(&carried, &has_triangles(&table)));
            Ok((
                Version {
                    nodes: group.nodes,
                    geometry,
                    ..Version::default()
                },
                report,
            ))
        };
        let groups = placement::merge(self.nodes, CHAMFER_RATIO, placement::width_ratio);
        groups.into_par_iter().map(cut).collect()
    }
}

fn has_triangles(table: &Table) -> Vec<bool> {
    table
        .primitives
        .iter()
        .map(|range| !range.is_empty())
        .collect()
}

fn geometry(table: &Table) -> Geometry {
    Geometry::new(table, &has_triangles(table))
}

/// The chamfer, with every attribute of `table`.
fn carried(table: &Table, chamfer: &Chamfer) -> Table {
    let carrier = Carrier {
        corners: &table.corners,
        chamfer,
    };
    let (corners, primitives) = carrier.grouped(&table.primitives);
    let mut carried = Table {
        corners,
        primitives,
        vertex_count: chamfer.positions.len(),
        columns: table.columns.clone(),
    };
    let normals = table
        .get("NORMAL")
        .map_or(&[][..], |normals| &normals.values);
    for column in &mut carried.columns {
        column.values = match (column.name.as_str(), column.target) {
            ("POSITION", None) => cast_slice(&chamfer.positions).to_vec(),
            ("NORMAL", None) => cast_slice(&chamfer.normals).to_vec(),
            ("TANGENT", None) if column.width == 4 => carrier.tangents(&column.values, normals),
            ("POSITION" | "NORMAL", Some(_)) => carrier.shape(&column.values, column.width),
            _ => carrier.paint(&column.values, column.width),
        };
        if !column.name.starts_with('_') && !column.name.starts_with("COLOR_") {
            column.unquantize();
        }
    }
    carry_skin(table, &carrier, &mut carried);
    carried
}

/// Joints cannot be blended one by one: all sets together keep the strongest.
fn carry_skin(table: &Table, carrier: &Carrier, carried: &mut Table) {
    let names = |set: usize| ["JOINTS", "WEIGHTS"].map(|kind| format!("{kind}_{set}"));
    let column = |name: &String| table.get(name).filter(|column| column.width == 4);
    let sets: Vec<_> = (0..)
        .map(names)
        .map_while(|names| Some([column(&names[0])?, column(&names[1])?]))
        .collect();
    let [joints, weights] = [0, 1].map(|kind| -> Vec<f32> {
        let vertices = 0..table.vertex_count as u32;
        vertices
            .flat_map(|vertex| sets.iter().flat_map(move |set| set[kind].row(vertex)))
            .copied()
            .collect()
    });
    let (joints, weights) = carrier.skin(&joints, &weights, 4 * sets.len());
    let indices = Storage {
        component: Component::U16,
        ..Storage::floats(4)
    };
    for set in 0..sets.len() {
        let part = |values: &[f32]| {
            values
                .as_chunks::<4>()
                .0
                .iter()
                .skip(set)
                .step_by(sets.len())
                .flatten()
                .copied()
                .collect()
        };
        let [joints_name, weights_name] = names(set);
        carried.set(&joints_name, None, indices, part(&joints));
        carried.set(&weights_name, None, Storage::floats(4), part(&weights));
    }
}

fn scaled(report: ChamferReport, scale: f32) -> ChamferReport {
    ChamferReport {
        crease_length: report.crease_length * scale,
        cut_length: report.cut_length * scale,
        mean_width: report.mean_width * scale,
        ..report
    }
}

fn add_reports(a: ChamferReport, b: ChamferReport) -> ChamferReport {
    let crease_length = a.crease_length + b.crease_length;
    let share = if crease_length > 0.0 {
        b.crease_length / crease_length
    } else {
        0.0
    };
    ChamferReport {
        creases: a.creases + b.creases,
        uncut_creases: a.uncut_creases + b.uncut_creases,
        crease_length,
        cut_length: a.cut_length + b.cut_length,
        mean_width: a.mean_width + (b.mean_width - a.mean_width) * share,
    }
}
