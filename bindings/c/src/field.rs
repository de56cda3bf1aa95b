//! The field method.

use crate::builder::{BevelBuilder, build};
use crate::mesh::BevelMesh;
use crate::pointer::{array, output, required, start_of};
use crate::status::{BevelStatus, choose, guard};
use bevel_core::Mesh;
use bevel_core::field::{Edges, FieldView, Profile, Query, Style};

/// A profile: the ray tracer's.
pub const BEVEL_SOFT: u32 = 0;
/// A profile: a circular fillet.
pub const BEVEL_ROUND: u32 = 1;
/// A profile: a flat chamfer.
pub const BEVEL_FLAT: u32 = 2;

/// Edges to round: all of them.
pub const BEVEL_ALL: u32 = 0;
/// Edges to round: ridges.
pub const BEVEL_CONVEX: u32 = 1;
/// Edges to round: valleys.
pub const BEVEL_CONCAVE: u32 = 2;

/// A built field.
#[repr(C)]
pub struct BevelField {
    /// The stored format, to upload or save as it is.
    pub words: *const u32,
    /// How many words there are: a multiple of four.
    pub word_count: usize,
    /// Pieces of surface that it holds.
    pub pieces: usize,
    /// Pieces left out where creases are too dense for the radius.
    pub dropped_pieces: usize,
}

/// Builds the field for radii up to `radius`, in the mesh's units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_build_field(
    builder: Option<&mut BevelBuilder>,
    mesh: Option<&BevelMesh>,
    radius: f32,
    field: *mut BevelField,
) -> BevelStatus {
    let method = |builder: &mut BevelBuilder, _: &Mesh| {
        let (scratch, words) = &mut builder.field;
        let report = scratch.build(&builder.analysis, radius, words)?;
        Ok(BevelField {
            words: start_of(words),
            word_count: words.len(),
            pieces: report.pieces,
            dropped_pieces: report.dropped_pieces,
        })
    };
    // SAFETY: the header's contract.
    unsafe { build(builder, mesh, field, method) }
}

/// A field that has been checked.
pub struct BevelView(FieldView<'static>);

/// Checks a field, as one from a file must be before a shader reads it.
/// The words must stay in place, unchanged, until the view is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_view_new(
    words: *const u32,
    word_count: usize,
    view: *mut *mut BevelView,
) -> BevelStatus {
    guard(|| {
        // SAFETY: the header's contract, and this function's.
        let (words, view) = unsafe { (array("words", words, word_count)?, output(view)?) };
        view.write(Box::into_raw(Box::new(BevelView(FieldView::new(words)?))));
        Ok(())
    })
}

/// Frees a view, but not its words. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_view_free(view: Option<Box<BevelView>>) {
    drop(view);
}

/// The radius that the field was built for, or 0 for null.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_view_radius(view: Option<&BevelView>) -> f32 {
    view.map_or(0.0, |view| view.0.radius())
}

/// Finds whether the field was built from this mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_view_matches(
    view: Option<&BevelView>,
    mesh: Option<&BevelMesh>,
    matches: *mut bool,
) -> BevelStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (mesh, matches) = unsafe { (required("mesh", mesh)?.borrow()?, output(matches)?) };
        matches.write(required("view", view)?.0.matches(&mesh));
        Ok(())
    })
}

/// A point on the surface, and how to round it.
#[repr(C)]
pub struct BevelQuery {
    /// In object space.
    pub position: [f32; 3],
    /// The mesh's own unit normal there.
    pub normal: [f32; 3],
    /// At most the radius that the field was built for.
    pub radius: f32,
    /// The size of a pixel. By default nothing is filtered.
    pub footprint: f32,
    /// Null, or the three columns of the object-to-world matrix. Radius and footprint are then in world units.
    pub stretch: *const [f32; 3],
    /// BEVEL_SOFT, BEVEL_ROUND or BEVEL_FLAT.
    pub profile: u32,
    /// BEVEL_ALL, BEVEL_CONVEX or BEVEL_CONCAVE.
    pub edges: u32,
    /// Edges that turn by fewer degrees stay sharp.
    pub min_angle: f32,
    /// Whether parts that cross or touch keep a sharp joint.
    pub no_joints: bool,
}

/// The bevel at a point.
#[repr(C)]
pub struct BevelBlend {
    /// The rounded unit normal, in object space.
    pub normal: [f32; 3],
    /// From -1 on concave edges to 1 on convex ones.
    pub mask: f32,
    /// How much the normal varies inside the pixel.
    pub variance: f32,
}

/// What the shader's `bevelAt` computes, on the CPU.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_blend(
    view: Option<&BevelView>,
    query: Option<&BevelQuery>,
    blend: *mut BevelBlend,
) -> BevelStatus {
    guard(|| {
        let given = required("query", query)?;
        // SAFETY: the header's contract.
        let (stretch, blend) = unsafe {
            (
                given.stretch.cast::<[[f32; 3]; 3]>().as_ref(),
                output(blend)?,
            )
        };
        let query = Query {
            footprint: given.footprint,
            stretch: stretch.copied(),
            ..Query::new(given.position, given.normal, given.radius)
        };
        let style = Style {
            profile: choose(
                "profile",
                given.profile,
                &[Profile::Soft, Profile::Round, Profile::Flat],
            )?,
            edges: choose(
                "choice of edges",
                given.edges,
                &[Edges::All, Edges::Convex, Edges::Concave],
            )?,
            min_angle: given.min_angle,
            joints: !given.no_joints,
        };
        let bevel = required("view", view)?.0.blend(&query, &style);
        blend.write(BevelBlend {
            normal: bevel.normal,
            mask: bevel.mask,
            variance: bevel.variance,
        });
        Ok(())
    })
}
