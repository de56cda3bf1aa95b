//! What tells one pipeline from another.

use ash::vk;
use bevel_core::field::{COARSE_FROM, FAR_FROM, GONE_FROM};

use super::{ClassicLayout, Rims, View};
use crate::gpu::encodes_srgb;

/// The steps of a frame, in the order they are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stage {
    Shadow,
    Prepass,
    #[default]
    Opaque,
    Backdrop,
    Blended,
    Lines,
    Overlay,
}

/// Which vertices and shaders round an object's edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Method {
    #[default]
    Flat,
    Field,
    Classic(ClassicLayout),
}

/// How narrow an instance's bevel is even where it is nearest. Each step makes for a smaller shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Range {
    #[default]
    Near,
    /// The field takes its coarse integral, and compact classic its lean varyings.
    Distant,
    /// The field takes one piece.
    Far,
    /// The field's bevel has faded out, and the instance is drawn flat.
    Gone,
}

impl Range {
    /// For a filtered bevel. `pixel` and `radius` are in one unit.
    pub fn new(method: Method, pixel: f32, radius: f32) -> Self {
        let past = |footprint: f32| pixel > footprint * radius;
        match method {
            Method::Field if past(GONE_FROM) => Self::Gone,
            Method::Field if past(FAR_FROM) => Self::Far,
            Method::Field | Method::Classic(ClassicLayout::Compact) if past(COARSE_FROM) => {
                Self::Distant
            }
            _ => Self::Near,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Alpha {
    #[default]
    Opaque,
    Mask,
    Blend,
}

/// How colours are written to the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Raw,
    Hardware,
    Shader,
}

/// The colour attachment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Output {
    pub format: vk::Format,
    pub samples: u32,
}

impl Output {
    pub const FLOAT: vk::Format = vk::Format::R32G32B32A32_SFLOAT;

    pub fn encoding(self) -> Encoding {
        match self.format {
            Self::FLOAT => Encoding::Raw,
            format if encodes_srgb(format) => Encoding::Hardware,
            _ => Encoding::Shader,
        }
    }
}

/// A pipeline's key. Fields that a stage ignores stay at their defaults, so that it is compiled once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Variant {
    pub stage: Stage,
    pub output: Output,
    pub method: Method,
    pub benchmark: bool,
    pub orthographic: bool,
    pub stretched: bool,
    pub deformed: bool,
    pub range: Range,
    pub filtered: bool,
    pub custom_style: bool,
    pub decorated: bool,
    pub effects: bool,
    pub view: View,
    pub alpha: Alpha,
    pub rims: Rims,
}

impl Variant {
    /// The specialization constants of `variant.glsl`, by id.
    pub fn constants(&self) -> [u32; 13] {
        [
            self.orthographic.into(),
            self.stretched.into(),
            self.deformed.into(),
            self.filtered.into(),
            self.custom_style.into(),
            self.decorated.into(),
            self.effects.into(),
            self.view as u32,
            self.alpha as u32,
            self.rims as u32,
            self.output.encoding() as u32,
            self.stage as u32,
            self.range as u32,
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Background;

    #[test]
    fn the_shaders_number_each_choice_as_rust_does() {
        macro_rules! named {
            ($($kind:ident: $($choice:ident)*;)*) => {
                [$($((concat!(stringify!($kind), "_", stringify!($choice)), $kind::$choice as u32)),*),*]
            };
        }
        let choices = named! {
            View: Color Normal Position Mask Creases Wireframe Cost;
            Alpha: Opaque Mask Blend;
            Rims: Bend Clip Keep;
            Encoding: Raw Hardware Shader;
            Stage: Shadow Lines;
            Range: Near Far;
            Background: Environment Transparent;
        };
        let source = ["variant.glsl", "frame.glsl"]
            .map(|file| shaders::source(file).unwrap())
            .concat();
        for (name, value) in choices {
            let line = format!("const uint {} = {value}u;", name.to_uppercase());
            assert!(source.contains(&line), "{line}");
        }
    }
}
