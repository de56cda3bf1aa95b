//! The options that commands share. The viewer's panel edits these same values.

mod command_line;
mod material;
mod values;

pub use material::MaterialOptions;
pub use values::{Named, Numbers, Size, named, within};

use std::ops::RangeInclusive;
use std::path::PathBuf;

use bevel_core::AnalysisOptions;
use bevel_core::field::{Edges, Profile, Style};
use clap::builder::ArgPredicate;
use clap::{ArgAction::Set, Args, Parser, value_parser};

use crate::prepare::{Framing, Method, Orbit, Radius, Up};
use crate::render::{Background, Lighting, Rims, Settings, View};

/// What `--zoom` accepts.
pub const ZOOMS: RangeInclusive<f32> = 0.001..=10_000.0;
/// The most that `--copies` accepts.
pub const MAX_COPIES: u32 = 10_000;

/// Everything that decides a picture.
#[derive(Clone, Debug, PartialEq, Parser)]
#[allow(
    missing_docs,
    reason = "a comment on a group would become its help text"
)]
pub struct Options {
    /// A glTF, GLB, OBJ, STL or PLY file [default: the built-in model]
    pub model: Option<PathBuf>,
    #[command(flatten)]
    pub build: BuildOptions,
    #[command(flatten)]
    pub style: StyleOptions,
    #[command(flatten)]
    pub material: MaterialOptions,
    #[command(flatten)]
    pub picture: PictureOptions,
    #[command(flatten)]
    pub camera: CameraOptions,
    #[command(flatten)]
    pub light: LightOptions,
    #[command(flatten)]
    pub device: DeviceOptions,
}

impl Default for Options {
    fn default() -> Self {
        Self::parse_from(["bevel"])
    }
}

/// What is built from the mesh.
#[derive(Clone, Copy, Debug, PartialEq, Args)]
#[command(next_help_heading = "Bevel")]
pub struct BuildOptions {
    /// How edges are rounded
    #[arg(long, value_parser = named::<Method>(), default_value = "field")]
    pub method: Method,
    /// A length in the file's units, a percentage of the box diagonal such as 1%, or auto
    #[arg(long, default_value_t)]
    pub radius: Radius,
    /// Where a mesh has no normals, faces that meet at this angle or more make a crease
    #[arg(long, value_name = "DEGREES", value_parser = within(0.0..=180.0))]
    #[arg(default_value_t = AnalysisOptions::default().crease_angle)]
    pub crease_angle: f32,
}

/// Which edges are rounded, and to what shape.
#[derive(Clone, Copy, Debug, PartialEq, Args)]
#[command(next_help_heading = "Bevel")]
pub struct StyleOptions {
    /// Treat all objects as one, so that joints between them are rounded too; freezes animation
    #[arg(long)]
    pub join: bool,
    /// The field's cross-section
    #[arg(long, value_parser = named::<Profile>(), default_value = "soft")]
    pub profile: Profile,
    /// Which edges the field rounds
    #[arg(long, value_parser = named::<Edges>(), default_value = "all")]
    pub edges: Edges,
    /// The field leaves shallower creases sharp
    #[arg(long, value_name = "DEGREES", value_parser = within(0.0..=180.0), default_value_t = 0.0)]
    pub min_angle: f32,
    /// Whether the field rounds the joints of parts that cross or touch
    #[arg(long, action = Set, value_parser = named::<bool>(), default_value = "on")]
    pub joints: bool,
    /// Whether bevels narrower than a few pixels are filtered
    #[arg(long, action = Set, value_parser = named::<bool>(), default_value = "on")]
    pub filter: bool,
    /// What happens to bevelled normals that face away from the camera
    #[arg(long, value_parser = named::<Rims>(), default_value = "bend")]
    pub rims: Rims,
}

/// What is shown.
#[derive(Clone, Debug, PartialEq, Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureOptions {
    /// What each pixel holds
    #[arg(long, value_parser = named::<View>(), default_value = "color")]
    pub aov: View,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1600x900")]
    pub size: Size,
    /// Samples a pixel [default: 4, but 1 for normal, position, mask and cost]
    #[arg(long, value_name = "SAMPLES", value_parser = value_parser!(u32).range(1..=64))]
    pub msaa: Option<u32>,
    /// Show another method on the left [default: flat, given a split]
    #[arg(long, value_name = "METHOD", value_parser = named::<Method>())]
    #[arg(default_value_if("split", ArgPredicate::IsPresent, "flat"))]
    pub compare: Option<Method>,
    /// Compare within one view, divided this far from the left, not side by side
    #[arg(long, value_name = "0..1", value_parser = within(0.0..=1.0))]
    pub split: Option<f32>,
    /// The animation's name or number from 0 [default: the first, given a time]
    #[arg(long, value_name = "NAME")]
    pub animation: Option<String>,
    /// The moment in the animation [default: the rest pose]
    #[arg(long, value_name = "SECONDS", value_parser = within(0.0..=1e6))]
    pub time: Option<f32>,
    /// Draw the model this many times, as a stress scene
    #[arg(long, value_name = "COUNT", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_COPIES)))]
    pub copies: u32,
}

/// Where the model is seen from.
#[derive(Clone, Copy, Debug, PartialEq, Args)]
#[command(next_help_heading = "Camera")]
pub struct CameraOptions {
    /// Degrees from the front towards the right, and above the horizon
    #[arg(long, value_name = "YAW,PITCH", value_parser = values::orbit)]
    #[arg(default_value_t = Numbers([Orbit::default().yaw, Orbit::default().pitch]))]
    pub orbit: Numbers<2>,
    /// Magnification: at 1 the whole model fits
    #[arg(long, value_name = "FACTOR", value_parser = within(ZOOMS), default_value_t = 1.0)]
    pub zoom: f32,
    /// Move the point looked at along the file's axes, in box diagonals
    #[arg(long, value_name = "X,Y,Z", default_value = "0,0,0")]
    pub pan: Numbers<3>,
    /// The field of view across the shorter side; 0 is orthographic
    #[arg(long, value_name = "DEGREES", value_parser = within(0.0..=150.0))]
    #[arg(default_value_t = Orbit::default().fov)]
    pub fov: f32,
    /// The file's up axis; z for most CAD files
    #[arg(long, value_name = "AXIS", value_parser = named::<Up>(), default_value = "y")]
    pub up: Up,
}

/// How the model is lit.
#[derive(Clone, Debug, PartialEq, Args)]
#[command(next_help_heading = "Light")]
pub struct LightOptions {
    /// An equirectangular HDR or EXR picture to light with [default: the built-in studio]
    #[arg(long, value_name = "FILE")]
    pub environment: Option<PathBuf>,
    /// Brighten or darken the picture
    #[arg(long, value_name = "STOPS", value_parser = within(-20.0..=20.0))]
    #[arg(default_value_t = Lighting::default().exposure)]
    pub exposure: f32,
    /// Turn the lights about the up axis
    #[arg(long, value_name = "DEGREES", value_parser = within(-360.0..=360.0))]
    #[arg(default_value_t = Lighting::default().rotation)]
    pub light_rotation: f32,
    /// Whether the lights turn with the camera
    #[arg(long, action = Set, value_parser = named::<bool>())]
    #[arg(default_value = Lighting::default().follow_camera.name())]
    pub follow_camera: bool,
    /// The key light's strength
    #[arg(long, value_name = "STRENGTH", value_parser = within(0.0..=100.0))]
    #[arg(default_value_t = Lighting::default().key)]
    pub key: f32,
    /// Whether the key light casts shadows
    #[arg(long, action = Set, value_parser = named::<bool>())]
    #[arg(default_value = Lighting::default().shadows.name())]
    pub shadows: bool,
    /// Whether a floor catches them
    #[arg(long, action = Set, value_parser = named::<bool>(), default_value = "on")]
    pub floor: bool,
    /// What lies behind the model
    #[arg(long, value_parser = named::<Background>())]
    #[arg(default_value = Lighting::default().background.name())]
    pub background: Background,
}

/// Which GPU draws.
#[derive(Clone, Debug, PartialEq, Args)]
#[command(next_help_heading = "Device")]
pub struct DeviceOptions {
    /// A GPU's number or part of its name [default: the first discrete one]
    #[arg(long, value_name = "NAME")]
    pub device: Option<String>,
    /// Count GPU memory as run out beyond this
    #[arg(long, value_name = "MIB")]
    pub memory_limit: Option<u32>,
    /// Run under the Vulkan validation layer, and fail on any message or leak
    #[arg(long)]
    pub validate: bool,
}

impl Options {
    /// The renderer's settings, given the radius in world units.
    pub fn settings(&self, framing: &Framing, radius: f32) -> Settings {
        let (style, light) = (&self.style, &self.light);
        Settings {
            view: self.picture.aov,
            radius,
            style: Style {
                profile: style.profile,
                edges: style.edges,
                min_angle: style.min_angle,
                joints: style.joints,
            },
            filter: style.filter,
            rims: style.rims,
            lighting: Lighting {
                exposure: light.exposure,
                rotation: light.light_rotation,
                follow_camera: light.follow_camera,
                key: light.key,
                shadows: light.shadows,
                floor: light.floor.then(|| framing.floor(self.camera.up)),
                background: light.background,
            },
            ..Settings::default()
        }
    }
}

impl PictureOptions {
    /// Samples a pixel. Data is not averaged across edges unless the user asks.
    pub fn samples(&self) -> u32 {
        let pictorial = matches!(self.aov, View::Color | View::Creases | View::Wireframe);
        self.msaa.unwrap_or(if pictorial { 4 } else { 1 })
    }
}

impl CameraOptions {
    /// The camera's place.
    pub fn orbit(&self) -> Orbit {
        Orbit {
            yaw: self.orbit.0[0],
            pitch: self.orbit.0[1],
            zoom: self.zoom,
            pan: self.pan.0,
            fov: self.fov,
            up: self.up,
        }
    }
}
