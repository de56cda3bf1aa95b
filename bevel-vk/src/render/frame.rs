//! What one picture shows, and how.

use bevel_core::field::Style;
use glam::Mat4;

use super::{Camera, Geometry, Materials, Overlay};
use crate::model::{Model, Pose};

/// Everything in one picture.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// Says which objects are drawn, and with which skins.
    pub model: &'a Model,
    /// Where the model's instances are.
    pub pose: &'a Pose,
    /// The whole model is drawn once through each of these.
    pub copies: &'a [Mat4],
    /// The model's materials.
    pub materials: &'a Materials,
    /// The model's objects, prepared for one method.
    pub geometry: &'a Geometry,
    /// Another method, shown on the right.
    pub split: Option<Split<'a>>,
    /// Where it is seen from.
    pub camera: Camera,
    /// How it looks.
    pub settings: Settings,
    /// Drawn over the rest.
    pub overlay: Option<&'a Overlay>,
}

impl<'a> Frame<'a> {
    /// One copy of the model, with no split or overlay.
    pub fn new(
        model: &'a Model,
        pose: &'a Pose,
        materials: &'a Materials,
        geometry: &'a Geometry,
        camera: Camera,
        settings: Settings,
    ) -> Self {
        Self {
            model,
            pose,
            copies: &[Mat4::IDENTITY],
            materials,
            geometry,
            split: None,
            camera,
            settings,
            overlay: None,
        }
    }
}

/// The right part of a divided picture.
#[derive(Clone, Copy)]
pub struct Split<'a> {
    /// The same model, prepared for another method.
    pub geometry: &'a Geometry,
    /// Where it starts, from 0 at the picture's left to 1 at its right.
    pub at: f32,
}

/// What can change from frame to frame without a rebuild.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// What the pixels hold.
    pub view: View,
    /// How [`View::Color`] is shaded.
    pub look: Look,
    /// In world units. A field stops at the radius it was built for.
    pub radius: f32,
    /// The field's profile and choice of edges.
    pub style: Style,
    /// Whether bevels narrower than a few pixels turn into roughness and then fade.
    pub filter: bool,
    /// What happens where a rounded normal faces away from the camera.
    pub rims: Rims,
    /// The lights of [`Look::Studio`].
    pub lighting: Lighting,
    /// Whether [`Look::Studio`] draws depth first, so that it shades each pixel once.
    pub depth_prepass: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            view: View::default(),
            look: Look::default(),
            radius: 0.0,
            style: Style::default(),
            filter: true,
            rims: Rims::default(),
            lighting: Lighting::default(),
            depth_prepass: true,
        }
    }
}

impl Settings {
    pub(super) fn is_benchmark(&self) -> bool {
        self.view == View::Color && self.look == Look::Benchmark
    }

    pub(super) fn is_lit(&self) -> bool {
        self.view == View::Color && self.look == Look::Studio
    }

    pub(super) fn has_shadows(&self) -> bool {
        self.is_lit() && self.lighting.shadows
    }
}

/// What the pixels hold. A float picture has the numbers themselves, an 8-bit one a picture of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum View {
    /// The shaded model.
    #[default]
    Color,
    /// The shading normal in world coordinates, reversed on back faces.
    Normal,
    /// The position in world coordinates.
    Position,
    /// The edge mask: 1 on square convex edges, -1 in concave ones.
    Mask,
    /// The creases, as lines.
    Creases,
    /// The triangles' sides, as lines.
    Wireframe,
    /// How many pieces the field's lookup read.
    Cost,
}

/// How colour is shaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Look {
    /// The model's materials, under an environment and a shadowed key light.
    #[default]
    Studio,
    /// One grey material under four lights, with back faces culled and nothing deformed.
    Benchmark,
}

/// What happens where a rounded normal faces away from the camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rims {
    /// It is turned towards the camera for shading.
    #[default]
    Bend,
    /// The pixel is left out.
    Clip,
    /// It is shaded as it is.
    Keep,
}

/// The studio's lights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lighting {
    /// In stops: each doubles the brightness.
    pub exposure: f32,
    /// Degrees that the lights turn about the camera's up axis.
    pub rotation: f32,
    /// Whether they turn with the camera, as if the model stood on a turntable.
    pub follow_camera: bool,
    /// Scales the key light.
    pub key: f32,
    /// Whether the key light and the sky cast shadows.
    pub shadows: bool,
    /// The height, along the camera's up axis, of an invisible floor that catches the shadow.
    pub floor: Option<f32>,
    /// What an 8-bit picture has behind the model. A float one has nothing.
    pub background: Background,
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            exposure: 0.0,
            rotation: 0.0,
            follow_camera: true,
            key: 1.0,
            shadows: true,
            floor: None,
            background: Background::default(),
        }
    }
}

/// What lies behind the model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Background {
    /// A dark, even sweep.
    #[default]
    Studio,
    /// The environment that lights the model.
    Environment,
    /// Nothing but the floor's shadow.
    Transparent,
}
