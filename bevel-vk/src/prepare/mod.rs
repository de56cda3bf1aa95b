//! From a model to what the renderer draws: one analysis for each object, then each method's data.

pub(crate) mod carry;
pub(crate) mod chamfer;
mod framing;
mod join;
mod order;
mod radius;
mod scale;
mod shading;
mod summary;
mod vertices;

#[cfg(test)]
mod tests;

pub use framing::{Framing, Orbit, Up};
pub use radius::{ParseRadiusError, Radius, describe_radius, significant};
pub use scale::Scale;
#[cfg(feature = "files")]
pub(crate) use scale::{SHARED_RATIO, placements};
pub use summary::{ChamferSummary, Summary};

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use bevel_core::classic::{Classic, ClassicBuilder, ClassicOptions};
use bevel_core::field::{Field, FieldBuilder};
use bevel_core::{Analysis, AnalysisOptions};
use rayon::prelude::*;

use crate::model::{Model, Object, Playback};
use crate::render::{BevelData, ClassicLayout, PreparedObject};

/// Why a model could not be prepared.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// bevel-core refused an object.
    #[error("object {name:?}: {cause}")]
    Object {
        /// The object's name, which may be empty.
        name: String,
        /// What is wrong with it.
        cause: bevel_core::Error,
    },
    /// The renderer's shader asks for a packing that does not exist.
    #[error(transparent)]
    Shader(#[from] crate::gpu::Error),
    /// Every instance together is more than one mesh may hold.
    #[error(
        "joined, it has {triangles} triangles; the limit is {}",
        bevel_core::MAX_TRIANGLES
    )]
    TooLargeToJoin {
        /// Triangles as drawn.
        triangles: usize,
    },
}

impl Error {
    fn in_object(object: &Object) -> impl FnOnce(bevel_core::Error) -> Self {
        |cause| Self::Object {
            name: object.name.clone(),
            cause,
        }
    }
}

/// A way to round edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// The mesh untouched, and a buffer that the shader looks creases up in.
    #[default]
    Field,
    /// Normals blended from extra vertex attributes, in the compact layout.
    Classic,
    /// The same blend with the article's constants and its 72-byte vertex.
    Article,
    /// One new face for each sharp edge.
    Chamfer,
    /// Dominant-face normals, for a mesh whose chamfers are already modelled.
    Dominant,
    /// No bevel.
    Flat,
}

impl Method {
    /// Whether its data depends on the radius. The others take it from the frame, or have none.
    pub fn builds_for_radius(self) -> bool {
        matches!(self, Self::Field | Self::Chamfer)
    }
}

/// How to turn a model into a [`Source`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SourceOptions {
    /// For objects without normals, in degrees.
    pub crease_angle: f32,
    /// Makes one object of all instances, frozen at this moment or at rest.
    pub join: Option<Option<Playback>>,
    /// Lets instances of very different sizes have their own copies of an object.
    pub split_scales: bool,
}

impl Default for SourceOptions {
    fn default() -> Self {
        Self {
            crease_angle: AnalysisOptions::default().crease_angle,
            join: None,
            split_scales: true,
        }
    }
}

/// What to build from a [`Source`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    /// How edges are rounded.
    pub method: Method,
    /// In world units.
    pub radius: f32,
    /// Whether to list the creases, for the view that shows them.
    pub creases: bool,
    /// Whether to order triangles for the vertex cache, which pays only over many frames.
    pub reorder: bool,
}

impl Recipe {
    /// The geometry that draws fastest.
    pub fn new(method: Method, radius: f32) -> Self {
        Self {
            method,
            radius,
            creases: false,
            reorder: true,
        }
    }
}

/// A model with its objects analysed, from which any method can be built at any radius.
pub struct Source {
    model: Model,
    analyses: Vec<Arc<Analysis>>,
    scales: Vec<Scale>,
    shaded: Vec<OnceLock<Object>>,
    reordered: Vec<OnceLock<Object>>,
    framing: Framing,
    analysis_time: Duration,
}

impl Source {
    /// Analyses every object, in parallel.
    pub fn new(mut model: Model, options: &SourceOptions) -> Result<Self, Error> {
        let analysis_options = AnalysisOptions {
            crease_angle: options.crease_angle,
        };
        let framing = Framing::new(&model);
        if let Some(playback) = options.join {
            model = join::join(model, playback, &analysis_options)?;
        }
        let start = Instant::now();
        let analyses = model
            .objects
            .par_iter()
            .map(|object| analyse(object, &analysis_options));
        let mut analyses = analyses
            .map(|found| found.map(Arc::new))
            .collect::<Result<Vec<_>, _>>()?;
        let analysis_time = start.elapsed();
        if options.split_scales {
            for original in scale::split_by_scale(&mut model) {
                analyses.push(analyses[original].clone());
            }
        }
        Ok(Self {
            scales: scale::scales(&model),
            shaded: vec![OnceLock::new(); model.objects.len()],
            reordered: vec![OnceLock::new(); model.objects.len()],
            model,
            analyses,
            framing,
            analysis_time,
        })
    }

    /// The model, after any joining and splitting.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// One object's analysis.
    pub fn analysis(&self, object: usize) -> &Analysis {
        &self.analyses[object]
    }

    /// How one object's instances scale it.
    pub fn scale(&self, object: usize) -> Scale {
        self.scales[object]
    }

    /// Where the model is and how large, at rest.
    pub fn framing(&self) -> Framing {
        self.framing
    }

    /// How often each object is drawn.
    pub fn instance_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.model.objects.len()];
        for instance in &self.model.instances {
            counts[instance.object] += 1;
        }
        counts
    }

    /// A radius in world units.
    pub fn radius(&self, radius: Radius) -> f32 {
        match radius {
            Radius::Length(length) => length,
            Radius::Percent(percent) => percent / 100.0 * self.framing.diagonal,
            Radius::Auto if let Some(stored) = self.model.stored_fields.first() => stored.radius,
            Radius::Auto => {
                let counts = self.instance_counts().into_par_iter().enumerate();
                let details = counts.flat_map_iter(|(object, count)| {
                    radius::Detail::of_parts(
                        self.analysis(object),
                        self.scales[object].typical,
                        count,
                    )
                });
                radius::automatic(details.collect(), self.framing.diagonal)
            }
        }
    }

    /// One object's field, reaching a world `radius` on every instance.
    pub fn field(&self, object: usize, radius: f32) -> Result<Field, Error> {
        self.field_reaching(object, radius / self.scales[object].smallest)
    }

    /// One object's field, for a radius in the object's own units.
    pub(crate) fn field_reaching(&self, object: usize, reach: f32) -> Result<Field, Error> {
        let mut words = Vec::new();
        let report = FieldBuilder::default().build(self.analysis(object), reach, &mut words);
        let report = report.map_err(Error::in_object(&self.model.objects[object]))?;
        Ok(Field { words, report })
    }

    /// The field that came with the model if it has the reach that `radius` needs, or else a new one.
    fn field_words(&self, object: usize, radius: f32) -> Result<Vec<u32>, Error> {
        let (fields, reach) = (
            &self.model.stored_fields,
            radius / self.scales[object].smallest,
        );
        match fields.binary_search_by_key(&object, |stored| stored.object) {
            Ok(at) if (fields[at].reach / reach - 1.0).abs() < 1e-4 => Ok(fields[at].words.clone()),
            _ => Ok(self.field(object, radius)?.words),
        }
    }

    /// Every object as the renderer takes it, built in parallel.
    pub fn prepare(&self, recipe: &Recipe) -> Result<Vec<PreparedObject<'_>>, Error> {
        let objects = (0..self.model.objects.len()).into_par_iter();
        objects
            .map(|object| self.prepare_object(object, recipe))
            .collect()
    }

    fn prepare_object(&self, index: usize, recipe: &Recipe) -> Result<PreparedObject<'_>, Error> {
        let analysis = self.analysis(index);
        let failed = Error::in_object(&self.model.objects[index]);
        let (object, bevel) = match recipe.method {
            Method::Flat => (self.plain(index, recipe), BevelData::None),
            Method::Field => {
                let (object, field) = rayon::join(
                    || self.plain(index, recipe),
                    || self.field_words(index, recipe.radius),
                );
                (object, BevelData::Field(field?))
            }
            Method::Classic => classic(self.shaded(index), analysis, ClassicLayout::Compact)?,
            Method::Article => classic(self.shaded(index), analysis, ClassicLayout::Article)?,
            Method::Chamfer => {
                let to_world = self.scales[index].typical;
                let cut = chamfer::chamfered(self.shaded(index), analysis, recipe.radius, to_world);
                (self.ordered(cut.map_err(failed)?, recipe), BevelData::None)
            }
            Method::Dominant => {
                let object = chamfer::with_dominant_normals(self.shaded(index), analysis);
                (
                    self.ordered(object.map_err(failed)?, recipe),
                    BevelData::None,
                )
            }
        };
        let creases = match recipe.creases || !object.side_strengths.is_empty() {
            true => crease_vertices(&object, analysis),
            false => Vec::new(),
        };
        Ok(PreparedObject {
            object,
            bevel,
            creases,
        })
    }

    fn ordered(&self, object: Object, recipe: &Recipe) -> Cow<'_, Object> {
        Cow::Owned(match recipe.reorder {
            true => order::reordered(&object, &self.model.materials),
            false => object,
        })
    }

    /// The object with the normals and tangents it is drawn by, its triangles in the file's order.
    pub(crate) fn shaded(&self, index: usize) -> &Object {
        self.shaded[index].get_or_init(|| {
            let object = shading::with_normals(&self.model.objects[index], self.analysis(index));
            shading::with_tangents(object, &self.model.materials)
        })
    }

    fn plain(&self, index: usize, recipe: &Recipe) -> Cow<'_, Object> {
        let shaded = self.shaded(index);
        Cow::Borrowed(match recipe.reorder {
            true => self.reordered[index]
                .get_or_init(|| order::reordered(shaded, &self.model.materials)),
            false => shaded,
        })
    }
}

fn analyse(object: &Object, options: &AnalysisOptions) -> Result<Analysis, Error> {
    Analysis::new(&object.mesh(), options).map_err(Error::in_object(object))
}

/// The object packed by the profile that the layout's shader asks for.
fn classic<'a>(
    object: &Object,
    analysis: &Analysis,
    layout: ClassicLayout,
) -> Result<(Cow<'a, Object>, BevelData), Error> {
    let (profile, preset) = layout.packing()?;
    let options = ClassicOptions {
        preset,
        ..ClassicOptions::default()
    };
    let mut classic = Classic::default();
    let packed =
        ClassicBuilder::default().build(&object.mesh(), analysis, &profile, &options, &mut classic);
    packed.map_err(Error::in_object(object))?;
    let object = object.remapped(&classic.remap, classic.indices.clone());
    Ok((Cow::Owned(object), BevelData::Classic { layout, classic }))
}

/// A pair of the object's vertices for each crease that it still has.
fn crease_vertices(object: &Object, analysis: &Analysis) -> Vec<[u32; 2]> {
    // Adding zero makes the two zeros one.
    let key = |position: &[f32; 3]| position.map(|coordinate| (coordinate + 0.0).to_bits());
    let vertices: HashMap<_, _> = object.positions.iter().map(key).zip(0..).collect();
    let vertex = |end| vertices.get(&key(end)).copied();
    let creases = analysis
        .creases()
        .map(|crease| crease.ends)
        .collect::<Vec<_>>();
    creases
        .iter()
        .filter_map(|[from, to]| Some([vertex(from)?, vertex(to)?]))
        .collect()
}
