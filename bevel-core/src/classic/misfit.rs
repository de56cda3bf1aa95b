//! The tag by which a shader names its profile, and what to change when things do not fit.

use super::{Classic, Datum, Format, Preset, Profile};
use alloc::string::{String, ToString};
use alloc::vec::Vec;

const TAG: &str = "bevel-profile:";

/// Why a mesh, a profile and a shader do not fit, and what to change.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum Misfit {
    #[error("the shader names no profile: add a line such as `// {TAG} compact`")]
    NoTag,
    #[error("the shader's tag names the preset `{0}`: use `mended` or `article`")]
    UnknownPreset(String),
    #[error("the shader's tag names the profile `{name}`: define it, or use one of {known}")]
    UnknownProfile { name: String, known: String },
    #[error(
        "the shader reads the profile `{shader}` but the mesh has `{packed}`: pack it with `{shader}`"
    )]
    WrongProfile { shader: String, packed: String },
    #[error(
        "the shader blends the preset {shader:?} but the mesh has {packed:?}: pack it with {shader:?}"
    )]
    WrongPreset { shader: Preset, packed: Preset },
    #[error(
        "point {point} is beside a crease but not unique, so the bevel is missing there: make it unique"
    )]
    NotUnique { point: u32 },
    #[error(
        "point {point} is on a crease but not smooth, so the edge stays sharp there: make it smooth"
    )]
    NotSmooth { point: u32 },
    #[error("the channel `{channel}` has {width} numbers: give it one to four")]
    ChannelWidth { channel: String, width: usize },
    #[error("the channel `{channel}` asks for number {axis} of {datum:?}: use one below {}", datum.width())]
    NoSuchComponent {
        channel: String,
        datum: Datum,
        axis: usize,
    },
    #[error("the channel `{channel}` cannot hold {datum:?} as {format:?}: use Float32")]
    Format {
        channel: String,
        datum: Datum,
        format: Format,
    },
    #[error("the profile `{profile}` lacks data that the blend needs: add all of {:?} or of {:?}", forms[0], forms[1])]
    MissingDatum { profile: String, forms: [Datum; 2] },
    #[error(
        "{bytes} bytes are not whole vertices of the profile `{profile}`: use the one they were packed with"
    )]
    WrongSize { profile: String, bytes: usize },
}

/// What a shader asks for with a line `// bevel-profile: PROFILE [PRESET]`.
///
/// ```
/// use bevel_core::classic::{Profile, ShaderTag};
///
/// let tag = ShaderTag::parse("#version 450\n// bevel-profile: compact\n")?;
/// assert_eq!(tag.select(&Profile::BUILT_IN)?, Profile::COMPACT);
/// # Ok::<(), bevel_core::classic::Misfit>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShaderTag<'a> {
    /// The profile's name.
    pub profile: &'a str,
    /// `mended`, the default, or `article`.
    pub preset: Preset,
}

impl<'a> ShaderTag<'a> {
    /// Reads the first tag in a shader's source.
    pub fn parse(source: &'a str) -> Result<Self, Misfit> {
        let tagged = |line: &'a str| {
            let comment = line
                .trim_start_matches('\u{feff}')
                .trim_start()
                .strip_prefix("//")?;
            comment.trim_start().strip_prefix(TAG)
        };
        let mut words = source
            .lines()
            .find_map(tagged)
            .ok_or(Misfit::NoTag)?
            .split_whitespace();
        let profile = words.next().ok_or(Misfit::NoTag)?;
        let preset = match words.next() {
            None | Some("mended") => Preset::Mended,
            Some("article") => Preset::Article,
            Some(other) => return Err(Misfit::UnknownPreset(other.to_string())),
        };
        Ok(Self { profile, preset })
    }

    /// The profile that the tag names.
    pub fn select<'p>(&self, profiles: &[Profile<'p>]) -> Result<Profile<'p>, Misfit> {
        let found = profiles.iter().find(|profile| profile.name == self.profile);
        found.copied().ok_or_else(|| Misfit::UnknownProfile {
            name: self.profile.to_string(),
            known: profiles
                .iter()
                .map(|profile| profile.name)
                .collect::<Vec<_>>()
                .join(", "),
        })
    }
}

impl Classic {
    /// Checks that a shader with this tag rounds every crease of this mesh, packed with `profile`.
    pub fn check_fit(&self, profile: &Profile, tag: &ShaderTag) -> Result<(), Misfit> {
        if tag.profile != profile.name {
            let (shader, packed) = (tag.profile.to_string(), profile.name.to_string());
            return Err(Misfit::WrongProfile { shader, packed });
        }
        if self.vertices.len() != self.remap.len() * profile.stride() {
            return Err(profile.wrong_size(&self.vertices));
        }
        if tag.preset != self.preset {
            return Err(Misfit::WrongPreset {
                shader: tag.preset,
                packed: self.preset,
            });
        }
        match (self.not_unique, self.not_smooth) {
            (Some(point), _) => Err(Misfit::NotUnique { point }),
            (_, Some(point)) => Err(Misfit::NotSmooth { point }),
            _ => Ok(()),
        }
    }
}

impl Profile<'_> {
    pub(super) fn wrong_size(&self, vertices: &[u8]) -> Misfit {
        Misfit::WrongSize {
            profile: self.name.to_string(),
            bytes: vertices.len(),
        }
    }
}
