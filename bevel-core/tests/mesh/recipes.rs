//! Reads any bytes as a recipe for a damaged mesh, and checks what the builders promise of every mesh.
//!
//! The fuzz targets include this file, so an input they find can be replayed as a test.

use bevel_core::chamfer::{Chamfer, ChamferBuilder};
use bevel_core::classic::{
    self, ArticleVaryings, Classic, ClassicBuilder, ClassicOptions, Points, Preset, Varyings,
};
use bevel_core::field::{self, Edges, FieldBuilder, FieldView, Query, Style};
use bevel_core::shapes::{self, Shape};
use bevel_core::{Analysis, AnalysisOptions, Error};
use glam::Vec3;

/// Bytes read as numbers, and as zeros once they run out.
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    fn below(&mut self, count: usize) -> usize {
        usize::from(self.byte()) % count
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn word(&mut self) -> u32 {
        u32::from_le_bytes([0; 4].map(|_| self.byte()))
    }

    /// A point of a coarse lattice, so that points often coincide, line up and share planes.
    fn lattice(&mut self) -> [f32; 3] {
        [0; 3].map(|_| self.below(9) as f32 / 2.0 - 2.0)
    }
}

/// A mesh and the settings to build it with.
pub struct Recipe {
    shape: Shape,
    radius: f32,
    crease_angle: f32,
    variant: u8,
}

impl Recipe {
    pub fn new(bytes: &[u8]) -> Self {
        let mut reader = Reader(bytes);
        let mut shape = base(&mut reader);
        let scale = reader.pick(&[1.0, 1.0, 1e-4, 1e5, 3.3, 1e-20, 1e-36, 1e17]);
        let offset = reader.pick(&[0.0, 0.0, 0.0, 0.1, 1e3, 1e6]);
        let radius = scale * reader.pick(&[0.05, 0.3, 1.0, 8.0, 1e-3, 1e-6, 1e9, 0.0]);
        let crease_angle = reader.pick(&[30.0, 30.0, 0.0, 100.0, 180.0]);
        let variant = reader.byte();
        while !reader.0.is_empty() && shape.indices.len() < 600 {
            edit(&mut shape, &mut reader);
        }
        if !shape.normals.is_empty() {
            shape.normals.resize(shape.positions.len(), [0.0; 3]);
        }
        let shape = shape.mapped(|position| position.map(|x| (x + offset) * scale));
        Self {
            shape,
            radius,
            crease_angle,
            variant,
        }
    }

    /// The analysis, unless the mesh is one to refuse.
    fn analysis(&self) -> Option<Analysis> {
        let options = AnalysisOptions {
            crease_angle: self.crease_angle,
        };
        match Analysis::new(&self.shape.mesh(), &options) {
            Err(Error::NonFinitePosition { .. } | Error::PositionTooLarge { .. }) => None,
            result => Some(result.unwrap()),
        }
    }

    pub fn check_classic(&self) {
        let Some(analysis) = self.analysis() else {
            return;
        };
        analysis
            .corner_normals()
            .iter()
            .copied()
            .for_each(assert_unit);
        assert_eq!(
            analysis
                .creases()
                .filter(|crease| crease.angle.abs() <= 180.0)
                .count(),
            analysis.report().creases
        );

        let chosen: Vec<bool> = (0..analysis.points().len())
            .map(|point| point % 3 > 0)
            .collect();
        let points = |bits: u8| {
            [
                Points::All,
                Points::All,
                Points::None,
                Points::Chosen(&chosen),
            ][usize::from(bits & 3)]
        };
        let preset = if self.variant & 1 == 0 {
            Preset::Mended
        } else {
            Preset::Article
        };
        let options = ClassicOptions {
            preset,
            unique: points(self.variant >> 1),
            smooth: points(self.variant >> 3),
            strengths: None,
        };
        let (profile, mut packed) = (
            classic::Profile::BUILT_IN[usize::from(self.variant >> 5) % 3],
            Classic::default(),
        );
        ClassicBuilder::default()
            .build(
                &self.shape.mesh(),
                &analysis,
                &profile,
                &options,
                &mut packed,
            )
            .unwrap();
        let vertices = profile.read(&packed.vertices).unwrap();
        for vertex in &vertices {
            vertex
                .slots
                .into_iter()
                .chain([vertex.smooth])
                .for_each(assert_unit);
            assert!(Vec3::from(vertex.edge).is_finite(), "{vertex:?}");
        }
        for triangle in vertices
            .as_chunks::<3>()
            .0
            .iter()
            .filter(|_| packed.indices.is_empty())
        {
            assert_eq!(triangle.map(|vertex| vertex.corner()), [0, 1, 2]);
            let blend = match preset {
                Preset::Mended => Varyings::at(triangle, [0.9, 0.09, 0.01]).blend(self.radius, 0.0),
                Preset::Article => ArticleVaryings::at(triangle, [0.98, 0.01, 0.01]).blend(),
            };
            assert_unit(blend.normal);
            assert!(blend.mask.abs() <= 1.001, "{blend:?}");
        }
    }

    pub fn check_chamfer(&self) {
        let Some(analysis) = self.analysis() else {
            return;
        };
        let (seams, mut chamfer) = (
            (self.variant & 1 == 1).then_some(&self.shape.indices[..]),
            Chamfer::default(),
        );
        match ChamferBuilder::default().build(&analysis, self.radius, seams, &mut chamfer) {
            Err(Error::InvalidRadius(_)) => return assert!(!self.radius.is_normal()),
            result => result.unwrap(),
        }
        chamfer.normals.iter().copied().for_each(assert_unit);
        assert!(
            chamfer
                .positions
                .as_flattened()
                .iter()
                .all(|x| x.is_finite())
        );
        assert!(
            chamfer
                .indices
                .iter()
                .all(|&index| (index as usize) < chamfer.positions.len())
        );
    }

    pub fn check_field(&self) {
        let Some((analysis, words)) = self.field() else {
            return;
        };
        let view = FieldView::new(&words).unwrap();
        for query in self.queries(&analysis) {
            let bevel = view.blend(&query, &self.style());
            assert_unit(bevel.normal);
            assert!(
                bevel.mask.abs() <= 1.001 && bevel.variance >= 0.0,
                "{bevel:?}"
            );
        }
    }

    fn field(&self) -> Option<(Analysis, Vec<u32>)> {
        let (analysis, mut words) = (self.analysis()?, Vec::new());
        match FieldBuilder::default().build(&analysis, self.radius, &mut words) {
            Err(Error::InvalidRadius(_)) => None,
            result => Some(result.map(|_| (analysis, words)).unwrap()),
        }
    }

    /// A query at or near every corner.
    fn queries(&self, analysis: &Analysis) -> Vec<Query> {
        let position =
            |corner: usize| Vec3::from(self.shape.positions[self.shape.indices[corner] as usize]);
        let query = |(corner, &normal): (usize, &[f32; 3])| {
            let at = position(corner).lerp(position(corner / 3 * 3), 0.01);
            Query {
                footprint: if self.variant & 1 == 0 {
                    0.0
                } else {
                    self.radius
                },
                stretch: (self.variant & 2 != 0).then_some([
                    [1.0, 0.0, 0.0],
                    [0.5, 2.0, 0.0],
                    [0.0, 0.0, -3.0],
                ]),
                ..Query::new(at.into(), normal, self.radius)
            }
        };
        analysis
            .corner_normals()
            .iter()
            .enumerate()
            .map(query)
            .collect()
    }

    fn style(&self) -> Style {
        let choice = |shift: u8| usize::from(self.variant >> shift & 3) % 3;
        Style {
            profile: [
                field::Profile::Soft,
                field::Profile::Round,
                field::Profile::Flat,
            ][choice(2)],
            edges: [Edges::All, Edges::Convex, Edges::Concave][choice(4)],
            min_angle: if self.variant & 64 == 0 { 0.0 } else { 45.0 },
            joints: self.variant & 128 == 0,
        }
    }
}

/// Damages a sound field and seals it again. If the reader accepts it, blending must stay in bounds and end.
/// Returns whether it was accepted.
pub fn check_damaged_field(bytes: &[u8]) -> bool {
    let mut reader = Reader(bytes);
    let recipe = Recipe::new(&[reader.byte(), 0, 0, reader.byte() % 3, 0, reader.byte()]);
    let (analysis, mut words) = recipe.field().expect("an undamaged shape has a field");
    while !reader.0.is_empty() {
        let within = reader.pick(&[16, words.len(), words.len(), words.len()]);
        let place = usize::from(u16::from_le_bytes([reader.byte(), reader.byte()])) % within;
        match reader.below(8) {
            0 | 1 => words[place] = reader.word(),
            2 | 3 => words[place] ^= 1 << reader.below(32),
            4 | 5 => words[place] = words[place].wrapping_add_signed((reader.byte() as i8).into()),
            6 => words[place] = words[reader.word() as usize % words.len()],
            _ => words.resize((place / 4 * 4).max(16), 0),
        }
    }
    (words[2], words[3]) = (words.len() as u32, field::checksum(&words));
    let Ok(view) = FieldView::new(&words) else {
        return false;
    };
    for query in recipe.queries(&analysis) {
        assert!(view.blend(&query, &recipe.style()).cost as usize <= words.len());
    }
    true
}

fn assert_unit(normal: [f32; 3]) {
    assert!(
        (Vec3::from(normal).length() - 1.0).abs() < 1e-3,
        "{normal:?} is not of unit length"
    );
}

fn base(reader: &mut Reader) -> Shape {
    match reader.below(7) {
        0 => shapes::cube(),
        1 => shapes::step(),
        2 => shapes::cylinder(14),
        3 => shapes::card(),
        4 => shapes::torus(5, 4),
        5 => shapes::cube().joined(&shapes::cylinder(5).moved([0.5, 0.5, 1.0])),
        _ => shapes::square(),
    }
}

fn edit(shape: &mut Shape, reader: &mut Reader) {
    let (vertex, side) = (
        reader.below(shape.positions.len()),
        reader.below(shape.indices.len()),
    );
    let corners = [0, 1, 2].map(|k| side / 3 * 3 + (side + k) % 3);
    let [start, end, apex] = corners.map(|corner| shape.indices[corner]);
    match reader.below(16) {
        0 => shape.indices.swap(corners[0], corners[1]),
        1 => shape.indices.extend([start, end, apex]),
        2 => shape.indices.extend([start, apex, end]),
        3 => shape.indices.extend([end, start, vertex as u32]),
        4 => shape.indices[side] = vertex as u32,
        5 if shape.indices.len() > 3 => drop(shape.indices.drain(side / 3 * 3..side / 3 * 3 + 3)),
        6 => shape.positions[vertex] = reader.lattice(),
        7 => {
            shape.positions[vertex][side % 3] +=
                reader.pick(&[1e-7, -1e-6, 3e-6, 1e-5, -1e-4, 0.01, 0.37])
        }
        8 if reader.byte() < 64 => {
            shape.positions[vertex][side % 3] = f32::from_bits(reader.word())
        }
        9 => *shape = shape.unshared(),
        10 => shape.normals = shape.positions.clone(),
        11 => {
            shape.normals.resize(shape.positions.len(), [0.0; 3]);
            shape.normals[vertex] = reader
                .lattice()
                .map(|x| x * reader.pick(&[1.0, 1.0, 1e-30, 1e38, f32::NAN]));
        }
        12 | 13 => {
            let filler = split_side(shape, side, reader.pick(&[0.5, 0.3, 0.0, 1e-6, 0.999]));
            shape
                .indices
                .extend(filler.iter().filter(|_| vertex % 2 == 0));
        }
        14 => *shape = shape.clone().joined(&base(reader).moved(reader.lattice())),
        _ => {
            *shape = shape
                .clone()
                .joined(&Shape::new(&[0; 3].map(|_| reader.lattice()), &[[0, 1, 2]]))
        }
    }
}

/// Splits a triangle at a point along one of its sides, which leaves a T-junction with its neighbour.
/// Returns the zero-area triangle that would fill the gap.
pub fn split_side(shape: &mut Shape, side: usize, fraction: f32) -> [u32; 3] {
    let corners = [0, 1, 2].map(|k| side / 3 * 3 + (side + k) % 3);
    let [start, end, apex] = corners.map(|corner| shape.indices[corner]);
    let middle = shape.positions.len() as u32;
    for values in [&mut shape.positions, &mut shape.normals]
        .into_iter()
        .filter(|values| values.len() == middle as usize)
    {
        let [from, to] = [start, end].map(|vertex| Vec3::from(values[vertex as usize]));
        values.push(from.lerp(to, fraction).into());
    }
    shape.indices[corners[1]] = middle;
    shape.indices.extend([middle, end, apex]);
    [start, end, middle]
}
