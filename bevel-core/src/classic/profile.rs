//! Packing profiles: which datum goes in which vertex channel, in what format.

use super::Misfit;
use alloc::string::ToString;

/// Something a vertex can carry. See [`Vertex`](super::Vertex) for their meanings.
///
/// "Ahead" is the side that leaves the corner and "behind" the side that arrives. A normal whose name
/// ends in `Oct` is folded onto an octahedron, as two numbers from -1 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(
    missing_docs,
    reason = "the type's own documentation covers the normals"
)]
pub enum Datum {
    Position,
    Sharp,
    Smooth,
    LineAhead,
    LineBehind,
    SharpOct,
    SmoothOct,
    LineAheadOct,
    LineBehindOct,
    Slot0,
    Slot1,
    Slot2,
    /// The edge value.
    Edge,
    /// The edge value as three whole numbers: the top 16 bits of each float.
    EdgeCode,
    /// The two edge strengths.
    Strength,
    /// The strengths as one whole number: `128 + 127 * strength` in each byte, ahead in the low one.
    StrengthCode,
}

/// One number of a datum: its x (0), y (1) or z (2).
pub type Component = (Datum, usize);

impl Datum {
    pub(super) const COUNT: usize = Self::StrengthCode as usize + 1;

    /// How many numbers it has.
    pub const fn width(self) -> usize {
        match self {
            Self::StrengthCode => 1,
            Self::SharpOct
            | Self::SmoothOct
            | Self::LineAheadOct
            | Self::LineBehindOct
            | Self::Strength => 2,
            _ => 3,
        }
    }

    /// The components of a datum of three numbers.
    pub const fn xyz(self) -> [Component; 3] {
        [(self, 0), (self, 1), (self, 2)]
    }

    /// The components of a datum of two numbers.
    pub const fn xy(self) -> [Component; 2] {
        [(self, 0), (self, 1)]
    }

    fn fits(self, format: Format) -> bool {
        match self {
            Self::Position | Self::Edge => format == Format::Float32,
            Self::EdgeCode | Self::StrengthCode => {
                matches!(format, Format::Float32 | Format::Uint16)
            }
            _ => format != Format::Uint16,
        }
    }
}

/// How each number of a channel is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A 32-bit float.
    Float32,
    /// -1 to 1 in a signed 16-bit integer.
    Snorm16,
    /// -1 to 1 in a signed byte.
    Snorm8,
    /// A whole number in 16 bits.
    Uint16,
}

impl Format {
    /// The bytes one number takes.
    pub const fn size(self) -> usize {
        match self {
            Self::Float32 => 4,
            Self::Snorm16 | Self::Uint16 => 2,
            Self::Snorm8 => 1,
        }
    }
}

/// One vertex attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channel<'a> {
    /// Its name. The built-in profiles use glTF attribute names.
    pub name: &'a str,
    /// How each number is stored.
    pub format: Format,
    /// Its one to four numbers.
    pub components: &'a [Component],
}

impl<'a> Channel<'a> {
    /// A channel from its fields.
    pub const fn new(name: &'a str, format: Format, components: &'a [Component]) -> Self {
        Self {
            name,
            format,
            components,
        }
    }

    /// The bytes it takes, padded to a multiple of four.
    pub const fn size(&self) -> usize {
        (self.format.size() * self.components.len()).next_multiple_of(4)
    }
}

/// The layout of a vertex: channels, interleaved in order.
///
/// ```
/// use bevel_core::classic::{Channel, Datum::*, Format::*, Profile};
///
/// // For an engine that keeps positions in a buffer of their own.
/// const BYTES: Profile = Profile {
///     name: "bytes",
///     channels: &[
///         Channel::new("smooth", Snorm8, &Smooth.xyz()),
///         Channel::new("slot0", Snorm8, &Slot0.xyz()),
///         Channel::new("slot1", Snorm8, &Slot1.xyz()),
///         Channel::new("slot2", Snorm8, &Slot2.xyz()),
///         Channel::new("edge", Float32, &Edge.xyz()),
///     ],
/// };
/// assert_eq!((BYTES.check(), BYTES.stride()), (Ok(()), 28));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile<'a> {
    /// What a shader's [tag](super::ShaderTag) calls it.
    pub name: &'a str,
    /// Its channels.
    pub channels: &'a [Channel<'a>],
}

use Datum::*;
use Format::*;

const POSITION: Channel = Channel::new("POSITION", Float32, &Position.xyz());

impl Profile<'static> {
    /// The article's 18 floats, 72 bytes. It has no edge strengths.
    pub const ARTICLE: Self = Self {
        name: "article",
        channels: &[
            POSITION,
            Channel::new("NORMAL", Float32, &Smooth.xyz()),
            Channel::new("_BEVEL_SLOT_0", Float32, &Slot0.xyz()),
            Channel::new("_BEVEL_SLOT_1", Float32, &Slot1.xyz()),
            Channel::new("_BEVEL_SLOT_2", Float32, &Slot2.xyz()),
            Channel::new("_BEVEL_EDGE", Float32, &Edge.xyz()),
        ],
    };

    /// Everything in 24 bytes beyond the position.
    pub const COMPACT: Self = Self {
        name: "compact",
        channels: &[
            POSITION,
            Channel::new(
                "_BEVEL_NORMALS",
                Snorm16,
                &[(SharpOct, 0), (SharpOct, 1), (SmoothOct, 0), (SmoothOct, 1)],
            ),
            Channel::new(
                "_BEVEL_LINES",
                Snorm16,
                &[
                    (LineAheadOct, 0),
                    (LineAheadOct, 1),
                    (LineBehindOct, 0),
                    (LineBehindOct, 1),
                ],
            ),
            Channel::new(
                "_BEVEL_CODES",
                Uint16,
                &[
                    (EdgeCode, 0),
                    (EdgeCode, 1),
                    (EdgeCode, 2),
                    (StrengthCode, 0),
                ],
            ),
        ],
    };

    /// The sharp normal as the ordinary one and the rest in five texture coordinate sets, for engines
    /// that drop custom attributes. Set 0 is left to the mesh's own.
    pub const TEXCOORD: Self = Self {
        name: "texcoord",
        channels: &[
            POSITION,
            Channel::new("NORMAL", Float32, &Sharp.xyz()),
            Channel::new("TEXCOORD_1", Float32, &SmoothOct.xy()),
            Channel::new("TEXCOORD_2", Float32, &LineAheadOct.xy()),
            Channel::new("TEXCOORD_3", Float32, &LineBehindOct.xy()),
            Channel::new("TEXCOORD_4", Float32, &[(EdgeCode, 0), (EdgeCode, 1)]),
            Channel::new("TEXCOORD_5", Float32, &[(EdgeCode, 2), (StrengthCode, 0)]),
        ],
    };

    /// The profiles that `classic.glsl` decodes.
    pub const BUILT_IN: [Self; 3] = [Self::COMPACT, Self::ARTICLE, Self::TEXCOORD];
}

impl<'a> Profile<'a> {
    /// The bytes a vertex takes.
    pub fn stride(&self) -> usize {
        self.channels.iter().map(Channel::size).sum()
    }

    /// Each channel, after its offset in a vertex.
    pub fn layout(&self) -> impl Iterator<Item = (usize, &'a Channel<'a>)> + use<'a> {
        self.channels.iter().scan(0, |offset, channel| {
            *offset += channel.size();
            Some((*offset - channel.size(), channel))
        })
    }

    /// Each number's offset in a vertex, format and meaning.
    pub(super) fn numbers(&self) -> impl Iterator<Item = (usize, Format, Component)> + use<'a> {
        self.layout().flat_map(|(offset, channel)| {
            let offsets = (offset..).step_by(channel.format.size());
            offsets
                .zip(channel.components)
                .map(|(offset, &component)| (offset, channel.format, component))
        })
    }

    /// Whether every number of `datum` is in some channel.
    pub fn has(&self, datum: Datum) -> bool {
        let holds = |axis| {
            self.channels
                .iter()
                .any(|channel| channel.components.contains(&(datum, axis)))
        };
        (0..datum.width()).all(holds)
    }

    /// Checks that each channel can hold its data, and that together they have what the blend needs.
    pub fn check(&self) -> Result<(), Misfit> {
        for &Channel {
            name,
            format,
            components,
        } in self.channels
        {
            let channel = || name.to_string();
            if !(1..=4).contains(&components.len()) {
                return Err(Misfit::ChannelWidth {
                    channel: channel(),
                    width: components.len(),
                });
            }
            for &(datum, axis) in components {
                if axis >= datum.width() {
                    return Err(Misfit::NoSuchComponent {
                        channel: channel(),
                        datum,
                        axis,
                    });
                }
                if !datum.fits(format) {
                    return Err(Misfit::Format {
                        channel: channel(),
                        datum,
                        format,
                    });
                }
            }
        }
        let slots = [Slot0, Slot1, Slot2].iter().all(|&slot| self.has(slot));
        let needs = [
            [Smooth, SmoothOct],
            [Edge, EdgeCode],
            [Sharp, SharpOct],
            [LineAhead, LineAheadOct],
            [LineBehind, LineBehindOct],
        ];
        let needs = if slots { &needs[..2] } else { &needs[..] };
        match needs
            .iter()
            .find(|forms| !forms.iter().any(|&datum| self.has(datum)))
        {
            Some(&forms) => Err(Misfit::MissingDatum {
                profile: self.name.to_string(),
                forms,
            }),
            None => Ok(()),
        }
    }
}
