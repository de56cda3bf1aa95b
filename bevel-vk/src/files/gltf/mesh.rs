//! A glTF mesh, with all its primitives, as one object.

use glam::Vec3;

use super::Document;
use super::accessor::Accessor;
use super::schema::{self, Attributes, Int};
use crate::files::error::invalid;
use crate::files::tidy::{self, NO_NORMAL};
use crate::files::{Result, polygon};
use crate::model::{Material, Model, MorphTarget, Object, Primitive};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    NotTriangles,
    Triangles,
    Strip,
    Fan,
}

impl Mode {
    pub fn of(primitive: &schema::Primitive) -> Result<Self> {
        Ok(match primitive.mode.map_or(4, |mode| mode.0) {
            0..4 => Self::NotTriangles,
            4 => Self::Triangles,
            5 => Self::Strip,
            6 => Self::Fan,
            other => invalid!("{other} is not a primitive mode"),
        })
    }
}

/// What an object with joints needs of a skin.
#[derive(Clone, Copy)]
pub(super) struct JointUse {
    /// The highest joint that the file names.
    pub highest: u16,
    /// Whether some primitives have no joints. They use the next one, which stands for the mesh's node.
    pub partial: bool,
}

/// The materials must be there already: the last is for primitives that name none.
pub(super) fn add_objects(model: &mut Model, document: &Document) -> Result<Vec<Option<JointUse>>> {
    let mut joint_uses = Vec::new();
    for (number, mesh) in document.root.meshes.iter().enumerate() {
        let (object, joint_use) = read_object(document, mesh, &model.materials)
            .map_err(|cause| cause.within(format_args!("mesh {number}")))?;
        model.objects.push(object);
        joint_uses.push(joint_use);
    }
    Ok(joint_uses)
}

pub(super) fn triangles(document: &Document, primitive: &schema::Primitive) -> Result<Vec<u32>> {
    let mode = Mode::of(primitive)?;
    let Some(&positions) = primitive
        .attributes
        .get("POSITION")
        .filter(|_| mode != Mode::NotTriangles)
    else {
        return Ok(Vec::new());
    };
    let vertex_count = Accessor::new(document, positions)?.count();
    let indices = match primitive.indices {
        Some(indices) => Accessor::new(document, indices)?.indices()?,
        None => (0..vertex_count as u32).collect(),
    };
    if let Some(index) = indices
        .iter()
        .copied()
        .max()
        .filter(|&index| index as usize >= vertex_count)
    {
        invalid!("vertex index {index} is out of range: there are {vertex_count}");
    }
    Ok(match mode {
        Mode::Strip => polygon::strip(&indices).collect(),
        Mode::Fan => indices
            .array_windows()
            .skip(1)
            .flat_map(|&[b, c]| [b, c, indices[0]])
            .collect(),
        _ if indices.len() % 3 != 0 => invalid!(
            "{} corners are not a whole number of triangles",
            indices.len()
        ),
        _ => indices,
    })
}

/// A primitive with triangles, and which of its vertices they use.
struct Part<'a> {
    json: &'a schema::Primitive,
    vertex_count: usize,
    rows: Vec<u32>,
}

struct Parts<'a> {
    document: &'a Document,
    parts: Vec<Part<'a>>,
    vertex_count: usize,
}

fn read_object(
    document: &Document,
    mesh: &schema::Mesh,
    materials: &[Material],
) -> Result<(Object, Option<JointUse>)> {
    let mut object = Object {
        name: mesh.name.clone().unwrap_or_default(),
        ..Object::default()
    };
    let mut parts = Parts {
        document,
        parts: Vec::new(),
        vertex_count: 0,
    };
    let mut has_tangents = true;
    for json in &mesh.primitives {
        let mut indices = triangles(document, json)?;
        if indices.is_empty() {
            continue;
        }
        let material = match json.material {
            Some(index) => index
                .of(&document.root.materials, "material")
                .map(|_| index.0)?,
            None => materials.len() - 1,
        };
        let has = |name: &str| json.attributes.contains_key(name);
        has_tangents &=
            materials[material].normal_texture.is_none() || has("TANGENT") && has("NORMAL");

        let rows = tidy::compact(&mut indices);
        let start = object.indices.len() as u32;
        object.indices.extend(
            indices
                .iter()
                .map(|index| index + parts.vertex_count as u32),
        );
        object.primitives.push(Primitive {
            indices: start..object.indices.len() as u32,
            material,
        });
        parts.vertex_count += rows.len();
        let vertex_count = Accessor::new(document, json.attributes["POSITION"])?.count();
        parts.parts.push(Part {
            json,
            vertex_count,
            rows,
        });
    }
    if has_tangents {
        object.tangents = parts.attribute("TANGENT", [1.0, 0.0, 0.0, 1.0])?;
        // Quantizing shortens tangents, and exporters write zeros where UVs have no area.
        for tangent in &mut object.tangents {
            *tangent = tidy::direction(Vec3::from_slice(tangent))
                .unwrap_or(Vec3::X)
                .extend(1f32.copysign(tangent[3]))
                .into();
        }
    }
    parts.read_surface(&mut object)?;
    parts.read_painting(&mut object)?;
    parts.read_skinning(&mut object)?;
    let joint_use = parts.attach_unskinned(&mut object.joints)?;
    parts.read_morph_targets(&mut object, mesh)?;
    Ok((object, joint_use))
}

impl Parts<'_> {
    fn read_surface(&self, object: &mut Object) -> Result<()> {
        object.positions = self.attribute("POSITION", [0.0; 3])?;
        object.normals = self.attribute("NORMAL", NO_NORMAL)?;
        object.uvs = [
            self.attribute("TEXCOORD_0", [0.0; 2])?,
            self.attribute("TEXCOORD_1", [0.0; 2])?,
        ];
        object.colors = self.attribute("COLOR_0", [1.0; 4])?;
        object
            .colors
            .as_flattened_mut()
            .iter_mut()
            .for_each(|value| *value = value.clamp(0.0, 1.0));
        Ok(())
    }

    fn read_painting(&self, object: &mut Object) -> Result<()> {
        let fraction = |value: f32| value.clamp(0.0, 1.0);
        let scalars = |name, absent| {
            Ok::<_, crate::files::Cause>(
                self.attribute(name, [absent])?.into_flattened().into_iter(),
            )
        };
        object.widths = scalars("_BEVEL_WIDTH", 1.0)?.map(fraction).collect();
        object.edge_strengths = scalars("_BEVEL_STRENGTH", 1.0)?.map(fraction).collect();
        object.tiles = scalars("_BEVEL_TILE", 0.0)?
            .map(|tile| tile.round() as u32)
            .collect();
        object.dominant = scalars("_BEVEL_DOMINANT", 0.0)?
            .map(|mark| mark >= 0.5)
            .collect();
        let sides = self.attribute("_BEVEL_SIDE_STRENGTH", [1.0; 3])?;
        object.side_strengths = sides.into_iter().map(|sides| sides.map(fraction)).collect();
        Ok(())
    }

    /// Keeps each vertex's four strongest joints, of the sets that the file gives.
    fn read_skinning(&self, object: &mut Object) -> Result<()> {
        let mut influences: Vec<[(f32, f32); 4]> = Vec::new();
        for set in 0.. {
            let joints = self.attribute(&format!("JOINTS_{set}"), [0.0; 4])?;
            let weights = self.attribute(&format!("WEIGHTS_{set}"), [0.0; 4])?;
            if joints.is_empty() || weights.is_empty() {
                break;
            }
            let pairs = joints
                .iter()
                .zip(&weights)
                .map(|(joints, weights)| [0, 1, 2, 3].map(|i| (joints[i], weights[i])));
            if set == 0 {
                influences.extend(pairs);
            } else {
                influences
                    .iter_mut()
                    .zip(pairs)
                    .for_each(|(kept, more)| *kept = strongest([*kept, more]));
            }
        }
        (object.joints, object.weights) = influences.into_iter().map(normalized_influences).unzip();
        Ok(())
    }

    /// In a skinned mesh, a primitive without weights stays with its node, so it gets a joint of its own.
    fn attach_unskinned(&self, joints: &mut [[u16; 4]]) -> Result<Option<JointUse>> {
        let Some(&highest) = joints.as_flattened().iter().max() else {
            return Ok(None);
        };
        let (mut start, mut partial) = (0, false);
        for part in &self.parts {
            if !part.json.attributes.contains_key("WEIGHTS_0") {
                let Some(own) = highest.checked_add(1) else {
                    invalid!("joint {highest} leaves no room for the primitives that have none");
                };
                joints[start..][..part.rows.len()].fill([own, 0, 0, 0]);
                partial = true;
            }
            start += part.rows.len();
        }
        Ok(Some(JointUse { highest, partial }))
    }

    fn read_morph_targets(&self, object: &mut Object, mesh: &schema::Mesh) -> Result<()> {
        let count = mesh
            .primitives
            .iter()
            .map(|primitive| primitive.targets.len())
            .max()
            .unwrap_or(0);
        for target in 0..count {
            let offsets =
                |name| self.gather(name, [0.0; 3], |primitive| primitive.targets.get(target));
            let tangents = if object.tangents.is_empty() {
                Vec::new()
            } else {
                offsets("TANGENT")?
            };
            object.morph_targets.push(MorphTarget {
                positions: offsets("POSITION")?,
                normals: offsets("NORMAL")?,
                tangents,
            });
        }
        Ok(())
    }

    fn attribute<const N: usize>(&self, name: &str, absent: [f32; N]) -> Result<Vec<[f32; N]>> {
        self.gather(name, absent, |primitive| Some(&primitive.attributes))
    }

    /// An attribute of every used vertex: `absent` where a primitive lacks it, and empty if all do.
    fn gather<const N: usize>(
        &self,
        name: &str,
        absent: [f32; N],
        attributes: impl Fn(&schema::Primitive) -> Option<&Attributes>,
    ) -> Result<Vec<[f32; N]>> {
        let mut values = Vec::new();
        let mut start = 0;
        for part in &self.parts {
            if let Some(&accessor) =
                attributes(part.json).and_then(|attributes| attributes.get(name))
            {
                values.resize(self.vertex_count, absent);
                let read = self.read_part(
                    part,
                    name,
                    accessor,
                    &mut values[start..][..part.rows.len()],
                );
                read.map_err(|cause| cause.within(name))?;
            }
            start += part.rows.len();
        }
        Ok(values)
    }

    fn read_part<const N: usize>(
        &self,
        part: &Part,
        name: &str,
        accessor: Int,
        out: &mut [[f32; N]],
    ) -> Result<()> {
        let accessor = Accessor::new(self.document, accessor)?;
        accessor.expect_components(&[N, if name == "COLOR_0" { 3 } else { N }])?;
        if accessor.count() != part.vertex_count {
            invalid!(
                "it has {} elements, but there are {} positions",
                accessor.count(),
                part.vertex_count
            );
        }
        accessor.read_into(part.rows.iter().map(|&row| row as usize), out)
    }
}

fn strongest(mut sets: [[(f32, f32); 4]; 2]) -> [(f32, f32); 4] {
    sets.as_flattened_mut().sort_by(|a, b| b.1.total_cmp(&a.1));
    sets[0]
}

/// A joint with no weight may be any number in a file, and becomes the first. So does a vertex with no weight at all.
fn normalized_influences(influences: [(f32, f32); 4]) -> ([u16; 4], [f32; 4]) {
    let weights = influences.map(|(_, weight)| weight.max(0.0));
    let total: f32 = weights.iter().sum();
    if !total.is_normal() {
        return ([0; 4], [1.0, 0.0, 0.0, 0.0]);
    }
    let joints = influences.map(|(joint, weight)| if weight > 0.0 { joint as u16 } else { 0 });
    (joints, weights.map(|weight| weight / total))
}
